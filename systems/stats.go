package systems

// Figures for the last tick.

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/engine"
)

// TickStats describes the last tick.
type TickStats struct {
	Tick     uint64 // how many have run
	Bodies   int    // of every kind, but not those that sit out
	Awake    int    // the bodies that are neither static nor at rest
	Pairs    int    // that the broadphase found, with an awake body
	Contacts int    // that touch as the tick ends, with an awake body
	Joints   int    // that are valid and not broken
	Impacts  int    // applied at their own time
	Parked   int    // how often a body ran out of impacts and waited for up to 1/240 s

	// Totals over the dynamic bodies.

	KineticEnergy   float64
	PotentialEnergy float64 // in the tick's gravity; zero at the origin
	Energy          float64 // the sum of those two
	Momentum        physics.Vec2
	AngularMomentum float64 // about the origin
}

// Stats returns the figures for the last tick. Summing them costs a look at every body.
func Stats(world donburi.World) TickStats {
	s := stateOf(world)
	w := s.engine
	stats := TickStats{
		Tick: w.Tick, Bodies: w.Counts.Bodies, Awake: w.Counts.Awake, Pairs: w.Counts.Pairs,
		Contacts: w.Counts.Contacts, Joints: len(w.Joints()), Impacts: w.Counts.Impacts, Parked: w.Counts.Parked,
	}
	s.summed = s.summed[:0]
	for _, b := range w.Bodies() {
		if b != nil && b.Def.Kind == engine.Dynamic {
			s.summed = append(s.summed, b)
		}
	}
	// The order decides the rounding, and IDs differ in a restored world.
	slices.SortFunc(s.summed, func(a, b *engine.Body) int { return cmp.Compare(a.Serial, b.Serial) })
	for _, b := range s.summed {
		body := b.Mechanics()
		stats.KineticEnergy += body.KineticEnergy()
		stats.PotentialEnergy -= float64(body.Mass * b.Def.GravityScale * w.Gravity.Dot(body.Center))
		stats.Momentum = stats.Momentum.Add(body.Momentum())
		stats.AngularMomentum += body.AngularMomentum(physics.Vec2{})
	}
	stats.Energy = stats.KineticEnergy + stats.PotentialEnergy
	return stats
}
