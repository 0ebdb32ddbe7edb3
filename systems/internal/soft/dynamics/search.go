package dynamics

// Finding the contacts that may close in the next few steps.

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/event"
)

// pair is two bodies, by their places in the solver.
type pair struct{ owner, other int32 }

// strayed reports whether a step of h would take something out of the reach that the last search allowed for.
func (s *Solver) strayed(h float64) bool {
	for _, b := range s.awake {
		for i := range b.Nodes {
			if b.Nodes[i].strays(h) {
				return true
			}
		}
	}
	for _, r := range s.Rigids {
		turn := math.Abs(r.Angle + float64(r.Spin*h) - r.originAngle)
		if r.Center.AddScaled(r.Velocity, h).Distance(r.origin)+float64(turn*r.Radius) > r.reach {
			return true
		}
	}
	return false
}

// tether stops each node that a step of h would take out of its reach, where it has no contacts to keep it from a wall.
func (s *Solver) tether(h float64) {
	for _, b := range s.awake {
		for i := range b.Nodes {
			if n := &b.Nodes[i]; n.strays(h) {
				n.Velocity, b.Free = Vec2{}, false
			}
		}
	}
}

func (n *Node) strays(h float64) bool {
	return n.Position.AddScaled(n.Velocity, h).DistanceSquared(n.origin) > n.reach*n.reach
}

// search replaces the contacts of the awake bodies with those for steps of h. A contact that stays keeps its force.
func (s *Solver) search(h float64) {
	horizon, margin := float64(searchSteps*h), math.Inf(1)
	for _, b := range s.awake {
		b.storeLoads()
	}
	for s.enclose(horizon); s.findPairs(); { // until no more are woken
		s.enclose(horizon)
	}
	for _, b := range s.awake {
		margin = min(margin, searchMargin*b.Spacing)
	}
	for _, r := range s.Rigids {
		r.leash, r.originAngle = leash{r.Center, 0}, r.Angle
		if !r.Static {
			r.reach = margin + float64(r.speed()*horizon)
		}
	}
	pairs := s.pairs
	for index, b := range s.Bodies {
		if !b.Awake {
			continue
		}
		b.contacts = b.contacts[:0]
		for i := range b.Obstacles {
			b.meetObstacle(&b.Obstacles[i])
		}
		for ; len(pairs) > 0 && int(pairs[0].owner) == index; pairs = pairs[1:] {
			b.meetBody(s.Bodies[pairs[0].other])
		}
		b.fetchLoads()
	}
}

// enclose gives each node its reach for some seconds, and each awake body the obstacles within that.
func (s *Solver) enclose(seconds float64) {
	for _, b := range s.awake {
		box := around(b.Nodes[0].Position, 0)
		for i := range b.Nodes {
			n := &b.Nodes[i]
			n.leash = leash{n.Position, float64(searchMargin*b.Spacing) + float64(n.Velocity.Length()*seconds)}
			box = box.Union(around(n.Position, n.reach))
		}
		b.envelope = box.Inflate(b.Radius)
		if !b.searched.ContainsBounds(b.envelope) {
			s.findObstacles(b)
		}
	}
}

// findObstacles gives a body the obstacles that it may meet in the rest of the tick.
func (s *Solver) findObstacles(b *Body) {
	left := s.seconds - s.Elapsed
	box := b.envelope
	for i := range b.Nodes {
		box = box.Union(around(b.Nodes[i].Position.AddScaled(b.Nodes[i].Velocity, left), b.Radius))
	}
	b.searched = box.Inflate(float64(b.Spacing / 2))
	b.Obstacles = b.Obstacles[:0]
	s.Surroundings.Find(b, b.searched)
}

// findPairs lists the bodies whose envelopes overlap, each both ways round, in order. It wakes a
// sleeper that a moving body is near, and then reports that the list is incomplete.
func (s *Solver) findPairs() (woke bool) {
	s.order, s.pairs = s.order[:0], s.pairs[:0]
	for i, b := range s.Bodies {
		s.order = append(s.order, int32(i))
		if !b.Awake {
			b.envelope = b.Bounds
		} else if len(b.pieces) > 1 {
			s.pairs = append(s.pairs, pair{int32(i), int32(i)})
		}
	}
	slices.SortFunc(s.order, func(i, j int32) int {
		return cmp.Or(cmp.Compare(s.Bodies[i].envelope.Min.X, s.Bodies[j].envelope.Min.X), int(i-j))
	})
	for at, i := range s.order {
		for _, j := range s.order[at+1:] {
			a, b := s.Bodies[i], s.Bodies[j]
			if b.envelope.Min.X > a.envelope.Max.X {
				break
			}
			if !a.Awake && !b.Awake || !a.envelope.Overlaps(b.envelope) || a.IsCord() && b.IsCord() || !s.Surroundings.Meet(a, b) {
				continue
			}
			if !b.Awake {
				a, b = b, a
			}
			if !a.Awake && s.Elapsed < s.seconds && b.Speed(Vec2{}) > s.StillSpeed {
				s.Surroundings.Wake(a)
				woke = true
			} else if a.Awake && !slices.Contains(s.tangled, pair{min(i, j), max(i, j)}) {
				s.pairs = append(s.pairs, pair{i, j}, pair{j, i})
			}
		}
	}
	slices.SortFunc(s.pairs, func(a, b pair) int { return cmp.Or(int(a.owner-b.owner), int(a.other-b.other)) })
	return woke
}

// meetObstacle adds the body's contacts with an obstacle.
func (b *Body) meetObstacle(o *Obstacle) {
	box := o.bounds().Inflate(o.Rigid.reach)
	if !box.Overlaps(b.envelope) || o.Side != (Vec2{}) && !b.IsCord() && b.straddles(o) {
		return
	}
	first, last := b.collidingNodes(o)
	c := contact{obstacle: o, friction: math.Sqrt(b.Friction * o.Friction)}
	c.Key = Key{Other: o.Serial, Child: o.Child, Feature: wholeShape}
	start := len(b.contacts)
	for i := first; i <= last; i++ {
		n := &b.Nodes[i]
		if !box.Overlaps(around(n.Position, n.reach+b.Radius)) {
			continue
		}
		if distance, _, _ := o.nearest(n.Position); distance < n.reach+b.Radius+o.Rigid.reach {
			c.Own, c.a, c.b = i, n, n
			b.contacts = append(b.contacts, c)
		}
	}
	for v := range o.Shape.NumVertices() {
		c.Feature = int32(v)
		b.meetDisc(&c, o.toWorld(o.Shape.Vertex(v)), o.Shape.Radius()+o.Rigid.reach, func(e Edge) bool { return min(e.A, e.B) >= first && max(e.A, e.B) <= last })
	}
	for i := start; i < len(b.contacts); i++ {
		b.contacts[i].touches[0] = b.touchWith(o.Serial, o.Owner, o.Tile)
	}
}

// straddles reports whether the body's outline crosses an obstacle's. It is then on its way through a one-way one.
func (b *Body) straddles(o *Obstacle) bool {
	count := o.Shape.NumVertices()
	for v := range count {
		from, to := o.toWorld(o.Shape.Vertex(v)), o.toWorld(o.Shape.Vertex((v+1)%count))
		for _, e := range b.Edges {
			if _, crosses := crossing(b.Nodes[e.A].Position, b.Nodes[e.B].Position, from, to); crosses {
				return true
			}
		}
	}
	return b.Contains(o.toWorld(o.Shape.Vertex(0)))
}

// meetBody adds the contacts of the body's edges with the nodes of another, or with those of its own other pieces.
func (b *Body) meetBody(other *Body) {
	c := contact{other: other, friction: math.Sqrt(b.Friction * other.Friction)}
	c.Key = Key{Other: other.Serial, Child: OtherBody}
	start := len(b.contacts)
	for i := range other.Nodes {
		if n := &other.Nodes[i]; n.outer {
			c.Feature, c.node = int32(i), n
			b.meetDisc(&c, n.Position, other.Radius+n.reach, func(e Edge) bool { return other != b || b.Nodes[e.A].piece != n.piece })
		}
	}
	for i := start; i < len(b.contacts); i++ {
		b.contacts[i].touches = [2]int32{b.touchWith(other.Serial, 0, event.Tile{}), other.touchWith(b.Serial, 0, event.Tile{})}
	}
}

// meetDisc adds a contact like c for each of the chosen edges that faces a disc and can reach it. A centre
// that is inside a soft body gets just one, with the nearest edge.
func (b *Body) meetDisc(c *contact, center Vec2, radius float64, chosen func(Edge) bool) {
	if !b.envelope.Overlaps(around(center, radius)) {
		return
	}
	start, inside := len(b.contacts), false
	nearest, least := 0, math.Inf(1)
	for i, e := range b.Edges {
		if !chosen(e) {
			continue
		}
		from, to := &b.Nodes[e.A], &b.Nodes[e.B]
		inside = inside != passesRightOf(center, from.Position, to.Position)
		square := squareToSegment(center, from.Position, to.Position)
		if square < least {
			nearest, least = i, square
		}
		reach := radius + b.Radius + max(from.reach, to.reach)
		if square < reach*reach && (b.IsCord() || to.Position.Sub(from.Position).Cross(center.Sub(from.Position)) <= 0) {
			b.addEdgeContact(c, i, false)
		}
	}
	if inside && !b.IsCord() {
		b.contacts = b.contacts[:start]
		b.addEdgeContact(c, nearest, true)
	}
}

func (b *Body) addEdgeContact(like *contact, edge int, inside bool) {
	b.contacts = append(b.contacts, *like)
	c, e := &b.contacts[len(b.contacts)-1], b.Edges[edge]
	c.Own, c.a, c.b, c.inside = int32(edge), &b.Nodes[e.A], &b.Nodes[e.B], inside
}

// passesRightOf reports whether the segment from a to b crosses the ray from a point toward +x.
func passesRightOf(point, a, b Vec2) bool {
	return (a.Y > point.Y) != (b.Y > point.Y) && (b.Sub(a).Cross(point.Sub(a)) > 0) == (b.Y > a.Y)
}

func squareToSegment(point, a, b Vec2) float64 {
	return point.DistanceSquared(a.AddScaled(b.Sub(a), clamp(along(point, a, b), 0, 1)))
}

// touchWith returns the place in Touches for one other thing, and adds it if need be.
func (b *Body) touchWith(serial, owner uint64, tile event.Tile) int32 {
	at := slices.IndexFunc(b.Touches, func(t Touch) bool { return t.Serial == serial && t.Tile.SharesTouch(tile) })
	if at < 0 {
		at = len(b.Touches)
		b.Touches = append(b.Touches, Touch{Serial: serial, Owner: owner, Tile: tile})
	}
	return int32(at)
}

// storeLoads copies the forces of the contacts, if it has any, to Loads.
func (b *Body) storeLoads() {
	if len(b.contacts) > 0 {
		b.Loads = b.Loads[:0]
	}
	for i := range b.contacts {
		if c := &b.contacts[i]; c.Normal > 0 {
			b.Loads = append(b.Loads, c.Load)
		}
	}
	b.contacts = b.contacts[:0]
}

// fetchLoads moves the forces in Loads to the contacts. Both are in order of key.
func (b *Body) fetchLoads() {
	loads := b.Loads
	for i := range b.contacts {
		c := &b.contacts[i]
		for len(loads) > 0 && loads[0].compare(c.Key) < 0 {
			loads = loads[1:]
		}
		if len(loads) > 0 && loads[0].Key == c.Key {
			c.Load = loads[0]
		}
	}
	b.Loads = b.Loads[:0]
}

// untangle finds the soft bodies that are deep in each other, as when they were spawned so. It has them part as wholes, with no contacts in this tick.
func (s *Solver) untangle() (found bool) {
	for _, p := range s.pairs {
		a, b := s.Bodies[p.owner], s.Bodies[p.other]
		if p.owner >= p.other || a.IsCord() || b.IsCord() || !a.isDeepIn(b) && !b.isDeepIn(a) {
			continue
		}
		found, s.tangled = true, append(s.tangled, p)
		first, second := a.Motion(), b.Motion()
		apart := second.Center.Sub(first.Center)
		if apart.Length() < a.Radius {
			apart = physics.V(1, 0).Rotate(float64(p.owner + p.other)) // so that many on one spot fan out
		}
		apart = apart.Unit()
		if lacking := s.PushOut - second.Velocity.Sub(first.Velocity).Dot(apart); lacking > 0 {
			a.Boost(apart.Scale(-lacking*b.Mass/(a.Mass+b.Mass)), 0)
			b.Boost(apart.Scale(lacking*a.Mass/(a.Mass+b.Mass)), 0)
			a.Free, b.Free = false, false
		}
	}
	return found
}

// isDeepIn reports whether the middle of any of the body's triangles is well inside another.
func (b *Body) isDeepIn(other *Body) bool {
	depth := float64(deepOverlap * min(b.Spacing, other.Spacing))
	for i := range b.Elements {
		n0, n1, n2 := b.corners(&b.Elements[i])
		middle := n0.Position.Add(n1.Position).Add(n2.Position).Scale(1.0 / 3)
		if other.Bounds.Inflate(-depth).Contains(middle) && other.Contains(middle) && !slices.ContainsFunc(other.Edges, func(e Edge) bool {
			return squareToSegment(middle, other.Nodes[e.A].Position, other.Nodes[e.B].Position) < depth*depth
		}) {
			return true
		}
	}
	return false
}

// Contains reports whether a point is inside the edges of a soft body.
func (b *Body) Contains(point Vec2) (inside bool) {
	for _, e := range b.Edges {
		inside = inside != passesRightOf(point, b.Nodes[e.A].Position, b.Nodes[e.B].Position)
	}
	return inside && !b.IsCord()
}
