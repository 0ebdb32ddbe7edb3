package bridge

// The weight of a soft body or a cord. To the engine, each is a body with no shape.

import (
	"cmp"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// cordPixels is a cord's default thickness.
const cordPixels = 4

// CordThickness returns a cord's thickness, with the default filled in.
func (w *World) CordThickness(cord *components.CordData) float64 {
	return cmp.Or(cord.Thickness, float64(cordPixels*w.engine.Lengths.Pixel))
}

// watchDeformable has a table notice edits to the components that weighDeformable reads.
func (t *bodyTable) watchDeformable() {
	addColumn(t.table, components.Soft)
	addColumn(t.table, components.Cord)
}

// weighDeformable completes the massParts of a soft body or a cord, whose Position is its centre of mass.
func (w *World) weighDeformable(p *massParts, entity donburi.Entity) {
	if w == nil || p.shape != (physics.Shape{}) {
		return
	}
	entry := w.Donburi.Entry(entity)
	if soft := lookUp(entry, components.Soft); soft != nil && soft.Shape.Err() == nil {
		p.shape, p.center = soft.Shape, &origin
	} else if cord := lookUp(entry, components.Cord); cord != nil && p.mass == 0 {
		if mass := cord.Length * w.CordThickness(cord) * cmp.Or(p.density, 1); mass > 0 {
			p.mass = max(MinMass, min(mass, MaxMass))
		}
	}
}

// origin is never written.
var origin physics.Vec2
