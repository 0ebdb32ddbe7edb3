package space

// Following the ground from one floor to the next, over the borders of chunks and up and down steps.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// Ending says what lies past the end of a floor.
type Ending uint8

// The endings.
const (
	Onward  Ending = iota // another floor, which the character walks onto
	Blocked               // a wall
	Ledge                 // a drop, or anything else that it must stop short of
)

// mostFloors bounds the floors that one walk crosses.
const mostFloors = 256

// steepArc is the share of a round foot's radius over which its arc round a corner is too steep to count as floor.
const steepArc = 0.45

// Next returns what lies past one end of a floor and, if that is Onward, where the character gets to.
func (s *Space) Next(t *Track, way float64) (Place, Ending) {
	end := t.End(way)
	// A floor that runs into an overhang ends in a sharp point, which only a line along the floor is sure to hit.
	ahead := t.Heading(end.X).Scale(float64(way * s.Lengths.Slop))
	if e := s.Trace(end.Sub(ahead).Add(physics.V(0, s.Lengths.Touch)), ahead.Scale(1.2), false).Edge; e != nil && e.Normal.Y < -parallelSine {
		return Place{}, s.endingAt(e)
	}
	// The controller measures a step from the line of the slope that it is on. Downhill, that passes below its front foot.
	highest := s.Step + float64(min(way*t.Heading(end.X).Y, 0)*(s.Box.Size().X-s.Radius))
	next, ending := s.step(end, float64(way*s.Lengths.Flush), highest)
	if ending == Onward && next.Track.skipped[table.Bit(way < 0)] && next.At.Distance(next.Track.End(-way)) <= s.Lengths.Slop {
		return Place{}, Ledge
	}
	if ending != Onward && s.Radius > 0 {
		if further, beyond := s.step(end, float64(way*steepArc*s.Radius), highest); beyond == Onward {
			return further, Onward
		}
	}
	return next, ending
}

// step looks for a floor a little way across from a point, and at most some rise above it. Like the controller it goes up, across and down.
func (s *Space) step(from physics.Vec2, across, rise float64) (Place, Ending) {
	l := &s.Lengths
	slope := float64(math.Abs(across) * s.Steepness())
	highest, deepest := max(rise, l.Slop)+float64(2*l.Touch), max(s.Snap, l.Slop)+float64(2*l.Touch)
	room := highest + slope
	at := from.Add(physics.V(0, l.Touch))
	at.Y += max(float64(room*s.Trace(at, physics.V(0, room), false).Share)-l.Touch, 0)
	if hit := s.Trace(at, physics.V(across, 0), true); hit.Edge != nil && hit.Edge.Kind != Floor {
		return Place{}, s.endingAt(hit.Edge)
	}
	at.X += across
	// The character walks under a one-way floor that is higher than its feet.
	feet := from.Y + slope + l.Flush
	hit := Hit{}
	if at.Y > feet {
		hit = s.Trace(at, physics.V(0, feet-at.Y), false)
	}
	if hit.Edge == nil {
		at.Y = min(at.Y, feet)
		hit = s.Trace(at, physics.V(0, from.Y-deepest-slope-at.Y), true)
	}
	switch e := hit.Edge; {
	case e == nil || e.Kind == Hazard:
		return Place{}, Ledge
	case e.Kind != Floor && e.Normal.X*across < 0:
		return Place{}, s.endingAt(e)
	case e.Kind != Floor:
		return Place{}, Ledge
	}
	e := hit.Edge
	next := Place{e.Track, e.Track.At(at.X)}
	// The height of a step is that of its tread, without what the tread's own slope adds.
	rise = next.At.Y + float64(across*e.Normal.X/e.Normal.Y) - from.Y
	if e.curve == corner && rise > l.Flush {
		rise = e.top - from.Y
	}
	switch {
	case rise < -deepest, e.OneWay && rise > l.Slop:
		return Place{}, Ledge
	case e.curve == bulge && next.At.Y-from.Y > l.Slop && math.Abs(across) > l.Slop: // the steep side of a round shape is no step
		return Place{}, Blocked
	case rise > highest, math.Abs(rise) > l.Flush && s.cramped(next.At, from):
		return Place{}, Blocked
	}
	return next, Onward
}

// doubtfulCosine is how far the cosine of a slope may be below that of the steepest floor, with the engine perhaps running up it.
const doubtfulCosine = 0.03

// endingAt returns what an edge that is no floor does to a walk. Only one that surely stops the character counts as a wall.
func (s *Space) endingAt(e *Edge) Ending {
	if e.Kind == Hazard || e.curve == bulge && e.Normal.Y > s.SlopeCosine-doubtfulCosine {
		return Ledge
	}
	return Blocked
}

// cramped reports whether there is no head room to spare over either side of a step. The controller needs some to lift the character.
func (s *Space) cramped(a, b physics.Vec2) bool {
	top, spare := max(a.Y, b.Y), physics.V(0, s.Lengths.Slop)
	return s.Trace(physics.V(a.X, top), spare, false).Edge != nil || s.Trace(physics.V(b.X, top), spare, false).Edge != nil
}

// Steepness returns the rise over the run of the steepest floor.
func (b *Body) Steepness() float64 {
	return math.Sqrt(1-float64(b.SlopeCosine*b.SlopeCosine)) / b.SlopeCosine
}

// Walk follows the ground from a place on a floor to some x, as far as the character could also walk back.
// It returns where that ends, and why, which is Onward if it got there.
func (s *Space) Walk(from Place, x float64) (Place, Ending) {
	return s.follow(from, x, s.highestStep(), s.Lengths.Slop)
}

func (s *Space) highestStep() float64 {
	return max(min(s.Step, s.Snap), s.Lengths.Slop) + s.Lengths.Slop
}

// Stroll is like Walk, but takes any step for a Ledge.
func (s *Space) Stroll(from Place, x float64) (Place, Ending) {
	return s.follow(from, x, s.Lengths.Slop, s.Lengths.Slop)
}

// follow is Walk over steps up to some height, and up to another off a one-way floor, which cannot be stepped back onto.
func (s *Space) follow(from Place, x, step, offOneWay float64) (Place, Ending) {
	way := math.Copysign(1, x-from.At.X)
	for range mostFloors {
		end := from.Track.End(way)
		if (x-end.X)*way <= 0 {
			return Place{from.Track, from.Track.At(x)}, Onward
		}
		next, ending := s.Next(from.Track, way)
		if ending == Onward && (math.Abs(next.At.Y-end.Y) > step || from.Track.OneWay && end.Y-next.At.Y > offOneWay) {
			ending = Ledge
		}
		if ending != Onward {
			return Place{from.Track, end}, ending
		}
		from = next
	}
	return from, Ledge
}

// Leads reports whether a character can walk from a place on a floor to a point.
func (s *Space) Leads(from Place, to physics.Vec2) bool {
	end, _ := s.follow(from, to.X, s.highestStep(), s.highestStep())
	return end.At.Distance(to) <= s.Lengths.Margin
}

// Below returns the first floor under a point, within some depth. The point may have sunk a little way into it.
func (s *Space) Below(point physics.Vec2, depth float64) (Place, bool) {
	l := &s.Lengths
	// A character can stand with its edge on a floor, or on the steep side of a corner, so the line straight down may just miss.
	aside := max(2*l.Slop, steepArc*s.Radius)
	var found Place
	for _, offset := range [...]float64{0, -aside, aside} {
		lift := l.Slop + float64(math.Abs(offset)*s.Steepness())
		from := point.Add(physics.V(offset, lift))
		hit := s.Trace(from, physics.V(0, -depth-lift), true)
		if hit.Edge == nil || hit.Edge.Kind != Floor {
			continue
		}
		at := hit.Edge.Track.At(point.X)
		if found.Track == nil || math.Abs(at.Y-point.Y) < math.Abs(found.At.Y-point.Y) {
			found = Place{hit.Edge.Track, at}
		}
		if math.Abs(found.At.Y-point.Y) <= l.Margin {
			break
		}
	}
	return found, found.Track != nil
}
