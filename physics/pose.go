package physics

// Placing a shape in the world.

import "math"

// Rotation is an angle held as its sine and cosine. The zero value is no turn.
type Rotation struct{ sin, cosLess1 float64 }

// Turn returns the rotation by angle.
func Turn(angle float64) Rotation {
	if angle == 0 {
		return Rotation{}
	}
	sin, cos := sincos(angle)
	return Rotation{sin, cos - 1}
}

// Angle returns r's angle, in [-π, π].
func (r Rotation) Angle() float64 { return atan2(r.sin, r.cosLess1+1) }

// Apply returns v turned by r.
func (r Rotation) Apply(v Vec2) Vec2 {
	cos := r.cosLess1 + 1
	return Vec2{float64(cos*v.X) - float64(r.sin*v.Y), float64(r.sin*v.X) + float64(cos*v.Y)}
}

// Undo returns v turned back by r.
func (r Rotation) Undo(v Vec2) Vec2 {
	cos := r.cosLess1 + 1
	return Vec2{float64(cos*v.X) + float64(r.sin*v.Y), float64(cos*v.Y) - float64(r.sin*v.X)}
}

// Pose places a shape: its origin goes to Position, and it turns about that point.
type Pose struct {
	Position Vec2
	Rotation Rotation
}

// At returns the unturned pose at (x, y).
func At(x, y float64) Pose { return Pose{Position: Vec2{x, y}} }

// Turned returns p with its rotation set to angle.
func (p Pose) Turned(angle float64) Pose { return Pose{p.Position, Turn(angle)} }

// ToWorld returns where a point of the shape's own frame lies in the world.
func (p Pose) ToWorld(local Vec2) Vec2 {
	v := p.Rotation.Apply(local)
	return Vec2{v.X + p.Position.X, v.Y + p.Position.Y}
}

// ToLocal returns where a point of the world lies in the shape's own frame.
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
