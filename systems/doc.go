// Package systems simulates the bodies that package components describes.
//
//   - Set up: [Install], or [Configure] and a list of your own from [Characters],
//     [Gravity], [Integrate], [Broadphase], [Narrowphase], [Rewind] and [Resolve], in that order.
//   - Change settings: [SetGravity], [SetTimeScale]. Read them: [Settings], [TickDuration].
//   - Learn what happened: [Events], [Touching], [Asleep], [WhyAwake], [Stats].
//   - Decide each collision as it happens: [SetContactRule].
//   - Look inside a tick: [Pairs], [Contacts], [DisableContact]. Time its stages: [OnStageEnd].
//   - Push a body: [ApplyImpulse], [ApplyForce] and their siblings, [Explode], [ApplyRadialImpulse].
//   - Work with the parts of a body: [Owner], [Parts], [RemoveWithParts].
//   - Read a body for package physics: [PoseOf], [BodyOf].
//   - Move a platform: [MoveTo].
//   - Ask what is where: [Raycast], [RaycastAll], [ShapeCast], [ShapeCastAll],
//     [OverlapPoint], [OverlapBounds], [OverlapShape]; [Refresh] after an edit.
//   - Predict a flight: [Predict], [LaunchOf].
//   - Write a controller: [MoveAndSlide].
//   - Run and draw at any frame rate: [Clock], [DrawPose].
//   - Cut terrain and bodies: [Carve], [Fill], [Slice], [Shatter].
//   - Let characters find their way: [Navigate], [FindRoute], [CanReach], [RouteOf].
//   - Work with a liquid: [Drops], [Pour], [Drain], [PushDrops], [CountDrops].
//   - Work with a soft body or a cord: [ReadMesh], [CutCords].
//   - Roll back or save a game: [Checkpoint], [Save], [Restore], [Keep], [KeepWith], [Ordered].
//   - Compare with a peer: [Hash], [HashKept], [Compare].
//   - Record a run and play it back: [Record], [OpenReplay].
//   - Connect to donburi's transforms and events: [SyncTransforms], [PublishEvents].
//
// All state lives in the world, on one entity that [Configure] creates, so
// separate worlds may run on separate goroutines. Do not use one world from two
// goroutines at once.
//
// Lengths are in the game's units, and times are in seconds. In this
// documentation, a pixel is one hundredth of Config.UnitsPerMeter.
//
// A function that takes a slice named dst appends to it and returns it, so it
// does not allocate if you reuse the slice.
//
// An invalid value in a component never causes a panic: see [BadValue]. A mistake
// in the set-up does panic, with a message that says how to fix it.
package systems
