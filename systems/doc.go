// Package systems simulates the bodies that package components describes.
//
//   - Set up: [Install], or [Configure] and a list of your own from [Characters],
//     [Gravity], [Integrate], [Broadphase], [Narrowphase], [Rewind] and [Resolve], in that order.
//   - Change settings: [SetGravity], [SetTimeScale]. Read them: [Settings], [TickDuration].
//   - Learn what happened: [Events], [Touching], [Asleep], [Stats].
//   - Look inside a tick: [Pairs], [Contacts], [DisableContact].
//   - Push a body: [ApplyImpulse], [ApplyForce] and their siblings, [ApplyRadialImpulse].
//   - Read a body for package physics: [PoseOf], [BodyOf].
//   - Move a platform: [MoveTo].
//   - Ask what is where: [Raycast], [RaycastAll], [ShapeCast], [ShapeCastAll],
//     [OverlapPoint], [OverlapBounds], [OverlapShape]; [Refresh] after an edit.
//   - See ahead: [Predict], [LaunchOf].
//   - Write a controller: [MoveAndSlide].
//   - Run and draw at any frame rate: [Clock], [DrawPose].
//   - Roll back, save a game, or compare with a peer: [Save], [Restore], [Keep], [Hash].
//   - Feed donburi's own features: [SyncTransforms], [PublishEvents].
//
// All state lives in the world, on one entity that [Configure] creates, so
// separate worlds may run on separate goroutines. One world is not safe for
// use by two at once.
//
// Lengths are in the game's units and times in seconds. A pixel, where one is
// named, is a hundredth of Config.UnitsPerMeter.
//
// Functions that take a slice dst append to it and return it, so that a reused
// buffer costs no allocation.
//
// A bad value in a component never panics: see [BadValue]. A wrong set-up does,
// with a message that says how to mend it.
package systems
