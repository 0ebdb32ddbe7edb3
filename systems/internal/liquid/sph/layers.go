package sph

// Letting a light liquid rise through a heavy one.

import "github.com/tendon2d/tendon/systems/internal/table"

// Stratify comes after End. It has each particle change places with a lighter neighbour of the same size that is below it.
//
// Particles at rest lock into a lattice, which is strong enough to hold a few light ones under. A swap keeps
// the lattice, and lowers the energy, so swapping ends once the liquids lie in layers.
func (s *Solver) Stratify() {
	swapped := table.Resize(s.swapped, len(s.Particles))
	s.swapped = swapped
	clear(swapped)
	for i := range s.Particles {
		heavy := &s.Particles[i]
		own, down := &s.Materials[heavy.Material], s.Acceleration(i).Unit()
		if swapped[i] || heavy.Compression == 0 {
			continue
		}
		best, lowest := -1, float64(leastSwapRise*own.Size)
		s.near = s.Neighbours(i, s.near[:0])
		for _, j := range s.near {
			light := &s.Particles[j]
			if other := &s.Materials[light.Material]; other.Density >= own.Density || other.Size != own.Size || swapped[j] {
				continue
			}
			line := light.Position.Sub(heavy.Position)
			if drop := line.Dot(down); drop > lowest && line.Length() < swapReach*own.Size {
				best, lowest = j, drop
			}
		}
		if best >= 0 {
			light := &s.Particles[best]
			// Each keeps its velocity, and so its momentum.
			heavy.Position, light.Position = light.Position, heavy.Position
			heavy.Compression, light.Compression = light.Compression, heavy.Compression
			swapped[i], swapped[best] = true, true
		}
	}
}
