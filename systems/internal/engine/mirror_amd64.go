//go:build !purego

package engine

// put needs only SSE2, which every amd64 has.
//
//go:noescape
func put(m *Mirror, bodies []*Body) (done int, size float64)
