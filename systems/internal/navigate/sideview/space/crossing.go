package space

// Cutting a floor where it passes under a one-way floor. A character that walks down the first steps onto the second, so what lies
// under that must be a track of its own. So must what lies past a crest, from which one tick's run may reach a one-way floor.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// heightAt returns the height of a floor's line at some x.
func (e *Edge) heightAt(x float64) float64 {
	return e.To.Y + float64((e.From.Y-e.To.Y)*((x-e.To.X)/(e.From.X-e.To.X)))
}

// cutAtCrossings splits the floors among the builder's edges, and marks the pieces whose ends must not be joined.
func (b *builder) cutAtCrossings(s *Space) {
	flush := s.Lengths.Flush
	for i, uncut := 0, len(b.edges); i < uncut; i++ {
		over := b.edges[i]
		if !over.OneWay || over.Kind != Floor || over.From.X <= over.To.X {
			continue
		}
		b.work += len(b.edges) / 16
		for k := range b.edges {
			e := &b.edges[k]
			if e.Kind != Floor || e.From.X < over.To.X-s.Stride-flush || e.To.X > over.From.X+s.Stride+flush || e.From.X <= e.To.X {
				continue
			}
			left, right := e.To.Y-over.heightAt(e.To.X), e.From.Y-over.heightAt(e.From.X)
			if left == right || min(left, right) > flush || max(left, right) < -flush || e.OneWay && left*right > -flush*flush {
				continue
			}
			at := e.To.Lerp(e.From, max(0, min(left/(left-right), 1)))
			gap, side := max(over.To.X-at.X, at.X-over.From.X), table.Bit(at.X > over.From.X)
			crest := e.curve == bulge || math.Abs([...]float64{left, right}[side]) <= flush
			switch {
			case math.Abs(left-right) <= s.tiny():
			case gap <= flush:
				b.cut(k, at, flush)
			case gap <= s.Stride && crest && [...]float64{right, left}[side] < -flush:
				b.cut(k, at, flush)[1-side].skipped[side] = true
			}
		}
	}
}

// cut ends a track at a point of one of the edges. It leaves no piece shorter than some length, and
// returns the pieces toward -x and toward +x, which are the same if the point is that near an end.
func (b *builder) cut(index int, at physics.Vec2, shortest float64) [2]*Edge {
	e := &b.edges[index]
	switch {
	case at.X-e.To.X < shortest:
		e.cut[0] = true
	case e.From.X-at.X < shortest:
		e.cut[1] = true
	default:
		right := *e
		right.To, right.length, right.cut[0] = at, at.Distance(e.From), true
		e.From, e.length, e.cut[1] = at, at.Distance(e.To), true
		right.skipped[0], e.skipped[1] = false, false
		b.edges = append(b.edges, right)
		return [2]*Edge{&b.edges[index], &b.edges[len(b.edges)-1]}
	}
	return [2]*Edge{e, e}
}
