package sph

// What a wall does to the particles beside it. It stands in for the liquid that would be where it is.

import "github.com/tendon2d/tendon/physics"

// Wall is a flat surface within [WallReach] sizes of a particle.
type Wall struct {
	Distance float64
	Normal   physics.Vec2 // toward the particle
	Velocity physics.Vec2
	// Share is how much of it counts, from 0 to 1. Two surfaces that nearly coincide must not count twice.
	Share float64
	// Steepening is added to the rate at which the Nearness falls with the Distance, since that changes the shares too.
	Steepening float64
	// Radius is that of the body whose surface it is, or 0 if that is large.
	Radius float64
}

// Wetting says how a particle acts on a wall.
type Wetting struct {
	// Nearness is 1 for a particle in the first layer of a liquid at rest, and 0 at the edge of the wall's reach.
	Nearness float64
	// Area times the particle's pressure is its force on the wall.
	Area float64
}

const invLayer = 1 / (WallReach - wallRest)

// depth returns how far a particle is within the wall's reach, as a share of how far the first layer is.
func (w *Wall) depth(size float32) float32 {
	distance := max(float32(w.Distance)/size, 0)
	if w.Radius > 0 {
		distance += min(curvature*size/float32(w.Radius), mostCurvature)
	}
	return float32(max(WallReach-distance, 0) * invLayer)
}

// Nearness returns that of a particle of some size, as in [Wetting], if all of the wall counts.
func (w *Wall) Nearness(size float64) float64 {
	depth := w.depth(float32(size))
	return float64(depth * depth)
}

// Wall tells the next Step of a wall beside a particle.
func (s *Solver) Wall(i int, w *Wall) Wetting {
	b, lane := s.lane(i)
	size := b.Size[lane]
	// The density is a parabola in the distance, with the value and the slope of the particle's mirror image and its neighbours.
	depth := w.depth(size)
	weighted := float32(w.Share) * depth
	nearness, slope := weighted*depth, wallDensity*(2*invLayer*weighted/size+float32(w.Steepening))
	x, y := float32(slope*float32(w.Normal.X)), float32(slope*float32(w.Normal.Y))

	b.Density[lane] += float32(wallDensity * nearness)
	b.DensityRate[lane] += float32(x*(float32(w.Velocity.X)-b.VX[lane])) + float32(y*(float32(w.Velocity.Y)-b.VY[lane]))
	b.Response[lane] += float32(slope * slope * s.materials[i].InvMass)
	b.WallX[lane] += x
	b.WallY[lane] += y
	return Wetting{float64(nearness), float64(slope * size * size)}
}

// WallFriction returns the rate, per second, at which a wall slows a particle of the first layer that slips along it at some speed.
// The first term is viscous. The second is the drag of a turbulent boundary layer, which particles are far too coarse to show.
func (m *Material) WallFriction(speed float64) float64 {
	return (float64(wallShear*m.Viscosity) + float64(wallDrag*speed*m.Size)) / (m.Size * m.Size)
}
