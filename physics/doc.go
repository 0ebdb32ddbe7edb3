// Package physics provides 2D shapes, collision tests and mechanics as plain
// values and functions. It keeps no simulation state, needs no ECS and no window,
// and gives bit-identical results on every architecture.
//
// Lengths are in any unit that you choose, usually pixels, and times are in
// seconds. Angles are in radians. A positive angle turns +x toward +y, which is
// clockwise on a screen whose y axis points down.
//
//   - Work with points, boxes and transforms: [Vec2], [Bounds], [Rotation], [Pose].
//   - Make a convex shape: [Circle], [Box], [RoundedBox], [Capsule], [Segment], [Polygon].
//   - Make a concave shape or terrain: [Compound], [Outline], [Chain], [Loop].
//   - Make a shape from art or from loose points: [Trace], [Hull], [OutlineWithHoles], [Simplify], [Shape.Scale].
//   - Cut and combine shapes: [Subtract], [Union], [Intersect], [Slice], [Shatter], [Shape.Flatten].
//   - Draw a shape, or follow its cuts: [Shape.Outlines], [ChangedParts], [ChangedRegion].
//   - Test whether two shapes touch: [Overlap], [Distance], [Collide], [Nearest].
//   - Find when they will touch: [TimeOfImpact], [SweepCircles], [SweepBoxes], [Shape.Raycast].
//   - Compute the response to a collision: [Body], [Impulse].
//   - Aim a jump or a throw: [LaunchToHeight], [LaunchInTime], [LaunchAtSpeed], [LaunchOverApex].
package physics
