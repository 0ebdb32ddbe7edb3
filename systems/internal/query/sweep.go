package query

// Finding the children along a path, at a cost that follows what lies there.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// sweep is a ray or a shape on its way through a world that stands still.
type sweep struct {
	shape                 physics.Shape // the zero Shape for a ray
	path                  physics.Motion
	rotation              physics.Rotation // of path.Angle
	duration              float64          // of the path; 1 for a cast
	step                  float64          // a sub-step, if its path is curved
	filter                Filter
	all                   bool // every hit is wanted, and not just the first
	ignoresInitialOverlap bool // it does not hit what it starts deep inside

	box   physics.Bounds // holds the shape, about its pivot
	until float64        // no later hit is wanted
}

func straightSweep(shape physics.Shape, from physics.Pose, by physics.Vec2, f *Filter) sweep {
	path := physics.Motion{Position: from.Position, Velocity: by, Angle: from.Rotation.Angle()}
	return sweep{shape: shape, path: path, rotation: from.Rotation, duration: 1, filter: *f}
}

// Cast returns the first child that a shape, moved in a straight line, runs
// into. Seams and one-way surfaces act as on a body. A child that the shape
// starts in or against is hit at 0 if it heads deeper, and not at all otherwise.
func (q *Searcher) Cast(shape physics.Shape, from physics.Pose, by physics.Vec2, f *Filter) (Hit, bool) {
	s := straightSweep(shape, from, by, f)
	return firstHit(q.run(&s))
}

// Trace is Cast for a game: it does not hit what it starts deep inside, and the
// zero Shape is a ray. It returns the first hit, or with all the first on each
// collider or tile. They are good until the next query.
func (q *Searcher) Trace(shape physics.Shape, from physics.Pose, by physics.Vec2, f *Filter, all bool) []Hit {
	s := straightSweep(shape, from, by, f)
	s.ignoresInitialOverlap = true
	s.all = all
	return q.run(&s)
}

func firstHit(hits []Hit) (Hit, bool) {
	if len(hits) == 0 {
		return Hit{}, false
	}
	return hits[0], true
}

func (s *sweep) spins() bool { return s.path.AngularVelocity != 0 || s.path.AngularAcceleration != 0 }

// outlineVelocity returns how the shape's outline moves at a point, at the start of path. The spin of a circle adds nothing.
func (s *sweep) outlineVelocity(path *physics.Motion, point physics.Vec2) physics.Vec2 {
	if s.shape.NumVertices() == 1 && s.shape.Vertex(0) == path.Pivot {
		return path.Velocity
	}
	return path.VelocityAt(point)
}

// poseOn returns the shape's pose at the start of path, which is part of its own.
func (s *sweep) poseOn(path *physics.Motion) physics.Pose {
	if s.spins() {
		return path.Pose()
	}
	return physics.Pose{Position: path.Position.Sub(s.rotation.Apply(path.Pivot)), Rotation: s.rotation}
}

// enclose sets s.box to hold the shape at any angle that it takes, with pad to spare.
func (s *sweep) enclose(pad float64) {
	if s.shape == (physics.Shape{}) {
		s.box = physics.Bounds{}.Inflate(pad)
		return
	}
	s.box = s.shape.Bounds(physics.Pose{Position: s.rotation.Apply(s.path.Pivot).Neg(), Rotation: s.rotation}).Inflate(pad)
	if s.spins() {
		s.box = physics.Bounds{}.Inflate(physics.Vec2{X: max(-s.box.Min.X, s.box.Max.X), Y: max(-s.box.Min.Y, s.box.Max.Y)}.Length())
	}
}

// between returns a box that holds the shape from one time to another, and how far it moves.
func (s *sweep) between(from, to float64) (box physics.Bounds, length float64) {
	path := s.path.After(from)
	travel := path.Travel(to - from)
	return physics.Bounds{Min: s.box.Min.Add(travel.Min), Max: s.box.Max.Add(travel.Max)}.Offset(path.Position), longerSide(travel)
}

func longerSide(box physics.Bounds) float64 { return max(box.Max.X-box.Min.X, box.Max.Y-box.Min.Y) }

// run returns a sweep's hits. It searches the broadphase one stretch of the path at a time, so that an
// early hit ends the search. Once that has cost as much as testing every collider would, it searches
// all the rest of the path at once.
func (q *Searcher) run(s *sweep) []Hit {
	q.hits = q.hits[:0]
	q.visited = q.visited[:0]
	s.until = s.duration
	table.Extend(&q.seen, q.colliders.Rows())
	s.enclose(q.lengths.Touch)
	stretch := max(tuning.CellsPerStretch*q.lengths.Cell, longerSide(s.box))
	acceleration, searches := s.path.Acceleration.Length(), 1+q.colliders.Rows()/tuning.CollidersPerSearch
	for from := 0.0; ; searches-- {
		to := s.until
		if searches > 0 && !q.Unindexed {
			to = min(to, from+stretch/(s.path.After(from).Velocity.Length()+math.Sqrt(acceleration*stretch)))
		}
		box, _ := s.between(from, to)
		q.found = q.collidersNear(box, q.found[:0])
		for _, id := range q.found {
			if !q.seen[id] && (q.Unindexed || s.mayCross(*q.index.Enlarged(id))) {
				q.seen[id] = true
				q.visited = append(q.visited, id)
				q.sweepCollider(s, id)
			}
		}
		from = to
		if from >= s.until {
			break
		}
	}
	for _, id := range q.visited {
		q.seen[id] = false
	}
	if s.all {
		return onePerCollider(q.hits)
	}
	return q.hits
}

// mayCross rules out a box that a straight path misses, or reaches too late.
func (s *sweep) mayCross(box physics.Bounds) bool {
	if s.path.Acceleration != (physics.Vec2{}) {
		return true
	}
	t, crosses := physics.SweepBoxes(box, s.box.Offset(s.path.Position), s.path.Velocity)
	return crosses && t <= s.until
}

// sweepCollider tries the whole path against one collider.
func (q *Searcher) sweepCollider(s *sweep, id collider.ID) {
	if !q.admits(&s.filter, id) {
		return
	}
	def := q.colliders.Of(id)
	if !q.colliders.Is(id, collider.Composite) {
		child := def.Part(0)
		q.sweepChild(s, id, &child)
		return
	}
	var outline physics.Bounds
	var childSize float64 // roughly
	if tiles := def.Tiles; tiles != nil {
		outline, childSize = tiles.Bounds(), min(tiles.CellSize().X, tiles.CellSize().Y)
	} else {
		outline = def.Shape.Bounds(physics.Pose{})
		childSize = longerSide(outline) / math.Sqrt(float64(def.Shape.NumParts()))
	}
	q.sweepChildren(s, id, outline, max(tuning.ChildrenPerStretch*childSize, longerSide(s.box)), 0, s.duration)
}

// sweepChildren halves a part of the path until it is short or misses the collider's outline, and tries the children beside it.
func (q *Searcher) sweepChildren(s *sweep, id collider.ID, outline physics.Bounds, stretch, from, to float64) {
	box, length := s.between(from, to)
	box = box.ToLocal(q.colliders.Frame(id))
	if from > s.until || !box.Overlaps(outline) {
		return
	}
	if middle := float64((from + to) / 2); length > stretch && from < middle && middle < to {
		q.sweepChildren(s, id, outline, stretch, from, middle)
		q.sweepChildren(s, id, outline, stretch, middle, to)
		return
	}
	q.children = q.colliders.Of(id).Children(box, q.children[:0])
	for i := range q.children {
		q.sweepChild(s, id, &q.children[i])
	}
}

// keep records a hit, if it is wanted.
func (q *Searcher) keep(s *sweep, hit *Hit) {
	switch {
	case s.all:
		q.hits = append(q.hits, *hit)
	case len(q.hits) == 0 || byTime(*hit, q.hits[0]) < 0:
		q.hits = append(q.hits[:0], *hit)
		s.until = hit.Time
	}
}
