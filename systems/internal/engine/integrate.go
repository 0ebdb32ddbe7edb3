package engine

// The first stage: every awake body flies to the end of the tick.

import (
	"encoding/binary"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/spatial"
)

// Integrate begins a tick of dt seconds. It gives each awake body its path,
// boxes that, and moves its State to the end of it.
func (w *World) Integrate(dt float64, gravity physics.Vec2) {
	if gravity != w.Gravity || w.NoSleep && w.sleepers {
		for _, b := range w.bodies {
			if b != nil && b.kind != Static && (b.weight != 0 && gravity != w.Gravity || w.NoSleep && b.asleep) {
				w.wake(b)
				b.falls = false
			}
		}
		w.sleepers = w.sleepers && !w.NoSleep
	}
	w.rouse(0, false)
	w.Tick++
	w.dt, w.Gravity, w.events = dt, gravity, w.events[:0]
	w.Counts = Counts{Bodies: w.Counts.Bodies}
	w.steerAll()
	w.switchOn()
	w.takeEdits()

	w.changed = w.changed[:0]
	if w.relist {
		w.listLively()
	}
	if w.crew.SetSize(1); len(w.awake) >= crowd {
		w.crew.SetSize(w.Workers)
	}
	w.crew.Run(len(w.awake), grain, w.jobs.soar)
	if w.relist = w.halted.Swap(false); w.relist {
		w.awake = slices.DeleteFunc(w.awake, func(b *Body) bool {
			if w.status[b.ID]&lively != 0 {
				return false
			}
			if b.awake {
				b.awake, b.supported = false, false
				w.place(b)
			}
			return true
		})
		w.awakeIDs = slices.DeleteFunc(w.awakeIDs, func(id int32) bool { return w.status[id]&lively == 0 })
	}
	w.Counts.Awake = len(w.awake)
	w.makeRoom()
}

// listLively makes w.awake the bodies that may move, passing over the others eight at a time.
func (w *World) listLively() {
	const each = 0x0101010101010101
	awake, ids, all := w.awake[:0], w.awakeIDs[:0], w.status
	for first := 0; first < len(all); first += 8 {
		if first+8 <= len(all) && binary.LittleEndian.Uint64(all[first:])&(each*uint64(lively)) == 0 {
			continue
		}
		for id := first; id < min(first+8, len(all)); id++ {
			if all[id]&lively != 0 {
				awake, ids = append(awake, w.bodies[id]), append(ids, int32(id))
			}
		}
	}
	w.awake, w.awakeIDs = awake, ids
}

// soar is Integrate for some of w.awake.
func (w *World) soar(from, to int) {
	w.inBatches(w.awake[from:to], flagLines|pathLines|stateLines|driveLines|boxLines|linkLines, (*World).advance)
}

// advance is soar for one batch. It leaves the bodies that turn out to be at rest.
func (w *World) advance(bodies []*Body) {
	for _, b := range bodies {
		id := b.ID
		b.changed, b.pulled, b.ordinary = false, false, false
		w.status[id] &^= bypassed
		if b.falls && b.centred && b.awake && !b.asleep && !b.pushed && b.Character == nil {
			b.rested, b.supported = b.supported, false
			w.coast(b)
		} else if !w.setOut(b) {
			continue
		}
		const every = 32 // ticks, a body is checked for rattling in its box
		if !spatial.Inside(&w.boxes[id], &w.fats[id]) || (uint64(id)+w.Tick)%every == 0 && w.baggy(b) {
			w.fatten(b)
			w.escaped[id] = 1
		}
		if !w.NoSleep {
			w.paces[id] = w.pace(b, w.paces[id])
		}
		if b.holds = uint32(w.solver.Residents(id)); b.rested || b.holds > 0 {
			b.ordinary = b.rested && b.plain && !b.stirred && b.Character == nil && b.firstJoint == nil
			w.takeStance(b)
		}
	}
}

// setOut launches and carries b, unless it is at rest.
func (w *World) setOut(b *Body) (moves bool) {
	s := &w.status[b.ID]
	if b.asleep || b.kind == Kinematic && b.Velocity == (physics.Vec2{}) && b.Spin == 0 && b.own == (physics.Vec2{}) {
		*s &^= lively | moving | roused
		w.halted.Store(true)
		w.takeStance(b)
		return false
	}
	if *s |= moving; !b.awake {
		*s |= roused
		w.anyRoused.Store(true)
	}
	b.rested, b.supported = b.supported || b.rested && !b.awake, false
	w.launch(b, 0)
	w.carry(b)
	return true
}

// takeEdits makes the bodies that were edited since the last tick the stirred ones of this.
func (w *World) takeEdits() {
	for _, b := range w.stirred {
		if b.stirred {
			b.stirred, b.moved = false, false
			w.status[b.ID] &^= stirring
		}
	}
	w.stirred = w.stirred[:0]
	for _, b := range w.edited {
		if !b.edited { // removed since, or listed twice
			continue
		}
		b.stirred, b.moved, b.edited, b.displaced = true, b.displaced, false, false
		if w.status[b.ID]&moving == 0 {
			w.dormant = 0
		}
		w.status[b.ID], w.stirred = w.status[b.ID]|stirring, append(w.stirred, b)
		for c := range b.contacts {
			w.list(c) // it may have been left behind in sleep
		}
	}
	w.edited = w.edited[:0]
}
