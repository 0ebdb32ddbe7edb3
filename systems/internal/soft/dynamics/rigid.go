package dynamics

// The rigid world: stand-ins for its bodies, their shapes, and what holds them to each other.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/event"
)

// Rigid stands in for a rigid body during the steps of a tick.
type Rigid struct {
	Center, Velocity, Acceleration   Vec2
	Angle, Spin, AngularAcceleration float64
	Rotation                         physics.Rotation // of Angle
	// StartCenter and StartAngle are as the tick began.
	StartCenter Vec2
	StartAngle  float64
	// InvMass and InvInertia are 0 for a body that nothing pushes.
	InvMass, InvInertia float64
	// Radius is that of its farthest point.
	Radius float64
	// Static says that it never moves.
	Static bool

	// Taken is the impulse that soft bodies and cords have given it, and Moment the integral of that over time.
	Taken, Moment Wrench
	// Borne and BorneMoment are the same for its contacts with static shapes.
	Borne, BorneMoment Wrench
	// Shift is how far [Solver.Settle] is to move it, and Turn by what angle.
	Shift Vec2
	Turn  float64

	leash
	originAngle float64
	sharers     int32 // the contacts that one cord has with it
}

// Wrench is a linear quantity with its angular twin.
type Wrench struct {
	Linear  Vec2
	Angular float64
}

// AddScaled returns w plus s times other.
func (w Wrench) AddScaled(other Wrench, s float64) Wrench {
	return Wrench{w.Linear.AddScaled(other.Linear, s), w.Angular + float64(other.Angular*s)}
}

func (r *Rigid) velocityAt(arm Vec2) Vec2 { return r.Velocity.Add(physics.ScalarCross(r.Spin, arm)) }

// speed bounds that of any of its points.
func (r *Rigid) speed() float64 { return r.Velocity.Length() + float64(math.Abs(r.Spin)*r.Radius) }

// response returns the speed that a unit impulse along a direction gives the point at the end of an arm.
func (r *Rigid) response(arm, direction Vec2) float64 {
	lever := arm.Cross(direction)
	return r.InvMass + float64(r.InvInertia*lever*lever)
}

func (r *Rigid) apply(w Wrench, scale float64) {
	r.Velocity = r.Velocity.AddScaled(w.Linear, scale*r.InvMass)
	r.Spin += float64(w.Angular * scale * r.InvInertia)
}

// take applies an impulse from a soft body or a cord.
func (r *Rigid) take(arm, impulse Vec2) { r.absorb(Wrench{impulse, arm.Cross(impulse)}) }

// absorb is take for any wrench.
func (r *Rigid) absorb(w Wrench) {
	if r.InvMass != 0 {
		r.apply(w, 1)
		r.Taken = r.Taken.AddScaled(w, 1)
	}
}

// Advance takes a stand-in along its parabola.
func (r *Rigid) Advance(seconds float64) {
	r.accelerate(seconds / 2)
	r.move(seconds)
	r.accelerate(seconds / 2)
}

func (r *Rigid) accelerate(h float64) {
	r.Velocity = r.Velocity.AddScaled(r.Acceleration, h)
	r.Spin += float64(r.AngularAcceleration * h)
}

func (r *Rigid) move(h float64) {
	r.Center = r.Center.AddScaled(r.Velocity, h)
	if r.Spin != 0 {
		r.Angle += float64(r.Spin * h)
		r.Rotation = physics.Turn(r.Angle)
	}
	r.Moment = r.Moment.AddScaled(r.Taken, h)
	r.BorneMoment = r.BorneMoment.AddScaled(r.Borne, h)
}

// Obstacle is a convex shape on a stand-in.
type Obstacle struct {
	// Serial and Child name it, and Owner and Tile are the caller's names for it.
	Serial, Owner uint64
	Child         uint32
	Tile          event.Tile

	Shape physics.Shape
	Rigid *Rigid
	// Local is where the shape is, in the frame about the stand-in's centre.
	Local physics.Pose
	// Side is the solid side of a one-way obstacle, in the shape's frame. Otherwise it is zero.
	Side                   Vec2
	Friction, SurfaceSpeed float64
	// Holds says, for each end of a cord, that it is tied to the obstacle's body.
	Holds [2]bool
}

func (o *Obstacle) toWorld(point Vec2) Vec2 {
	return o.Rigid.Center.Add(o.Rigid.Rotation.Apply(o.Local.ToWorld(point)))
}

func (o *Obstacle) directionToWorld(direction Vec2) Vec2 {
	return o.Rigid.Rotation.Apply(o.Local.Rotation.Apply(direction))
}

func (o *Obstacle) bounds() physics.Bounds {
	return o.Shape.Bounds(o.Local).ToWorld(physics.Pose{Position: o.Rigid.Center, Rotation: o.Rigid.Rotation})
}

// nearest returns the distance from the obstacle to a point of the world, which is negative
// inside, and the way out. onFace says that this does not lead from a corner.
func (o *Obstacle) nearest(world Vec2) (distance float64, normal Vec2, onFace bool) {
	point, shape := o.Local.ToLocal(o.Rigid.Rotation.Undo(world.Sub(o.Rigid.Center))), o.Shape
	count, corner := shape.NumVertices(), shape.Vertex(0)
	if count > 1 {
		face, height := 0, math.Inf(-1)
		for i := range count {
			if above := shape.Normal(i).Dot(point.Sub(shape.Vertex(i))); above > height {
				face, height = i, above
			}
		}
		from, to := shape.Vertex(face), shape.Vertex((face+1)%count)
		t := along(point, from, to)
		if height < 0 && count > 2 || t >= 0 && t <= 1 {
			return height - shape.Radius(), o.directionToWorld(shape.Normal(face)), true
		}
		corner = from.Lerp(to, clamp(t, 0, 1))
	}
	normal, distance = direction(point.Sub(corner))
	return distance - shape.Radius(), o.directionToWorld(normal), false
}

// direction returns a vector's direction and length. The zero vector points up.
func direction(v Vec2) (unit Vec2, length float64) {
	length = v.Length()
	if length < 1e-150 {
		return Vec2{Y: -1}, 0
	}
	return v.Scale(1 / length), length
}

// Row is one constraint between two stand-ins: an axis of a joint, or a contact's normal or friction. Without
// rows, a light body that the engine holds in place would give way here, and could not carry a soft one.
type Row struct {
	A, B *Rigid
	// OnA and OnB are what a unit impulse gives each.
	OnA, OnB Wrench
	Kind     RowKind
	Force    float64
	// Gap is how far a normal row may close. Friction multiplies the force of the row before a friction row.
	Gap, Friction float64
}

// RowKind says which forces a Row may have.
type RowKind uint8

// The kinds of row.
const (
	LockedRow   RowKind = iota // any
	NormalRow                  // any that pushes
	FrictionRow                // a share of that of its normal row
	SteadyRow                  // only the one that it starts with
)

func (r *Row) velocity() float64 {
	return r.OnA.Linear.Dot(r.A.Velocity) + float64(r.OnA.Angular*r.A.Spin) + r.OnB.Linear.Dot(r.B.Velocity) + float64(r.OnB.Angular*r.B.Spin)
}

func (r *Row) push(impulse float64) {
	r.A.apply(r.OnA, impulse)
	r.B.apply(r.OnB, impulse)
	if r.B.Static && (r.Kind == NormalRow || r.Kind == FrictionRow) {
		r.A.Borne = r.A.Borne.AddScaled(r.OnA, impulse)
	}
}

func (r *Rigid) responseTo(w Wrench) float64 {
	return float64(r.InvMass*w.Linear.LengthSquared()) + float64(r.InvInertia*w.Angular*w.Angular)
}

// solveRows corrects each row's force once.
func solveRows(rows []Row, h float64) {
	for i := range rows {
		r := &rows[i]
		response := r.A.responseTo(r.OnA) + r.B.responseTo(r.OnB)
		if r.Kind == SteadyRow || response == 0 {
			continue
		}
		force := r.Force - (r.velocity()+max(r.Gap, recovery*r.Gap)/h)/(response*h)
		switch r.Kind {
		case NormalRow:
			force = max(force, 0)
		case FrictionRow:
			most := r.Friction * rows[i-1].Force
			force = clamp(force, -most, most)
		}
		r.push((force - r.Force) * h)
		r.Force = force
	}
}
