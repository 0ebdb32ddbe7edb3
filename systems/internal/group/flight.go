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
	p.entered = entered
	p.workers.Split(len(entered), tuning.Grain, p.predictJob)
	p.entered = nil
}

func (p *Phase) predictEntered(from, to int) {
	for _, id := range p.entered[from:to] {
		if p.bodies.Status[id].Is(body.Jointed) {
			f := &p.flights[id]
			f.center, f.velocity = p.bodies.Motion[id].CenterAt(p.bodies.Clock.Duration)
		}
	}
}

// CorrectFlights follows the setting of the bodies' State at the end of the tick, and comes before Finish. Each connected
// set of bodies whose centre of mass is as near its parabola as the solver can keep it is put exactly there, and marked as Changed.
func (p *Phase) CorrectFlights() {
	if len(p.moving) == 0 {
		return
	}
	p.flown = table.Resize(p.flown, len(p.loose))
	p.workers.Run(len(p.loose), 1+tuning.Grain*len(p.loose)/(1+len(p.looseMembers)), p.flightsJob)
	for i, loose := range p.loose {
		for k := loose.first; k < loose.end && p.flown[i]; k++ {
			p.bodies.MarkChanged(p.ids[p.looseMembers[k]])
		}
	}
}

func (p *Phase) correctFlights(from, to int) {
	bodies, clock := p.bodies, &p.bodies.Clock
	for i := from; i < to; i++ {
		var shift, boost, force physics.Vec2
		var mass, momentum float64
		members := p.looseMembers[p.loose[i].first:p.loose[i].end]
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
		p.flown[i] = boost.Length() < rounding && shift.Length() < float64((rounding+float64(force.Length()*clock.H))*clock.Duration)+float64(mass*p.lengths.Graze)
		if !p.flown[i] {
			continue
		}
		for _, n := range members {
			state := &bodies.State[p.ids[n]]
			state.Position = state.Position.AddScaled(shift, 1/mass)
			state.Velocity = state.Velocity.AddScaled(boost, 1/mass)
		}
	}
}
