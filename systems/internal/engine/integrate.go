package engine

// The first stage: every awake body flies to the end of the tick.

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/spatial"
)

// crowd is the number of awake bodies from which workers gain more than they cost.
const crowd = 1000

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

// coast is a short way through launch and carry, with the same bits, for a centred body that only falls.
func (w *World) coast(b *Body) {
	p, dt, half := &b.path, w.dt, float64(w.dt/2)
	start, velocity, angle, spin := b.Position, b.Velocity, b.Angle, b.Spin
	pull := physics.Vec2{}.AddScaled(w.Gravity, b.weight)
	p.Position, p.Velocity, p.Acceleration, p.Angle, p.AngularVelocity, p.AngularAcceleration = start, velocity, pull, angle, spin, 0
	b.slot, b.since, b.origin.center, b.origin.angle = 0, 0, start, angle

	step, turn := velocity.AddScaled(pull, half).Scale(dt), float64((spin+0)*dt)
	b.Position, b.Velocity, b.Angle, b.Spin = start.Add(step), velocity.AddScaled(pull, dt), angle+turn, spin+0
	b.travel.Min.X, b.travel.Max.X = split(step.X)
	b.travel.Min.Y, b.travel.Max.Y = split(step.Y)
	if velocity.X*b.Velocity.X < 0 || velocity.Y*b.Velocity.Y < 0 {
		b.travel = p.Travel(dt)
	}
	if b.whirl != 0 {
		b.turned = math.Abs(turn)
		b.outline()
		w.enclose(b)
	} else {
		b.turned = 0
		b.sweep(&w.boxes[b.ID], &b.local, w.Lengths.Pad)
	}
}

// carry moves b's State to the end of its path, and boxes that.
func (w *World) carry(b *Body) {
	p, dt, half := &b.path, w.dt, float64(w.dt/2)
	step := p.Velocity.AddScaled(p.Acceleration, half).Scale(dt)
	turn := float64((p.AngularVelocity + float64(p.AngularAcceleration*half)) * dt)
	b.Position, b.Velocity = p.Position.Add(step), p.Velocity.AddScaled(p.Acceleration, dt)
	b.Angle, b.Spin = p.Angle+turn, p.AngularVelocity+float64(p.AngularAcceleration*dt)
	b.travel.Min.X, b.travel.Max.X = split(step.X)
	b.travel.Min.Y, b.travel.Max.Y = split(step.Y)
	if b.turned = 0; b.whirl != 0 {
		b.turned = math.Abs(turn)
	}
	if p.Pivot != (physics.Vec2{}) {
		b.show(spot{b.Position, b.Angle}, b.Velocity, b.Spin)
	}
	if !b.solid {
		return
	}
	if p.Velocity.X*b.Velocity.X < 0 || p.Velocity.Y*b.Velocity.Y < 0 { // it has an apex
		b.travel = p.Travel(dt)
	}
	if b.whirl != 0 {
		if p.AngularAcceleration != 0 {
			b.turned = b.turning(p, dt)
		}
		b.outline()
	}
	w.enclose(b)
}

// split returns the lesser and the greater of x and 0, without a branch.
func split(x float64) (low, high float64) {
	size := math.Abs(x)
	return float64((x - size) / 2), float64((x + size) / 2)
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

// launch makes b awake, on the path that starts from its State at time t.
func (w *World) launch(b *Body, t float64) {
	b.holds = 0
	p := &b.path
	if b.awake, b.slot, b.since, b.origin = true, 0, t, (spot{b.Position, b.Angle}); p.Pivot != (physics.Vec2{}) {
		b.origin = b.spot()
	}
	p.Position, p.Velocity, p.Angle, p.AngularVelocity = b.origin.center, b.Velocity, b.Angle, b.Spin
	simple := !b.pushed && !b.damped && b.Character == nil
	if b.falls && simple {
		p.Acceleration, p.AngularAcceleration = physics.Vec2{}.AddScaled(w.Gravity, b.weight), 0
		return
	}
	b.falls = simple && b.own == physics.Vec2{} && b.ownSpin == 0
	p.Acceleration, p.AngularAcceleration = b.own.AddScaled(w.Gravity, b.weight), b.ownSpin
	if b.pushed {
		p.Acceleration, p.AngularAcceleration = p.Acceleration.Add(b.push), p.AngularAcceleration+b.pushSpin
		b.push, b.pushSpin, b.pushed = physics.Vec2{}, 0, false
	}
	if b.Character != nil {
		p.Acceleration = p.Acceleration.Add(b.Character.thrust)
	}
	if b.damped {
		damp(p, b.Def.LinearDamping, b.Def.AngularDamping, w.dt)
	}
	b.pull, b.pullSpin = p.Acceleration, p.AngularAcceleration
}
