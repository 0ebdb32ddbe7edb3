package sph

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/parallel"
)

func TestTheNeighboursAreThoseThatBruteForceFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 24 {
		s := Solver{Materials: []Material{{Size: 8, Density: 1}, {Size: 8 + 4*float64(trial%2), Density: 2}}, Workers: &parallel.Pool{}}
		side, origin := []float64{120, 200, 260, 900}[trial/2%4], physics.V(1e7*float64(trial%3-1), 0)
		for range 550 + trial {
			at := origin.Add(physics.V(side*random.Float64(), side*random.Float64()))
			s.Particles = append(s.Particles, Particle{Position: at, Material: random.Int32N(2)})
		}
		s.Begin(Settings{Seconds: 1.0 / 60, Steps: 5, SoundRate: 300})
		s.Link(nil)
		for i, p := range s.Particles {
			got := s.Neighbours(i, nil)
			for j, other := range s.Particles {
				share := p.Position.Distance(other.Position) / (Reach * (s.Materials[p.Material].Size + s.Materials[other.Material].Size) / 2)
				if listed := slices.Contains(got, j); listed && (share > 1.0001 || i == j) || !listed && share < 0.9999 && i != j {
					t.Fatalf("trial %d: particle %d is at %g of the reach of %d, and listed is %v", trial, j, share, i, listed)
				}
			}
		}
	}
}
