//go:build !amd64 || purego

package spatial

func scan(s *Scan, pairs []Pair, first int) (kept int) { return scanPlain(s, pairs, first) }
