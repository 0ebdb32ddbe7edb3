package liquid

// Filling a shape with particles.

import (
	"cmp"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/particle"
)

// scratch is kept only so that repeated calls allocate nothing.
type scratch struct {
	stretches  []stretch
	places     []physics.Vec2
	occupied   []occupant
	unborn     []drop
	renumbered []int32
	hits       bridge.Hits
}

// stretch is a part of a level line that is inside a shape.
type stretch struct{ left, right float64 }

// firstDrops appends at most so many of those that an entry starts with. Its start must be valid.
func (s *store) firstDrops(entry *donburi.Entry, size float64, most int, dst []drop) []drop {
	shape := bridge.ValueOf(entry, components.LiquidShape)
	if shape == (physics.Shape{}) {
		return dst
	}
	places, velocity := s.fill(shape, bridge.PoseOf(entry), size, most), bridge.ValueOf(entry, components.Velocity)
	dst = slices.Grow(dst, len(places))
	for _, place := range places {
		dst = append(dst, drop{position: place, velocity: velocity})
	}
	return dst
}

// fill returns at most so many evenly spread places in a shape: one for each size² of its area, and at least one.
// What rounding leaves over in one row goes to the next, so the volume is right for any outline. The list is good until the next call.
func (s *store) fill(shape physics.Shape, at physics.Pose, size float64, most int) []physics.Vec2 {
	box := shape.Bounds(physics.Pose{})
	rows := max(1, math.Round(box.Size().Y/size))
	height, owed := box.Size().Y/rows, 0.0
	s.places = s.places[:0]
	for row := 0.5; row < rows; row++ {
		y := box.Min.Y + float64(row*height)
		for _, across := range s.stretchesAt(shape, y, box.Min.X-size, box.Max.X+size) {
			width := across.right - across.left
			owed += float64(width*height) / float64(size*size)
			count := math.Floor(owed + 0.5)
			owed -= count
			for k := 0.5; k < count && len(s.places) < most; k++ {
				// A perfect column of particles would stand like one of bricks.
				offset := float64(float64(particle.Signature(0).With(row, k)>>11)/(1<<53)) - 0.5
				s.places = append(s.places, at.ToWorld(physics.Vec2{X: across.left + float64(k*width)/count + float64(offset*jitter*size), Y: y}))
			}
		}
	}
	if len(s.places) <= 1 && most > 0 && (len(s.places) == 0 || shape.NumParts() == 1) {
		s.places = append(s.places[:0], at.ToWorld(shape.Part(0).Centroid()))
	}
	return s.places
}

// stretchesAt returns where a level line from left to right is inside a shape, in order.
func (s *store) stretchesAt(shape physics.Shape, y, left, right float64) []stretch {
	from, to := physics.Vec2{X: left, Y: y}, physics.Vec2{X: right, Y: y}
	s.stretches = s.stretches[:0]
	shape.PartsIn(physics.Bounds{Min: from, Max: to}, func(i int) bool {
		enters, hit := shape.Part(i).Raycast(physics.Pose{}, from, to)
		leaves, hitBack := shape.Part(i).Raycast(physics.Pose{}, to, from)
		if hit && hitBack && enters.Point.X < leaves.Point.X {
			s.stretches = append(s.stretches, stretch{enters.Point.X, leaves.Point.X})
		}
		return true
	})
	slices.SortFunc(s.stretches, func(a, b stretch) int { return cmp.Compare(a.left, b.left) })
	merged := s.stretches[:0]
	for _, next := range s.stretches {
		if last := len(merged) - 1; last >= 0 && next.left <= merged[last].right+physics.MinSize {
			merged[last].right = max(merged[last].right, next.right)
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}

// occupant is a drop that may leave no room for a new one.
type occupant struct {
	position physics.Vec2
	within   float64
}

// vacant returns those of some places in a box that no drop is too near to, for a liquid.
func (s *store) vacant(places []physics.Vec2, box physics.Bounds, own *liquid) []physics.Vec2 {
	s.occupied, box = s.occupied[:0], box.Inflate(s.largest)
	for i := range s.liquids {
		l := &s.liquids[i]
		if !l.active || len(l.drops) == 0 || l != own && !l.filter.Meets(&own.filter) || !l.extent().Overlaps(box) {
			continue
		}
		for k := range l.drops {
			if at := l.drops[k].position; box.Contains(at) {
				s.occupied = append(s.occupied, occupant{at, pouringRoom * (l.Size + own.Size) / 2})
			}
		}
	}
	slices.SortFunc(s.occupied, func(a, b occupant) int { return cmp.Compare(a.position.X, b.position.X) })
	return slices.DeleteFunc(places, func(place physics.Vec2) bool {
		first, _ := slices.BinarySearchFunc(s.occupied, place.X-s.largest, func(o occupant, x float64) int { return cmp.Compare(o.position.X, x) })
		for _, o := range s.occupied[first:] {
			if o.position.X > place.X+s.largest {
				break
			}
			if o.position.DistanceSquared(place) < o.within*o.within {
				return true
			}
		}
		return false
	})
}
