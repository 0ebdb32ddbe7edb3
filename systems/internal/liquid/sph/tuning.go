package sph

// The constants of the method, each with its reason. Lengths are in particle sizes.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/kernel"
)

// The smoothing function, which package kernel gives.
const (
	// Reach is how far a particle acts. It takes in about 17 neighbours. With 2, the particles lock into a crystal.
	Reach = 2.3
	// plateau is its constant c. With more, particles form pairs, and with less they lock.
	plateau = 0.887
	// restSum is the sum of u²(u + c)⁸ over a hexagonal lattice at rest, and restResponse that of the squared gradients of the density.
	restSum, restResponse = 385.121, 0.489
	// swell makes a liquid that much larger with no weight on it. It makes up for the top layer, which packs closely, and for some of the compression.
	swell = 1.022
	// weight makes the density at rest 1.
	weight = float32(swell / restSum)
	// ownDensity is what a particle gives itself.
	ownDensity = swell / restSum * plateau8
	plateau8   = (1 + plateau) * (1 + plateau) * (1 + plateau) * (1 + plateau) * (1 + plateau) * (1 + plateau) * (1 + plateau) * (1 + plateau)
	// shear makes Viscosity the kinematic viscosity: it is 4h² over the mean of r² under the smoothing function.
	shear = 30
)

// The pressure.
const (
	// soundSteps, times √(gravity/size), is the steps a second. At 8 pixels that is 5 for each tick.
	soundSteps = 26.8
	// stiffness takes the fastest sound wave to about 0.8 of the frequency at which a step is unstable.
	stiffness = 1.5
	// bulkSteps is the damping of sound, in steps.
	bulkSteps = 0.15
	// leastResponse is the margin over restResponse within which the pressure depends on the density alone, and so adds no energy.
	leastResponse = 1.5
	// lasting is the share of the stiffness that stays after relaxTime seconds. The rest damps a deep pool's bounce, which takes about 0.4 s.
	lasting, relaxTime = 0.75, 0.07
	// A liquid stiffens as it is squeezed. If leastSqueezed particles are past hardCompression, as under 100 others, the
	// steps rise by hardSteps times the excess, up to mostSteps times as many. Otherwise it would boil over.
	hardCompression, leastSqueezed, hardSteps, mostSteps = 0.1, 8, 5, 3
	// Two particles that are nearer than closeness push each other apart, at first at partingRate for each step in a second.
	closeness, partingRate = 0.5, 0.1
	closeShare             = closeness * closeness / (Reach * Reach)
	// nudge, for each second, is the speed that is given to one of two on the very same spot, so that they have a way to part.
	nudge = 0.01
	// recovery is the share of its area by which an overlap may grow in a second.
	recovery = 1
)

// Coming to rest.
const (
	// A particle under pressure loses its velocity at the rate calming, per second, while it is slower than about calmSpeed.
	// That ends the sloshing of a tank in seconds, and never takes more than 2% of the Earth's gravity.
	calming, calmSpeed = 2, 2
	// One that is slower than about thickSpeed has a viscosity of at least thickening, which stops it from creeping among the others.
	thickening, thickSpeed = 6, 1
	// waterViscosity, times √(gravity·size³), keeps a fast flow from spraying apart. At 8 pixels it gives 64.
	waterViscosity = 0.0894427191
	// eddyViscosity, times a particle's speed and size, is its least viscosity, up to thickening. It stands for the eddies that particles are too coarse to show.
	eddyViscosity = 0.11
	// viscousSteps, times viscosity/size², is how often the viscosity must be evaluated in a second.
	viscousSteps = 9
)

// Walls.
const (
	// WallReach is the distance within which a wall acts on a particle.
	WallReach = 0.9
	// wallRest is that of the first layer of a hexagonal lattice, and wallDensity what the next layer would give it.
	wallRest, wallDensity = 0.465, 0.185
	// A body's corners and curves have less behind them than a flat wall. Without a correction, each would displace 1.5 particles
	// too many. So it counts as farther by curvature over its radius, up to mostCurvature.
	curvature, mostCurvature = 0.3, 0.25
	// wallShear makes the speed 0 at the wall, half a size from the first layer.
	wallShear = 2
	// wallDrag is fitted to Martin and Moyce's collapsing column.
	wallDrag = 0.05
)

// Stratifying.
const (
	// swapReach takes in the nearest neighbours, and leastSwapRise leaves out those that are about level.
	swapReach, leastSwapRise = 1.4, 0.3
)

// Limits and the sizes of batches.
const (
	// periodSizes is the least period of the kernels' coordinates. It is far more than two neighbours part in a round.
	periodSizes = 64
	// mostNeighbours and mostScanned, for each strip, bound the cost of a crowd. A particle among others of a quarter its size stays within both.
	mostNeighbours, mostScanned = 128, 256
	// mostShared is how many candidates a block may share. In a liquid at rest it has about 55.
	mostShared = 96
	// usualNeighbours is the room that lists start with, so that they seldom grow.
	usualNeighbours = 28
	// grain is the blocks that a worker takes at once, and cachedBlocks those that go through two kernels together.
	grain, cachedBlocks = 64, 8
)

// SoundRate returns the steps a second that keep a column 40 deep within 3% of its height, under some gravity.
func (m *Material) SoundRate(gravity float64) float64 {
	return float64(soundSteps * math.Sqrt(gravity/m.Size))
}

// ExtraRate returns the further steps a second that a high viscosity needs.
func (m *Material) ExtraRate() float64 { return m.viscousRate() - viscousSteps*thickening }

func (m *Material) viscousRate() float64 {
	return float64(viscousSteps * max(m.Viscosity/(m.Size*m.Size), thickening))
}

// WaterViscosity returns the default viscosity for particles of this size, under some gravity.
func (m *Material) WaterViscosity(gravity float64) float64 {
	return float64(waterViscosity * m.Size * math.Sqrt(gravity*m.Size))
}

// MostViscosity returns the highest that so many further steps a second can follow.
func (m *Material) MostViscosity(rate float64) float64 { return rate * m.Size * m.Size / viscousSteps }

// stepOf returns what the kernels need for a round. m stands for all the materials, if they are alike.
func stepOf(s *Settings, m *Material, period, smallest float64) kernel.FluidStep {
	h := s.Seconds / float64(s.Steps)
	step := kernel.FluidStep{
		H: float32(h), Wrap: float32(period * (3 << 22)),
		InvReach: 2 / Reach, Plateau: plateau, Own: ownDensity, Close: 1 - closeShare,
		InvReach2: float32(1 / (Reach * Reach * m.Size * m.Size)), InvMass: float32(1 / m.Mass()),
		Stiffness: float32(stiffness * s.SoundRate * s.SoundRate), LeastResponse: restResponse * leastResponse, Bulk: float32(bulkSteps / s.SoundRate),
		Lasting: lasting, Relaxing: float32(h / relaxTime), Recovery: float32(recovery * h),
		InvCalmSpeed2: float32(1 / (calmSpeed * calmSpeed * smallest * smallest)),
	}
	if s.Calm {
		step.Calming = float32(calming * h)
	}
	return step
}
