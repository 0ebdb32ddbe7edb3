//go:build !amd64 || purego

package bridge

import "github.com/tendon2d/tendon/systems/internal/body"

func put(m *mirror, ids []body.ID, states []body.State, locations []location) (done int, size float64) {
	return putPlain(m, ids, states, locations)
}
