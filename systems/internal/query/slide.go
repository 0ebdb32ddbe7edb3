package query

// Moving a shape as far as it can go, along whatever is in its way.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Slide returns where a shape ends that is moved by the given vector, and
// visits each hit on the way. A hit's Time is the share of the move that was used up.
func (q *Searcher) Slide(shape physics.Shape, pose physics.Pose, by physics.Vec2, f *Filter, visit func(Hit)) physics.Vec2 {
	l := q.lengths
	pose.Position = q.depenetrate(shape, pose, f)
	heading, left := by, 1.0
	var lastNormal physics.Vec2
	for range tuning.SlideHits {
		step := heading.Scale(left)
		hit, ok := q.Cast(shape, pose, step, f)
		if !ok {
			return pose.Position.Add(step)
		}
		moved := float64(step.Length() * hit.Time)
		pose.Position = pose.Position.AddScaled(step, hit.Time)
		left = float64(left * (1 - hit.Time))
		hit.Time = 1 - left
		visit(hit)

		// The original move is projected each time, not the last heading, so that no slide leads against it.
		into := by.Dot(hit.Normal)
		heading = by.AddScaled(hit.Normal, -into)
		wedged := moved <= l.Touch && heading.Dot(lastNormal) < -l.Graze
		lastNormal = hit.Normal
		if wedged || heading.Length()*left <= l.Graze {
			break
		}
	}
	return pose.Position
}

// depenetrate returns a place near pose where shape overlaps nothing, or pose's own if it finds none.
func (q *Searcher) depenetrate(shape physics.Shape, pose physics.Pose, f *Filter) physics.Vec2 {
	start := pose.Position
	for range tuning.DepenetrationRounds {
		var deepest Hit
		for _, hit := range q.Surfaces(shape, pose, 0, f) {
			if hit.Depth > deepest.Depth {
				deepest = hit
			}
		}
		if deepest.Depth <= q.lengths.Graze {
			return pose.Position
		}
		pose.Position = pose.Position.AddScaled(deepest.Normal, deepest.Depth)
	}
	return start
}
