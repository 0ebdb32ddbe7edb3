package engine

// A character's senses: what it touches, and what it would hit if it moved.

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/surface"
	"github.com/tendon2d/tendon/systems/internal/tuning"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// senses holds the surroundings of the one character that is being worked on.
type senses struct {
	obstacles []obstacle // in order of creation
	touches   []touch
	crevice   touch // see wedge
	company   []*Body
}

// obstacle is a solid piece of another body.
type obstacle struct {
	surface.Part
	body *Body
	box  physics.Bounds
	side physics.Vec2 // in the world, if it is one-way
	tile Tile
}

// touch is where a character meets an obstacle.
type touch struct {
	*obstacle
	normal, point physics.Vec2 // out of the obstacle
	gap           float64
	corner        bool // a round part of the character is on a sharp corner
}

func (o *obstacle) fixed() bool  { return o.body.kind != Dynamic }
func (o *obstacle) oneWay() bool { return o.side != physics.Vec2{} }

// survey lists the obstacles within reach of the character b, as their State has them.
func (w *World) survey(b *Body, reach float64) {
	box := b.Def.Shape.Bounds(b.Pose()).Inflate(reach + w.Lengths.Margin)
	w.company, w.obstacles = w.company[:0], w.obstacles[:0]
	if !(box.Size().LengthSquared() <= math.MaxFloat64) { // it has overflowed, and will sit out
		return
	}
	w.ids = w.Search(box, w.ids[:0])
	for _, id := range w.ids {
		if other := w.bodies[id]; other != b && !other.Def.Sensor && !b.Def.Sensor && meet(b, other) && !w.disabled(b, other) {
			w.company = append(w.company, other)
		}
	}
	slices.SortFunc(w.company, func(a, b *Body) int { return cmp.Compare(a.Serial, b.Serial) })
	for _, other := range w.company {
		pose := other.Pose()
		w.piecesA = other.Pieces(box.ToLocal(pose), w.piecesA[:0])
		for i := range w.piecesA {
			piece := &w.piecesA[i]
			o := obstacle{body: other, side: pose.Rotation.Apply(piece.Side), tile: piece.Tile}
			o.Part = surface.Part{Shape: piece.Shape, Pose: physics.Pose{Position: pose.ToWorld(piece.Offset), Rotation: pose.Rotation}}
			if o.box = o.Shape.Bounds(o.Pose); !piece.Sensor && o.box.Overlaps(box) && (!o.oneWay() || !b.drops()) {
				w.obstacles = append(w.obstacles, o)
			}
		}
	}
}

// disabled reports whether the game disabled the contact of two bodies in the latest tick.
func (w *World) disabled(b, other *Body) bool {
	if l := w.between(b, other); l != nil {
		for c := l.contacts; c != nil; c = c.next {
			if c.off {
				return true
			}
		}
	}
	return false
}

// feel lists what the character b touches where it stands, to within slop.
func (w *World) feel(b *Body) {
	w.touches = w.touches[:0]
	for i := range b.Def.Shape.NumParts() {
		own := surface.Part{Shape: b.Def.Shape.Part(i), Pose: b.Pose()}
		box := own.Shape.Bounds(own.Pose).Inflate(w.Lengths.Slop)
		for k := range w.obstacles {
			if o := &w.obstacles[k]; o.box.Overlaps(box) {
				if t, ok := w.meeting(o, &own); ok && (b.Character.walkable(t.normal) || !w.grazes(b.Character, &t, &own)) {
					w.touches = append(w.touches, t)
				}
			}
		}
	}
}

// meeting returns how a part of a character touches o, if the surface rules say that it does.
func (w *World) meeting(o *obstacle, own *surface.Part) (t touch, ok bool) {
	l := &w.Lengths
	m := physics.Nearest(o.Shape, o.Pose, own.Shape, own.Pose, l.Touch)
	if m.Count == 0 || -m.Depth > l.Slop {
		return t, false
	}
	w.neighbours = w.neighbours[:0]
	near := o.box.Inflate(l.Flush)
	for k := range w.obstacles {
		next := &w.obstacles[k]
		if next != o && (next.body == o.body || next.body.kind == Static && o.body.kind == Static) &&
			(o.oneWay() || !next.oneWay()) && next.box.Overlaps(near) {
			w.neighbours = append(w.neighbours, next.Part)
		}
	}
	if !w.Rules.Mend(&m, &o.Part, own, w.neighbours) || -m.Depth > l.Slop || o.oneWay() && !w.Rules.Stops(o.side, m.Normal, m.Depth, false) {
		return t, false
	}
	t = touch{obstacle: o, normal: m.Normal, point: m.Points[0].Position.Lerp(m.Points[m.Count-1].Position, 0.5), gap: -m.Depth}
	t.corner = own.Shape.Radius() > 0 && o.Shape.Radius() == 0 && m.Count == 1 && !hasFace(&o.Part, m.Normal)
	return t, true
}

// grazes reports whether t is two corners that barely overlap, and so will slide past each other.
func (w *World) grazes(ch *Character, t *touch, own *surface.Part) bool {
	for _, past := range [2]physics.Vec2{t.normal.Perp(), t.normal.PerpBack()} {
		if surface.Along(&t.Part, own, past, t.point).Depth <= w.Lengths.Slop {
			// A head that a slope is raising does not pass under.
			return !ch.overhead(past) || past.Dot(ch.Heading)*ch.Controls.Move > -upright
		}
	}
	return false
}

func hasFace(p *surface.Part, normal physics.Vec2) bool {
	local := p.Pose.Rotation.Undo(normal)
	for i := range p.Shape.NumVertices() {
		if p.Shape.Normal(i).Dot(local) > 1-1e-9 {
			return true
		}
	}
	return false
}

// sweep moves the character b's shape from a position by a vector. It returns
// the share of the way that is free, and what ends it, whose obstacle is nil if nothing does.
func (w *World) sweep(b *Body, from, by physics.Vec2) (share float64, hit touch) {
	return w.sweepPath(b, physics.Motion{Position: from, Velocity: by}, false)
}

// sweepPath is sweep along the first second of a path. With groundOnly it passes through corners too steep to stand on.
func (w *World) sweepPath(b *Body, path physics.Motion, groundOnly bool) (share float64, hit touch) {
	path.Angle, share = b.Angle, 1
	pose, travel := physics.Pose{Position: path.Position, Rotation: b.turn(b.Angle)}, path.Travel(1)
	for i := range b.Def.Shape.NumParts() {
		shape := b.Def.Shape.Part(i)
		box := shape.Bounds(pose)
		box = physics.Bounds{Min: box.Min.Add(travel.Min), Max: box.Max.Add(travel.Max)}.Inflate(w.Lengths.Touch)
		for k := range w.obstacles {
			o := &w.obstacles[k]
			if !o.box.Overlaps(box) {
				continue
			}
			impact, found := physics.TimeOfImpact(o.Shape, physics.Motion{Position: o.Pose.Position, Angle: o.body.Angle}, shape, path, share)
			if !found {
				continue
			}
			then := path.After(impact.Time)
			t, ok := w.meeting(o, &surface.Part{Shape: shape, Pose: physics.Pose{Position: then.Position, Rotation: pose.Rotation}})
			if !ok || t.normal.Dot(then.Velocity) >= -1e-4*then.Velocity.Length() || groundOnly && t.corner && !b.Character.walkable(t.normal) {
				continue
			}
			// Of two that are hit together, the flatter counts.
			if hit.obstacle == nil || (share-impact.Time)*then.Velocity.Length() > w.Lengths.Graze || t.normal.Dot(b.Character.up) > hit.normal.Dot(b.Character.up) {
				share, hit = impact.Time, t
			}
		}
	}
	return share, hit
}

// surfaceVelocity returns the velocity of a body's surface at a point with this normal, given the body's path.
func surfaceVelocity(b *Body, path *physics.Motion, point, normal physics.Vec2) physics.Vec2 {
	return path.VelocityAt(point).AddScaled(normal.Perp(), b.Def.Belt)
}

// velocity returns that of the surface that is touched.
func (t *touch) velocity() physics.Vec2 {
	path := t.body.final()
	return surfaceVelocity(t.body, &path, t.point, t.normal)
}

// footing returns the touch that the character b stands on, or nil. Among those
// that bear it, that is the one it is heading into, or else the flattest.
func (w *World) footing(b *Body, within float64, glued bool) *touch {
	ch, l := b.Character, &w.Lengths
	bears := func(t *touch) bool {
		return t.gap <= within && (glued && !w.outflies(b, t) || b.Velocity.Sub(t.velocity()).Dot(t.normal) <= l.Creep) &&
			(ch.walkable(t.normal) || glued && w.straddles(b, t))
	}
	nearest := math.Inf(1)
	for i := range w.touches {
		if t := &w.touches[i]; t.gap < nearest && bears(t) {
			nearest = t.gap
		}
	}
	var best *touch
	bestScore, heading := math.Inf(-1), ch.right.Scale(sign(ch.Controls.Move))
	for i := range w.touches {
		t := &w.touches[i]
		if t.gap > max(nearest, 0)+float64(2*l.Touch) || !bears(t) {
			continue
		}
		// What it stood on before wins a tie, so that a foot on a lift and one on a ledge do not take turns.
		floor := ch.floorOf(t)
		score := floor.Dot(ch.up) - float64(4*floor.Dot(heading))
		if t.body.Serial == ch.Ground {
			score += 1e-6
		}
		if score > bestScore {
			best, bestScore = t, score
		}
	}
	if best == nil {
		return w.wedge(b, within)
	}
	return best
}

// wedge returns level ground for the character b if it is caught between two
// surfaces that are each too steep to stand on. Otherwise it could never jump out.
func (w *World) wedge(b *Body, within float64) *touch {
	ch := b.Character
	var sides [2]*touch // the flattest toward each side
	for i := range w.touches {
		t := &w.touches[i]
		rise, side := t.normal.Dot(ch.up), &sides[wire.Bit(t.normal.Dot(ch.right) > 0)]
		if t.gap <= within && rise > -upright && math.Abs(b.Velocity.Sub(t.velocity()).Dot(t.normal)) <= w.Lengths.Creep &&
			(*side == nil || rise > (*side).normal.Dot(ch.up)) {
			*side = t
		}
	}
	if sides[0] == nil || sides[1] == nil || sides[0].normal.Add(sides[1].normal).Dot(ch.up) < upright {
		return nil
	}
	w.crevice = *sides[wire.Bit(sides[1].normal.Dot(ch.up) > sides[0].normal.Dot(ch.up))]
	w.crevice.normal, w.crevice.corner = ch.up, false
	return &w.crevice
}

// straddles reports whether a round foot is on the steep side of a step's corner, with ground not far below.
func (w *World) straddles(b *Body, t *touch) bool {
	ch := b.Character
	if !t.corner || t.normal.Dot(ch.up) < upright || !ch.hasTread(t, &w.Lengths) {
		return false
	}
	depth := max(ch.Controls.Step, ch.Controls.Snap) + w.Lengths.Slop
	_, below := w.sweepPath(b, physics.Motion{Position: b.Position, Velocity: ch.up.Scale(-depth)}, true)
	return below.obstacle != nil && ch.walkable(below.normal)
}

// hasTread reports whether a walkable face ends at the corner that t touches.
func (ch *Character) hasTread(t *touch, l *tuning.Lengths) bool {
	point := t.Pose.ToLocal(t.point)
	for i := range t.Shape.NumVertices() {
		normal := t.Shape.Normal(i)
		if math.Abs(point.Sub(t.Shape.Vertex(i)).Dot(normal)) <= l.Slop && ch.walkable(t.Pose.Rotation.Apply(normal)) {
			return true
		}
	}
	return false
}

// floorOf returns the normal to run along on the ground t. A round foot
// crosses a corner level, so that a ledge does not throw it downward.
func (ch *Character) floorOf(t *touch) physics.Vec2 {
	if t.corner && (!ch.walkable(t.normal) || t.normal.Dot(ch.right)*ch.Controls.Move >= 0) {
		return ch.up
	}
	return t.normal
}
