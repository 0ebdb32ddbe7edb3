package graph

// Which place of a track a point stands for.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/space"
)

// covers reports whether a character at a place is at a point: that is in its box, or up to half its height under its feet.
func (g *Graph) covers(at, point physics.Vec2) bool {
	box := g.Space.Box.Inflate(g.Space.Lengths.Slop)
	box.Min.Y -= float64(g.Space.Box.Size().Y / 2)
	return box.Union(physics.Bounds{}).Contains(point.Sub(at))
}

// locate returns the place that a point stands for: one where the character covers it, or else the floor that is within some depth
// straight below. If there is neither, it returns the nearest place around, which may have no Track, and false.
func (g *Graph) locate(point physics.Vec2, depth float64, climbing bool) (found space.Place, exact bool) {
	s := g.Space
	least := math.Inf(1)
	s.Chunks(physics.Bounds{Min: point, Max: point}.Inflate(float64(s.Side()/2)), func(c *space.Chunk) {
		s.Work += len(c.Tracks)
		for _, t := range c.Tracks {
			at := t.Toward(point)
			distance, covers := at.Distance(point), g.covers(at, point)
			if t.Ladder != climbing { // a point at the foot of a ladder means the floor, unless the character is on the ladder
				distance += float64(s.Box.Size().Y / 2)
			}
			if distance <= s.Side()/2 && (covers && !exact || covers == exact && distance < least) {
				found, least, exact = space.Place{Track: t, At: at}, distance, covers
			}
		}
	})
	if exact {
		return found, true
	}
	// A line down from a point inside a solid also comes to a floor, so the way back up must be clear.
	floor, ok := s.Below(point, depth+s.Box.Max.Y)
	if ok && s.Trace(floor.At, physics.V(0, max(point.Y-floor.At.Y-s.Box.Max.Y, 0)), false).Edge == nil {
		return floor, true
	}
	return found, false
}
