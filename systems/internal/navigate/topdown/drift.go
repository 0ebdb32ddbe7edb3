package topdown

// Allowing for conveyors, currents and wind.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/area"
)

// allowForDrift changes the Move of each walker that is being carried, so that it goes over the ground as it would with no drift.
func (p *Planner) allowForDrift() {
	areas := p.world.Engine.Areas.Ask(p.world.Duration)
	if areas == nil {
		return
	}
	for i := range p.walkers {
		w := &p.walkers[i]
		if drift := p.driftOf(w, areas); drift != (physics.Vec2{}) {
			w.agent.Walker.Move = against(w.agent.Walker.Move, drift.Scale(1/w.controls.Speed))
		}
	}
}

// driftOf returns the velocity that a walker would come to with no Move.
func (p *Planner) driftOf(w *walker, areas *area.View) physics.Vec2 {
	b := &p.subject
	b.Path, b.Radius = physics.Motion{Position: w.position.Add(w.on.center), Velocity: w.velocity}, w.on.size
	if !areas.Near(b) {
		return physics.Vec2{}
	}
	own := p.world.Engine.Colliders.Of(w.agent.Collider)
	b.Body, b.Mass, b.Held = w.agent.Body, p.world.Engine.Bodies.Of(w.agent.Body).Mass, true
	b.Path.Pivot = w.on.center
	b.Pieces = append(b.Pieces[:0], area.Piece{Shape: own.Shape, Placement: *p.world.Engine.Colliders.Placement(w.agent.Collider), Filter: own.Filter})
	effect := areas.Effect(b)
	return effect.Floor.Add(effect.Flow).AddScaled(effect.Wind, w.controls.WindDrift)
}

// against returns the Move that, with a drift added, comes nearest to another. Keeping to the course comes before keeping the speed.
func against(move, drift physics.Vec2) physics.Vec2 {
	own := move.Sub(drift)
	if own.Length() <= 1 {
		return own
	}
	direction := move.Unit()
	across := direction.Cross(own)
	if move == (physics.Vec2{}) || math.Abs(across) >= 1 {
		return own.Unit()
	}
	along := math.Copysign(math.Sqrt(1-float64(across*across)), direction.Dot(own))
	return direction.Scale(along).AddScaled(direction.Perp(), across)
}
