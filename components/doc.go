// Package components holds Tendon's donburi component types. A body is a
// combination of them:
//
//	Position + Velocity                     drifts in a straight line
//	  + Mass                                falls; collides with nothing
//	  + Mass + Shape                        dynamic: collides, never turns
//	  + Mass + Shape + Rotation
//	    + AngularVelocity                   a full rigid body
//	Position + Velocity + Shape, no Mass    kinematic: pushes, is never pushed
//	Position + Shape, or anything + Static  immovable
//
// Components are the only truth. Write, replace, add or remove them with plain
// donburi calls, and the next tick obeys.
//
// Lengths are in the game's units, usually pixels, and times in seconds.
// Angles are radians and turn +x toward +y. Defaults that are lengths or speeds
// are given for pixels, and scale with Config.UnitsPerMeter.
//
//   - Push a body: [Acceleration], [Force], [Torque], [Damping], [GravityScale].
//   - Change how it collides: [Material], [Layers], [Sensor], [OneWay], [SurfaceSpeed], [RollingResistance].
//   - Build a level: [TileMap].
//   - Run and jump: [Character].
//   - Connect two bodies: [Joint].
package components
