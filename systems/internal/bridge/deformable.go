package bridge

// Checking and weighing a soft body or a cord. To the engine, each is a body with no shape.

import (
	"cmp"
	"fmt"
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/edit"
)

// The limits on soft bodies and cords.
const (
	minFrequency, maxFrequency = 0.5, 60
	maxDampingRatio            = 2
	maxStrain                  = 100
	// maxCells is the most squares of the side Spacing in a soft body's area.
	maxCells = 1000
	// MaxCordLinks is the most links in a cord's Length.
	MaxCordLinks = 2048
)

// cordPixels is a cord's default thickness.
const cordPixels = 4

// CordThickness returns a cord's thickness, with the default filled in.
func (w *World) CordThickness(cord *components.CordData) float64 {
	return cmp.Or(cord.Thickness, float64(cordPixels*w.engine.Lengths.Pixel))
}

// CordSpacing returns the length of a cord's links: twice its thickness, but no less than for the default one.
func (w *World) CordSpacing(cord *components.CordData) float64 {
	return 2 * max(cord.Thickness, float64(cordPixels*w.engine.Lengths.Pixel))
}

// SoftFault says why a Soft is not valid, or returns "".
func SoftFault(soft *components.SoftData) string {
	switch {
	case soft.Shape.Err() != nil:
		return "its Shape is invalid: " + soft.Shape.Err().Error()
	case !zeroOr(soft.Frequency, minFrequency, maxFrequency):
		return "its Frequency must be from 0.5 to 60, or 0 for the default"
	case !zeroOr(soft.DampingRatio, 0, maxDampingRatio) && soft.DampingRatio != components.Off:
		return "its DampingRatio must be from 0 to 2, or Off"
	case !zeroOr(soft.Yield, 0, maxStrain) || !zeroOr(soft.Tear, 0, maxStrain):
		return "its Yield and Tear must be from 0 to 100"
	case !zeroOr(soft.Spacing, max(math.Sqrt(soft.Shape.Area()/maxCells), physics.MinSize), physics.MaxSize):
		return "its Spacing must be from √(area/1000) to 1e8, or 0 for the default"
	}
	return ""
}

// CordFault says why a Cord is not valid, or returns "".
func (w *World) CordFault(cord *components.CordData) string {
	switch {
	case !within(cord.A.Anchor, MaxCoordinate) || !within(cord.B.Anchor, MaxCoordinate):
		return "each part of an Anchor must be within ±1e9"
	case !zeroOr(cord.Thickness, 0.01*w.engine.Lengths.Pixel, 1000*w.engine.Lengths.Pixel):
		return "its Thickness must be from 0.01 to 1,000 pixels, or 0 for the default"
	case !zeroOr(cord.Length, 0, MaxCordLinks*w.CordSpacing(cord)):
		return "its Length must be from 0 to 2,048 links, each twice its Thickness or 8 pixels long, whichever is more"
	case !(cord.BreakForce >= 0):
		return "its BreakForce must be 0 or more"
	case cord.Route != physics.Shape{} && (cord.Route.Err() != nil || cord.Route.Area() > 0):
		return "its Route must be a valid physics.Chain or Segment"
	}
	return ""
}

func zeroOr(x, low, high float64) bool { return x == 0 || x >= low && x <= high }

// watchDeformable has a table notice edits to the components that readDeformable reads.
func (t *bodyTable) watchDeformable() {
	soft, cord := addColumn(t.table, components.Soft), addColumn(t.table, components.Cord)
	if (soft != nil || cord != nil) && t.shape == nil {
		t.material = addColumn(t.table, components.Material)
		t.layers = addColumn(t.table, components.Layers)
	}
}

// readDeformable checks a row's Soft or Cord, if it has one, and completes its massParts.
func (r *reader) readDeformable(t *bodyTable, w *World, p *massParts) {
	isSoft, isCord := t.has(components.Soft), t.has(components.Cord)
	if !isSoft && !isCord {
		return
	}
	entity := t.entities[r.row]
	soft, cord := LookUp(w.Donburi.Entry(entity), components.Soft), LookUp(w.Donburi.Entry(entity), components.Cord)
	name := components.Soft.Name()
	if !isSoft {
		name = components.Cord.Name()
	}
	var reason string
	switch {
	case isSoft && isCord || t.shape != nil:
		reason = "an entity may have only one of Shape, Soft and Cord"
	case soft != nil:
		reason = SoftFault(soft)
	case cord != nil:
		reason = w.CordFault(cord)
	default:
		reason = "its data is nil; give Set a pointer to a value, or use SetValue"
	}
	switch {
	case reason == "":
		var surface edit.Def
		r.readSurface(t, &surface)
		w.weighDeformable(p, entity)
	case !r.fails(name):
	case isSoft:
		r.explain(fmt.Sprintf("%+v", soft), reason)
	default:
		r.explain(fmt.Sprintf("%+v", cord), reason)
	}
}

// weighDeformable completes the massParts of a soft body or a cord, whose Position is its centre of mass.
func (w *World) weighDeformable(p *massParts, entity donburi.Entity) {
	if w == nil || p.shape != (physics.Shape{}) {
		return
	}
	entry := w.Donburi.Entry(entity)
	if soft := LookUp(entry, components.Soft); soft != nil && soft.Shape.Err() == nil {
		p.shape, p.center = soft.Shape, &origin
	} else if cord := LookUp(entry, components.Cord); cord != nil && p.mass == 0 {
		if mass := cord.Length * w.CordThickness(cord) * cmp.Or(p.density, 1); mass > 0 {
			p.mass = max(MinMass, min(mass, MaxMass))
		}
	}
}

// origin is never written.
var origin physics.Vec2

// SurfaceOf returns the friction and the filter of a soft body or a cord that is valid.
func SurfaceOf(entry *donburi.Entry) (friction float64, filter collider.Filter) {
	material, layers := cmp.Or(LookUp(entry, components.Material), &defaultMaterial), ValueOf(entry, components.Layers)
	return material.Friction, collider.Filter{In: max(layers.In, 1), Ignore: layers.Ignore, Group: layers.Group}
}

// Note keeps a fault, for OnError to be given when that is safe.
func (w *World) Note(fault Fault) { w.faults = append(w.faults, fault) }

// Vector checks that both parts of a point are within MaxCoordinate.
func (a Arguments) Vector(name string, v physics.Vec2) bool { return a.vector(name, v, MaxCoordinate) }

// Paused reports whether the last tick was skipped.
func (w *World) Paused() bool { return w.tick.paused }
