// Package physics is stateless 2D geometry and mechanics. It needs no ECS and
// no window, and gives the same bits on every architecture.
//
// Lengths are in any one unit, usually pixels, and times in seconds. Angles
// are radians and turn +x toward +y: clockwise on a screen whose y points down.
//
//   - Vectors and placement: [Vec2], [Bounds], [Rotation], [Pose].
//   - Convex shapes: [Circle], [Box], [RoundedBox], [Capsule], [Segment], [Polygon].
//   - Shapes of several parts: [Compound], [Outline], [Chain], [Loop].
//   - Do two shapes touch: [Overlap], [Distance], [Collide], [Nearest].
//   - When will they: [TimeOfImpact], [SweepCircles], [SweepBoxes], [Shape.Raycast].
//   - What happens then: [Body], [Impulse].
//   - Aim a throw: [LaunchToHeight], [LaunchInTime], [LaunchAtSpeed], [LaunchOverApex].
package physics
