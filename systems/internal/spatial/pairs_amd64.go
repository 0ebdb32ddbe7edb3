//go:build !purego

package spatial

// scan needs only SSE2, which every amd64 has.
//
//go:noescape
func scan(s *Scan, pairs []Pair, first int) (kept int)
