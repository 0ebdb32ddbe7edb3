package physics

// Vector arithmetic. Here and throughout Tendon, float64(a*b) keeps the
// compiler from fusing a product into a sum, which only some machines do.

import "math"

// Vec2 is a 2D vector, used for both points and directions.
type Vec2 struct{ X, Y float64 }

// Add returns v + w.
func (v Vec2) Add(w Vec2) Vec2 { return Vec2{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{v.X - w.X, v.Y - w.Y} }

// Neg returns -v.
func (v Vec2) Neg() Vec2 { return Vec2{-v.X, -v.Y} }

// Scale returns s times v.
func (v Vec2) Scale(s float64) Vec2 { return Vec2{float64(v.X * s), float64(v.Y * s)} }

// AddScaled returns v plus s times w.
func (v Vec2) AddScaled(w Vec2, s float64) Vec2 {
	return Vec2{v.X + float64(w.X*s), v.Y + float64(w.Y*s)}
}

// Dot returns the dot product v · w.
func (v Vec2) Dot(w Vec2) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Cross returns the 2D cross product v × w. It is positive if the angle from v to
// w is positive.
func (v Vec2) Cross(w Vec2) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// CrossScalar returns the cross product v × s, where s is a vector along the axis
// of rotation.
func (v Vec2) CrossScalar(s float64) Vec2 { return v.PerpBack().Scale(s) }

// ScalarCross returns the cross product s × v. This is the velocity of the point v
// when it rotates about the origin at angular velocity s.
func ScalarCross(s float64, v Vec2) Vec2 { return Vec2{float64(-s * v.Y), float64(s * v.X)} }

// Length returns the length of v.
func (v Vec2) Length() float64 { return math.Sqrt(v.Dot(v)) }

// LengthSquared returns the square of the length of v.
func (v Vec2) LengthSquared() float64 { return v.Dot(v) }

// Distance returns the distance between v and w.
func (v Vec2) Distance(w Vec2) float64 { return v.Sub(w).Length() }

// DistanceSquared returns the square of the distance between v and w.
func (v Vec2) DistanceSquared(w Vec2) float64 { return v.Sub(w).LengthSquared() }

// Unit returns v normalised to length 1. The zero vector stays zero.
func (v Vec2) Unit() Vec2 {
	length := v.Length()
	if length < 1e-150 || length > 1e150 { // the square left the range of float64
		largest := max(math.Abs(v.X), math.Abs(v.Y))
		if largest == 0 {
			return Vec2{}
		}
		v = Vec2{v.X / largest, v.Y / largest}
		length = v.Length()
	}
	return Vec2{v.X / length, v.Y / length}
}

// Angle returns the angle from +x to v, in [-π, π]. It returns 0 for the zero vector.
func (v Vec2) Angle() float64 { return atan2(v.Y, v.X) }

// AngleTo returns the signed angle from v to w, in [-π, π]. It returns 0 if either
// vector is zero.
func (v Vec2) AngleTo(w Vec2) float64 { return atan2(v.Cross(w), v.Dot(w)) }

// Perp returns v rotated by +π/2.
func (v Vec2) Perp() Vec2 { return Vec2{-v.Y, v.X} }

// PerpBack returns v rotated by -π/2.
func (v Vec2) PerpBack() Vec2 { return Vec2{v.Y, -v.X} }

// Rotate returns v rotated by angle radians.
func (v Vec2) Rotate(angle float64) Vec2 { return Turn(angle).Apply(v) }

// ScalarProjection returns the signed length of v's projection onto w. It returns
// 0 if w is zero.
func (v Vec2) ScalarProjection(w Vec2) float64 { return v.Dot(w.Unit()) }

// Project returns the projection of v onto w. It returns zero if w is zero.
func (v Vec2) Project(w Vec2) Vec2 {
	along := w.Unit()
	return along.Scale(v.Dot(along))
}

// Reflect returns v reflected off a surface with the given normal. The normal does
// not have to be a unit vector.
func (v Vec2) Reflect(normal Vec2) Vec2 { return v.AddScaled(v.Project(normal), -2) }

// Lerp interpolates linearly from v, at t = 0, to w, at t = 1.
func (v Vec2) Lerp(w Vec2, t float64) Vec2 { return v.Scale(1-t).AddScaled(w, t) }

// taxicab returns |x| + |y|, a cheap bound on the length.
func (v Vec2) taxicab() float64 { return math.Abs(v.X) + math.Abs(v.Y) }
