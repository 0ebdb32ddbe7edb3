package scene

// The paths of trailed bodies, with a dot for every tick.

import (
	"cmp"
	"maps"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/physics"
)

type footprint struct {
	time float64
	at   physics.Vec2
}

func (s *Stage) trailSeconds() float64 { return cmp.Or(s.Scene.Trail, 5) }

// extendTrails adds the present to each trail, and drops what is too old or, after a rewind, yet to come.
func (s *Stage) extendTrails() {
	maps.DeleteFunc(s.trails, func(entity donburi.Entity, _ []footprint) bool { return !s.Has(entity, trailed) })
	for entry := range s.All(trailed) {
		trail := slices.DeleteFunc(s.trails[entry.Entity()], func(f footprint) bool {
			return f.time >= s.Time || f.time < s.Time-s.trailSeconds()
		})
		s.trails[entry.Entity()] = append(trail, footprint{s.Time, components.Position.GetValue(entry)})
	}
}

func (s *Stage) drawTrails(c *paint.Canvas) {
	for entry := range s.All(trailed) {
		trail, color := s.trails[entry.Entity()], cmp.Or(s.colorOf(entry), paint.Cream)
		for i := 0; i+1 < len(trail); i++ { // the last may be ahead of the drawn body
			if step := trail[i]; step.at.Distance(trail[i+1].at)*c.Camera.Zoom > 0.2 {
				c.Circle(step.at, 1.6/c.Camera.Zoom, color.Fade(1-(s.Time-step.time)/s.trailSeconds()))
			}
		}
	}
}
