//go:build spec

package kernel

// The kernels of smoothed particle hydrodynamics. For a reach h, the smoothing function is in proportion to
//
//	W = u²(u + c)⁸ / h², where u = 1 - r²/h²        ∇W = -u(u + c)⁷(20u + 4c) r / h⁴
//
// It is close to a Gaussian, but ends smoothly at h and needs no square root. A particle's
// area is Size². The density counts areas and not masses, so that two liquids can touch.

//kernel:wide
func fluidNearLane(xs, ys *FluidColumn, n *FluidNearness, c *FluidCircle, i uint) {
	x, y := unwrap(xs.Of[i]-c.X, c.Wrap), unwrap(ys.Of[i]-c.Y, c.Wrap)
	setBit(&n.Near, i, x*x+y*y < c.Radius2)
}

// fluidPair is how a particle stands to a neighbour.
type fluidPair struct {
	x, y     float32 // from the neighbour
	closing  float32 // the rate of the density that the neighbour gives it
	gradient float32 // the square of the gradient of that
	u        float32
}

// addPair adds a neighbour's part to the density and its rate.
func (b *FluidBlock) addPair(i uint, n *FluidNeighbours, other FluidMotion, weight, invReach2 float32, s *FluidStep) fluidPair {
	x, y := unwrap(b.X[i]-other.X, s.Wrap), unwrap(b.Y[i]-other.Y, s.Wrap)
	approach := (other.VX-b.VX[i])*x + (other.VY-b.VY[i])*y
	distance2 := x*x + y*y
	u := positive(1 - distance2*invReach2)
	t := u + s.Plateau
	t2 := t * t
	common := (weight * u * t) * t2 * (t2 * t2)
	slope := common * ((16*u + 4*t) * invReach2)
	closing := slope * approach
	n.Slope[i] = slope
	b.Density[i] += common * (u * t)
	b.DensityRate[i] += closing
	return fluidPair{x, y, closing, (slope * distance2) * slope, u}
}

// unwrap returns x less the nearest multiple of the period.
func unwrap(x, wrap float32) float32 { return x - ((x + wrap) - wrap) }

// fluidDensityLane adds one neighbour's part to the sums. Viscosity acts along the line between the two, so it keeps angular momentum.
// The smoothing function is flat at its middle, so two that have been pressed onto one spot need a pressure of their own to part them.
//
//kernel:sums
func fluidDensityLane(n *FluidNeighbours, b *FluidBlock, motions []FluidMotion, materials []FluidMaterial, s *FluidStep, i uint) {
	material := &materials[n.Offset[i]/FluidRowBytes]
	size, invMass, viscosity, mass := material.Size, material.InvMass, material.Viscosity, material.Mass
	invReach := s.InvReach / (b.Size[i] + size)
	invReach2, ratio := invReach*invReach, 2*size/(b.Size[i]+size)
	other := &motions[n.Offset[i]/FluidRowBytes]
	p := b.addPair(i, n, *other, n.Weight[i]*(ratio*ratio), invReach2, s)
	// A lighter neighbour counts for up to twice as much, since several heavy ones push it at once.
	lesserMass := lesser(b.Mass[i], mass)
	b.Response[i] += p.gradient * invMass * (2 - lesserMass/b.Mass[i])
	drag := p.closing * (lesser(b.Viscosity[i], viscosity) * s.Shear * invReach2)
	push := drag + positive(p.u-s.Close)*(lesserMass*s.Parting)*n.Slope[i]
	b.ForceX[i] += push * p.x
	b.ForceY[i] += push * p.y
}

//kernel:sums
func fluidDensityAlikeLane(n *FluidNeighbours, b *FluidBlock, motions []FluidMotion, s *FluidStep, i uint) {
	other := &motions[n.Offset[i]/FluidRowBytes]
	p := b.addPair(i, n, *other, n.Weight[i], s.InvReach2, s)
	b.Response[i] += p.gradient * s.InvMass
}

// fluidPressureLane finds a pressure, which never pulls.
//
// The compression follows the density at once only as far as velocities have changed that. So an overlap
// that was poured or pushed into being is undone gently. It then relaxes a little, which damps the slowest sound waves.
// Dividing by the response keeps a step stable where particles are lighter than this one, or crowded. In a crowd
// more of them swing together, so the response counts in proportion to the density.
//
//kernel:wide
func fluidPressureLane(b *FluidBlock, pressures []FluidPressure, s *FluidStep, i uint) {
	excess, rate, area := b.Density[i]+s.Own-1, b.DensityRate[i], b.Size[i]*b.Size[i]
	compression := b.Compression[i] + rate*s.H
	compression += lesser((excess*s.Lasting-compression)*s.Relaxing, s.Recovery)
	compression = positive(lesser(compression, excess))
	response := greater(b.Response[i]*area*(excess+1), s.LeastResponse*b.InvDensity[i]/area)
	// The damping fades in with the compression, or the pressure would jump as particles meet.
	pressure := positive(compression+lesser(rate*s.Bulk, 4*compression)) * s.Stiffness / response
	b.Compression[i], b.Pressure[i] = compression, pressure
	row := &pressures[b.Row[i]]
	row.X, row.Y, row.Pressure, row.Size = b.X[i], b.Y[i], pressure, b.Size[i]
}

// fluidForceLane adds one neighbour's push, which is equal and opposite to the push on it.
//
//kernel:sums
func fluidForceLane(n *FluidNeighbours, b *FluidBlock, pressures []FluidPressure, s *FluidStep, i uint) {
	other := &pressures[n.Offset[i]/FluidRowBytes]
	push := (b.Pressure[i] + other.Pressure) * n.Slope[i]
	x, y := unwrap(b.X[i]-other.X, s.Wrap), unwrap(b.Y[i]-other.Y, s.Wrap)
	b.ForceX[i] += push * x
	b.ForceY[i] += push * y
}

// fluidMoveLane accelerates a particle and then moves it. Only one that is under pressure is calmed, so a falling drop is not.
//
//kernel:wide
func fluidMoveLane(b *FluidBlock, leeway *FluidLeeway, motions []FluidMotion, s *FluidStep, i uint) {
	pressure := b.Pressure[i]
	vx := b.VX[i] + s.H*(b.AX[i]+(b.ForceX[i]+pressure*b.WallX[i])*b.InvDensity[i])
	vy := b.VY[i] + s.H*(b.AY[i]+(b.ForceY[i]+pressure*b.WallY[i])*b.InvDensity[i])
	kept := 1 - onlyIf(pressure > 0, s.Calming/(1+(vx*vx+vy*vy)*s.InvCalmSpeed2))
	vx, vy = vx*kept, vy*kept
	movedX, movedY := b.MovedX[i]+s.H*vx, b.MovedY[i]+s.H*vy
	x, y := b.OriginX[i]+movedX, b.OriginY[i]+movedY
	left := leeway.Distance[i] - s.H*(abs(vx)+abs(vy))
	leeway.Distance[i] = left
	setBit(&leeway.Spent, i, !(left > 0))
	b.MovedX[i], b.MovedY[i], b.X[i], b.Y[i], b.VX[i], b.VY[i] = movedX, movedY, x, y, vx, vy
	row := &motions[b.Row[i]]
	row.X, row.Y, row.VX, row.VY = x, y, vx, vy

	b.Density[i], b.DensityRate[i], b.Response[i] = 0, 0, 0
	b.ForceX[i], b.ForceY[i], b.WallX[i], b.WallY[i] = 0, 0, 0, 0
}
