package engine

// Islands of touching bodies sleep and wake together.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/fetch"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// island is a body's place in the search for islands. Only a root's flags count.
type island struct {
	parent   *Body
	restless bool // a member moves, or is being moved
	drifting bool // a member would go on moving if nothing held it
	anchored bool // a member leans on something immovable
}

// wake has b's island woken at the next rouse.
func (w *World) wake(b *Body) {
	if b.still = 0; b.asleep {
		b.asleep, w.waking = false, append(w.waking, b)
		w.status[b.ID], w.relist = w.status[b.ID]|lively, true
	}
}

// rouse wakes the islands of the bodies in w.waking. In mid-tick they start to move at time t.
func (w *World) rouse(t float64, midTick bool) {
	if len(w.waking) == 0 {
		return
	}
	for i := 0; i < len(w.waking); i++ {
		b := w.waking[i]
		w.wakeJoined(b)
		for c := range b.contacts {
			if other := c.other(b); other.asleep && c.touching && !c.sensor {
				w.wake(other)
			}
		}
	}
	if midTick {
		for _, b := range w.waking {
			w.launch(b, t)
			w.awake, w.status[b.ID] = append(w.awake, b), w.status[b.ID]|moving|roused
			w.awakeIDs, w.paces[b.ID], w.dormant = append(w.awakeIDs, b.ID), lingering, 0
			w.anyRoused.Store(true)
			w.markChanged(b)
			if t > 0 && b.rested { // it stays put until the solver has it
				b.path.Acceleration, b.path.AngularAcceleration = physics.Vec2{}, 0
				w.support(b)
			}
		}
		w.supportJointed(w.waking)
		for _, b := range w.waking {
			w.cover(b, t, true)
		}
		w.Counts.Awake = len(w.awake)
	}
	w.waking = w.waking[:0]
}

// sleep puts to sleep each island that has stayed still for long enough.
func (w *World) sleep() {
	// In a large pile some body is always drowsy, and the search for islands need not follow every tick.
	const many, every = 500, 8
	if drowsy := w.timeStillness(); !drowsy || len(w.awake) >= many && w.Tick%every != 0 {
		return
	}
	for _, b := range w.awake {
		b.island = island{parent: b, restless: b.still < tuning.SleepTime || b.kind != Dynamic, drifting: w.drifts(b)}
	}
	for _, c := range w.active {
		if c.touching && !c.sensor {
			connect(c.a, c.b, c.loaded)
		}
	}
	w.connectResidents()
	w.connectJoints()
	for _, b := range w.awake {
		if all := &b.root().island; !all.restless && (all.anchored || !all.drifting) {
			b.asleep, b.rested, b.Velocity, b.Spin = true, b.supported, physics.Vec2{}, 0
			w.markChanged(b)
			w.Counts.Awake--
			w.sleepers = true
		}
	}
}

// What Integrate saw of a body's speed.
const (
	lingering byte = iota
	speeding       // it flies too fast to be still in this tick
	spedOn         // as in the last, so that it is not being timed
)

// pace returns that for b, given what it was in the last tick.
func (w *World) pace(b *Body, last byte) byte {
	if b.rested || (math.Abs(b.path.Velocity.X)+math.Abs(b.path.Velocity.Y))*w.dt <= 4*w.Lengths.Still {
		return lingering
	}
	return max(last, speeding)
}

// timeStillness counts how long each awake body has stayed in one place, and reports whether that is long enough for any.
func (w *World) timeStillness() (drowsy bool) {
	slow := w.members[:0]
	for i, id := range w.awakeIDs {
		switch w.paces[id] {
		case lingering:
			slow = append(slow, w.awake[i])
		case speeding:
			w.awake[i].still, w.paces[id] = 0, spedOn
		}
	}
	for i, b := range slow {
		if i%fetch.Every == 0 {
			fetch.Ahead(slow, i, flagLines|pathLines|stateLines|linkLines)
		}
		now := b.spot()
		if now.center.Distance(b.anchor.center)+float64(b.reach*math.Abs(now.angle-b.anchor.angle)) > w.Lengths.Still {
			b.anchor, b.still = now, 0
		} else if b.still += w.dt; b.still >= tuning.SleepTime && b.kind == Dynamic {
			drowsy = true
		}
	}
	w.members = slow
	return drowsy
}

// drifts reports whether b would go on moving, however slowly, if left alone.
func (w *World) drifts(b *Body) bool {
	imperceptible := w.Lengths.Graze
	return b.own.AddScaled(w.Gravity, b.weight) != physics.Vec2{} || b.ownSpin != 0 ||
		b.Def.LinearDamping == 0 && b.Velocity.Length() > imperceptible ||
		b.Def.AngularDamping == 0 && math.Abs(b.Spin)*max(b.reach, w.Lengths.Pixel) > imperceptible
}

// connect makes one island of two bodies that touch. One that does not move is
// part of none, but anchors the other if that leans on it.
func connect(a, b *Body, leans bool) {
	if a.kind != Dynamic || !a.awake {
		a, b = b, a
	}
	if a.kind != Dynamic || !a.awake {
		return
	}
	root := a.root()
	all := &root.island
	switch {
	case !b.awake:
		all.anchored = all.anchored || leans
	case b.kind != Dynamic:
		all.restless = true
	case b.root() != root:
		joined := &b.root().island
		all.restless, all.drifting, all.anchored = all.restless || joined.restless, all.drifting || joined.drifting, all.anchored || joined.anchored
		joined.parent = root
	}
}

func (b *Body) root() *Body {
	for b.island.parent != b {
		b.island.parent = b.island.parent.island.parent
		b = b.island.parent
	}
	return b
}
