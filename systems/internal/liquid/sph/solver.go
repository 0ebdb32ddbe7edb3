// Package sph is smoothed particle hydrodynamics: the pressure and the viscosity of liquids. It knows nothing
// of entities or bodies. Of a wall it is told only how near that is to a particle.
//
// The liquid is weakly compressible, and takes many short steps with one evaluation of the pressure each.
// The forces come from an energy and the rest only takes energy away, so it comes to rest. A round of such
// steps shares one search for neighbours:
//
//	Begin, Link, then Step and Wall in turn, and End
package sph

// Loading a round, and stepping it.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/parallel"
	"github.com/tendon2d/tendon/systems/internal/table"
)

const lanes = kernel.Lanes

// Material is one liquid.
type Material struct {
	Size      float64 // a particle's area is the square of this
	Density   float64
	Viscosity float64 // the kinematic one
}

// Mass returns that of one particle.
func (m *Material) Mass() float64 { return float64(m.Density * m.Size * m.Size) }

// Particle is all that lasts of one from round to round.
type Particle struct {
	Position, Velocity physics.Vec2
	Compression        float32
	Material           int32 // an index in [Solver.Materials]
	Tag                int32 // the caller's name for it
}

// Settings are those of one round.
type Settings struct {
	Seconds float64 // of the round
	Steps   int     // the least that the stiffness and the viscosity need
	// SoundRate sets the stiffness. No step may be longer than its inverse: see [Material.SoundRate].
	SoundRate float64
	// Calm has slow particles come to rest. Without it, momentum is kept.
	Calm bool
}

// Solver moves particles. The zero value is ready for use.
type Solver struct {
	Materials []Material
	// Particles are the caller's to set before Begin, which sorts them. End brings them up to date.
	Particles []Particle
	Workers   *parallel.Pool
	// Leeways have a lane for each particle, in order. Begin makes them all spent, and Step uses them up.
	Leeways []kernel.FluidLeeway

	blocks    []kernel.FluidBlock
	motions   []kernel.FluidMotion // by particle, and then by unused lane
	materials []kernel.FluidMaterial
	pressures []kernel.FluidPressure
	step      kernel.FluidStep
	period    float64
	parting   float64 // as in step, for one step
	search

	oneSize     bool
	alike       bool // all particles have one size and one density
	stepsLeft   int
	viscousSpan int // the most steps for which one evaluation of the viscosity may stand
	viscousLeft int // the steps for which the last one still stands

	swapped []bool // by particle
	near    []int
	// These are bound once, so that calling one allocates nothing.
	loadJob, linkJob, pressJob, moveJob parallel.Job
}

// Begin begins a round. There must be some particles. Afterwards they are in the order by which the other methods name them.
// It returns how many steps the round takes, which is more than the settings say if the liquid is squeezed hard.
func (s *Solver) Begin(settings Settings) (steps int) {
	if s.loadJob == nil {
		s.loadJob, s.linkJob, s.pressJob, s.moveJob = s.load, s.link, s.press, s.move
	}
	first, last := &s.Materials[s.Particles[0].Material], int32(-1)
	smallest, largest, viscousRate := first.Size, first.Size, 0.0
	s.alike = true
	var squeezed int
	var hardest float32
	for i := range s.Particles {
		if compression := s.Particles[i].Compression; compression > hardCompression {
			squeezed++
			hardest = max(hardest, compression)
		}
		if s.Particles[i].Material != last {
			last = s.Particles[i].Material
			m := &s.Materials[last]
			smallest, largest, viscousRate = min(smallest, m.Size), max(largest, m.Size), max(viscousRate, m.viscousRate())
			s.alike = s.alike && m.Size == first.Size && m.Density == first.Density
		}
	}
	s.oneSize = smallest == largest
	_, exponent := math.Frexp(periodSizes * largest)
	s.period = math.Ldexp(1, exponent)
	if squeezed >= leastSqueezed {
		settings.Steps = int(math.Ceil(float64(settings.Steps) * min(1+float64(hardSteps*float64(hardest-hardCompression)), mostSteps)))
	}
	s.step = stepOf(&settings, first, s.period, smallest)
	s.parting = partingRate * settings.SoundRate * partingRate * settings.SoundRate / closeShare
	s.stepsLeft, s.viscousLeft, s.viscousSpan = settings.Steps, 0, 1
	if s.alike {
		s.viscousSpan = int(min(max(float64(settings.Steps)/(settings.Seconds*viscousRate), 1), float64(settings.Steps)))
	}
	s.sort(settings.Seconds, largest)

	count := (len(s.Particles) + lanes - 1) / lanes
	s.blocks, s.Leeways = table.Resize(s.blocks, count), table.Resize(s.Leeways, count)
	s.motions, s.materials, s.pressures = table.Resize(s.motions, count*lanes), table.Resize(s.materials, count*lanes), table.Resize(s.pressures, count*lanes)
	s.Workers.Run(count, grain, s.loadJob)
	return settings.Steps
}

func (s *Solver) load(from, to int) {
	invPeriod, half := 1/s.period, s.step.H*float32(s.stepsLeft)/2
	wrap := func(x float64) float32 { return float32(x - float64(math.Floor(float64(x*invPeriod)+0.5)*s.period)) }
	var own kernel.FluidMaterial
	var invDensity, thickest, invSlow2, eddy float32
	last := int32(-1)
	for k := from; k < to; k++ {
		b := &s.blocks[k]
		*b, s.Leeways[k] = kernel.FluidBlock{}, kernel.FluidLeeway{Spent: 1<<lanes - 1}
		for lane := range lanes {
			i := k*lanes + lane
			p := &s.Particles[min(i, len(s.Particles)-1)] // An unused lane copies the last, but is no one's neighbour.
			if p.Material != last {
				last = p.Material
				m := &s.Materials[last]
				own = kernel.FluidMaterial{Size: float32(m.Size), Mass: float32(m.Mass()), InvMass: float32(1 / m.Mass()), Viscosity: float32(m.Viscosity * m.Density)}
				invDensity, thickest, invSlow2 = float32(1/m.Density), float32(thickening*m.Mass()), float32(1/(thickSpeed*thickSpeed*m.Size*m.Size))
				eddy = float32(eddyViscosity * m.Size * m.Density)
			}
			x, y, vx, vy := wrap(p.Position.X), wrap(p.Position.Y), float32(p.Velocity.X), float32(p.Velocity.Y)
			if i < len(s.Particles) {
				s.wrappedX[i], s.wrappedY[i] = x+float32(vx*half), y+float32(vy*half)
			}
			speed2 := float32(vx*vx) + float32(vy*vy)
			viscosity := max(own.Viscosity, thickest/(1+float32(speed2*invSlow2)), min(eddy*float32(math.Sqrt(float64(speed2))), thickest))
			motion, material := &s.motions[i], &s.materials[i]
			motion.X, motion.Y, motion.VX, motion.VY = x, y, vx, vy
			material.Size, material.InvMass, material.Viscosity, material.Mass = own.Size, own.InvMass, viscosity, own.Mass
			b.X[lane], b.Y[lane], b.OriginX[lane], b.OriginY[lane] = x, y, x, y
			b.VX[lane], b.VY[lane], b.Compression[lane], b.Row[lane] = vx, vy, p.Compression, int32(i)
			b.Size[lane], b.Mass[lane], b.InvDensity[lane], b.Viscosity[lane] = own.Size, own.Mass, invDensity, viscosity
		}
	}
}

func (s *Solver) lane(i int) (*kernel.FluidBlock, uint) {
	return &s.blocks[uint(i)/lanes], uint(i) % lanes
}

// Step takes one step. It uses up what Wall has said. It returns the number of steps for which it has applied the viscosity, which may be 0.
func (s *Solver) Step() (span int) {
	if s.viscousLeft == 0 {
		s.viscousLeft = min(s.viscousSpan, s.stepsLeft)
		span = s.viscousLeft
	}
	s.step.Shear, s.step.Parting = float32(shear*span), float32(s.parting*float64(span))
	s.viscousLeft--
	s.stepsLeft--
	s.Workers.Run(len(s.blocks), grain, s.pressJob)
	s.Workers.Run(len(s.blocks), grain, s.moveJob)
	return span
}

// press and move take a few blocks through both of their kernels, so that those stay in the cache.
func (s *Solver) press(from, to int) {
	for ; from < to; from += cachedBlocks {
		end := min(from+cachedBlocks, to)
		for k := from; k < end; k++ {
			if s.step.Shear == 0 {
				kernel.FluidDensityAlike(s.neighboursOf(k), &s.blocks[k], s.motions, &s.step)
			} else {
				kernel.FluidDensity(s.neighboursOf(k), &s.blocks[k], s.motions, s.materials, &s.step)
			}
		}
		kernel.FluidPressures(s.blocks[from:end], s.pressures, &s.step)
	}
}

func (s *Solver) move(from, to int) {
	for ; from < to; from += cachedBlocks {
		end := min(from+cachedBlocks, to)
		for k := from; k < end; k++ {
			kernel.FluidForce(s.neighboursOf(k), &s.blocks[k], s.pressures, &s.step)
		}
		kernel.FluidMove(s.blocks[from:end], s.Leeways[from:end], s.motions, &s.step)
	}
}

// End ends a round.
func (s *Solver) End() {
	for i := range s.Particles {
		b, lane := s.lane(i)
		p := &s.Particles[i]
		p.Position, p.Velocity, p.Compression = s.Position(i), s.Velocity(i), b.Compression[lane]
	}
}

// Position returns where a particle is now.
func (s *Solver) Position(i int) physics.Vec2 {
	b, start := &s.blocks[uint(i)/lanes], &s.Particles[i].Position
	return physics.Vec2{X: start.X + float64(b.MovedX[i&(lanes-1)]), Y: start.Y + float64(b.MovedY[i&(lanes-1)])}
}

// Velocity returns a particle's, with which the last Step has moved it.
func (s *Solver) Velocity(i int) physics.Vec2 {
	b, lane := s.lane(i)
	return vector(b.VX[lane], b.VY[lane])
}

// Pressure returns a particle's in the last Step.
func (s *Solver) Pressure(i int) float64 {
	b, lane := s.lane(i)
	return float64(b.Pressure[lane])
}

// SetPosition moves a particle.
func (s *Solver) SetPosition(i int, position physics.Vec2) {
	b, lane := s.lane(i)
	moved := position.Sub(s.Particles[i].Position)
	b.MovedX[lane], b.MovedY[lane] = float32(moved.X), float32(moved.Y)
	b.X[lane], b.Y[lane] = b.OriginX[lane]+b.MovedX[lane], b.OriginY[lane]+b.MovedY[lane]
	s.motions[i].X, s.motions[i].Y = b.X[lane], b.Y[lane]
}

// SetVelocity changes a particle's.
func (s *Solver) SetVelocity(i int, velocity physics.Vec2) {
	b, lane := s.lane(i)
	b.VX[lane], b.VY[lane] = float32(velocity.X), float32(velocity.Y)
	s.motions[i].VX, s.motions[i].VY = b.VX[lane], b.VY[lane]
}

// Acceleration returns what SetAcceleration has given a particle.
func (s *Solver) Acceleration(i int) physics.Vec2 {
	b, lane := s.lane(i)
	return vector(b.AX[lane], b.AY[lane])
}

// SetAcceleration sets a particle's gravity and the like, for the round.
func (s *Solver) SetAcceleration(i int, acceleration physics.Vec2) {
	b, lane := s.lane(i)
	b.AX[lane], b.AY[lane] = float32(acceleration.X), float32(acceleration.Y)
}

func vector(x, y float32) physics.Vec2 { return physics.Vec2{X: float64(x), Y: float64(y)} }
