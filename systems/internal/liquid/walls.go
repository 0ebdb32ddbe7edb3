package liquid

// The liquid against the rigid world. An obstacle acts on a near particle as more liquid
// would, through the pressure. Should the particle come nearer still, it is stopped outright.

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/liquid/sph"
	"github.com/tendon2d/tendon/systems/internal/particle"
	"github.com/tendon2d/tendon/systems/internal/table"
)

type coupling struct {
	// wet lists where particles touch dynamic bodies, or as a round begins any obstacle.
	wet      []wetting
	watches  []watch // by particle
	near     []int
	portions []portion // by touch
	// rubbing is the seconds of friction that this step stands for. Like the viscosity, that is not found in every step.
	rubbing  float64
	loads    []load     // by carrier
	contacts []contacts // by carrier
}

// wetting is a particle that touches an obstacle.
type wetting struct {
	particle.Touch
	sph.Wetting
	index, carrier int32
	point          physics.Vec2 // on the obstacle
}

// load sums over the particles that press on a carrier.
type load struct {
	mass, inertia    float64
	lifting, sinking float64 // the forces against gravity and along it
	// These are of the first particle.
	liquid *liquid
	down   physics.Vec2
}

// watch is what is known of the obstacles round one particle. The solver's leeway says when to look again.
type watch struct {
	nearest int32   // as in [particle.Clearance]
	others  float32 // how far the particle could go, when it was last looked at, with no other obstacle in its reach
	granted float32 // the leeway that it was then given
}

// grant gives a particle a leeway.
func (s *store) grant(i int, w watch) {
	s.watches[i], s.solver.Leeways[uint(i)/kernel.Lanes].Distance[uint(i)%kernel.Lanes] = w, w.granted
}

// firstLook finds the walls beside the particles as a round begins.
func (s *store) firstLook() {
	s.rubbing = 0
	s.wet, s.watches = s.wet[:0], table.Resize(s.watches, len(s.solver.Particles))
	for k := range s.patches {
		p := &s.patches[k]
		reach := float64(sph.WallReach*s.liquids[p.liquid].Size) + p.allowance
		// Each is at least the margin from the region's edge.
		most := float64((patchMargin - sph.WallReach) * s.liquids[p.liquid].Size)
		s.scene.BoxSolids(&p.region)
		for _, i := range s.membersOf(p) {
			rough := s.scene.Rough(s.solver.Particles[i].Position)
			w := watch{nearest: rough.Nearest, others: float32(min(rough.Others-reach, most))}
			w.granted = min(float32(rough.Distance-reach), w.others)
			s.grant(int(i), w)
			if w.granted <= 0 && !s.slide(p, int(i), w.granted, 0) {
				s.move(p, int(i), 0)
			}
		}
	}
}

// collide stops the particles that a step of some seconds has taken into an obstacle, and tells the solver of the walls for the next.
func (s *store) collide(seconds float64) {
	s.wet = s.wet[:0]
	leeways := s.solver.Leeways
	for k := range s.patches {
		p := &s.patches[k]
		travel, same := s.scene.Travel(&p.region)
		p.stepTravel = travel
		p.travel += travel
		if same && p.travel <= p.allowance {
			continue
		}
		p.travel, p.allowance = 0, max(p.allowance, 2*travel)
		for _, i := range s.membersOf(p) {
			s.watches[i].nearest = -1
			leeways[i/kernel.Lanes].Spent |= 1 << (i % kernel.Lanes)
		}
	}
	for block := range leeways {
		for lane := range table.Bits(leeways[block].Spent) {
			i := block*kernel.Lanes + lane
			if i >= len(s.watches) {
				break
			}
			if p := &s.patches[s.patchOf[i]]; !s.slide(p, i, leeways[block].Distance[lane], seconds) {
				s.move(p, i, seconds)
			}
		}
	}
}

// slide is the quick way for a particle that is near only one obstacle, and has not run into that. It reports false for any other.
func (s *store) slide(p *patch, i int, leeway float32, seconds float64) bool {
	w := s.watches[i]
	w.others -= w.granted - leeway
	if w.nearest < 0 || w.others <= 0 {
		return false
	}
	size, position, velocity := s.liquids[p.liquid].Size, s.solver.Position(i), s.solver.Velocity(i)
	distance, normal := s.scene.Nearest(w.nearest, position)
	if distance < solidRadius*size || distance <= float64((math.Abs(velocity.X)+math.Abs(velocity.Y))*seconds)+p.stepTravel {
		return false
	}
	gap := distance - float64(sph.WallReach*size)
	w.granted = min(float32(gap-p.allowance), w.others)
	s.grant(i, w)
	if gap < 0 {
		s.touch(p, i, position, particle.Touch{Obstacle: w.nearest, Distance: distance, Normal: normal}, portion{share: 1}, seconds)
	}
	return true
}

// move takes a particle through the last step of some seconds, among all the obstacles of its patch.
func (s *store) move(p *patch, i int, seconds float64) {
	disc, position, velocity := s.liquids[p.liquid].disc(), s.solver.Position(i), s.solver.Velocity(i)
	disc.From, disc.Position, disc.Velocity = position.AddScaled(velocity, -seconds), position, velocity
	clearance, margin := s.scene.Move(&p.region, &disc), disc.Reach+p.allowance
	s.grant(i, watch{clearance.Nearest, float32(clearance.Others - margin), float32(min(clearance.Distance, clearance.Others) - margin)})
	if disc.Position != position || disc.Velocity != velocity {
		s.solver.SetPosition(i, disc.Position)
		s.solver.SetVelocity(i, disc.Velocity)
	}

	touches := s.scene.Touches
	if len(touches) > 1 {
		slices.SortStableFunc(touches, func(a, b particle.Touch) int { return cmp.Compare(a.Distance, b.Distance) })
	}
	s.portions = table.Resize(s.portions, len(touches))
	for k := range touches {
		s.apportion(touches[:k+1], s.liquids[p.liquid].Size)
	}
	for k, t := range touches {
		s.touch(p, i, disc.Position, t, s.portions[k], seconds)
	}
}

// touch has a portion of an obstacle act on a particle after a step of some seconds: by friction now, and by pressure in the next step.
func (s *store) touch(p *patch, i int, position physics.Vec2, t particle.Touch, part portion, seconds float64) {
	obstacle, l := &s.scene.Obstacles[t.Obstacle], &s.liquids[p.liquid]
	c, point := &s.scene.Carriers[obstacle.Carrier], position.AddScaled(t.Normal, -t.Distance)
	wall := sph.Wall{Distance: t.Distance, Normal: t.Normal, Velocity: c.VelocityAt(point), Share: part.share, Steepening: part.steepening, Radius: c.Radius}
	// A one-way surface only stops and rubs. With a pressure on one side, it would pump a liquid that covers it.
	wetness := sph.Wetting{Nearness: float64(part.share * (1 - t.Distance/(sph.WallReach*l.Size)))}
	if !obstacle.OneWay() {
		wetness = s.solver.Wall(i, &wall)
		if seconds == 0 || c.Dynamic() && part.share > 0 {
			s.wet = append(s.wet, wetting{t, wetness, int32(i), obstacle.Carrier, point})
		}
	}
	if c.Dynamic() && c.Radius < speckRadius*l.Size && seconds > 0 {
		// It would rattle for ever in a gap between particles.
		velocity, mass := s.solver.Velocity(i), l.Mass()
		impulse := speckDrag * velocity.Sub(wall.Velocity).Dot(t.Normal) / (1/mass + c.InvMassAt(point, t.Normal))
		s.solver.SetVelocity(i, velocity.AddScaled(t.Normal, -impulse/mass))
		c.Apply(point, t.Normal.Scale(impulse))
	}
	if s.rubbing == 0 {
		return
	}

	// The friction is implicit, so it never reverses the slip.
	velocity, tangent, mass := s.solver.Velocity(i), t.Normal.Perp(), l.Mass()
	slip := velocity.Sub(wall.Velocity).Dot(tangent) - obstacle.SurfaceSpeed
	rate, softness := float64(l.WallFriction(math.Abs(slip))*wetness.Nearness*s.rubbing), 1.0
	if c.Dynamic() {
		softness += float64(mass * c.InvMassAt(point, tangent))
	}
	slowing := slip * rate / (1 + float64(rate*softness))
	s.solver.SetVelocity(i, velocity.AddScaled(tangent, -slowing))
	if c.Dynamic() {
		c.Apply(point, tangent.Scale(slowing*mass))
	}
}

// separateAcrossWalls stops particles from feeling each other through a thin wall. One of two that are so near always touches it.
func (s *store) separateAcrossWalls() {
	for k := range s.wet {
		w := &s.wet[k]
		if w.Distance <= 0 || s.scene.Obstacles[w.Obstacle].Thickness > sph.Reach*s.largest {
			continue
		}
		s.near = s.solver.Neighbours(int(w.index), s.near[:0])
		for _, j := range s.near {
			to := s.solver.Position(j)
			behind := min(w.point.Sub(to).Dot(w.Normal)/(hidingDepth*s.smallest), 1)
			if behind <= 0 {
				continue
			}
			// The link fades as the two go round the wall's end. A sudden change would keep them churning there.
			if distance, normal := s.scene.Nearest(w.Obstacle, to); distance > 0 && normal.Dot(w.Normal) < 0 {
				s.solver.Weaken(int(w.index), j, 1-float64(behind*min(normal.Dot(w.Normal)/oppositeCosine, 1)))
			}
		}
	}
}

// pressOnBodies gives the carriers the pressure of the step that the solver has just taken.
func (s *store) pressOnBodies(seconds float64) {
	carriers := s.scene.Carriers
	s.loads = table.Resize(s.loads, len(carriers))
	clear(s.loads)
	for k := range s.wet {
		if w := &s.wet[k]; s.solver.Pressure(int(w.index)) > 0 {
			l, sum := &s.liquids[s.solver.Particles[w.index].Material], &s.loads[w.carrier]
			mass := float64(l.Density * w.Area * w.Area)
			if sum.liquid == nil {
				sum.liquid, sum.down = l, s.solver.Acceleration(int(w.index)).Unit()
			}
			lifting := float64(s.solver.Pressure(int(w.index)) * w.Area * w.Normal.Dot(sum.down))
			sum.lifting, sum.sinking = sum.lifting+max(lifting, 0), sum.sinking+max(-lifting, 0)
			arm := w.point.Sub(carriers[w.carrier].To.Position).Cross(w.Normal)
			sum.mass += mass
			sum.inertia += float64(mass * arm * arm)
		}
	}
	for k := range carriers {
		carriers[k].Ballast(s.loads[k].mass, s.loads[k].inertia)
	}
	for k := range s.wet {
		w := &s.wet[k]
		carriers[w.carrier].Apply(w.point, w.Normal.Scale(-s.solver.Pressure(int(w.index))*w.Area*seconds))
	}
	for k := range carriers {
		s.freeFromLattice(&carriers[k], &s.loads[k], seconds)
	}
}

// freeFromLattice helps a submerged body on its way up or down, while that is slow.
//
// Particles under pressure settle into layers, which hold a body as static friction would, with a force that grows with the
// depth. A real liquid has none. This cancels it for a loose convex body, of which the density tells the way.
func (s *store) freeFromLattice(c *particle.Carrier, sum *load, seconds float64) {
	grip := min(sum.lifting, sum.sinking)
	if grip == 0 || c.Density == 0 {
		return
	}
	way := min(max((c.Density/sum.liquid.Density-1)/clearContrast, -1), 1)
	fading := max(1-math.Abs(c.Velocity.Dot(sum.down))/(unstuckSpeed*sum.liquid.Size), 0)
	c.Apply(c.To.Position, sum.down.Scale(latticeFriction*grip*way*fading*seconds))
}

// followBodies moves the drops out of the way of the bodies, which have ended the tick elsewhere than their carriers did.
func (s *store) followBodies() {
	for k := range s.patches {
		p := &s.patches[k]
		l := &s.liquids[p.liquid]
		disc := l.disc()
		disc.Reach = 0
		// A small move passes no particle's centre, and the next tick undoes the overlap.
		travel, _ := s.scene.Travel(&p.region)
		if travel < disc.Radius/4 {
			continue
		}
		s.scene.BoxSolids(&p.region)
		for _, m := range s.membersOf(p) {
			d := &l.drops[s.solver.Particles[m].Tag]
			if rough := s.scene.Rough(d.position); min(rough.Distance, rough.Others) > disc.Radius+travel {
				continue
			}
			disc.From, disc.Position = d.position, d.position
			s.scene.Move(&p.region, &disc)
			d.position = disc.Position
		}
	}
}
