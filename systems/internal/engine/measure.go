package engine

// Building a contact's manifold, through the surface rules.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/fetch"
	"github.com/tendon2d/tendon/systems/internal/surface"
)

// measureAt is measure for the bodies as they are at time t.
func (w *World) measureAt(c *contact, t float64) (a, b physics.Motion) {
	w.setMotion(&a, c.a, t)
	w.setMotion(&b, c.b, t)
	w.measure(c, &a, &b)
	return a, b
}

// measure builds c's manifold with its bodies at a and b, and carries its forces over.
func (w *World) measure(c *contact, a, b *physics.Motion) {
	if c.placed {
		w.takeForces(c)
	}
	line, normal, count := b.Position.Sub(a.Position), c.normal, c.count
	if distance := math.Sqrt(line.LengthSquared()); c.circles && distance > 0 {
		c.touchCircles(line, distance)
		c.count, c.armA[0], c.armB[0], c.ghost, c.mended = 1, 0, 0, false, false
	} else {
		m := w.manifold(c, a, b)
		if c.normal, c.count, c.least, c.apart = m.Normal, uint8(m.Count), -m.Depth, -m.Depth; c.mended {
			partA, partB := c.parts(spot{a.Position, a.Angle}, spot{b.Position, b.Angle})
			c.apart = -surface.Along(&partA, &partB, m.Normal, m.Points[0].Position).Depth
		}
		for i, point := range m.Points[:m.Count] {
			c.gap[i] = -point.Depth
			c.armA[i], c.armB[i] = point.Position.Sub(a.Position).Cross(m.Normal), point.Position.Sub(b.Position).Cross(m.Normal)
		}
		nearest := m.Points[0].Position
		if m.Count == 2 && c.gap[1] < c.gap[0] {
			nearest = m.Points[1].Position
		}
		c.sideA, c.sideB = nearest.Sub(a.Position).Dot(m.Normal), nearest.Sub(b.Position).Dot(m.Normal)
	}
	c.line, c.angleA, c.angleB, c.measured = line, a.Angle, b.Angle, true

	switch {
	case c.ghost || c.normal.Dot(normal) < sameWay || c.least > w.Lengths.Slop:
		c.forces = forces{}
	case count > c.count:
		c.push = [2]float64{c.load(), 0}
	case count < c.count && c.gap[1] < c.gap[0]:
		c.push = [2]float64{0, c.load()}
	}
	if c.placed {
		w.changeLane(c)
	}
}

// fetchToMeasure fetches what measure needs beside c itself.
func (c *contact) fetchToMeasure() {
	const shapeLines = 1<<0 | 1<<1 | 1<<3 | 1<<4 | 1<<5 // its first fields, and the points behind it
	if fetch.Pair(c.a, c.b, flagLines|pathLines|driveLines|linkLines); !c.circles {
		fetch.Behind(&c.shapeA, &c.shapeB, shapeLines)
	}
}

// sameWay is the cosine within which a normal is the one from before.
const sameWay = 0.9

// touchCircles sets what changes of the manifold of two circles, given the line between their centres.
func (c *contact) touchCircles(line physics.Vec2, distance float64) {
	gap := distance - c.a.reach - c.b.reach
	c.normal, c.line = physics.Vec2{X: line.X / distance, Y: line.Y / distance}, line
	c.least, c.apart, c.gap[0] = gap, gap, gap
	c.sideA, c.sideB = c.a.reach+float64(gap/2), -c.b.reach-float64(gap/2)
}

// parts returns c's two pieces with their bodies at a and b.
func (c *contact) parts(a, b spot) (partA, partB surface.Part) {
	return c.partA(a), surface.Part{Shape: c.shapeB, Pose: c.b.outlinePose(b)}
}

func (c *contact) partA(at spot) surface.Part {
	pose := c.a.outlinePose(at)
	if c.offset != (physics.Vec2{}) {
		pose.Position = pose.ToWorld(c.offset)
	}
	return surface.Part{Shape: c.shapeA, Pose: pose}
}

// outlinePose is poseAt, but leaves a circle unturned.
func (b *Body) outlinePose(s spot) physics.Pose {
	if b.round {
		return physics.Pose{Position: s.center.Sub(b.path.Pivot)}
	}
	return b.poseAt(s)
}

// manifold returns the manifold that the surface rules give c, and sets c.ghost and c.mended.
func (w *World) manifold(c *contact, a, b *physics.Motion) physics.Manifold {
	l := &w.Lengths
	spotA, spotB := spot{a.Position, a.Angle}, spot{b.Position, b.Angle}
	partA, partB := c.parts(spotA, spotB)
	m := physics.Nearest(partA.Shape, partA.Pose, partB.Shape, partB.Pose, l.Margin)
	if m.Count == 0 { // a pose is not finite, and its body will sit out
		c.ghost, c.mended = true, false
		return physics.Manifold{Count: 1, Depth: -physics.MaxSize, Points: [2]physics.ContactPoint{{Depth: -physics.MaxSize}}}
	}
	normal, standing := m.Normal, c.held && !c.ghost && !w.teleported(c)
	landed := c.measured && !c.ghost && c.least <= l.Touch && !w.teleported(c) // though it may be rocking or bouncing
	c.ghost, c.mended = false, false
	if -m.Depth > l.Margin {
		return m
	}
	if standing && m.Depth > l.Slop && c.allowance == 0 && (c.a.kind == Kinematic || c.b.kind == Kinematic) && normal.Dot(c.normal) < 0.9 {
		// A body that is being crushed must not find a shorter way out through the press.
		c.mended = true
		return surface.Along(&partA, &partB, c.normal, c.middle(spotA, spotB, l.Margin))
	}
	if standing && m.Depth > 0 && c.allowance == 0 && normal.Dot(c.normal) < -0.5 {
		// Thin pieces that have sunk half way go back the way that they came.
		m = w.Rules.Back(&partA, &partB, c.normal, m.Points[0].Position)
	}
	supported := c.a.rested || c.b.rested
	if !c.curved && (-m.Depth <= l.Touch || c.a.rested && c.b.rested) {
		velocity, tolerance := b.Velocity.Sub(a.Velocity), min(l.Slop, c.thickness/8)
		if !supported {
			velocity, tolerance = velocity.AddScaled(b.Acceleration.Sub(a.Acceleration), w.dt), l.Graze
		}
		if c.a.Character != nil || c.b.Character != nil { // it slides down a wall and past a gap, without catching
			if tolerance = min(l.Slop, c.thickness/8); supported && (c.a.flies() || c.b.flies()) {
				velocity = velocity.AddScaled(c.b.pull.Sub(c.a.pull), w.dt)
			}
		}
		point := m.Points[0].Position
		velocity = velocity.Add(physics.ScalarCross(b.AngularVelocity, point.Sub(b.Position))).Sub(physics.ScalarCross(a.AngularVelocity, point.Sub(a.Position)))
		w.Rules.Graze(&m, &partA, &partB, velocity, tolerance)
	}
	solid := true
	if c.a.seamed() {
		solid = w.Rules.Mend(&m, &partA, &partB, w.sameSurface(c, c.a, spotA))
	}
	if solid && c.b.seamed() {
		surface.Flip(&m)
		solid = w.Rules.Mend(&m, &partB, &partA, w.sameSurface(c, c.b, spotB))
		surface.Flip(&m)
	}
	c.ghost, c.mended = !solid || c.sided && !w.solidFor(c, &m, a, b, standing || landed), m.Normal != normal
	return m
}

// solidFor reports whether the one-way pieces of c are solid for the manifold m.
func (w *World) solidFor(c *contact, m *physics.Manifold, a, b *physics.Motion, standing bool) bool {
	// What is still on its way out of a one-way surface has not landed on it.
	point, sideB := m.Points[0].Position, c.b.Def.Side
	leaving := !standing && m.Depth > w.Lengths.Touch && !(b.VelocityAt(point).Sub(a.VelocityAt(point)).Dot(m.Normal) <= w.Lengths.Creep)
	return !leaving && (!c.a.drops() || !c.oneWay(c.b)) && (!c.b.drops() || !c.oneWay(c.a)) &&
		(!c.oneWay(c.a) || w.Rules.Stops(c.a.turn(a.Angle).Apply(c.side), m.Normal, m.Depth, standing)) &&
		(!c.oneWay(c.b) || w.Rules.Stops(c.b.turn(b.Angle).Apply(sideB), m.Normal.Neg(), m.Depth, standing))
}

// sameSurface returns the other pieces that make one surface with ground's
// piece of c, for the body that meets it: ground's own, and if it is static,
// those of all static bodies. Only those that this body could hit count.
func (w *World) sameSurface(c *contact, ground *Body, at spot) []surface.Part {
	visitor, parts := c.other(ground), w.neighbours[:0]
	own := c.pieceOf(visitor)
	for next := range visitor.seams {
		body := next.other(visitor)
		if next == c || next.sensor || next.off || next.pieceOf(visitor) != own ||
			body != ground && (body.kind != Static || ground.kind != Static) {
			continue
		}
		if next.oneWay(body) && (!next.touching || visitor.drops()) && !c.oneWay(ground) {
			continue
		}
		place := body.origin
		if body == ground {
			place = at
		}
		if body == next.a {
			parts = append(parts, next.partA(place))
		} else {
			parts = append(parts, surface.Part{Shape: next.shapeB, Pose: body.outlinePose(place)})
		}
	}
	w.neighbours = parts
	return parts
}

// pieceOf returns the ID of b's piece in c.
func (c *contact) pieceOf(b *Body) uint32 {
	if b == c.a {
		return uint32(c.key.Parts >> 32)
	}
	return uint32(c.key.Parts)
}

// oneWay reports whether b's piece in c is one-way.
func (c *contact) oneWay(b *Body) bool {
	if b == c.a {
		return c.sided && c.side != physics.Vec2{}
	}
	return c.sided && b.Def.Side != physics.Vec2{}
}
