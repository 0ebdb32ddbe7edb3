package group

// Keeping the centre of mass of jointed bodies in flight on its parabola. The solver has it right
// but for the rounding of float32 and, in a mesh, for taking all of a sub-step's forces at its start.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// flight is where a body's centre would end the tick with no joints or contacts, and at what velocity.
type flight struct{ center, velocity physics.Vec2 }

func (p *Phase) predictFlights(entered []body.ID) {
	if len(p.loose) == 0 {
		return
	}
	table.Extend(&p.flights, p.bodies.Rows())
	for _, id := range entered {
		f := &p.flights[id]
		f.center, f.velocity = p.bodies.Motion[id].CenterAt(p.bodies.Clock.Duration)
	}
}

// CorrectFlights follows the setting of the bodies' State at the end of the tick, and comes before Finish. Each connected
// set of bodies whose centre of mass is as near its parabola as the solver can keep it is put exactly there, and marked as Changed.
func (p *Phase) CorrectFlights() {
	if len(p.moving) == 0 {
		return
	}
	bodies, clock := p.bodies, &p.bodies.Clock
	for _, loose := range p.loose {
		var shift, boost, force physics.Vec2
		var mass, momentum float64
		members := p.looseMembers[loose.first:loose.end]
		for _, n := range members {
			id := p.ids[n]
			own, f, velocity := bodies.Of(id).Mass, &p.flights[id], bodies.State[id].Velocity
			shift = shift.AddScaled(f.center.Sub(bodies.Center(id).Center), own)
			boost = boost.AddScaled(f.velocity.Sub(velocity), own)
			force = force.AddScaled(bodies.Motion[id].Acceleration, own)
			mass += own
			momentum += float64(own * (math.Abs(velocity.X) + math.Abs(velocity.Y)))
		}
		rounding := float64(tuning.FlightRounding * float64(clock.SubSteps()) * (momentum + float64(force.Length()*clock.Duration)))
		if !(boost.Length() < rounding && shift.Length() < float64((rounding+float64(force.Length()*clock.H))*clock.Duration)+float64(mass*p.lengths.Graze)) {
			continue
		}
		for _, n := range members {
			state := &bodies.State[p.ids[n]]
			state.Position = state.Position.AddScaled(shift, 1/mass)
			state.Velocity = state.Velocity.AddScaled(boost, 1/mass)
			bodies.MarkChanged(p.ids[n])
		}
	}
}
