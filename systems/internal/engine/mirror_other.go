//go:build !amd64 || purego

package engine

func put(m *Mirror, bodies []*Body) (done int, size float64) { return putPlain(m, bodies) }
