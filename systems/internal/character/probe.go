package character

// A character's surroundings: what it touches, and what it would hit if it moved.

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/surface"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// surroundings are those of the one character that is being worked on.
type surroundings struct {
	obstacles  []obstacle // in order of creation
	touches    []touch
	crevice    touch // see wedge
	nearby     []collider.ID
	children   []collider.Child
	neighbours []surface.Part
}

// obstacle is a solid child shape of another collider.
type obstacle struct {
	surface.Part
	body.Identity
	collider collider.ID
	body     body.ID // that carries it
	fixed    bool    // that is not dynamic
	box      physics.Bounds
	side     physics.Vec2 // in the world, if it is one-way
	tile     event.Tile
}

// touch is where a character meets an obstacle.
type touch struct {
	*obstacle
	normal, point physics.Vec2 // out of the obstacle
	gap           float64
	corner        bool // a round part of the character is on a sharp corner
}

func (o *obstacle) oneWay() bool { return o.side != physics.Vec2{} }

// findObstacles lists the obstacles within reach of the character, as their State has them.
func (a *agent) findObstacles(reach float64) {
	colliders, own := a.colliders, a.colliders.First(a.Body)
	box := a.shape.Bounds(a.frame()).Inflate(reach + a.lengths.Margin)
	a.obstacles = a.obstacles[:0]
	if !(box.Size().LengthSquared() <= math.MaxFloat64) || colliders.Of(own).Sensor { // the first has overflowed, and will be reported
		return
	}
	a.nearby = slices.DeleteFunc(a.pairs.Search(box, a.nearby[:0]), func(id collider.ID) bool {
		first := a.contacts.Pairs.Get(own, id)
		return !colliders.CanCollide(own, id) || first != 0 && a.contacts.Rows[first].Disabled
	})
	slices.SortFunc(a.nearby, func(x, y collider.ID) int {
		return cmp.Compare(colliders.Identity[x].Serial, colliders.Identity[y].Serial)
	})
	for _, id := range a.nearby {
		frame := colliders.Frame(id)
		a.children = colliders.Of(id).Children(box.ToLocal(frame), a.children[:0])
		for i := range a.children {
			child := &a.children[i]
			o := obstacle{
				Part: child.Placed(frame), Identity: colliders.Identity[id], collider: id, body: colliders.Carrier(id),
				fixed: !colliders.Is(id, collider.Dynamic), side: frame.Rotation.Apply(child.Side), tile: child.Tile,
			}
			o.box = o.Shape.Bounds(o.Pose)
			if !child.Sensor && o.box.Overlaps(box) && (!o.oneWay() || !a.passes) {
				a.obstacles = append(a.obstacles, o)
			}
		}
	}
}

// findTouches lists what the character touches where it stands, to within slop.
func (a *agent) findTouches() {
	a.touches = a.touches[:0]
	for i := range a.shape.NumParts() {
		own := surface.Part{Shape: a.shape.Part(i), Pose: a.frame()}
		box := own.Shape.Bounds(own.Pose).Inflate(a.lengths.Slop)
		for k := range a.obstacles {
			if o := &a.obstacles[k]; o.box.Overlaps(box) {
				if t, ok := a.meeting(o, &own); ok && (a.walkable(t.normal) || !a.grazes(&t, &own)) {
					a.touches = append(a.touches, t)
				}
			}
		}
	}
}

// meeting returns how a part of a character touches o, if the surface rules say that it does.
func (a *agent) meeting(o *obstacle, own *surface.Part) (t touch, ok bool) {
	l := a.lengths
	m := physics.Nearest(o.Shape, o.Pose, own.Shape, own.Pose, l.Touch)
	if m.Count == 0 || -m.Depth > l.Slop {
		return t, false
	}
	a.neighbours = a.neighbours[:0]
	near := o.box.Inflate(l.Flush)
	for k := range a.obstacles {
		next := &a.obstacles[k]
		if next != o && next.body == o.body && (o.oneWay() || !next.oneWay()) && next.box.Overlaps(near) {
			a.neighbours = append(a.neighbours, next.Part)
		}
	}
	if !a.rules.CorrectSeam(&m, &o.Part, own, a.neighbours) || -m.Depth > l.Slop || o.oneWay() && !a.rules.Stops(o.side, m.Normal, m.Depth, false) {
		return t, false
	}
	t = touch{obstacle: o, normal: m.Normal, point: m.Points[0].Position.Lerp(m.Points[m.Count-1].Position, 0.5), gap: -m.Depth}
	t.corner = own.Shape.Radius() > 0 && o.Shape.Radius() == 0 && m.Count == 1 && !hasFace(&o.Part, m.Normal)
	return t, true
}

// grazes reports whether t is two corners that barely overlap, and so will slide past each other.
func (a *agent) grazes(t *touch, own *surface.Part) bool {
	for _, past := range [2]physics.Vec2{t.normal.Perp(), t.normal.PerpBack()} {
		if surface.Along(&t.Part, own, past, t.point).Depth <= a.lengths.Slop {
			// A head that a slope is raising does not pass under.
			return !a.overhead(past) || past.Dot(a.Heading)*a.Controls.Move > -tuning.UprightSine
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

// sweep moves the character's shape from a position by a vector. It returns
// the share of the way that is free, and what ends it, whose obstacle is nil if nothing does.
func (a *agent) sweep(from, by physics.Vec2) (share float64, hit touch) {
	return a.sweepPath(physics.Motion{Position: from, Velocity: by}, false)
}

// sweepPath is sweep along the first second of a path. With groundOnly it passes through corners too steep to stand on.
func (a *agent) sweepPath(path physics.Motion, groundOnly bool) (share float64, hit touch) {
	path.Angle = a.Angle
	share = 1
	pose, travel := physics.Pose{Position: path.Position, Rotation: a.frame().Rotation}, path.Travel(1)
	for i := range a.shape.NumParts() {
		shape := a.shape.Part(i)
		box := shape.Bounds(pose)
		box = physics.Bounds{Min: box.Min.Add(travel.Min), Max: box.Max.Add(travel.Max)}.Inflate(a.lengths.Touch)
		for k := range a.obstacles {
			o := &a.obstacles[k]
			if !o.box.Overlaps(box) {
				continue
			}
			impact, found := physics.TimeOfImpact(o.Shape, physics.Motion{Position: o.Pose.Position, Angle: a.colliders.Angle(o.collider)}, shape, path, share)
			if !found {
				continue
			}
			then := path.After(impact.Time)
			t, ok := a.meeting(o, &surface.Part{Shape: shape, Pose: physics.Pose{Position: then.Position, Rotation: pose.Rotation}})
			if !ok || t.normal.Dot(then.Velocity) >= -1e-4*then.Velocity.Length() || groundOnly && t.corner && !a.walkable(t.normal) {
				continue
			}
			// Of two that are hit together, the flatter counts.
			if hit.obstacle == nil || (share-impact.Time)*then.Velocity.Length() > a.lengths.Graze || t.normal.Dot(a.up) > hit.normal.Dot(a.up) {
				share, hit = impact.Time, t
			}
		}
	}
	return share, hit
}

// surfaceVelocity returns the velocity of a collider's surface at a point with this normal, given its carrier's path.
func (a *agent) surfaceVelocity(id collider.ID, path *physics.Motion, point, normal physics.Vec2) physics.Vec2 {
	return path.VelocityAt(point).AddScaled(normal.Perp(), a.colliders.Of(id).SurfaceSpeed)
}

// velocityOf returns that of the surface that is touched.
func (a *agent) velocityOf(t *touch) physics.Vec2 {
	path := a.bodies.StatePath(t.body)
	return a.surfaceVelocity(t.collider, &path, t.point, t.normal)
}
