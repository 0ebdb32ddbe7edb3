package bridge

// The mass, centre of mass and inertia that an entity and its parts add up to.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// The limits on Inertia and Density.
const (
	minInertia, maxInertia = 1e-18, 1e33
	maxDensity             = MaxMass
)

// weight is some mass, in the frame of an entity.
type weight struct {
	mass, inertia float64
	center        physics.Vec2
}

// massParts are the components from which one entity's weight follows.
type massParts struct {
	shape                  physics.Shape
	mass, density, inertia float64
	center                 *physics.Vec2 // nil for the shape's centroid
}

func massPartsOf(entry *donburi.Entry) massParts {
	p := massParts{
		mass: ValueOf(entry, components.Mass), density: ValueOf(entry, components.Density), inertia: ValueOf(entry, components.Inertia),
		center: LookUp(entry, components.CenterOfMass),
	}
	if !entry.HasComponent(components.TileMap) {
		p.shape = ValueOf(entry, components.Shape)
	}
	return p
}

// weight returns that of the entity alone.
func (p *massParts) weight() weight {
	w := weight{mass: massOf(p.mass, p.density, p.shape), center: p.shape.Centroid(), inertia: p.inertia}
	if p.center != nil {
		w.center = *p.center
	}
	if w.inertia == 0 {
		w.inertia = p.shape.Inertia(w.mass)
	}
	return w
}

// valid reports whether the entity's own row would pass the checks on these components.
func (p *massParts) valid() bool {
	return (p.mass == 0 || p.mass >= MinMass && p.mass <= MaxMass) && p.density >= 0 && p.density <= maxDensity &&
		(p.inertia == 0 || p.inertia >= minInertia && p.inertia <= maxInertia) &&
		(p.center == nil || within(*p.center, physics.MaxSize)) && (p.shape == physics.Shape{} || p.shape.Err() == nil)
}

// massOf returns the mass that a Mass and a Density mean.
func massOf(mass, density float64, shape physics.Shape) float64 {
	switch {
	case mass != 0:
		return mass
	case shape.Area() == 0:
		return 1
	case density == 0:
		density = 1
	}
	return max(MinMass, min(float64(shape.Area()*density), MaxMass))
}

// add includes another weight, by the parallel axis theorem.
func (w *weight) add(other weight) {
	if w.mass == 0 {
		*w = other
		return
	}
	total, line := w.mass+other.mass, other.center.Sub(w.center)
	w.inertia += other.inertia + float64(w.mass*other.mass/total*line.LengthSquared())
	w.center = w.center.AddScaled(line, other.mass/total)
	w.mass = total
}

// weighFamily returns the weight of a root with its parts, which are in order of creation, and whether they have changed it.
func (w *World) weighFamily(own *massParts, parts []donburi.Entity) (sum weight, changed bool) {
	var hull weight // the solid parts as if they all had a density of 1
	for _, part := range parts {
		entry := w.Donburi.Entry(part)
		weighs := entry.HasComponent(components.Mass)
		if !weighs && own.shape != (physics.Shape{}) {
			continue
		}
		m, p := w.mountOf(entry), massPartsOf(entry)
		if m.linkage != linked || m.disabled || !p.valid() || !within(m.offset, MaxCoordinate) {
			continue
		}
		at := m.placement()
		if weighs {
			each := p.weight()
			each.center = at.ToWorld(each.center)
			sum.add(each)
		}
		if p.shape != (physics.Shape{}) && !entry.HasComponent(components.Sensor) {
			area := massOf(0, 1, p.shape)
			hull.add(weight{area, p.shape.Inertia(area), at.ToWorld(p.shape.Centroid())})
		}
	}
	changed = sum.mass > 0
	if !changed || own.mass != 0 || own.shape.Area() > 0 {
		sum.add(own.weight())
	} else if own.center != nil || own.inertia != 0 { // it weighs nothing itself, so its settings are about the whole
		if own.center != nil {
			sum.center = *own.center
		}
		if own.inertia != 0 {
			sum.inertia = own.inertia
		}
	}
	if sum.inertia == 0 && hull.mass > 0 { // a point mass could not be turned, so it takes the outline of its parts
		sum.inertia = float64(sum.mass * (hull.inertia/hull.mass + hull.center.DistanceSquared(sum.center)))
		changed = true
	}
	sum.mass = min(sum.mass, MaxMass)
	return sum, changed
}

// partsThatCount returns the parts of an entity, or none if it is certain that they have no bearing on its weight. The list is good until the next call.
func (w *World) partsThatCount(entry *donburi.Entry) []donburi.Entity {
	w.bodies.addTables()
	for _, t := range w.bodies.partTables {
		if w.Donburi.Archetypes()[t.archetype].Count() > 0 && (t.mass != nil || !entry.HasComponent(components.Shape)) {
			w.weighed = w.Parts(entry.Entity(), w.weighed[:0])
			return w.weighed
		}
	}
	return nil
}

// solidOutline calls visit for each of some parts that has a valid solid Shape and is in the simulation, and reports whether there was any.
func (w *World) solidOutline(parts []donburi.Entity, visit func(physics.Shape, mount)) (found bool) {
	for _, part := range parts {
		entry := w.Donburi.Entry(part)
		shape := ValueOf(entry, components.Shape)
		if shape.Err() != nil || entry.HasComponent(components.Sensor) || entry.HasComponent(components.TileMap) {
			continue
		}
		if m := w.mountOf(entry); m.linkage == linked && !m.disabled && !m.broken {
			visit(shape, m)
			found = true
		}
	}
	return found
}
