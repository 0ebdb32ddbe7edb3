package kernel

// The particles of a liquid, eight to a block. The kernels are in spec_fluid.go, and package liquid/sph calls them.

import "unsafe"

// FluidBlock is eight particles. An unused lane needs a Size and a Row of its own.
type FluidBlock struct {
	// X and Y are OriginX and OriginY plus the movement. They are known only up to a multiple of the period: see [FluidStep].
	X, Y, VX, VY [Lanes]float32

	// These are sums over the neighbours. The caller adds the walls' parts between steps.
	Density, DensityRate [Lanes]float32 // as shares of the density at rest
	Response             [Lanes]float32 // how fast a pressure lowers Density, over Size²
	ForceX, ForceY       [Lanes]float32 // on a unit of area
	// WallX and WallY are the force of the walls for a unit of pressure.
	WallX, WallY [Lanes]float32

	// Compression is the share of the excess density that gives pressure.
	Compression, Pressure [Lanes]float32

	OriginX, OriginY, MovedX, MovedY  [Lanes]float32
	AX, AY                            [Lanes]float32
	Size, Mass, InvDensity, Viscosity [Lanes]float32 // Viscosity is the dynamic one
	Row                               [Lanes]int32   // its place in the tables
}

// FluidLeeway is how far each particle of a block may still go before the caller must look at it.
type FluidLeeway struct {
	Distance [Lanes]float32
	Spent    uint8 // a bit for each lane in which that is not above 0
}

// FluidNeighbours names one neighbour for each particle of a block.
type FluidNeighbours struct {
	Offset [Lanes]uint32 // of its rows, in bytes
	// Weight scales the smoothing function. It is less where a wall comes between the two, and 0 if there is no neighbour.
	Weight [Lanes]float32
	// Slope is passed from the density to the force.
	Slope [Lanes]float32
}

// FluidRowBytes is the size of a row in each of the three tables.
const FluidRowBytes = 16

// FluidMotion is a particle's, as its neighbours read it.
type FluidMotion struct{ X, Y, VX, VY float32 }

// FluidMaterial is what it is made of, likewise.
type FluidMaterial struct{ Size, InvMass, Viscosity, Mass float32 }

// FluidPressure is its pressure, likewise. Size only fills the row.
type FluidPressure struct{ X, Y, Pressure, Size float32 }

// FluidStep is what all particles share in a sub-step.
type FluidStep struct {
	H float32 // its seconds
	// Wrap is 1.5·2²³ times a period, which is a power of two. Adding and subtracting it rounds to a multiple of
	// the period. So neighbours can be told apart finely in float32, however far they are from the origin.
	Wrap float32

	// These describe the smoothing function.
	InvReach float32 // the sum of two particles' sizes, over the distance at which they begin to interact
	Plateau  float32 // its constant c
	Own      float32 // the density that a particle gives itself
	// These are for particles that are all alike.
	InvReach2, InvMass float32

	Shear float32 // turns a viscosity into a force between two particles
	// Two particles for which u is above Close have a pressure of Parting times the excess, for a unit of mass.
	Close, Parting float32

	Stiffness     float32 // the pressure for a unit of compression, times the Response
	LeastResponse float32 // times Size² and the density
	Bulk          float32 // the seconds of DensityRate that count as compression
	Lasting       float32 // the share of a compression that goes on giving pressure
	Relaxing      float32 // the share of the way to that which it goes in a step
	Recovery      float32 // the most that it rises so in a step

	Calming, InvCalmSpeed2 float32 // the share of its velocity that a slow particle loses in a step, and what is slow
}

// FluidColumn is one coordinate of eight particles that may be neighbours of another.
type FluidColumn struct{ Of [Lanes]float32 }

// FluidNearness has a bit for each of those that is.
type FluidNearness struct{ Near uint8 }

// FluidCircle is what the neighbours of a particle are in. Wrap is as in [FluidStep].
type FluidCircle struct{ X, Y, Radius2, Wrap float32 }

// FluidCandidates is the coordinates of some particles.
type FluidCandidates struct{ X, Y [256]float32 }

// FluidNear finds which of the first candidates are in a circle: eight for each item of nearness.
func FluidNear(nearness []FluidNearness, c *FluidCandidates, circle *FluidCircle) {
	type columns = [len(c.X) / Lanes]FluidColumn
	fluidNear((*columns)(unsafe.Pointer(&c.X))[:len(nearness)], (*columns)(unsafe.Pointer(&c.Y))[:], nearness, circle)
}

// FluidDensity adds each neighbour's part to a block's Density, DensityRate and Response, and the forces of viscosity and of closeness.
func FluidDensity(neighbours []FluidNeighbours, block *FluidBlock, motions []FluidMotion, materials []FluidMaterial, step *FluidStep) {
	fluidDensity(neighbours, block, motions, materials, step)
}

// FluidDensityAlike is FluidDensity for particles of one size and mass, without those forces. It takes half the time.
func FluidDensityAlike(neighbours []FluidNeighbours, block *FluidBlock, motions []FluidMotion, step *FluidStep) {
	fluidDensityAlike(neighbours, block, motions, step)
}

// FluidPressures turns those sums into pressures, and writes them to the table.
func FluidPressures(blocks []FluidBlock, pressures []FluidPressure, step *FluidStep) {
	fluidPressure(blocks, pressures, step)
}

// FluidForce adds the force of each neighbour's pressure, and of the block's own.
func FluidForce(neighbours []FluidNeighbours, block *FluidBlock, pressures []FluidPressure, step *FluidStep) {
	fluidForce(neighbours, block, pressures, step)
}

// FluidMove takes blocks to the end of the sub-step, writes that to the table, and clears their sums.
func FluidMove(blocks []FluidBlock, leeways []FluidLeeway, motions []FluidMotion, step *FluidStep) {
	fluidMove(blocks, leeways[:len(blocks)], motions, step)
}
