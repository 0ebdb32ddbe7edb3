package dynamics

// Laying, reeling and cutting a cord.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/soft/mesh"
)

// Link is the part of a cord between two nodes. It can be slack, but not longer than Length.
type Link struct {
	Length  float64
	Tension float64 // in the last step
	// Cut says that there is no cord here. Its Length is 0.
	Cut bool

	load float64 // its tension, averaged over this tick
	linkRow
}

// End is an end of a cord.
type End struct {
	Tied bool
	Point
	// Impulse is what the cord has given the Point in this tick.
	Impulse Vec2

	// lag leads from the Point to the end's node, after the game has moved that Point. It changes at catchUp.
	lag, catchUp Vec2
	warmth       Vec2 // the impulse with which this step began
}

// Tie follows the setting of the Ends' Points, for a tick of some seconds. An end whose Point has jumped goes after it at no more
// than a speed, so that it drags the cord round what is in the way. If all have jumped by more than its length, the cord jumps too.
func (b *Body) Tie(seconds, speed float64) {
	var jumps [2]Vec2
	for i, n := range b.endNodes() {
		if b.Ends[i].Tied {
			jumps[i] = b.Ends[i].Position().Sub(n.Position)
		}
	}
	for i := range jumps {
		if !b.Ends[i].Tied {
			jumps[i] = jumps[1-i]
		}
	}
	if shorter := min(jumps[0].Length(), jumps[1].Length()); shorter > speed*seconds && shorter > b.Length() {
		for i := range b.Nodes {
			n := &b.Nodes[i]
			n.Position = n.Position.Add(jumps[0].Lerp(jumps[1], float64(i)/float64(len(b.Links))))
		}
		b.Enclose()
		b.Mark()
	}
	for i, n := range b.endNodes() {
		if end := &b.Ends[i]; end.Tied {
			end.lag = n.Position.Sub(end.Position())
			toward, distance := direction(end.lag.Neg())
			end.catchUp = toward.Scale(min(distance/seconds, speed))
		}
	}
}

// NewCord returns a cord of unit mass and of some length, spread evenly along a path, with links of about a spacing.
func NewCord(path []Vec2, length, radius, spacing float64) Body {
	count := max(2, int(math.Round(length/spacing)))
	b := Body{Radius: radius, Spacing: spacing, Mass: 1, Nodes: make([]Node, count+1), Links: make([]Link, count)}
	for i, p := range append(mesh.Spread(nil, path, count, 0), path[len(path)-1]) {
		b.Nodes[i].Position = p
	}
	for i := range b.Links {
		b.Links[i].Length = length / float64(count)
	}
	b.Connect()
	b.Mark()
	return b
}

// connectLinks finds the Edges: one for each link that is not cut.
func (b *Body) connectLinks() {
	b.Edges, b.pieces, b.restArea = b.Edges[:0], b.pieces[:0], 0
	for i := range int32(len(b.Links)) {
		b.Nodes[i].outer, b.Nodes[i+1].outer = true, true
		if b.Links[i].Cut {
			continue
		}
		if last := len(b.Edges) - 1; last >= 0 && b.Edges[last].B == i {
			b.Edges[last].Next = int32(last + 1)
		}
		b.Edges = append(b.Edges, Edge{A: i, B: i + 1, Next: -1})
	}
}

// Length returns a cord's length at rest.
func (b *Body) Length() (sum float64) {
	for i := range b.Links {
		sum += b.Links[i].Length
	}
	return sum
}

// stretch returns the share of its length by which the cord's taut links are too long.
func (b *Body) stretch() (sum float64) {
	for i := range b.Links {
		if l := &b.Links[i]; !l.Cut {
			sum += max(b.Nodes[i].Position.Distance(b.Nodes[i+1].Position)-l.Length, 0)
		}
	}
	return sum / b.Length()
}

// Reel has the coming tick, of some seconds, bring the cord's length nearer to the one given, and reports whether it will change.
// The first link takes the change, and is split or joined with the next to stay about one Spacing long.
func (b *Body) Reel(length, seconds float64) (changes bool) {
	const shortest, longest, negligible = 0.5, 1.5, 1e-9
	most, nodes := float64(mostReeling*b.Spacing*seconds), len(b.Nodes)
	change := clamp(length-b.Length(), -most, most)
	if change < 0 && b.stretch() > stallStretch {
		change = 0
	}
	for b.Links[0].Length+change < shortest*b.Spacing && change < 0 && len(b.Links) > 2 && !b.Links[1].Cut {
		b.Links[1].Length += b.Links[0].Length
		b.Links, b.Nodes = slices.Delete(b.Links, 0, 1), slices.Delete(b.Nodes, 1, 2)
	}
	for b.Links[0].Length > longest*b.Spacing && change >= 0 {
		b.divide(0, 1-b.Spacing/b.Links[0].Length)
	}
	if len(b.Nodes) != nodes {
		b.renumberLoads(int32(len(b.Nodes) - nodes))
		b.Connect()
	}
	change = max(change, min(float64(shortest*b.Spacing)-b.Links[0].Length, 0))
	if math.Abs(change) < negligible*b.Spacing {
		change = 0
	}
	b.reelSpeed = change / seconds
	return change != 0
}

// renumberLoads follows a change in the number of nodes at the cord's start.
func (b *Body) renumberLoads(by int32) {
	for i := range b.Loads {
		b.Loads[i].Own += by
	}
	b.Loads = slices.DeleteFunc(b.Loads, func(l Load) bool { return l.Own < 0 })
}

// divide adds a node at a share of the way along a link.
func (b *Body) divide(link int, share float64) {
	from, to := &b.Nodes[link], &b.Nodes[link+1]
	added := Node{Position: from.Position.Lerp(to.Position, share), Velocity: from.Velocity.Lerp(to.Velocity, share), Previous: from.Previous.Lerp(to.Previous, share)}
	rest := b.Links[link]
	b.Links[link].Length = float64(rest.Length * share)
	rest.Length -= b.Links[link].Length
	b.Nodes, b.Links = slices.Insert(b.Nodes, link+1, added), slices.Insert(b.Links, link+1, rest)
}

// cutLink cuts a link at about a share of its length. It reports false for a link that is too short to have two parts.
func (b *Body) cutLink(link int, share float64) bool {
	const stub = 0.2 // in spacings
	least := stub * b.Spacing / b.Links[link].Length
	if least > 0.5 {
		return false
	}
	b.divide(link, clamp(share, least, 1-least))
	b.Nodes, b.Links = slices.Insert(b.Nodes, link+1, b.Nodes[link+1]), slices.Insert(b.Links, link+1, Link{Cut: true})
	for i := range b.Links {
		b.Links[i].Tension = 0
	}
	b.Loads = b.Loads[:0]
	b.Connect()
	return true
}

// Cut cuts a cord wherever a segment crosses it, and reports whether there was any such place.
func (b *Body) Cut(from, to Vec2) (cut bool) {
	for i := len(b.Links) - 1; i >= 0; i-- {
		if share, ok := crossing(b.Nodes[i].Position, b.Nodes[i+1].Position, from, to); ok && !b.Links[i].Cut {
			cut = b.cutLink(i, share) || cut
		}
	}
	return cut
}

// crossing returns the share of the way from a to b at which the segment from c to d crosses. Of two edges that meet on that, only one is crossed.
func crossing(a, b, c, d Vec2) (share float64, ok bool) {
	line := d.Sub(c)
	first, second := line.Cross(a.Sub(c)), line.Cross(b.Sub(c))
	if (first > 0) == (second > 0) {
		return 0, false
	}
	share = first / (first - second)
	t := along(a.Lerp(b, share), c, d)
	return share, t >= 0 && t <= 1
}

// snap cuts the link that has carried the most in the last tick, if that is more than a force which is not 0.
func (b *Body) snap(force float64) (at Vec2, broke bool) {
	worst, most := -1, force
	for i := range b.Links {
		if l := &b.Links[i]; l.load > most && l.Length >= b.Spacing/2 {
			worst, most = i, l.load
		}
	}
	if force == 0 || worst < 0 {
		return at, false
	}
	at = b.Nodes[worst].Position.Lerp(b.Nodes[worst+1].Position, 0.5)
	return at, b.cutLink(worst, 0.5)
}

// collidingNodes returns the range of the nodes that meet an obstacle. It leaves out those of a cord that are
// so near an end which is tied to its body that they may have to be inside it, and those that lead on from there to its outside.
func (b *Body) collidingNodes(o *Obstacle) (first, last int32) {
	last = int32(len(b.Nodes) - 1)
	spared := func(end *Node) float64 {
		distance, _, _ := o.nearest(end.Position)
		return float64(1.5 * (b.Radius - distance)) // √2 reaches the corner of a box from its centre
	}
	inside := func(node int32) bool {
		distance, _, _ := o.nearest(b.Nodes[node].Position)
		return distance < 0
	}
	if o.Holds[0] {
		for left := spared(&b.Nodes[0]); first < last && (left > 0 || inside(first)); first++ {
			left -= b.Links[first].Length
		}
	}
	if o.Holds[1] {
		for left := spared(&b.Nodes[last]); last > first && (left > 0 || inside(last)); last-- {
			left -= b.Links[last-1].Length
		}
	}
	return first, last
}
