// Package dynamics moves soft bodies and cords, in many small steps of a velocity solver with warm starting.
// It knows no ECS and none of the engine's stores: the rigid world reaches it as [Rigid] stand-ins and their [Obstacle] shapes.
//
// A soft body is a mesh of neo-Hookean triangles whose total area is held. A cord is a chain of links
// whose tensions are solved all at once. Both collide as their nodes and outer edges, grown by a radius.
package dynamics

// What a soft body and a cord have in common.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// Vec2 is a point or a direction.
type Vec2 = physics.Vec2

// Node is a particle.
type Node struct {
	Position, Velocity Vec2
	// Previous is its Position as the tick began.
	Previous Vec2
	// Rest is where it is in the shape of a soft body.
	Rest Vec2
	// Acceleration is what acts on it from outside in this tick.
	Acceleration Vec2
	Mass         float64
	// Pressure is that of a liquid on it, smoothed over time.
	Pressure float64

	sampled, samples float64 // the weighted sum of the pressures near it in this tick, and that of the weights
	invMass          float64 // 0 at the tied end of a cord
	piece            int32
	outer            bool  // it is on an edge
	used             bool  // by an element or a link, when Sound last looked
	sharers          int32 // the contacts that one cord has with it
	leash
	floor    plane   // the nearest face of an obstacle, in this step
	winding  float64 // the sum of its triangles' angles, for isFolded
	gradient Vec2    // of its piece's area
}

// leash says how far something may move before the contacts must be searched for again.
type leash struct {
	origin Vec2
	reach  float64
}

// Edge is a part of a soft body's outline, whose outward normal is (B-A).PerpBack(), or a link of a cord.
type Edge struct {
	A, B int32
	// Next is the edge that begins at B, or -1.
	Next int32
}

// Body is a soft body or a cord.
type Body struct {
	// Serial names it in the keys of contacts. A solver's bodies are in order of it.
	Serial uint64
	Nodes  []Node
	Edges  []Edge
	// Radius is the distance by which it extends beyond its nodes and edges, and Spacing the usual length of an edge.
	Radius, Spacing float64
	Mass            float64
	Friction        float64
	// Drag is the rate at which its velocities decay.
	Drag float64
	// Gravity is the size of the acceleration that it has as a whole from outside.
	Gravity float64
	// Bounds holds it where it is.
	Bounds physics.Bounds

	// Only a soft body has these.
	Elements []Element
	Material Material
	// Angle is the rotation that best takes its shape to its nodes. It counts whole turns.
	Angle float64
	// Folded says that a triangle has been inverted, and the body has yet to unfold.
	Folded bool
	// Crushed says that it has lost much of its area or been stretched very far, and has yet to recover.
	Crushed  bool
	sameMesh bool // as before the last Read
	restArea float64
	// Bearings are what it has been pressed against in the last step.
	Bearings []Bearing
	pieces   []piece
	whole    Rigid // while the bearings are solved; otherwise its InvMass is 0

	// Only a cord has these. Link i joins the nodes i and i+1.
	Links []Link
	Ends  [2]End

	// Awake says that it takes part in this tick.
	Awake bool
	// Held says that a pin or a cord holds it, or that it is a cord with a tied end.
	Held bool
	// Free says that only its nodes' Acceleration has moved its centre of mass in this tick.
	Free bool
	// Obstacles are those that [Surroundings.Find] has given it, in order of Serial and Child.
	Obstacles []Obstacle
	// Loads are the forces of its contacts, which the next tick starts from.
	Loads []Load
	// Touches has what it has been near in this tick.
	Touches []Touch
	// Shift is how far [Solver.Settle] is to move it, and Turn by what angle.
	Shift Vec2
	Turn  float64

	leaning   bool    // something has pushed or held it in the last step
	reelSpeed float64 // at which its first link grows in this tick
	contacts  []contact
	searched  physics.Bounds // the box that Obstacles was found for
	envelope  physics.Bounds // where it may be until the next search for contacts
}

// IsCord reports whether b is a cord.
func (b *Body) IsCord() bool { return len(b.Links) > 0 }

// Motion is that of a body as a whole.
type Motion struct {
	Center, Velocity Vec2
	Spin, Inertia    float64
}

// Motion returns the body's centre of mass, and the velocities of a rigid body with the same momenta.
func (b *Body) Motion() (m Motion) {
	var offset Vec2 // from the first node, which keeps the sum precise far from the origin
	invMass := 1 / b.Mass
	for i := range b.Nodes {
		n := &b.Nodes[i]
		offset = offset.AddScaled(n.Position.Sub(b.Nodes[0].Position), n.Mass*invMass)
		m.Velocity = m.Velocity.AddScaled(n.Velocity, n.Mass*invMass)
	}
	m.Center = b.Nodes[0].Position.Add(offset)
	var momentum float64
	for i := range b.Nodes {
		n := &b.Nodes[i]
		arm := n.Position.Sub(m.Center)
		momentum += float64(n.Mass * arm.Cross(n.Velocity.Sub(m.Velocity)))
		m.Inertia += float64(n.Mass * arm.LengthSquared())
	}
	if m.Inertia > 0 {
		m.Spin = momentum / m.Inertia
	}
	return m
}

// Displace moves the body, and turns it about its centre of mass. It meets nothing on the way.
func (b *Body) Displace(by Vec2, angle float64) {
	center, rotation := b.Motion().Center, physics.Turn(angle)
	for i := range b.Nodes {
		n := &b.Nodes[i]
		if angle != 0 {
			n.Position = center.Add(rotation.Apply(n.Position.Sub(center)))
		}
		n.Position = n.Position.Add(by)
	}
	b.Angle += angle
	b.Enclose()
}

// Boost adds the velocities of a rigid motion about its centre of mass.
func (b *Body) Boost(velocity Vec2, spin float64) {
	center := b.Motion().Center
	for i := range b.Nodes {
		n := &b.Nodes[i]
		n.Velocity = n.Velocity.Add(velocity).Add(physics.ScalarCross(spin, n.Position.Sub(center)))
	}
}

// Stop brings every node to rest.
func (b *Body) Stop() {
	for i := range b.Nodes {
		b.Nodes[i].Velocity = Vec2{}
	}
}

// Speed returns that of its fastest node, as seen from something with this velocity.
func (b *Body) Speed(observer Vec2) float64 {
	most := 0.0
	for i := range b.Nodes {
		most = max(most, b.Nodes[i].Velocity.DistanceSquared(observer))
	}
	return math.Sqrt(most)
}

// Travel returns the farthest that a node has moved in this tick.
func (b *Body) Travel() float64 {
	most := 0.0
	for i := range b.Nodes {
		most = max(most, b.Nodes[i].Position.DistanceSquared(b.Nodes[i].Previous))
	}
	return math.Sqrt(most)
}

// Enclose sets Bounds.
func (b *Body) Enclose() {
	box := around(b.Nodes[0].Position, 0)
	for i := range b.Nodes {
		box = box.Union(around(b.Nodes[i].Position, 0))
	}
	b.Bounds = box.Inflate(b.Radius)
}

// SetMass shares a mass among the nodes: equally in a cord, and by area in a soft body.
func (b *Body) SetMass(mass float64) {
	b.Mass = mass
	for i := range b.Nodes {
		b.Nodes[i].Mass = 0
		if b.IsCord() {
			b.Nodes[i].Mass = mass / float64(len(b.Nodes))
		}
	}
	for i := range b.Elements {
		for _, node := range b.Elements[i].Nodes {
			b.Nodes[node].Mass += mass * b.Elements[i].Area / (3 * b.restArea)
		}
	}
	for i := range b.Nodes {
		b.Nodes[i].invMass = 1 / b.Nodes[i].Mass
	}
}

// Connect works out all that follows from the Elements or the Links, after they have been changed or restored.
func (b *Body) Connect() {
	if b.IsCord() {
		b.connectLinks()
	} else {
		b.connectElements()
	}
	b.SetMass(b.Mass)
	b.Enclose()
}

func around(point Vec2, radius float64) physics.Bounds {
	return physics.Bounds{Min: point, Max: point}.Inflate(radius)
}

func clamp(x, low, high float64) float64 { return min(max(x, low), high) }
