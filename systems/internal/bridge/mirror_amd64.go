//go:build !purego

package bridge

import "github.com/tendon2d/tendon/systems/internal/body"

// state gives the assembly the layout of a body.State.
type state body.State //nolint:unused // go_asm.h is made from it

// put needs only SSE2, which every amd64 has.
//
//go:noescape
func put(m *mirror, ids []body.ID, states []body.State, locations []location) (done int, size float64)
