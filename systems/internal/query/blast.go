package query

// What an explosion does to each body that it reaches.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/surface"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Blast is an explosion.
type Blast struct {
	Center       physics.Vec2
	Radius       float64
	ThroughWalls bool
}

// Push is what a blast of strength 1 gives one body.
type Push struct {
	Owner   uint64
	Impulse physics.Vec2
	Moment  float64 // of that impulse, about the blast's centre
}

// Explode appends the pushes of a blast, in order of creation. It cuts the width that a body shows
// into strips, and gives each its width times its share of the strength, unless a wall hides it.
func (q *Searcher) Explode(blast *Blast, f *Filter, dst []Push) []Push {
	q.blasted = append(q.blasted[:0], q.DynamicNear(blast.Center, blast.Radius, f)...)
	walls := *f
	walls.Sensors, walls.immovable = false, true
	for i := range q.blasted {
		near := &q.blasted[i]
		toward := near.Point
		if near.Time <= 2*physics.MinSize { // the body covers the blast
			toward = q.bodies.Center(near.body).Center
		}
		direction := toward.Sub(blast.Center).Unit()
		across := direction.Perp()
		q.listTargets(near.body, f)
		low, high := math.Inf(1), math.Inf(-1)
		for k := range q.targets {
			low, high = min(low, -q.targets[k].Reach(blast.Center, across.Neg())), max(high, q.targets[k].Reach(blast.Center, across))
		}
		push := blast.Push(near.Owner, direction, low, high, q.firstTarget, func(point physics.Vec2) bool { return q.visible(blast.Center, point, &walls) })
		if push.Impulse != (physics.Vec2{}) {
			dst = append(dst, push)
		}
	}
	return dst
}

// Push returns what a blast gives a body that lies in a direction, and reaches from low to high across that. It adds up parallel
// strips. firstPoint finds where a strip meets the body, and visible says whether no wall hides that point from the blast.
func (b *Blast) Push(owner uint64, direction physics.Vec2, low, high float64,
	firstPoint func(from, by physics.Vec2) (physics.Vec2, bool), visible func(physics.Vec2) bool,
) Push {
	low, high = max(low, -b.Radius), min(high, b.Radius)
	push, width := Push{Owner: owner}, float64((high-low)/tuning.BlastStrips)
	for strip := 0.5; strip < tuning.BlastStrips && width > 0; strip++ {
		side := low + float64(strip*width)
		point, ok := firstPoint(b.Center.AddScaled(direction.Perp(), side), direction.Scale(b.Radius))
		share := 1 - point.Distance(b.Center)/b.Radius
		if ok && share > 0 && (b.ThroughWalls || visible(point)) {
			push.Impulse = push.Impulse.AddScaled(direction, float64(share*width))
			push.Moment -= float64(side * share * width)
		}
	}
	return push
}

// listTargets lists the convex shapes of a body that a blast pushes.
func (q *Searcher) listTargets(of body.ID, f *Filter) {
	q.targets = q.targets[:0]
	for id := range q.colliders.OfBody(of) {
		def := q.colliders.Of(id)
		if !q.admits(f, id) || def.Sensor && q.colliders.IsPart(id) {
			continue
		}
		for i := range def.Shape.NumParts() {
			q.targets = append(q.targets, surface.Part{Shape: def.Shape.Part(i), Pose: q.colliders.Frame(id)})
		}
	}
}

// firstTarget returns the first point of a ray that is in one of those shapes.
func (q *Searcher) firstTarget(from, by physics.Vec2) (point physics.Vec2, ok bool) {
	first := math.Inf(1)
	for _, target := range q.targets {
		if target.Shape.Contains(target.Pose, from) {
			return from, true
		}
		if entry, hit := target.Shape.Raycast(target.Pose, from, from.Add(by)); hit && entry.Time < first {
			first, point, ok = entry.Time, entry.Point, true
		}
	}
	return point, ok
}

// visible reports whether no wall stands between two points. A resting body overlaps its wall a little, so the line stops short.
func (q *Searcher) visible(from, to physics.Vec2, walls *Filter) bool {
	line := to.Sub(from)
	length := line.Length()
	if length <= q.lengths.Slop {
		return true
	}
	// A blast on the very face of a wall may be just inside that, and a ray would not hit it from there.
	back := line.Scale(-q.lengths.Slop / length)
	if len(q.Trace(physics.Shape{}, physics.Pose{Position: from}, line.Add(back), walls, false)) > 0 {
		return false
	}
	hit, ok := firstHit(q.Trace(physics.Shape{}, physics.Pose{Position: from.Add(back)}, back.Neg(), walls, false))
	return !ok || hit.Normal.Dot(line) >= 0
}
