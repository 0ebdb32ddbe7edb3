package dynamics

// Measuring and solving one contact.
//
// A contact is kept from before it closes, and allows just the speed that closes its gap in one step.

import (
	"cmp"
	"math"

	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Key names a contact of a body. It is of one of three kinds:
//
//	its node Own against an obstacle, if Feature is wholeShape
//	its edge Own against the vertex Feature of an obstacle
//	its edge Own against the node Feature of a body, if Child is OtherBody
type Key struct {
	Other        uint64 // a Serial
	Child        uint32
	Feature, Own int32
}

// OtherBody is the Child of a Key whose Other is a soft body or a cord.
const OtherBody = math.MaxUint32

const wholeShape = -1

func (k Key) compare(other Key) int {
	return cmp.Or(cmp.Compare(table.Bit(k.Child == OtherBody), table.Bit(other.Child == OtherBody)), cmp.Compare(k.Other, other.Other),
		cmp.Compare(k.Child, other.Child), cmp.Compare(k.Feature, other.Feature), cmp.Compare(k.Own, other.Own))
}

// Load is the force of a contact, along its normal and across it.
type Load struct {
	Key
	Normal, Tangent float64
}

// Touch sums up a tick's contacts between a body and one other thing. All the tiles of one kind are one thing.
type Touch struct {
	Serial, Owner uint64 // of the other; a soft body or a cord has no Owner
	Tile          event.Tile
	// Impulse is the sum along the normals. If it is not 0, First is the contact that pushed first, at Time, closing at Speed.
	Impulse, Time, Speed float64
	First                Surface
	// Near says that they are close as the tick ends, and Force is how hard they push then. Last is their mean contact.
	Near  bool
	Force float64
	Last  Surface

	weight float64
}

// Surface is a point of a body's surface.
type Surface struct {
	Point, Normal, Velocity Vec2 // Normal points out of the body
}

// plane is a face of an obstacle, near a node.
type plane struct {
	obstacle      *Obstacle // nil if there is none
	point, normal Vec2
	gap           float64
}

// contact is a Key's place in the solver. Its normal points into the body that owns it.
type contact struct {
	Load
	a, b     *Node // the body's edge, or its node twice
	obstacle *Obstacle
	other    *Body // in place of an obstacle
	node     *Node // of that
	inside   bool  // the vertex or node has got into the soft body, and this is its way out
	friction float64
	touches  [2]int32 // in the Touches of the body and of other

	// The rest is for one step.
	state        contactState
	share        float64 // of the way from a to b
	normal, arm  Vec2    // arm leads from the centre of the obstacle's stand-in
	gap, closing float64
	response     float64 // the speed along the normal for a unit impulse
	contactRow
}

type contactState uint8

const (
	unused  contactState = iota
	reserve              // another contact does its work, so it acts only to keep an edge from being crossed
	active
)

// measure finds where a contact of this body is.
func (c *contact) measure(b *Body) {
	c.state = active
	if c.Feature == wholeShape {
		distance, normal, onFace := c.obstacle.nearest(c.a.Position)
		c.normal, c.gap = normal, distance-b.Radius
		if floor := &c.a.floor; onFace && distance > 0 && (floor.obstacle == nil || c.gap < floor.gap) {
			*floor = plane{c.obstacle, c.a.Position.AddScaled(normal, -distance), normal, c.gap}
		}
	} else if c.other != nil {
		c.measureEdge(b, c.node.Position, c.other.Radius)
	} else {
		c.measureEdge(b, c.obstacle.toWorld(c.obstacle.Shape.Vertex(int(c.Feature))), c.obstacle.Shape.Radius())
	}

	if o := c.obstacle; o != nil {
		c.arm = c.a.Position.Lerp(c.b.Position, c.share).AddScaled(c.normal, -b.Radius-c.gap).Sub(o.Rigid.Center)
		if o.Side != (Vec2{}) && (c.normal.Dot(o.directionToWorld(o.Side)) <= tuning.OneWayCosine || c.gap < -b.Radius) {
			c.state = unused
		}
	}
	c.response = c.ownResponse() + c.otherResponse(c.normal)
	// Beside the tied end of a cord there is next to nothing that can move.
	if c.response < 1e-3*max(c.a.invMass, c.b.invMass) || c.response == 0 {
		c.state = unused
	}
}

// measureEdge is measure for a disc against the contact's edge.
func (c *contact) measureEdge(b *Body, center Vec2, radius float64) {
	from, to := c.a.Position, c.b.Position
	t := along(center, from, to)
	c.share = clamp(t, 0, 1)
	var distance float64
	c.normal, distance = direction(from.Lerp(to, c.share).Sub(center))
	behind := !b.IsCord() && to.Sub(from).Cross(center.Sub(from)) > 0
	switch {
	case behind && (t == c.share || c.inside):
		c.normal, distance = c.normal.Neg(), -distance
	case t == c.share || c.inside:
	case t > 1 && c.other != nil && b.endsAtCorner(c.Own, center):
	default:
		c.state = reserve
	}
	c.gap = distance - radius - b.Radius
}

// endsAtCorner reports whether a point that is past the end of an edge is also before the start of the next.
func (b *Body) endsAtCorner(edge int32, point Vec2) bool {
	if b.Edges[edge].Next < 0 {
		return true
	}
	next := b.Edges[b.Edges[edge].Next]
	return along(point, b.Nodes[next.A].Position, b.Nodes[next.B].Position) < 0
}

// skipSeam puts a contact in reserve if it is with a corner that lies in a neighbouring face, and is sliding
// over that in a step of h. Otherwise the body would trip on each seam between two tiles.
func (c *contact) skipSeam(b *Body, h float64) {
	const sliding, level = 0.02, 0.9999
	for _, n := range [2]*Node{c.a, c.b} {
		floor, o := &n.floor, c.obstacle
		if o == nil || floor.obstacle == nil || floor.obstacle == o || floor.obstacle.Rigid != o.Rigid || c.state != active {
			continue
		}
		height := func(point Vec2) float64 { return point.Sub(floor.point).Dot(floor.normal) / b.Radius }
		if c.normal.Dot(floor.normal) < level && math.Abs(height(o.Rigid.Center.Add(c.arm))) < slop &&
			min(height(c.a.Position), height(c.b.Position)) > 1-guardDepth && math.Abs(c.velocity().Cross(floor.normal))*h > sliding*b.Radius {
			c.state = reserve
		}
	}
}

// ownResponse returns the body's part of the response, which is the same in every direction.
func (c *contact) ownResponse() float64 {
	return float64(c.a.invMass*(1-c.share)*(1-c.share)) + float64(c.b.invMass*c.share*c.share)
}

func (c *contact) otherResponse(direction Vec2) float64 {
	if c.node != nil {
		return c.node.invMass
	}
	return c.obstacle.Rigid.response(c.arm, direction)
}

// velocity returns that of the body's point, as the other sees it.
func (c *contact) velocity() Vec2 {
	return c.a.Velocity.Lerp(c.b.Velocity, c.share).Sub(c.otherVelocity())
}

func (c *contact) otherVelocity() Vec2 {
	if c.node != nil {
		return c.node.Velocity
	}
	return c.obstacle.Rigid.velocityAt(c.arm)
}

// belt returns the speed of a conveyor's surface.
func (c *contact) belt() float64 {
	if c.obstacle != nil {
		return c.obstacle.SurfaceSpeed
	}
	return 0
}

// sharers returns a counter that belongs to the other node or stand-in.
func (c *contact) sharers() *int32 {
	if c.node != nil {
		return &c.node.sharers
	}
	return &c.obstacle.Rigid.sharers
}

// push gives the body an impulse, and the other the opposite one.
func (c *contact) push(impulse Vec2) {
	c.a.Velocity = c.a.Velocity.AddScaled(impulse, c.a.invMass*(1-c.share))
	c.b.Velocity = c.b.Velocity.AddScaled(impulse, c.b.invMass*c.share)
	c.pushOther(impulse)
}

func (c *contact) pushOther(impulse Vec2) {
	if c.node != nil {
		c.node.Velocity = c.node.Velocity.AddScaled(impulse, -c.node.invMass)
	} else {
		c.obstacle.Rigid.take(c.arm, impulse.Neg())
	}
}

// warm applies the last step's force, for a step of h. A cord's own nodes get theirs from solveCord.
func (c *contact) warm(b *Body, h float64) {
	// A contact that has come open drops its force at once. A cord's would let go only slowly, and fire the other body away.
	if c.state != active || c.Normal == 0 || c.gap > guardDepth*b.Radius {
		c.Normal, c.Tangent = 0, 0
		return
	}
	squeezed := b.Crushed && c.obstacle != nil && c.obstacle.Rigid.InvMass == 0 && c.gap < -2*slop*b.Radius
	if squeezed || c.gap < -buriedDepth*b.Radius {
		c.Normal, c.Tangent = c.Normal*stuckWarmth, c.Tangent*stuckWarmth
	}
	impulse := c.normal.Scale(c.Normal*h).AddScaled(c.normal.Perp(), c.Tangent*h)
	if b.IsCord() {
		c.pushOther(impulse)
	} else {
		c.push(impulse)
	}
	b.leaning = true
	if c.other != nil {
		c.other.leaning = true
	}
}

// leastSpeed returns that along the normal in a step of h. An overlap of more than some slop is undone at no more than a speed.
func (c *contact) leastSpeed(h, slop, speed float64) float64 {
	if c.gap >= 0 {
		return -c.gap / h
	}
	return clamp(recovery*(-c.gap-slop)/h, 0, speed)
}

// solve corrects the force once. Its arguments are those of leastSpeed.
func (c *contact) solve(h, slop, speed float64) {
	force := max(c.Normal+(c.leastSpeed(h, slop, speed)-c.velocity().Dot(c.normal))/(c.response*h), 0)
	if force == 0 && c.Normal == 0 {
		return
	}
	c.push(c.normal.Scale((force - c.Normal) * h))
	c.Normal = force

	tangent, most := c.normal.Perp(), c.friction*c.Normal
	force = clamp(c.Tangent-(c.velocity().Dot(tangent)-c.belt())/((c.ownResponse()+c.otherResponse(tangent))*h), -most, most)
	c.push(tangent.Scale((force - c.Tangent) * h))
	c.Tangent = force
}

// solveContacts corrects the forces of a soft body's contacts once. An overlap is undone at no more than a speed.
func (b *Body) solveContacts(h, speed float64) {
	for i := range b.contacts {
		if c := &b.contacts[i]; c.state == active {
			c.solve(h, float64(slop*b.Radius), speed)
		}
	}
}

// breached reports whether a step of h would take the contact deeper than both some depth and its present one.
func (c *contact) breached(h, depth float64) bool {
	const rounding = 1e-3
	return c.state != unused && float64(c.velocity().Dot(c.normal)*h) < -max(c.gap+depth, rounding*depth)
}

// stop gives a contact the impulse with which it just closes in a step of h, and returns that.
func (c *contact) stop(h float64) (impulse float64) {
	impulse = (-max(c.gap, 0)/h - c.velocity().Dot(c.normal)) / c.response
	c.push(c.normal.Scale(impulse))
	return impulse
}

// surfaces returns the contact as a point of its body, and as one of the other body if there is one.
func (c *contact) surfaces(b *Body) (own, other Surface) {
	point := c.a.Position.Lerp(c.b.Position, c.share).AddScaled(c.normal, -b.Radius)
	own = Surface{point, c.normal.Neg(), c.a.Velocity.Lerp(c.b.Velocity, c.share)}
	if c.node != nil {
		other = Surface{point, c.normal, c.node.Velocity}
	}
	return own, other
}

// tally adds a step of h, which begins at some time, to the touches. last says that it ends the tick.
func (c *contact) tally(b *Body, h, time float64, last bool) {
	near := last && c.state == active && c.gap < nearGap*b.Radius
	if c.Normal == 0 && !near {
		return
	}
	own, other := c.surfaces(b)
	b.Touches[c.touches[0]].add(c, own, h, time, last)
	b.Free = b.Free && c.Normal == 0
	if c.other != nil {
		c.other.Touches[c.touches[1]].add(c, other, h, time, last)
		c.other.Free = c.other.Free && c.Normal == 0
	}
}

func (t *Touch) add(c *contact, at Surface, h, time float64, last bool) {
	if t.Impulse == 0 && c.Normal > 0 {
		t.Time, t.Speed, t.First = time, max(c.closing, 0), at
	}
	t.Impulse += float64(c.Normal * h)
	if !last {
		return
	}
	// Contacts that push count by their force, and the rest only if none does.
	const idle = 1e-30
	weight := max(c.Normal, idle)
	t.Near = true
	t.Force += c.Normal
	t.weight += weight
	share := weight / t.weight
	t.Last = Surface{t.Last.Point.Lerp(at.Point, share), t.Last.Normal.Lerp(at.Normal, share), t.Last.Velocity.Lerp(at.Velocity, share)}
}
