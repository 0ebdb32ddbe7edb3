package liquid

// The liquid against soft bodies. Each is pushed as a whole through its carrier, like a rigid body. It is also told the pressures on it, which bend it.

import (
	"github.com/tendon2d/tendon/systems/internal/soft"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// describeSoftBodies gives the scene their outlines as they are now.
func (s *store) describeSoftBodies() {
	bodies, scene := soft.Solids(s.world), &s.scene
	table.Reserve(&scene.Outlines, len(bodies))
	scene.Outlines = scene.Outlines[:len(bodies)] // each keeps the memory of its edges
	for i, b := range bodies {
		o := &scene.Outlines[i]
		o.Body, o.Filter, o.Radius, o.Bounds, o.Density = b.Frame, b.Filter, b.Radius, b.Bounds, b.LooseDensity()
		o.Edges = b.AppendOutline(o.Edges[:0])
	}
}

// pressOnSoftBodies sums the pressures of a step of some seconds. Those of any one step ring too much to use.
func (s *store) pressOnSoftBodies(seconds float64) {
	if len(s.scene.Outlines) == 0 {
		return
	}
	table.Extend(&s.pressed, len(s.solver.Particles))
	for k := range s.wet {
		w := &s.wet[k]
		if _, isSoft := s.scene.Obstacles[w.Obstacle].Outline(); isSoft {
			s.pressed[w.index] += float64(s.solver.Pressure(int(w.index)) * seconds)
		}
	}
}

// wetSoftBodies tells them of the particles that touch them as a round of some seconds ends.
func (s *store) wetSoftBodies(seconds float64) {
	if len(s.scene.Outlines) == 0 {
		return
	}
	bodies := soft.Solids(s.world)
	for k := range s.wet {
		w := &s.wet[k]
		index, isSoft := s.scene.Obstacles[w.Obstacle].Outline()
		if !isSoft {
			continue
		}
		at, c := &s.solver.Particles[w.index], &s.scene.Carriers[w.carrier]
		l := &s.liquids[at.Material]
		bodies[index].Wet(soft.Wetting{
			Liquid: l.entity, Size: l.Size, Density: l.Density, Frame: c.To, Point: w.point, Normal: w.Normal,
			Velocity: at.Velocity, Pressure: s.pressed[w.index] / seconds, Area: w.Area, Share: seconds / s.world.TickDuration(),
		})
	}
	clear(s.pressed)
}
