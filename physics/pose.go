package physics

// Placing a shape in the world.

import "math"

// Rotation is an angle stored as its sine and cosine. The zero value is no rotation.
type Rotation struct{ sin, cosLess1 float64 }

// Turn returns the rotation by angle radians.
func Turn(angle float64) Rotation {
	if angle == 0 {
		return Rotation{}
	}
	sin, cos := sincos(angle)
	return Rotation{sin, cos - 1}
}

// Angle returns r's angle, in [-π, π].
func (r Rotation) Angle() float64 { return atan2(r.sin, r.cosLess1+1) }

// Apply returns v rotated by r.
func (r Rotation) Apply(v Vec2) Vec2 {
	cos := r.cosLess1 + 1
	return Vec2{float64(cos*v.X) - float64(r.sin*v.Y), float64(r.sin*v.X) + float64(cos*v.Y)}
}

// Undo returns v rotated by the inverse of r.
func (r Rotation) Undo(v Vec2) Vec2 {
	cos := r.cosLess1 + 1
	return Vec2{float64(cos*v.X) + float64(r.sin*v.Y), float64(cos*v.Y) - float64(r.sin*v.X)}
}

// Pose is the position and rotation of a shape in the world. The shape's origin is
// placed at Position, and the shape is rotated about that point.
type Pose struct {
	Position Vec2
	Rotation Rotation
}

// At returns the pose at (x, y) with no rotation.
func At(x, y float64) Pose { return Pose{Position: Vec2{x, y}} }

// Turned returns a copy of p with its rotation set to angle radians.
func (p Pose) Turned(angle float64) Pose { return Pose{p.Position, Turn(angle)} }

// ToWorld converts a point from the shape's local coordinates to world coordinates.
func (p Pose) ToWorld(local Vec2) Vec2 {
	v := p.Rotation.Apply(local)
	return Vec2{v.X + p.Position.X, v.Y + p.Position.Y}
}

// ToLocal converts a point from world coordinates to the shape's local coordinates.
func (p Pose) ToLocal(world Vec2) Vec2 {
	return p.Rotation.Undo(Vec2{world.X - p.Position.X, world.Y - p.Position.Y})
}

// finite reports whether p holds no NaN, and no number whose square overflows.
func (p Pose) finite() bool {
	return math.Abs(p.Position.X)+math.Abs(p.Position.Y)+p.Rotation.sin < 1e150
}

// relative returns q as seen from p.
func (p Pose) relative(q Pose) Pose {
	heading := p.Rotation.Undo(Vec2{q.Rotation.cosLess1 + 1, q.Rotation.sin})
	return Pose{p.ToLocal(q.Position), Rotation{heading.Y, heading.X - 1}}
}

// inverse returns the world's pose as seen from p.
func (p Pose) inverse() Pose {
	return Pose{p.Rotation.Undo(p.Position).Neg(), Rotation{-p.Rotation.sin, p.Rotation.cosLess1}}
}
