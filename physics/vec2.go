package physics

// Vector arithmetic. Here and throughout Tendon, float64(a*b) keeps the
// compiler from fusing a product into a sum, which only some machines do.

import "math"

// Vec2 is a point or a direction.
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

// Dot returns v · w.
func (v Vec2) Dot(w Vec2) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Cross returns v × w, which is positive when w lies a positive turn from v.
func (v Vec2) Cross(w Vec2) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// CrossScalar returns v × s, for s along the axis of rotation.
func (v Vec2) CrossScalar(s float64) Vec2 { return v.PerpBack().Scale(s) }

// ScalarCross returns s × v: the velocity of the point v under the spin s.
func ScalarCross(s float64, v Vec2) Vec2 { return Vec2{float64(-s * v.Y), float64(s * v.X)} }

// Length returns |v|.
func (v Vec2) Length() float64 { return math.Sqrt(v.Dot(v)) }

// LengthSquared returns |v|².
func (v Vec2) LengthSquared() float64 { return v.Dot(v) }

// Distance returns |v - w|.
func (v Vec2) Distance(w Vec2) float64 { return v.Sub(w).Length() }

// DistanceSquared returns |v - w|².
func (v Vec2) DistanceSquared(w Vec2) float64 { return v.Sub(w).LengthSquared() }

// Unit returns v at length 1. The zero vector stays zero.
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

// Angle returns the angle from +x to v, in [-π, π]; 0 for the zero vector.
func (v Vec2) Angle() float64 { return atan2(v.Y, v.X) }

// AngleTo returns the signed angle from v to w, in [-π, π]; 0 if either is zero.
func (v Vec2) AngleTo(w Vec2) float64 { return atan2(v.Cross(w), v.Dot(w)) }

// Perp returns v turned by +π/2.
func (v Vec2) Perp() Vec2 { return Vec2{-v.Y, v.X} }

// PerpBack returns v turned by -π/2.
func (v Vec2) PerpBack() Vec2 { return Vec2{v.Y, -v.X} }

// Rotate returns v turned by angle.
func (v Vec2) Rotate(angle float64) Vec2 { return Turn(angle).Apply(v) }

// ScalarProjection returns the signed length of v along w; 0 if w is zero.
func (v Vec2) ScalarProjection(w Vec2) float64 { return v.Dot(w.Unit()) }

// Project returns the part of v that lies along w; zero if w is zero.
func (v Vec2) Project(w Vec2) Vec2 {
	along := w.Unit()
	return along.Scale(v.Dot(along))
}

// Reflect returns v mirrored in a surface with the given normal, of any length.
func (v Vec2) Reflect(normal Vec2) Vec2 { return v.AddScaled(v.Project(normal), -2) }

// Lerp returns the point the fraction t of the way from v to w.
func (v Vec2) Lerp(w Vec2, t float64) Vec2 { return v.Scale(1-t).AddScaled(w, t) }

// taxicab returns |x| + |y|, a cheap bound on the length.
func (v Vec2) taxicab() float64 { return math.Abs(v.X) + math.Abs(v.Y) }
