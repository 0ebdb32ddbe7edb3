// Package components defines Tendon's donburi component types. The components that
// an entity has decide what kind of body it is:
//
//	Position + Velocity                     moves in a straight line
//	  + Mass                                falls, and collides with nothing
//	  + Mass + Shape                        dynamic: collides, but never rotates
//	  + Mass + Shape + Rotation
//	    + AngularVelocity                   a full rigid body
//	Position + Velocity + Shape, no Mass    kinematic: pushes, but is never pushed
//	Position + Shape, or anything + Static  static: never moves
//
// Write, replace, add or remove components with ordinary donburi calls, and the
// change takes effect in the next tick. There is nothing to keep in sync. Package
// archetypes has ready-made combinations.
//
// Lengths are in your game's units, usually pixels, and times are in seconds.
// Angles are in radians, and a positive angle turns +x toward +y. Default lengths
// and speeds are given in pixels, and scale with Config.UnitsPerMeter.
//
//   - Push or slow a body: [Acceleration], [Force], [Torque], [Damping], [GravityScale].
//   - Change how it collides: [Material], [Layers], [Sensor], [SeesSensors], [OneWay], [OneSided], [SurfaceSpeed], [RollingResistance].
//   - Say how its mass is spread: [CenterOfMass], [Inertia], [Density].
//   - Limit its motion: [Lock], [SpeedLimit], [Disabled].
//   - Give it parts, such as hit boxes: [Attached].
//   - Make a sensor act on what is inside it: [Water], [Field], [Attractor].
//   - Break or damage it: [Breakable], [ImpulseTaken].
//   - Control its sleep: [StartAsleep], [NeverSleep].
//   - Build a level: [TileMap].
//   - Make a character run, jump, climb and swim: [Character], [Ladder].
//   - See the world from above: [Walker], [FloorFriction], [SideFriction], [MovingFloor].
//   - Let a character find its way: [Goal], [TravelCost].
//   - Let it be cut: [Destructible], [Debris].
//   - Make something that flows or deforms: [Liquid], [LiquidShape], [Soft], [Cord], [Pin].
//   - Connect two bodies: [Joint].
package components
