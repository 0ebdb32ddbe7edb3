package liquid

// The liquids' part in a tick.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/liquid/sph"
	"github.com/tendon2d/tendon/systems/internal/particle"
)

// stepping is the working memory of a tick.
type stepping struct {
	// solver has the drops that are awake. A particle's Material is the index of its liquid, and its Tag that of its drop.
	solver sph.Solver
	meets  func(a, b int32) bool
	patching
	coupling
	pressed []float64 // by particle: the integral of its pressure on a soft body over this round

	tick    uint64 // the engine's count as this one began
	stepped bool   // the solver has had drops in it in this tick
	changes uint64 // counts the times that drops have been removed
	seen    uint64 // changes, as the solver was loaded
}

// BeforeEdits implements [bridge.Stepper].
func (s *store) BeforeEdits() {}

// BeforeIntegrate takes the drops that are awake through the tick, and gives the bodies their forces.
func (s *store) BeforeIntegrate() {
	s.readEdits()
	s.beginSensing()
	s.stepped = false
	if s.total+len(s.emptied) == 0 {
		return
	}
	seconds := s.world.TickDuration()
	s.tick = s.world.Engine().Bodies.Clock.Tick
	s.world.Particles().WakePushed()
	s.describeSoftBodies()
	s.scene.Begin(s.world, s.world.TickGravity(), seconds)
	s.wakeBodies()
	s.wakeChanged()

	rounds := wholeSteps(seconds * roundRate)
	settings := sph.Settings{Seconds: seconds / float64(rounds), Calm: s.world.TickGravity() != physics.Vec2{}}
	sound, extra := s.stepRates()
	settings.SoundRate, settings.Steps = sound, wholeSteps(settings.Seconds*(sound+extra))
	for range rounds {
		steps := s.beginRound(settings)
		if steps == 0 {
			return
		}
		s.round(settings.Seconds, steps)
	}
	s.measureSwimmers()
	s.settleBodies()
	s.scene.Push()
}

// wholeSteps rounds up, but not for an error of rounding.
func wholeSteps(steps float64) int { return max(1, int(math.Ceil(float64(steps)-1e-9))) }

// stepRates returns the steps a second that the liquids need for their stiffness, and the further ones
// for their viscosity. Sleepers count, so that the stiffness does not change as they wake.
func (s *store) stepRates() (sound, extra float64) {
	gravity, least := s.world.TickGravity().Length(), earthGravity*s.world.Config.UnitsPerMeter
	for i := range s.liquids {
		if l := &s.liquids[i]; l.active {
			sound = max(sound, l.SoundRate(max(gravity*math.Abs(l.gravityScale), least)))
			extra = max(extra, l.ExtraRate())
		}
	}
	return min(sound, mostStepRate), extra
}

// beginRound gives the solver the drops that are awake, and those that they wake. It returns how many steps they need, or 0 if there are none.
func (s *store) beginRound(settings sph.Settings) (steps int) {
	for {
		if !s.load() {
			return 0
		}
		steps = s.solver.Begin(settings)
		s.findPatches(settings.Seconds)
		if !s.wakeNearPatches() {
			return steps
		}
	}
}

func (s *store) load() bool {
	engine, solver := s.world.Engine(), &s.solver
	solver.Materials, solver.Particles = solver.Materials[:0], solver.Particles[:0]
	for i := range s.liquids {
		l := &s.liquids[i]
		solver.Materials = append(solver.Materials, l.Material)
		if !l.active || l.sleeping == len(l.drops) {
			continue
		}
		l.measured = false
		for k := range l.drops {
			if d := &l.drops[k]; d.pool == 0 {
				solver.Particles = append(solver.Particles,
					sph.Particle{Position: d.position, Velocity: d.velocity, Compression: d.compression, Material: int32(i), Tag: int32(k)})
			}
		}
	}
	solver.Workers, s.seen = &engine.Workers, s.changes
	if len(solver.Particles) >= parallelDrops {
		engine.Workers.SetSize(s.world.Config.Workers)
	}
	return len(solver.Particles) > 0
}

// round takes the steps that share one search for neighbours.
func (s *store) round(seconds float64, steps int) {
	h, mix := seconds/float64(steps), s.mixture()
	s.stepped = true
	if mix.filtered {
		s.solver.Link(s.meets)
	} else {
		s.solver.Link(nil)
	}
	s.lookRound(seconds)
	s.accelerate()
	s.scene.Advance(0)
	s.firstLook()
	s.separateAcrossWalls()
	for range steps {
		s.rubbing = float64(s.solver.Step()) * h
		s.pressOnBodies(h)
		s.pressOnSoftBodies(h)
		s.scene.Advance(h)
		s.collide(h)
	}
	s.wetSoftBodies(seconds)
	s.sense()
	s.solver.End()
	if mix.layered && s.every(swapInterval) {
		s.solver.Stratify()
	}
	s.storeDrops(seconds)
}

// every reports true in one tick of about so many seconds.
func (s *store) every(seconds float64) bool {
	return s.tick%uint64(wholeSteps(seconds/s.world.TickDuration())) == 0
}

// mixture says what sets the liquids apart.
type mixture struct {
	filtered bool // some may pass through each other
	layered  bool // some are lighter than others
}

func (s *store) mixture() (m mixture) {
	var first *liquid
	for i := range s.liquids {
		l := &s.liquids[i]
		switch {
		case !l.active || l.sleeping == len(l.drops):
		case first == nil:
			first = l
		default:
			m.filtered = m.filtered || l.filter != first.filter || !l.filter.Meets(&l.filter)
			m.layered = m.layered || l.Density != first.Density
		}
	}
	return m
}

// accelerate gives each particle what gravity and the areas do to it.
func (s *store) accelerate() {
	for k := range s.patches {
		p := &s.patches[k]
		l := &s.liquids[p.liquid]
		acceleration, varies := s.world.TickGravity().Scale(l.gravityScale), s.scene.AnyArea(p.region.Box)
		probe := particle.Probe{Mass: l.Mass(), GravityScale: l.gravityScale, Filter: l.filter}
		if varies {
			probe.Shape = l.outline()
		}
		for _, m := range s.membersOf(p) {
			if at := &s.solver.Particles[m]; varies {
				acceleration = s.scene.Acceleration(&probe, at.Position, at.Velocity)
			}
			s.solver.SetAcceleration(int(m), limited(acceleration, bridge.MaxAcceleration))
		}
	}
}

// outline returns a square with the area of one drop.
func (l *liquid) outline() physics.Shape {
	if l.square.Bounds(physics.Pose{}).Size().X != l.Size {
		l.square = physics.Box(l.Size, l.Size)
	}
	return l.square
}

// storeDrops copies the solver's results, after a round of some seconds.
func (s *store) storeDrops(seconds float64) {
	kept, perSecond := driftTime/(driftTime+seconds), 1/(driftTime+seconds)
	for k := range s.patches {
		members, l := s.membersOf(&s.patches[k]), &s.liquids[s.patches[k].liquid]
		var flow physics.Vec2
		for _, m := range members {
			p := &s.solver.Particles[m]
			d := &l.drops[p.Tag]
			if !(p.Velocity.LengthSquared() <= bridge.MaxSpeed*bridge.MaxSpeed && math.Abs(p.Position.X)+math.Abs(p.Position.Y) <= bridge.MaxCoordinate) {
				keepInRange(p, d)
			}
			d.drift = d.drift.Scale(kept).AddScaled(p.Position.Sub(d.position), perSecond)
			d.position, d.velocity, d.compression = p.Position, p.Velocity, p.Compression
			// The film of a puddle would go on creeping outward for minutes, so that is not counted as a flow.
			if p.Compression > filmCompression || s.watches[m].granted > 0 {
				flow = flow.Add(d.drift)
			}
		}
		slow := float64(stillSpeed * l.Size)
		if flow.Length() > stillFlow*l.Size*float64(len(members)) {
			slow = 0
		}
		for _, m := range members {
			if d := &l.drops[s.solver.Particles[m].Tag]; d.drift.LengthSquared() < slow*slow {
				d.still = min(d.still+float32(seconds), settleTime)
			} else {
				d.still = 0
			}
		}
	}
}

// keepInRange stops a particle at the limits of the world, so that no value can grow without end.
func keepInRange(p *sph.Particle, before *drop) {
	position, velocity := limited(p.Position, bridge.MaxCoordinate), limited(p.Velocity, bridge.MaxSpeed)
	switch {
	case math.IsNaN(position.X + position.Y + velocity.X + velocity.Y):
		p.Position, p.Velocity, p.Compression = before.position, physics.Vec2{}, 0
	case position != p.Position:
		p.Position, p.Velocity = position, physics.Vec2{}
	default:
		p.Velocity = velocity
	}
}

// AfterResolve keeps the drops out of the bodies where those really are, puts pools to sleep, and adds the sensors' events.
func (s *store) AfterResolve() {
	if s.stepped {
		s.describeSoftBodies()
		moved := s.scene.Settle()
		// A system between Integrate and Resolve may have removed drops, which the solver then no longer names.
		if s.seen == s.changes {
			if moved {
				s.followBodies()
			}
			s.sleepStillPools()
		}
	} else {
		s.scene.Forget(s.world)
	}
	s.announceVisits()
	s.stepped = false
}
