package character

// A character's surroundings: what it touches, and what it would hit if it moved.

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/surface"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// surroundings are those of the one character that is being worked on.
type surroundings struct {
	obstacles   []obstacle // in order of creation
	ladders     []obstacle // those that are, even while it passes one-way surfaces
	spare       []obstacle // for looking further without disturbing the touches
	touches     []touch
	wedgeGround touch // what groundInWedge returns
	nearby      []collider.ID
	children    []collider.Child
	neighbours  []surface.Part
	footings    footings
	crowd
}

// obstacle is a solid child shape of another collider.
type obstacle struct {
	surface.Part
	body.Identity
	collider collider.ID
	body     body.ID // that carries it
	fixed    bool    // that body is not dynamic
	ladder   bool    // it is a sensor, which only the controller treats as a one-way floor
	friction float64
	box      physics.Bounds
	side     physics.Vec2 // in its collider's frame, if it is one-way
	number   uint32       // of the child shape
	tile     event.Tile
	drift    physics.Vec2 // the velocity of a footing's surface, beyond that of its body
	contact  contact.ID   // that it was taken from, in a crowd
}

// touch is a point of contact between a character and an obstacle.
type touch struct {
	*obstacle
	normal, point physics.Vec2 // out of the obstacle
	gap           float64
	corner        bool // a round part of the character is on a sharp corner
}

func (o *obstacle) oneWay() bool { return o.side != physics.Vec2{} }

// prepareProbes comes before findObstacles. In a crowd, with nothing static near, it leaves the outline empty, and so nothing is searched for.
func (c *controller) prepareProbes() {
	c.packed = c.findCrowd()
	c.outline = c.outline[:0]
	if !c.packed || c.nearStatic {
		c.findOutline()
	}
}

// findObstacles lists the obstacles within reach of the character, as their State has them.
func (c *controller) findObstacles(reach float64) {
	c.obstacles, c.ladders = c.obstacles[:0], c.ladders[:0]
	if len(c.outline) == 0 {
		return
	}
	colliders := c.colliders
	box := c.outlineBounds().Inflate(reach + c.lengths.Margin)
	if !(box.Size().LengthSquared() <= math.MaxFloat64) { // a position that has overflowed is reported elsewhere
		return
	}
	if c.packed {
		c.nearby = c.pairs.SearchStatic(box, c.nearby[:0])
	} else {
		c.nearby = c.pairs.Search(box, c.nearby[:0])
	}
	c.nearby = slices.DeleteFunc(c.nearby, func(id collider.ID) bool {
		return !colliders.Bounds[id].Overlaps(box) || !c.blocks(id)
	})
	slices.SortFunc(c.nearby, func(x, y collider.ID) int {
		return cmp.Compare(colliders.Identity[x].Serial, colliders.Identity[y].Serial)
	})
	for _, id := range c.nearby {
		frame, ladder := colliders.Frame(id), c.ladderOf(id)
		c.children = colliders.Of(id).Children(box.ToLocal(frame), c.children[:0])
		for i := range c.children {
			child := &c.children[i]
			o := obstacle{
				Part: child.Placed(frame), Identity: colliders.Identity[id], collider: id, body: colliders.Carrier(id),
				fixed: !colliders.Is(id, collider.Dynamic), side: child.Side, number: child.Number, tile: child.Tile, friction: child.Material.Friction,
			}
			o.box = o.Shape.Bounds(o.Pose)
			if ladder.Includes(&colliders.Of(id).Def, child) && o.box.Overlaps(box) {
				o.ladder, o.fixed, o.side = true, true, o.Pose.Rotation.Undo(c.up)
				c.ladders = append(c.ladders, o)
			}
			if (!child.Sensor || o.ladder) && o.box.Overlaps(box) && (!o.oneWay() || !c.passesOneWay) && !c.passing(id, o.number) {
				c.obstacles = append(c.obstacles, o)
			}
		}
	}
}

// disabled reports whether two colliders have contacts, and all of those are switched off.
func (c *controller) disabled(a, b collider.ID) bool {
	if !c.contacts.AnyDisabled() {
		return false
	}
	for id := range c.contacts.OfPair(a, b) {
		if !c.contacts.Rows[id].Disabled {
			return false
		}
	}
	return c.contacts.Pairs.Get(a, b) != 0
}

// passing reports whether the character's solid contact with one child shape of a collider is switched off.
func (c *controller) passing(other collider.ID, child uint32) bool {
	if !c.contacts.AnyDisabled() || !c.colliders.Is(other, collider.Composite) {
		return false
	}
	for own := range c.colliders.OfBody(c.Body) {
		for id := range c.contacts.OfPair(own, other) {
			if con := &c.contacts.Rows[id]; con.Disabled && !con.Sensor() && con.Child(con.Side(other)) == child {
				return true
			}
		}
	}
	return false
}

// findTouches lists what the character touches where it stands, to within slop.
func (c *controller) findTouches() {
	c.touches = c.touches[:0]
	c.touchFooting()
	if c.packed {
		c.touchCrowd()
	}
	if len(c.obstacles) == 0 {
		return
	}
	for i := range c.outline {
		own := c.outline[i].at(c.Position)
		box := own.Shape.Bounds(own.Pose).Inflate(c.lengths.Slop)
		for k := range c.obstacles {
			if o := &c.obstacles[k]; o.box.Overlaps(box) && c.meets(&c.outline[i], o) {
				if t, ok := c.touchOf(o, &own, c.Velocity); ok && (c.walkable(t.normal) || !c.grazes(&t, &own)) {
					c.touches = append(c.touches, t)
				}
			}
		}
	}
}

// touchOf returns how a part of a character, which has some velocity, touches o, if the surface rules say that it does.
func (c *controller) touchOf(o *obstacle, own *surface.Part, velocity physics.Vec2) (t touch, ok bool) {
	l := c.lengths
	m := physics.Nearest(o.Shape, o.Pose, own.Shape, own.Pose, l.Touch)
	if m.Count == 0 || -m.Depth > l.Slop {
		return t, false
	}
	c.neighbours = c.neighbours[:0]
	near := o.box.Inflate(l.Flush)
	for k := range c.obstacles {
		next := &c.obstacles[k]
		if next != o && next.body == o.body && (o.oneWay() || !next.oneWay()) && next.ladder == o.ladder && next.box.Overlaps(near) {
			c.neighbours = append(c.neighbours, next.Part)
		}
	}
	if !c.rules.CorrectSeam(&m, &o.Part, own, c.neighbours) || -m.Depth > l.Slop || o.oneWay() && !c.blockedBy(o, own, &m, velocity) {
		return t, false
	}
	t = touch{obstacle: o, normal: m.Normal, point: m.Points[0].Position.Lerp(m.Points[m.Count-1].Position, 0.5), gap: -m.Depth}
	t.corner = own.Shape.Radius() > 0 && o.Shape.Radius() == 0 && m.Count == 1 && !hasFace(&o.Part, m.Normal)
	return t, true
}

// blockedBy reports whether a one-way obstacle is solid for m, the manifold from it to a part of the character.
func (c *controller) blockedBy(o *obstacle, own *surface.Part, m *physics.Manifold, velocity physics.Vec2) bool {
	carrier := c.bodies.StatePath(o.body)
	visit := surface.Visit{Ground: &o.Part, Body: own, Velocity: velocity.Sub(carrier.VelocityAt(m.Points[0].Position))}
	for own := range c.colliders.OfBody(c.Body) {
		for id := range c.contacts.OfPair(own, o.collider) {
			if con := &c.contacts.Rows[id]; con.Touches() && !con.Sensor() && con.Child(con.Side(o.collider)) == o.number {
				visit.Velocity = physics.Vec2{} // it has landed already, so it may walk any way
			}
		}
	}
	way := c.colliders.Of(o.collider).OneWayOf(o.number, o.side)
	return c.rules.Blocks(&way, m, &visit)
}

// grazes reports whether t is two corners that barely overlap, and so will slide past each other.
func (c *controller) grazes(t *touch, own *surface.Part) bool {
	for _, past := range [2]physics.Vec2{t.normal.Perp(), t.normal.PerpBack()} {
		if surface.Along(&t.Part, own, past, t.point).Depth <= c.lengths.Slop {
			// A head that a slope is raising does not pass under.
			return !c.overhead(past) || past.Dot(c.Heading)*c.move > -tuning.UprightSine
		}
	}
	return false
}

// hasFace reports whether one of p's faces has this normal.
func hasFace(p *surface.Part, normal physics.Vec2) bool {
	local := p.Pose.Rotation.Undo(normal)
	for i := range p.Shape.NumVertices() {
		if p.Shape.Normal(i).Dot(local) > tuning.FaceCosine {
			return true
		}
	}
	return false
}

// sweep casts the character's shape from a position by a vector. It returns the share of the way that
// is free, and the touch that ends it, whose obstacle is nil if nothing does.
func (c *controller) sweep(from, by physics.Vec2) (share float64, hit touch) {
	return c.sweepPath(physics.Motion{Position: from, Velocity: by}, false)
}

// sweepPath is sweep along the first second of a path. With groundOnly it passes through corners too steep to stand on.
func (c *controller) sweepPath(path physics.Motion, groundOnly bool) (share float64, hit touch) {
	share = 1
	if len(c.obstacles) == 0 {
		return share, hit
	}
	start, travel := path.Position, path.Travel(1)
	for i := range c.outline {
		own := &c.outline[i]
		shape, pose := own.shape, own.at(start).Pose
		path.Position, path.Angle = pose.Position, own.angle
		box := shape.Bounds(pose)
		box = physics.Bounds{Min: box.Min.Add(travel.Min), Max: box.Max.Add(travel.Max)}.Inflate(c.lengths.Touch)
		for k := range c.obstacles {
			o := &c.obstacles[k]
			if !o.box.Overlaps(box) || !c.meets(own, o) {
				continue
			}
			impact, found := physics.TimeOfImpact(o.Shape, physics.Motion{Position: o.Pose.Position, Angle: c.colliders.Angle(o.collider)}, shape, path, share)
			if !found {
				continue
			}
			then := path.After(impact.Time)
			t, ok := c.touchOf(o, &surface.Part{Shape: shape, Pose: physics.Pose{Position: then.Position, Rotation: pose.Rotation}}, then.Velocity)
			if !ok || t.normal.Dot(then.Velocity) >= -tuning.ApproachSine*then.Velocity.Length() || groundOnly && t.corner && !c.walkable(t.normal) {
				continue
			}
			// Of two that are hit together, the flatter counts.
			if hit.obstacle == nil || (share-impact.Time)*then.Velocity.Length() > c.lengths.Graze || t.normal.Dot(c.up) > hit.normal.Dot(c.up) {
				share = impact.Time
				hit = t
			}
		}
	}
	return share, hit
}

// surfaceVelocity returns the velocity of a collider's surface at a point with this normal, given that of its carrier there.
func (c *controller) surfaceVelocity(id collider.ID, carrier, normal physics.Vec2) physics.Vec2 {
	return carrier.AddScaled(normal.Perp(), c.contacts.SurfaceSpeedFor(c.Body, id))
}

// velocityOf returns the velocity of the surface at a touch.
func (c *controller) velocityOf(t *touch) physics.Vec2 {
	state := &c.bodies.State[t.body]
	velocity := state.Velocity
	if state.Spin != 0 {
		path := c.bodies.StatePath(t.body)
		velocity = path.VelocityAt(t.point)
	}
	return c.surfaceVelocity(t.collider, velocity, t.normal).Add(t.drift)
}
