// Package invariants lets the tests and the soak switch on the engine's checks
// of itself. Those are slow, so they are no part of the public API.
package invariants

import "github.com/yohamta/donburi"

// Watch has a configured world check the invariants of every store after every
// stage of a tick, and tell onFault of any that fails. A nil onFault ends that.
//
// The bridge sets this variable, because nothing outside systems/ may import the bridge.
var Watch func(world donburi.World, onFault func(error))
