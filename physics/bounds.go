package physics

// Axis-aligned boxes.

import "math"

// Bounds is an axis-aligned bounding box. Points on its edges count as inside.
type Bounds struct{ Min, Max Vec2 }

// BoundsFromCorners returns the box with the opposite corners a and b.
func BoundsFromCorners(a, b Vec2) Bounds {
	return Bounds{Vec2{min(a.X, b.X), min(a.Y, b.Y)}, Vec2{max(a.X, b.X), max(a.Y, b.Y)}}
}

// BoundsFromCenter returns the box of the given full size around center.
func BoundsFromCenter(center, size Vec2) Bounds {
	return BoundsFromCorners(center.AddScaled(size, -0.5), center.AddScaled(size, 0.5))
}

// Size returns b's width and height.
func (b Bounds) Size() Vec2 { return b.Max.Sub(b.Min) }

// Center returns the point in the middle of b.
func (b Bounds) Center() Vec2 { return b.Min.Add(b.Max).Scale(0.5) }

// Union returns the smallest box that contains both b and c.
func (b Bounds) Union(c Bounds) Bounds {
	return Bounds{
		Vec2{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y)},
		Vec2{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y)},
	}
}

// Inflate returns b grown by margin on every side.
func (b Bounds) Inflate(margin float64) Bounds {
	return Bounds{Vec2{b.Min.X - margin, b.Min.Y - margin}, Vec2{b.Max.X + margin, b.Max.Y + margin}}
}

// Offset returns b moved by the given vector.
func (b Bounds) Offset(by Vec2) Bounds { return Bounds{b.Min.Add(by), b.Max.Add(by)} }

// Contains reports whether point lies in b.
func (b Bounds) Contains(point Vec2) bool {
	return b.Min.X <= point.X && point.X <= b.Max.X && b.Min.Y <= point.Y && point.Y <= b.Max.Y
}

// ContainsBounds reports whether all of c lies in b.
func (b Bounds) ContainsBounds(c Bounds) bool {
	return b.Min.X <= c.Min.X && c.Max.X <= b.Max.X && b.Min.Y <= c.Min.Y && c.Max.Y <= b.Max.Y
}

// Overlaps reports whether b and c overlap or touch.
func (b Bounds) Overlaps(c Bounds) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// ToWorld treats b as a box in pose's local coordinates, and returns the smallest
// box in world coordinates that contains it.
func (b Bounds) ToWorld(pose Pose) Bounds {
	if pose.Rotation == (Rotation{}) {
		return b.Offset(pose.Position)
	}
	sin, cos := math.Abs(pose.Rotation.sin), math.Abs(pose.Rotation.cosLess1+1)
	size := b.Size()
	return BoundsFromCenter(pose.ToWorld(b.Center()), Vec2{size.Dot(Vec2{cos, sin}), size.Dot(Vec2{sin, cos})})
}

// ToLocal treats b as a box in world coordinates, and returns the smallest box in
// pose's local coordinates that contains it.
func (b Bounds) ToLocal(pose Pose) Bounds {
	return b.Offset(pose.Position.Neg()).ToWorld(Pose{Rotation: pose.Rotation}.inverse())
}

// extent bounds both b's size and its distance from the origin.
func (b Bounds) extent() float64 { return b.Min.taxicab() + b.Max.taxicab() }
