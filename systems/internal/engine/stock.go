package engine

// Making and discarding contacts.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/spatial"
)

// stockNear gives contacts to the pairs that the broadphase has picked out.
func (w *World) stockNear() {
	for _, n := range w.near {
		if w.contactPool.Announce(); n.link == nil {
			n.link = w.join(n.a, n.b)
		}
		if w.pairs[n.index].Set(spatial.Stocked); n.a.pieced || n.b.pieced {
			w.pairs[n.index].Set(spatial.Pieced)
		}
		w.stock(n.link, true)
	}
}

// stock gives l a contact for each pair of pieces that may meet in this tick,
// and lists them. With prune, it also discards the others and takes in edits.
// A link that is left with none is removed.
func (w *World) stock(l *link, prune bool) {
	a, b := l.bodies[0], l.bodies[1]
	w.piecesA = w.alongPath(a, b, w.piecesNear(a, w.boxes[b.ID], w.piecesA[:0]))
	at := &l.contacts
	pass := func(before uint64) {
		for *at != nil && (*at).key.Parts < before {
			if prune {
				w.discard(*at)
			} else {
				w.list(*at)
				at = &(*at).next
			}
		}
	}
	for i := range w.piecesA {
		pieceA := &w.piecesA[i]
		box := w.boxes[a.ID]
		if a.pieced && b.pieced {
			box = w.pieceBox(a, pieceA)
		}
		w.piecesB = w.alongPath(b, a, w.piecesNear(b, box, w.piecesB[:0]))
		for j := range w.piecesB {
			pieceB := &w.piecesB[j]
			sensor := pieceA.Sensor || pieceB.Sensor
			if pieceA.Sensor && pieceB.Sensor || !sensor && a.kind != Dynamic && b.kind != Dynamic {
				continue
			}
			parts := uint64(pieceA.ID)<<32 | uint64(pieceB.ID)
			pass(parts)
			c := *at
			if prune && c != nil && c.key.Parts == parts && (c.sensor != sensor || c.tile != pieceA.Tile) {
				w.discard(c)
				c = *at
			}
			if c == nil || c.key.Parts != parts {
				c = w.contactPool.Get()
				c.next, *at, c.sensor, c.tile = *at, c, sensor, pieceA.Tile
				c.attach(l, parts)
				c.dress(pieceA, pieceB)
			} else if prune && (a.stirred || b.stirred) && c.dress(pieceA, pieceB) {
				w.disturb(c)
			}
			w.list(c)
			at = &c.next
		}
	}
	pass(^uint64(0))
	w.prune(l)
}

// alongPath drops those pieces of a still body that a bullet passes far from,
// as the box round a slanting path may hold a whole level.
func (w *World) alongPath(still, bullet *Body, pieces []Piece) []Piece {
	const many = 32
	if len(pieces) < many || still.awake || !bullet.plain || !bullet.awake || bullet.supported || bullet.Character != nil {
		return pieces
	}
	path, span, pose := &bullet.path, w.dt-bullet.since, still.poseAt(still.origin)
	across := path.Velocity.Unit().Perp()
	if across == (physics.Vec2{}) {
		return pieces
	}
	reach := bullet.reach + w.Lengths.Margin + float64(math.Abs(across.Dot(path.Acceleration))*span*span/2)
	w.status[bullet.ID], w.bypassing = w.status[bullet.ID]|bypassed, true
	return slices.DeleteFunc(pieces, func(piece Piece) bool {
		box := piece.Shape.Bounds(physics.Pose{Position: piece.Offset})
		return math.Abs(across.Dot(pose.ToWorld(box.Center()).Sub(path.Position))) > reach+float64(box.Size().Length()/2)
	})
}

// pieceBox holds one piece of b through this tick.
func (w *World) pieceBox(b *Body, piece *Piece) physics.Bounds {
	pose := b.poseAt(b.origin)
	pose.Position = pose.ToWorld(piece.Offset)
	box := piece.Shape.Bounds(pose).Inflate(w.Lengths.Pad + float64(b.whirl*min(b.turned, 2)))
	return physics.Bounds{Min: box.Min.Add(b.travel.Min), Max: box.Max.Add(b.travel.Max)}
}

// dress gives c what follows from its pieces, and reports whether that changed a's shape or the friction.
func (c *contact) dress(pieceA, pieceB *Piece) (changed bool) {
	a, b, material := c.a, c.b, pieceA.Material.Mix(pieceB.Material)
	changed = c.shapeA != pieceA.Shape || c.side != pieceA.Side || c.friction != material.Friction
	if c.shapeA != pieceA.Shape || c.shapeB != pieceB.Shape {
		c.measured = false
	}
	c.shapeA, c.shapeB, c.offset, c.side = pieceA.Shape, pieceB.Shape, pieceA.Offset, pieceA.Side
	c.friction, c.restitution, c.belt = material.Friction, material.Restitution, a.Def.Belt+b.Def.Belt
	c.curved = c.shapeA.Radius() > 0 || c.shapeB.Radius() > 0
	c.sided = c.side != physics.Vec2{} || pieceB.Side != physics.Vec2{}
	c.circles = a.round && b.round && !c.fixed() && !c.sided
	c.rolling, c.thickness = 0, physics.MaxSize
	for _, end := range [2]struct {
		body   *Body
		radius float64
	}{{a, c.shapeA.Radius()}, {b, c.shapeB.Radius()}} {
		if end.body.kind == Dynamic {
			c.thickness = min(c.thickness, end.body.thickness)
		}
		if end.body.invInertia != 0 {
			c.rolling = max(c.rolling, max(a.Def.Rolling, b.Def.Rolling)*end.radius)
		}
	}
	return changed
}

// list has c judged, unless it is active already.
func (w *World) list(c *contact) {
	if !c.listed {
		c.listed, w.fresh = true, append(w.fresh, c)
	}
}

// disturb wakes the bodies of c if they lean on each other.
func (w *World) disturb(c *contact) {
	if !c.sensor && (c.held || c.touching) {
		w.wake(c.a)
		w.wake(c.b)
	}
}

// discard ends c.
func (w *World) discard(c *contact) {
	w.disturb(c)
	w.tell(&transition{contact: c})
	at := &c.link.contacts
	for *at != c {
		at = &(*at).next
	}
	*at = c.next
	if c.resident {
		w.vacate(c)
		c.listed = false
	} else if c.idle {
		w.stopIdling(c)
		c.listed = false
	}
	if c.dead = true; !c.listed {
		w.contactPool.Put(c)
	}
}
