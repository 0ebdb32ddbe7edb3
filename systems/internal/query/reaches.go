package query

// A blast at a single point, for what is no collider.

import "github.com/tendon2d/tendon/physics"

// Reaches reports whether no wall hides a point from a blast.
func (q *Searcher) Reaches(blast *Blast, point physics.Vec2, f *Filter) bool {
	walls := *f
	walls.Sensors, walls.immovable = false, true
	return blast.ThroughWalls || q.visible(blast.Center, point, &walls)
}
