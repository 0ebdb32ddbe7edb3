package graph

// Turning a search that is done into a list of moves.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/moves"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/space"
)

// Route is the outcome of a search.
type Route struct {
	// Moves is empty if there is no track near the start. Otherwise it ends with a Walk or a Climb.
	Moves []moves.Move
	// Start is the place that the request's From stands for.
	Start   physics.Vec2
	Reached bool
}

// Route sets a route, whose memory it uses again, to the result of a search that is done.
func (s *Search) Route(r *Route) {
	*r = Route{Moves: r.Moves[:0], Start: s.From}
	if s.nearest == nil {
		return
	}
	chain := s.closed[:0] // which is needed no more
	for n := s.nearest; n != nil; n = n.parent {
		chain = append(chain, n)
	}
	slices.Reverse(chain)
	r.Start = chain[0].arrival
	w := writer{Route: r, graph: s.graph}
	for i, n := range chain[:len(chain)-1] {
		move := &chain[i+1].via.move
		w.along(n.track, n.arrival, move.From)
		if move.Kind.Flies() {
			w.Moves = append(w.Moves, *move)
		} else if move.To.Distance(move.From) > s.graph.Space.Lengths.Slop {
			w.travel(chain[i+1].track, move.To)
			onward := s.destination()
			if i+2 < len(chain) {
				onward = chain[i+2].via.move.From
			}
			w.clearStep(n.track, chain[i+1], onward)
		}
	}
	end := s.destination()
	w.along(s.nearest.track, s.nearest.arrival, end)
	w.markPassing()
	r.Reached = s.exact && s.gap <= s.graph.Space.Lengths.Margin || end.Distance(s.To) <= s.Radius
}

// destination returns where on the nearest track the route ends. That is never on the very edge of a drop or a step.
func (s *Search) destination() physics.Vec2 {
	t := s.nearest.track
	end := t.Toward(s.aim())
	if t.Ladder {
		return end
	}
	room := s.graph.Brink()
	if t.OneWay { // its track has no rounded corners to keep off
		room = s.graph.Space.Lengths.Pixel
	}
	return s.graph.Footing(space.Place{Track: t, At: end}, room)
}

type writer struct {
	*Route
	graph *Graph
}

// along adds the moves between two points of a track.
func (w *writer) along(t *space.Track, from, to physics.Vec2) {
	for i := range t.Points {
		corner := t.Points[i]
		if to.X < from.X {
			corner = t.Points[len(t.Points)-1-i]
		}
		if !t.Ladder && (corner.X-from.X)*(to.X-corner.X) > 0 {
			w.travel(t, corner)
		}
	}
	w.travel(t, to)
}

// clearStep takes a route some way past a step down to a node, if it then turns back to a point under the floor that it has left.
// The node's arrival moves there.
func (w *writer) clearStep(left *space.Track, to *node, onward physics.Vec2) {
	step := to.via.move.To.Sub(to.via.move.From)
	way := math.Copysign(1, step.X)
	if left.Ladder || to.track.Ladder || step.Y >= 0 || (onward.X-to.arrival.X)*way >= 0 {
		return
	}
	past := float64(way * (w.graph.Brink() + float64(2*w.graph.Space.Lengths.Margin)))
	to.arrival = moves.Inside(to.track, to.arrival.X+past, w.graph.Brink())
	w.travel(to.track, to.arrival)
}

// travel adds a straight move on a track, or lengthens the last one.
func (w *writer) travel(t *space.Track, to physics.Vec2) {
	move := moves.Move{Kind: moves.Walk, To: to, Grip: w.graph.GripOn(t)}
	if t.Ladder {
		move.Kind = moves.Climb
	}
	last := len(w.Moves) - 1
	if last >= 0 && w.Moves[last].Kind == move.Kind {
		before, after := w.Moves[last].To.Sub(w.startOf(last)), to.Sub(w.Moves[last].To)
		straight := math.Abs(before.Cross(after)) <= w.graph.Space.Lengths.Touch*before.Length()
		if straight && (last > 0 && w.Moves[last-1].Kind.Flies() || last == 0 || before.Dot(after) >= 0) {
			w.Moves = w.Moves[:last]
		}
	}
	move.From = w.startOf(len(w.Moves))
	w.Moves = append(w.Moves, move)
}

func (w *writer) startOf(index int) physics.Vec2 {
	if index == 0 {
		return w.Start
	}
	return w.Moves[index-1].To
}

// markPassing gives each Walk that the character need not stop after the direction in which it passes.
func (w *writer) markPassing() {
	for i := range len(w.Moves) - 1 {
		move, next := &w.Moves[i], &w.Moves[i+1]
		// A turn may come after some very short moves.
		for k := i + 2; k < len(w.Moves) && next.Kind == moves.Walk && math.Abs(next.To.X-move.To.X) <= w.graph.Space.Lengths.Margin && w.Moves[k].Kind == moves.Walk; k++ {
			next = &w.Moves[k]
		}
		way := math.Copysign(1, move.To.X-w.startOf(i).X)
		if move.Kind == moves.Walk && (next.Kind.Flies() || next.Kind == moves.Walk && (next.To.X-move.To.X)*way >= -w.graph.Space.Lengths.Margin) {
			move.Speed = way
		}
	}
}
