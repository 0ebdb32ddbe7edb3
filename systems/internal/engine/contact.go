package engine

// A contact: two convex pieces that are near, and its manifold in linear form.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/impact"
	"github.com/tendon2d/tendon/systems/internal/solver"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// The cache lines of a contact, by what they hold, on a 64-bit machine.
const (
	geometryLines = 1<<0 | 1<<1 | 1<<2 | 1<<3
	forceLines    = 1<<0 | 1<<3
	coldLines     = 1 << 5
	contactLines  = geometryLines | 1<<4
)

type contact struct {
	a, b *Body

	listed   bool // in World.active or World.fresh, or resident or idle
	dead     bool // discarded, and waiting to leave the list
	sensor   bool
	circles  bool // two plain dynamic circles
	sided    bool // a piece is one-way
	curved   bool // a piece has a radius
	measured bool
	ghost    bool // the surface rules let the pieces through each other for now
	mended   bool // they changed the normal
	held     bool
	loaded   bool // it carried force when the last tick ended
	touching bool
	told     bool  // touching, as far as the events have said
	idle     bool  // then lane is its index in World.idlers
	resident bool  // the solver looks after it
	count    uint8 // of points

	// These last one tick.
	off, placed, restless, unsure, nearby bool
	gathered                              bool // it is in the cluster
	sensing                               bool // it is in World.sensors
	lane                                  solver.Lane
	version                               uint32  // of its prediction
	thickness                             float64 // of the thinner dynamic body
	allowance                             float64 // the overlap that it was born with, which gives no force

	geometry
	forces
	friction, belt, rolling float64

	due         float64 // when it should touch; for a sensor, how far it is tested
	changedAt   float64 // when it last began or ended in this tick
	restitution float64
	closing     float64 // the speed at which it closed when judged
	key         impact.Key
	link        *link

	next           *contact
	shapeA, shapeB physics.Shape
	offset, side   physics.Vec2 // as in a's Piece
	tile           Tile
}

// geometry is a manifold, with where the bodies stood when it was built. While
// they stay near there, its gaps follow them linearly.
type geometry struct {
	normal         physics.Vec2
	gap            [2]float64
	armA, armB     [2]float64 // arm × normal
	sideA, sideB   float64    // arm × tangent
	least          float64    // the gap where the pieces are nearest
	apart          float64    // the gap between the whole pieces along normal, which is less if that was mended
	line           physics.Vec2
	angleA, angleB float64
}

// forces are what a held contact applied in its last sub-step.
type forces struct {
	push       [2]float64
	drag, roll float64
}

func (f *forces) load() float64 { return f.push[0] + f.push[1] }

func (c *contact) other(b *Body) *Body {
	if c.a == b {
		return c.b
	}
	return c.a
}

// attach makes c the contact of two pieces of l's bodies.
func (c *contact) attach(l *link, parts uint64) {
	a, b := l.bodies[0], l.bodies[1]
	c.a, c.b, c.link, c.key = a, b, l, impact.Key{A: a.Serial, B: b.Serial, Parts: parts}
}

// seed is a hash of a key.
func seed(key impact.Key) uint32 {
	return uint32((key.A*0x9E3779B97F4A7C15 ^ key.B*0xC2B2AE3D27D4EB4F + key.Parts) * 0xD6E8FEB86659FD93 >> 32)
}

// fixed reports whether one of c's bodies is immovable.
func (c *contact) fixed() bool { return c.a.kind != Dynamic || c.b.kind != Dynamic }

// swamped reports whether each dynamic body of c has more held contacts than
// shapes that lie side by side can have. Then c is left to the solver, and does not bounce.
func (c *contact) swamped() bool {
	return (c.a.holds > tuning.SwampedHolds || c.a.kind != Dynamic) && (c.b.holds > tuning.SwampedHolds || c.b.kind != Dynamic)
}

// blocks reports whether c can push its bodies.
func (c *contact) blocks() bool { return !c.sensor && !c.off && !c.ghost }

// gapsAt returns the gap at each point with the bodies at a and b; infinity where there is no point.
func (c *contact) gapsAt(a, b spot) (first, second float64) {
	moved, turnA, turnB := c.normal.Dot(b.center.Sub(a.center).Sub(c.line)), a.angle-c.angleA, b.angle-c.angleB
	first, second = c.gap[0]+moved+float64(c.armB[0]*turnB)-float64(c.armA[0]*turnA), math.Inf(1)
	if c.count == 2 {
		second = c.gap[1] + moved + float64(c.armB[1]*turnB) - float64(c.armA[1]*turnA)
	}
	return first, second
}

func (c *contact) gapAt(a, b spot) float64 {
	first, second := c.gapsAt(a, b)
	return min(first, second)
}

// clearance returns a gap that the pieces surely have with the bodies at a and b, however far they have come.
func (c *contact) clearance(a, b spot) float64 {
	return c.apart + c.normal.Dot(b.center.Sub(a.center).Sub(c.line)) -
		float64(c.a.whirl*math.Abs(a.angle-c.angleA)) - float64(c.b.whirl*math.Abs(b.angle-c.angleB))
}

// closingSpeed returns how fast the fastest closes of the points that are within depth of the nearest.
func (c *contact) closingSpeed(a, b *physics.Motion, depth float64) float64 {
	along := c.normal.Dot(a.Velocity.Sub(b.Velocity))
	first := along + float64(c.armA[0]*a.AngularVelocity) - float64(c.armB[0]*b.AngularVelocity)
	if c.count < 2 || c.gap[1] > c.gap[0]+depth {
		return first
	}
	second := along + float64(c.armA[1]*a.AngularVelocity) - float64(c.armB[1]*b.AngularVelocity)
	if c.gap[0] > c.gap[1]+depth {
		return second
	}
	return max(first, second)
}

// point returns where a point of c is, given where its bodies are. It goes
// with the smaller body, as the other may be a whole level.
func (c *contact) point(i int, a, b spot) physics.Vec2 {
	center, side, arm := b.center, c.sideB, c.armB[i]
	if c.a.reach < c.b.reach {
		center, side, arm = a.center, c.sideA, c.armA[i]
	}
	return center.AddScaled(c.normal, side).AddScaled(c.normal.Perp(), -arm)
}

// middle returns the middle of the points that touch.
func (c *contact) middle(a, b spot, within float64) physics.Vec2 {
	switch first, second := c.gapsAt(a, b); {
	case second > first+within:
		return c.point(0, a, b)
	case first > second+within:
		return c.point(1, a, b)
	}
	return c.point(0, a, b).Lerp(c.point(1, a, b), 0.5)
}
