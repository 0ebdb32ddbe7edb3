package engine

// The first stage: every awake body flies to the end of the tick.

import "github.com/tendon2d/tendon/physics"

// Integrate begins a tick of dt seconds. It gives each awake body its path and
// moves its State to the end of that, and returns those bodies.
func (w *World) Integrate(dt float64, gravity physics.Vec2) []*Body {
	if gravity != w.Gravity || w.NoSleep && w.Counts.Awake < len(w.movers) {
		for _, b := range w.movers {
			if b.weight != 0 || w.NoSleep {
				w.wake(b)
			}
		}
	}
	w.rouse(0, false)
	w.Tick++
	w.dt, w.Gravity, w.events = dt, gravity, w.events[:0]
	w.Counts = Counts{Bodies: w.Counts.Bodies}
	w.steerAll()
	w.takeEdits()

	w.awake, w.changed = w.awake[:0], w.changed[:0]
	for _, b := range w.movers {
		b.changed, b.pulled = false, false
		if b.asleep || b.kind == Kinematic && b.Velocity == (physics.Vec2{}) && b.Spin == 0 && b.own == (physics.Vec2{}) {
			if b.awake {
				b.awake, b.supported, w.busy[b.ID] = false, false, b.stirred
				w.place(b)
			}
			continue
		}
		b.rested, b.supported = b.supported || b.rested && !b.awake, false
		w.launch(b, 0)
		p := &b.path
		half := float64(dt / 2)
		b.show(spot{
			p.Position.AddScaled(p.Velocity.AddScaled(p.Acceleration, half), dt),
			p.Angle + float64((p.Spin+float64(p.SpinAcceleration*half))*dt),
		}, p.Velocity.AddScaled(p.Acceleration, dt), p.Spin+float64(p.SpinAcceleration*dt))
	}
	w.Counts.Awake = len(w.awake)
	return w.awake
}

// takeEdits makes the bodies that were edited since the last tick the stirred ones of this.
func (w *World) takeEdits() {
	for _, b := range w.stirred {
		if b.stirred {
			b.stirred, b.moved, w.busy[b.ID] = false, false, b.awake
		}
	}
	w.stirred = w.stirred[:0]
	for _, b := range w.edited {
		if !b.edited { // removed since, or listed twice
			continue
		}
		b.stirred, b.moved, b.edited, b.displaced = true, b.displaced, false, false
		w.busy[b.ID], w.stirred = true, append(w.stirred, b)
		for l := b.links; l != nil; l = l.next[l.side(b)] {
			w.links[l.entry].stocked = false
			for c := l.contacts; c != nil; c = c.next {
				w.list(c) // it may have been left behind in sleep
			}
		}
	}
	w.edited = w.edited[:0]
}

// launch makes b awake, on the path that starts from its State at time t.
func (w *World) launch(b *Body, t float64) {
	b.holds = 0
	b.awake, b.slot, b.since, b.origin = true, 0, t, b.spot()
	w.busy[b.ID], w.awake = true, append(w.awake, b)
	p := &b.path
	p.Position, p.Velocity, p.Angle, p.Spin = b.origin.center, b.Velocity, b.Angle, b.Spin
	p.Acceleration, p.SpinAcceleration = b.own.AddScaled(w.Gravity, b.weight), b.ownSpin
	if b.pushed {
		p.Acceleration, p.SpinAcceleration = p.Acceleration.Add(b.push), p.SpinAcceleration+b.pushSpin
		b.push, b.pushSpin, b.pushed = physics.Vec2{}, 0, false
	}
	if b.Character != nil {
		p.Acceleration = p.Acceleration.Add(b.Character.thrust)
	}
	if b.damped {
		damp(p, b.Def.LinearDamping, b.Def.AngularDamping, w.dt)
	}
	b.pull, b.pullSpin = p.Acceleration, p.SpinAcceleration
}
