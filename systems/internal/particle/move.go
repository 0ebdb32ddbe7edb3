package particle

// Moving one particle through one step, so that it crosses no obstacle.
//
// The path is tested in each carrier's own frame, so it is the same whether the particle or the obstacle is fast.

import (
	"cmp"
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Particle is a disc that wants to go from one place to another in the present step.
type Particle struct {
	From, Position, Velocity physics.Vec2
	// Radius must be more than 0. The centre is kept this far from every obstacle, where there is room.
	Radius  float64
	InvMass float64
	// Reach is the distance from its centre within which Move lists an obstacle in [Scene.Touches].
	Reach float64
}

// Touch is an obstacle near a particle.
type Touch struct {
	Obstacle int32
	Distance float64      // from the particle's centre
	Normal   physics.Vec2 // out of the obstacle
}

// block is an obstacle in a particle's way.
type block struct {
	obstacle int32
	time     float64      // the share of the path at which it crosses; noCrossing if it only ends too near
	depth    float64      // by which it must go back
	normal   physics.Vec2 // in the carrier's frame
}

const noCrossing = 2

// Clearance says how far a particle is from the obstacles.
type Clearance struct {
	// Nearest is the index of the nearest that is solid all round, and Distance a lower bound on the distance to it. It is -1 if there is none.
	Nearest  int32
	Distance float64
	// Others is a lower bound on the distance to any other, and to the edge of the region.
	Others float64
}

func (c *Clearance) add(o *Obstacle, index int32, distance float64) {
	if distance < c.Distance && !o.OneWay() {
		c.Nearest = index
		c.Distance, distance = distance, c.Distance
	}
	if distance < c.Others {
		c.Others = distance
	}
}

// Move corrects a particle's Position and Velocity for the obstacles of its region, and gives their carriers the opposite impulses.
func (s *Scene) Move(r *Region, p *Particle) Clearance {
	var carrier int32 // the last that was in its way, but for the world's
	for range rounds {
		first, clearance := s.survey(r, p, false)
		if first.depth <= 0 {
			return clearance
		}
		s.resolve(p, &first)
		carrier = cmp.Or(s.Obstacles[first.obstacle].Carrier, carrier)
	}
	s.squeeze(r, p)
	// It has no room, so it only goes along with what holds it. It would otherwise gather a speed that takes it nowhere.
	p.Velocity, s.Touches = s.Carriers[carrier].VelocityAt(p.Position), s.Touches[:0]
	return Clearance{Nearest: -1}
}

// survey lists the Touches, and returns the first obstacle that the path crosses or else the one that it ends deepest in.
func (s *Scene) survey(r *Region, p *Particle, onlyStatic bool) (first block, clearance Clearance) {
	reach := max(p.Radius, p.Reach)
	room := -beyond(&r.Box, p.Position)
	if room < reach || !r.Box.Contains(p.From) {
		path := physics.BoundsFromCorners(p.From, p.Position)
		s.Look(r, r.Box.Union(path.Inflate(float64(2*reach)+p.From.Distance(p.Position))), r.Filter)
		room = 2 * reach
	} else if r.version != s.version {
		s.Look(r, r.Box, r.Filter)
	}

	clearance = Clearance{-1, math.Inf(1), room}
	s.Touches, first.time = s.Touches[:0], noCrossing
	var from, to physics.Vec2
	var length float64
	carrier := int32(-1)
	for _, at := range r.Solids {
		o := &s.Obstacles[at]
		if onlyStatic && o.Carrier != 0 {
			continue
		}
		if o.Carrier != carrier {
			carrier, from, to = o.Carrier, p.From, p.Position
			if c := &s.Carriers[carrier]; carrier != 0 {
				from, to = c.From.ToLocal(from), c.To.ToLocal(to)
			}
			length = math.Abs(to.X-from.X) + math.Abs(to.Y-from.Y)
		}
		if o.outline != 0 && s.settled {
			from, carrier = s.carried(o, from), -1
			length = math.Abs(to.X-from.X) + math.Abs(to.Y-from.Y)
		}
		if least := beyond(&o.box, to); least > reach && least > length {
			clearance.add(o, at, least)
			continue
		}
		distance, normal := s.nearest(o, to)
		clearance.add(o, at, distance)
		if o.OneWay() && !s.facesSolidSide(o, from, distance <= length, normal) {
			continue
		}
		if distance < p.Reach && (!o.OneWay() || normal.Dot(o.side) > tuning.OneWayCosine) {
			s.Touches = append(s.Touches, Touch{at, distance, s.Carriers[o.Carrier].To.Rotation.Apply(normal)})
		}
		next := block{at, noCrossing, p.Radius - distance, normal}
		if distance <= length {
			s.cast(o, from, to, p.Radius, &next)
		}
		if o.OneWay() && next.normal.Dot(o.side) <= tuning.OneWayCosine {
			continue
		}
		if next.depth > tolerance*p.Radius && (next.time < first.time || next.time == first.time && next.depth > first.depth) {
			first = next
		}
	}
	return first, clearance
}

// facesSolidSide reports whether a one-way obstacle may stop a particle: it must start outside. Unless it may cross, it must end on the solid side.
func (s *Scene) facesSolidSide(o *Obstacle, from physics.Vec2, mayCross bool, normal physics.Vec2) bool {
	if !mayCross {
		return normal.Dot(o.side) > tuning.OneWayCosine
	}
	distance, _ := s.nearest(o, from)
	return distance > 0
}

// cast changes b if a path, in the carrier's frame, begins outside an obstacle and comes within half the radius of it.
// That is nearer than a particle slides, so the corner of the next tile does not stop one.
func (s *Scene) cast(o *Obstacle, from, to physics.Vec2, radius float64, b *block) {
	if o.outline != 0 {
		s.castOutline(o, from, to, radius, b)
		return
	}
	path, time := to.Sub(from), 0.0
	distance, normal := s.nearest(o, from)
	if distance <= 0 {
		return
	}
	target := float64(min(distance, radius) / 2)
	// The distance is convex along the path, so Newton's method never steps past the first crossing.
	for range castSteps {
		closing := -normal.Dot(path)
		if distance-float64(closing*(1-time)) >= target {
			return
		}
		if distance <= target*(1+tolerance) {
			break
		}
		time += (distance - target) / closing
		distance, normal = s.nearest(o, from.AddScaled(path, time))
	}
	b.time, b.normal = time, normal
	b.depth = radius - distance - float64(normal.Dot(path)*(1-time))
}

// resolve takes a particle out of an obstacle's way, and stops it against that with no bounce.
func (s *Scene) resolve(p *Particle, b *block) {
	o := &s.Obstacles[b.obstacle]
	c := &s.Carriers[o.Carrier]
	normal := c.To.Rotation.Apply(b.normal)
	p.Position = p.Position.AddScaled(normal, b.depth)
	point := p.Position.AddScaled(normal, -p.Radius)
	velocity := p.Velocity.Sub(c.VelocityAt(point))
	speed, softness := -velocity.Dot(normal), p.InvMass+c.InvMassAt(point, normal)
	if s.settled || speed <= 0 || softness == 0 {
		return
	}
	impulse := normal.Scale(speed / softness)
	p.Velocity = p.Velocity.AddScaled(impulse, p.InvMass)
	c.Apply(point, impulse.Neg())
}

// squeeze places a particle that has no room. It stays on its side of each moving obstacle, unless that would take it through a static one.
func (s *Scene) squeeze(r *Region, p *Particle) {
	for round := range rounds {
		first, _ := s.survey(r, p, false)
		if first.time == noCrossing {
			return
		}
		if round == rounds-1 { // Where it began is sure to be on the right side of all of that carrier.
			first.time = 0
		}
		s.stopAt(p, &first)
	}
	if first, _ := s.survey(r, p, true); first.time != noCrossing {
		s.stopAt(p, &first)
	}
}

// stopAt ends a particle's path where it would cross an obstacle.
func (s *Scene) stopAt(p *Particle, b *block) {
	c := &s.Carriers[s.Obstacles[b.obstacle].Carrier]
	// It stops well short, or a particle that is pressed in step after step would come ever nearer.
	time := b.time
	if distance, _ := s.nearest(&s.Obstacles[b.obstacle], c.From.ToLocal(p.From)); distance < p.Radius {
		time = 0
	}
	p.Position = c.To.ToWorld(c.From.ToLocal(p.From).Lerp(c.To.ToLocal(p.Position), time))
}

// Crosses reports whether a straight path comes within half a radius of an obstacle, as the present step leaves that.
func (s *Scene) Crosses(obstacle int32, from, to physics.Vec2, radius float64) bool {
	o := &s.Obstacles[obstacle]
	frame := &s.Carriers[o.Carrier].To
	from, to = frame.ToLocal(from), frame.ToLocal(to)
	if beyond(&o.box, to) > math.Abs(to.X-from.X)+math.Abs(to.Y-from.Y)+radius {
		return false
	}
	for _, end := range [2]physics.Vec2{to, from} {
		if distance, _ := s.nearest(o, end); distance < radius/2 {
			return true
		}
	}
	crossing := block{time: noCrossing}
	s.cast(o, from, to, radius, &crossing)
	return crossing.time != noCrossing
}
