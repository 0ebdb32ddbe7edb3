package engine

// The third stage: manifolds, and an owner for each contact.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/fetch"
	"github.com/tendon2d/tendon/systems/internal/impact"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Narrowphase brings the contacts up to date with the broadphase, measures
// them as the tick begins, and decides which are held and which watched.
func (w *World) Narrowphase() {
	w.beginTick()
	w.reviewAll(w.dt / float64(w.steps()))
	w.supportJointed(w.awake)
	w.stockNear()
	w.makeRoomFor(len(w.active) + len(w.fresh))
	w.judging = append(append(w.judging[:0], w.active...), w.fresh...)
	w.fresh = w.fresh[:0]
	w.sortByKey(w.judging[w.sorted:])
	w.judgeAll(w.sorted)
	w.evictUnsupported()
	w.enlist(0, false)
	w.speculate()
	w.Counts.Contacts = len(w.held) + w.solver.AllResidents()
}

func byKey(a, b *contact) int { return a.key.Compare(&b.key) }

// keyed is a contact with a copy of its key, which sorts without a look at the contact.
type keyed struct {
	key     impact.Key
	contact *contact
}

func (w *World) sortByKey(list []*contact) {
	w.keys = resized(w.keys, len(list))
	for i, c := range list {
		w.keys[i] = keyed{c.key, c}
	}
	slices.SortFunc(w.keys, func(a, b keyed) int { return a.key.Compare(&b.key) })
	for i := range list {
		list[i] = w.keys[i].contact
	}
}

func (w *World) beginTick() {
	w.heldPairs, w.stopped = w.heldPairs[:0], 0
	w.held, w.watched, w.sensors, w.restless = w.held[:0], w.watched[:0], w.sensors[:0], w.restless[:0]
	w.unsure, w.rollers, w.stuck, w.nearby = w.unsure[:0], w.rollers[:0], w.stuck[:0], w.nearby[:0]
	w.supported, w.solved, w.transitions = w.supported[:0], append(w.solved[:0], nil), w.transitions[:0]
	w.placed, w.from, w.until = 0, 0, 0
	w.queue.Clear()
	w.loadedJoints = w.loadedJoints[:0]
}

func (w *World) steps() int { return max(1, int(math.Ceil(float64(w.dt*tuning.StepRate)-1e-9))) }

// lasts reports whether c stays active, and drops it if not.
func (w *World) lasts(c *contact) bool {
	switch {
	case c.dead:
	case !c.a.awake && !c.b.awake && !c.a.stirred && !c.b.stirred:
		c.listed = false
		return false
	case w.boxes[c.a.ID].Overlaps(w.boxes[c.b.ID]):
		return true
	default:
		w.discard(c)
		w.prune(c.link)
	}
	w.contactPool.Put(c)
	return false
}

// keepActive takes out of w.active the contacts for which keep is false.
func (w *World) keepActive(keep func(*contact) bool) {
	kept, sorted := w.active[:0], w.sorted
	for i, c := range w.active {
		if keep(c) {
			kept = append(kept, c)
		} else if i < w.sorted {
			sorted--
		}
	}
	w.active, w.sorted = kept, sorted
}

// enlist wakes what is due to wake at time t, and judges the contacts that this or a new search has listed.
func (w *World) enlist(t float64, predict bool) {
	for w.rouse(t, true); len(w.fresh) > 0; w.rouse(t, true) {
		w.batch, w.fresh = w.fresh, w.batch[:0]
		slices.SortFunc(w.batch, byKey)
		for _, c := range w.batch {
			if w.judge(c, t) {
				if w.active = append(w.active, c); predict {
					w.watch(c, t)
				}
			}
		}
	}
}

// judge gives c an owner at time t, and reports whether c is active.
func (w *World) judge(c *contact, t float64) bool {
	c.placed, c.restless, c.unsure, c.nearby = false, false, false, false
	c.off = len(w.switchedOff) > 0 && c.link.off
	if c.sensor {
		w.startSensing(c, t)
		return true
	}
	a, b := c.a, c.b
	firm := w.firmAt(c, t)
	if !a.awake && !b.awake || (a.asleep || b.asleep) && (firm || c.touching) {
		// It is judged again if a body wakes.
		if a.awake || b.awake || firm != c.held {
			w.wake(a)
			w.wake(b)
		}
		c.listed = false
		return false
	}
	if c.held = false; firm {
		w.hold(c, t)
	} else {
		w.watched = append(w.watched, c)
	}
	return true
}

// firmAt is firm for the bodies as they are at time t.
func (w *World) firmAt(c *contact, t float64) bool {
	if w.until == 0 { // every path still starts with the tick
		return w.firm(c, &c.a.path, &c.b.path, 0)
	}
	a, b := w.motion(c.a, t), w.motion(c.b, t)
	return w.firm(c, &a, &b, t)
}

// firm measures c if need be, with its bodies on these paths at time t, and
// reports whether they are in resting contact.
func (w *World) firm(c *contact, pathA, pathB *physics.Motion, t float64) bool {
	a, b, l := c.a, c.b, &w.Lengths
	spotA, spotB := spot{pathA.Position, pathA.Angle}, spot{pathB.Position, pathB.Angle}
	born := !c.measured || c.ghost || w.teleported(c)
	var gap float64
	if born || c.circles || a.stirred || b.stirred || !w.reusable(c, pathA, pathB) {
		w.measure(c, pathA, pathB)
		gap = c.least
	} else {
		gap = c.gapAt(spotA, spotB)
	}
	if born && gap < -l.Slop {
		c.allowance = -gap
	}
	if c.allowance != 0 {
		if c.allowance = min(c.allowance, -gap); c.allowance < l.Slop/2 || c.ghost {
			c.allowance = 0
		}
	}
	c.closing, c.due = c.closingSpeed(pathA, pathB, l.Slop), t
	switch {
	case c.ghost || c.off || c.least > l.Margin:
		return false
	case gap < -l.Slop:
		return true
	case gap > l.Touch && (!c.held || gap > l.Slop):
		return false
	case c.restitution > 0:
		pressing := c.pressing(pathA, pathB, t == 0)
		return pressing > 0 && max(c.closing*c.restitution, -c.closing) < w.restSpeed(pressing)
	case c.closing > l.Creep:
		return c.held && !a.stirred && !b.stirred
	case c.closing < -l.Creep:
		return c.loaded && !a.stirred && !b.stirred
	}
	return true
}

// teleported reports whether a body of c was put where it is by the game, and has not moved on since.
func (w *World) teleported(c *contact) bool { return (c.a.moved || c.b.moved) && w.until == 0 }

// pressing returns the acceleration that presses c's bodies together. Before the
// solver has run, a body that was supported counts as unaccelerated.
func (c *contact) pressing(a, b *physics.Motion, unsolved bool) float64 {
	var pull float64
	if !unsolved || !c.a.rested {
		pull += c.normal.Dot(a.Acceleration)
	}
	if !unsolved || !c.b.rested {
		pull -= c.normal.Dot(b.Acceleration)
	}
	return max(pull, c.load()*(c.a.invMass+c.b.invMass))
}

// restSpeed returns the rebound that would rise no higher than slop.
func (w *World) restSpeed(pressing float64) float64 {
	return max(math.Sqrt(2*w.Lengths.Slop*pressing), w.Lengths.Dead)
}

// speculate holds the dead contacts that may close in this tick between bodies
// that are supported anyway. That keeps a pile out of the queue.
func (w *World) speculate() {
	if len(w.supported) == 0 {
		return
	}
	kept := w.watched[:0]
	for i, c := range w.watched {
		if i%fetch.Every == 0 {
			lookAhead(w.watched, i, contactLines)
		}
		a, b := c.a, c.b
		if a.supported && b.supported && a.Character == nil && b.Character == nil && (c.restitution == 0 || c.swamped()) && c.blocks() &&
			w.mayClose(c) && (c.least > w.Lengths.Touch || c.closing < 0 || !a.stirred && !b.stirred) {
			if c.closing > 0 {
				c.due = min(max(c.least, 0)/c.closing, w.dt)
			}
			w.hold(c, 0)
		} else {
			kept = append(kept, c)
		}
	}
	w.watched = kept
}

// mayClose reports whether c, which has just been judged, may close in this tick, and too slowly to tunnel.
func (w *World) mayClose(c *contact) bool {
	return c.least < w.Lengths.Margin+float64(max(c.closing, 0)*w.dt) && math.Abs(c.closing)*w.h < c.thickness
}
