package engine

// The fourth stage: the first impacts, and the bodies pulled back to them.

import (
	"slices"

	"github.com/tendon2d/tendon/systems/internal/fetch"
)

// Rewind predicts each watched contact of free bodies. It moves the State of
// each dynamic body back to its first touch.
func (w *World) Rewind() {
	if len(w.switchedOff) > 0 {
		w.dropDisabled()
	}
	w.changed = append(slices.DeleteFunc(w.changed, func(b *Body) bool { return b.supported }), w.supported...)
	w.crew.Run(len(w.supported), grain, w.jobs.stop)
	published := len(w.changed)
	w.stopped, w.touched = len(w.supported), w.touched[:0]
	for i, c := range w.watched {
		if i%fetch.Every == 0 {
			lookAhead(w.watched, i, contactLines)
		}
		a, b := c.a, c.b
		if t, hit := w.watch(c, 0); hit {
			fetch.Pair(a, b, stateLines|driveLines|boxLines|linkLines)
			w.touched = append(w.touched, firstTouch{c, t})
		} else if a.supported != b.supported && (a.kind == Dynamic && b.kind == Dynamic) && c.blocks() {
			// The solver will say where the supported body goes. Until then, it stays.
			pathA, pathB := a.path, b.path
			if a.supported {
				pathA = stopped(&pathA)
			} else {
				pathB = stopped(&pathB)
			}
			if t, hit := w.timeToGap(c, &pathA, &pathB, 0, w.dt); hit {
				w.touched = append(w.touched, firstTouch{c, t})
			}
		}
	}
	for _, first := range w.touched {
		fetch.Pair(first.contact.a.details, first.contact.b.details, pushLines)
	}
	for _, first := range w.touched {
		w.pullBack(first.contact.a, first.time)
		w.pullBack(first.contact.b, first.time)
	}
	w.Publish(w.changed[:published-len(w.supported)])
	w.Publish(w.changed[published:])
}

// firstTouch is when a contact's bodies would first meet.
type firstTouch struct {
	contact *contact
	time    float64
}

// stop pulls some of w.supported back to where the tick began, as they touch already.
func (w *World) stop(from, to int) {
	w.inBatches(w.supported[from:to], flagLines|pathLines|stateLines, func(_ *World, some []*Body) {
		for _, b := range some {
			b.changed, b.pulled = true, true
			b.show(b.origin, b.path.Velocity, b.path.AngularVelocity)
		}
	})
}

func (w *World) pullBack(b *Body, t float64) {
	if b.kind != Dynamic || !b.awake || b.pulled && (b.supported || b.pulledTo <= t) {
		return
	}
	b.pulled, b.pulledTo = true, t
	w.markChanged(b)
	if t == 0 {
		b.show(b.origin, b.path.Velocity, b.path.AngularVelocity)
		return
	}
	m := b.path.After(t)
	b.show(spot{m.Position, m.Angle}, m.Velocity, m.AngularVelocity)
}
