package particle

// The stand-ins for bodies.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/force"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Carrier stands in for a body while the particles take their steps.
type Carrier struct {
	Body body.ID
	// From and To are the frame about its centre of mass, before and after the present step.
	From, To physics.Pose
	Velocity physics.Vec2
	Spin     float64
	// InvMass is by axis, as one may be locked. Both are 0 unless the body is dynamic.
	InvMass    physics.Vec2
	InvInertia float64
	// Radius is that of its farthest point.
	Radius float64
	// Density is its weight for each unit of area, in that of a unit of mass. It is 0 unless the body is one convex shape with no joint.
	Density float64
	// Submerged and Flow are passed on to a character, as in [force.Ambient].
	Submerged float64
	Flow      physics.Vec2

	angle    float64 // of To
	external motion  // the acceleration that it would have without the particles
	gained   motion  // the velocity that they have given it
	start    motion  // its velocity as the tick began
	dynamic  bool
	asleep   bool
	stop     stop
	// stirSpeed is that which a sleeper's carrier must gain before it moves, or 0 once it does. One that
	// crept and was put back in each tick would drive a sound wave, which keeps a liquid awake.
	stirSpeed float64

	ownInvMass                physics.Vec2
	leastBallast              float64 // as a multiple of its own mass
	ownInvInertia             float64
	linearShare, angularShare float64 // of its own response that Ballast leaves

	travel, travelled float64 // the most that a point of it moves in this step, and has in this tick
	limit             float64 // how far it may travel before the regions must look again
}

// motion is a velocity or an acceleration of a body.
type motion struct {
	linear  physics.Vec2
	angular float64
}

// Dynamic reports whether particles can move the body.
func (c *Carrier) Dynamic() bool { return c.dynamic }

// unbalance returns a bound on the acceleration of any of its points, in a tick of some seconds.
func (c *Carrier) unbalance(seconds float64) float64 {
	linear, angular := c.external.linear.AddScaled(c.gained.linear, 1/seconds), c.external.angular+c.gained.angular/seconds
	return linear.Length() + float64(math.Abs(angular)*c.Radius)
}

// Speed returns a bound on that of any of its points.
func (c *Carrier) Speed() float64 { return c.Velocity.Length() + float64(math.Abs(c.Spin)*c.Radius) }

// VelocityAt returns that of a point of the world that moves with it.
func (c *Carrier) VelocityAt(point physics.Vec2) physics.Vec2 {
	if c.stirSpeed > 0 {
		return physics.Vec2{}
	}
	return c.Velocity.Add(physics.ScalarCross(c.Spin, point.Sub(c.To.Position)))
}

// InvMassAt returns the velocity that a unit impulse gives a point along its unit direction.
func (c *Carrier) InvMassAt(point, direction physics.Vec2) float64 {
	arm := point.Sub(c.To.Position).Cross(direction)
	return c.response(direction).Dot(direction) + float64(c.InvInertia*arm*arm)
}

func (c *Carrier) response(impulse physics.Vec2) physics.Vec2 {
	return physics.Vec2{X: float64(impulse.X * c.InvMass.X), Y: float64(impulse.Y * c.InvMass.Y)}
}

// Apply gives it an impulse at a point of the world.
func (c *Carrier) Apply(point, impulse physics.Vec2) {
	if !c.dynamic {
		return
	}
	linear, angular := c.response(impulse), float64(c.InvInertia*point.Sub(c.To.Position).Cross(impulse))
	c.Velocity = c.Velocity.Add(linear)
	c.Spin += angular
	c.gained = motion{c.gained.linear.Add(linear), c.gained.angular + angular}
}

// Ballast makes it as slow to respond as if it had at least this mass and inertia, until the next
// call. That keeps stiff forces stable on a light body, and does not change where they balance.
func (c *Carrier) Ballast(mass, inertia float64) {
	if !c.dynamic {
		return
	}
	c.linearShare = 1 / max(c.leastBallast, float64(mass*max(c.ownInvMass.X, c.ownInvMass.Y)))
	c.angularShare = 1 / max(c.leastBallast, float64(inertia*c.ownInvInertia))
	c.InvMass, c.InvInertia = c.ownInvMass.Scale(c.linearShare), float64(c.ownInvInertia*c.angularShare)
}

// advance takes a step. A kinematic body follows its parabola. A dynamic one accelerates
// before it moves, when the particles' impulses come, so that it stays still where the two balance.
func (c *Carrier) advance(seconds float64) {
	early := 0.5
	if c.dynamic {
		early = 1
	}
	whole := motion{c.external.linear.Scale(seconds), float64(c.external.angular * seconds)}
	gain := motion{whole.linear.Scale(c.linearShare), float64(whole.angular * c.angularShare)}
	velocity, spin := c.Velocity.AddScaled(gain.linear, early), c.Spin+float64(gain.angular*early)
	if c.stirSpeed == 0 || velocity.Length()+float64(math.Abs(spin)*c.Radius) > c.stirSpeed {
		c.stirSpeed = 0
		c.moveTo(body.Pose{Center: c.hold(c.To.Position.AddScaled(velocity, seconds), seconds), Angle: c.angle + float64(spin*seconds)})
	}
	c.Velocity = c.Velocity.Add(gain.linear)
	c.Spin += gain.angular
	c.gained = motion{c.gained.linear.Add(gain.linear.Sub(whole.linear)), c.gained.angular + (gain.angular - whole.angular)}
}

func (c *Carrier) moveTo(at body.Pose) {
	c.From = c.To
	c.travel = at.Center.Distance(c.To.Position) + float64(min(math.Abs(at.Angle-c.angle), 2)*c.Radius)
	c.travelled += c.travel
	c.To.Position = at.Center
	if at.Angle != c.angle {
		c.To.Rotation = physics.Turn(at.Angle)
		c.angle = at.Angle
	}
}

// effect returns what gives the body, in a tick of some seconds, the velocity that its carrier has gained.
func (c *Carrier) effect(seconds float64) force.Ambient {
	linear := physics.Vec2{X: capped(c.gained.linear.X, c.start.linear.X, bridge.MaxSpeed), Y: capped(c.gained.linear.Y, c.start.linear.Y, bridge.MaxSpeed)}
	return force.Ambient{
		Linear: linear.Scale(1 / seconds), Angular: capped(c.gained.angular, c.start.angular, bridge.MaxAngularVelocity) / seconds,
		Afloat: c.gained != motion{} || c.Submerged > 0, Submerged: c.Submerged, Flow: c.Flow,
	}
}

// capped returns a gain, or 0 if that would take a speed near its limit. Extreme values in a liquid must not make a body invalid.
func capped(gain, speed, limit float64) float64 {
	if math.Abs(speed+gain) <= max(limit/2, math.Abs(speed)) {
		return gain
	}
	return 0
}

// CarrierOf returns the index in Carriers of a body's, and makes that if need be. A static body has the world's.
func (s *Scene) CarrierOf(id body.ID) int32 {
	bodies := s.engine.Bodies
	if s.carrierOf[id] != 0 || bodies.Status[id].Kind == body.Static {
		return s.carrierOf[id]
	}
	state, p, at := &bodies.State[id], bodies.Of(id), bodies.Center(id)
	c := Carrier{Body: id, Velocity: state.Velocity, Spin: state.Spin, Radius: p.Radius, limit: s.rangeOf(id), linearShare: 1, angularShare: 1}
	c.start = motion{c.Velocity, c.Spin}
	c.dynamic, c.asleep = bodies.Status[id].Kind == body.Dynamic, bodies.Status[id].Sleep == body.Asleep
	if s.settled {
		origin := bodies.Motion[id].Origin
		if !bodies.Status[id].Moves() {
			origin = at
		}
		c.place(origin)
		c.moveTo(at)
	} else {
		c.InvMass, c.InvInertia = bodies.Settings(id).Free(physics.Vec2{X: p.InvMass, Y: p.InvMass}), p.InvInertia
		c.ownInvMass, c.ownInvInertia = c.InvMass, c.InvInertia
		c.external = s.externalOf(id)
		c.Density = s.densityOf(id)
		c.leastBallast = s.ballastOf(id, c.external)
		c.Ballast(0, 0)
		c.place(at)
		if c.dynamic {
			c.stop = s.stopOf(id)
			c.stirSpeed = float64(stirSpeed * s.engine.Lengths.Meter * float64(table.Bit(c.asleep)))
		}
		if s.elapsed > 0 { // It has been found late, and catches up.
			c.advance(s.elapsed - s.step)
			c.advance(s.step)
		}
	}
	s.carrierOf[id] = int32(len(s.Carriers))
	s.Carriers = append(s.Carriers, c)
	return s.carrierOf[id]
}

func (s *Scene) densityOf(id body.ID) float64 {
	bodies, colliders := s.engine.Bodies, s.engine.Colliders
	area := 0.0
	for part := range colliders.OfBody(id) {
		if colliders.Is(part, collider.Composite) {
			return 0
		}
		if def := colliders.Of(part); !def.Sensor {
			area = def.Shape.Area()
		}
	}
	if area == 0 || bodies.Status[id].Is(body.Jointed) {
		return 0
	}
	return bodies.Of(id).Mass * bodies.Settings(id).GravityScale / area
}

// ballastOf returns how many times its own mass a carrier needs, given its external acceleration.
//
// A carrier gives way to a change of load although its body's supports do not, and is put back after the tick. A light
// bucket would shake the liquid in it for ever. So a carrier takes on a share of the mass whose weight its supports bear.
func (s *Scene) ballastOf(id body.ID, external motion) float64 {
	if s.Steered(id) {
		return math.Inf(1)
	}
	reaction := external.linear.Sub(s.freeAcceleration(id).linear).Length()
	return max(1, reaction/max(s.gravity.Length(), EarthGravity*s.engine.Lengths.Meter)*s.seconds*borneShareRate)
}

// Steered reports whether a body is a character. Particles do not move its carrier, or it would be hard to
// steer, and would stand on those of a puddle and not on the ground. The caller must SetAcceleration.
func (s *Scene) Steered(id body.ID) bool { return s.engine.Characters.Of(id) != nil }

// LetSleep has the engine take a carrier's body to have been still for long enough, unless it moves in this tick.
func (s *Scene) LetSleep(c *Carrier) {
	if c.dynamic && !c.asleep {
		s.engine.Bodies.Stillness[c.Body] = body.Stillness{Anchor: s.engine.Bodies.Center(c.Body), Seconds: tuning.CrawlTime}
	}
}

// SetAcceleration replaces what the particles have given a carrier, by what they give it through a whole tick.
func (s *Scene) SetAcceleration(c *Carrier, linear physics.Vec2) {
	c.gained = motion{linear: linear.Scale(s.seconds)}
}

func (c *Carrier) place(at body.Pose) {
	c.To, c.angle = physics.Pose{Position: at.Center}.Turned(at.Angle), at.Angle
	c.From = c.To
}

// margin returns the range of every slow body.
func (s *Scene) margin() float64 { return float64(slowRange * s.engine.Lengths.Meter) }

// rangeOf returns how far from where its State has it a point of a body is expected to be, in the steps to come.
func (s *Scene) rangeOf(id body.ID) float64 {
	bodies := s.engine.Bodies
	state, radius := &bodies.State[id], bodies.Of(id).Radius
	if s.settled {
		if !bodies.Status[id].Moves() {
			return s.margin()
		}
		from, to := bodies.Motion[id].Origin, bodies.Center(id)
		return max(from.Center.Distance(to.Center)+float64(min(math.Abs(to.Angle-from.Angle), 2)*radius), s.margin())
	}
	speed := state.Velocity.Length() + float64(s.freeAcceleration(id).linear.Length()*s.seconds)
	return max(float64(speed*s.seconds)+float64(min(math.Abs(state.Spin)*s.seconds, 2)*radius), s.margin())
}

// freeAcceleration returns that of a body on which only gravity and its own components act.
func (s *Scene) freeAcceleration(id body.ID) motion {
	own := s.engine.Bodies.Settings(id)
	return motion{own.Free(own.OwnAcceleration.AddScaled(s.gravity, own.GravityScale)), own.OwnAngularAcceleration}
}
