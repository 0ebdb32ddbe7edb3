package carve

// Sharing a target's mass among its pieces.

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// weights says what any piece of one target weighs.
type weights struct {
	density float64
	setMass bool         // the Mass of a piece does not follow from its shape and Density
	shift   physics.Vec2 // from a piece's centroid to its centre of mass
	inertia float64      // a piece's, over that of its shape; 0 if the target does not override it
}

func (a *action) weigh(t *target, entry *donburi.Entry) (w weights) {
	if t.grid != nil {
		return weights{density: a.access.MassOf(entry, physics.Box(1, 1))}
	}
	mass, area := a.access.MassOf(entry, t.shape), t.shape.Area()
	w.setMass = bridge.ValueOf(entry, components.Mass) != 0
	if whole := areaOf(t.pieces); t.lossless && math.Abs(whole-area) > 1e-12*area { // its parts overlapped, and counted twice
		area, w.setMass = whole, true
	}
	w.density = mass / area
	if entry.HasComponent(components.CenterOfMass) {
		w.shift = bridge.ValueOf(entry, components.CenterOfMass).Sub(t.shape.Centroid())
	}
	if inertia := bridge.ValueOf(entry, components.Inertia); inertia != 0 {
		w.inertia = inertia / t.shape.Inertia(mass)
		// Angular momentum holds if the pieces' own inertias make up what their places do not give.
		own := 0.0
		for _, piece := range t.pieces {
			own += piece.Inertia(w.mass(piece))
		}
		if left := inertia - (t.shape.Inertia(mass) - own); t.lossless && left > 0 {
			w.inertia = left / own
		}
	}
	return w
}

func (w *weights) mass(piece physics.Shape) float64 {
	return max(bridge.MinMass, min(w.density*piece.Area(), bridge.MaxMass))
}

// give writes the mass components that an entity has, for its piece.
func (w *weights) give(entry *donburi.Entry, piece physics.Shape) {
	if w.setMass {
		setIfPresent(entry, components.Mass, w.mass(piece))
	}
	if entry.HasComponent(components.CenterOfMass) {
		setIfPresent(entry, components.CenterOfMass, piece.Centroid().Add(w.shift))
	}
	if w.inertia != 0 {
		setIfPresent(entry, components.Inertia, piece.Inertia(w.mass(piece))*w.inertia)
	}
}

// crumb describes a piece that vanishes.
func (w *weights) crumb(t *target, piece physics.Shape) Crumb {
	body := physics.Body{Center: t.pose.ToWorld(piece.Centroid().Add(w.shift)), Mass: w.mass(piece), AngularVelocity: t.motion.AngularVelocity}
	body.Velocity = t.motion.VelocityAt(body.Center)
	body.Inertia = piece.Inertia(body.Mass)
	if w.inertia != 0 {
		body.Inertia *= w.inertia
	}
	return Crumb{Shape: piece, Pose: t.pose, Body: body}
}
