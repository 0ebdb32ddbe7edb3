package roadmap

// A search that can be spread over ticks and shared between walkers.

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/prefetch"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// Mode is what a search is for. Its value is part of a stored form.
type Mode uint8

// The modes.
const (
	// ForOne finds routes to the Root, first those from near the Aim. It is A*.
	ForOne Mode = iota
	// ForAll finds routes to the Root from all round it. It is Dijkstra's algorithm.
	ForAll
	// Outward finds the place nearest to the Aim that can be reached from the Root.
	Outward
	ModeCount
)

// Query decides all that a search finds on a map.
type Query struct {
	Root, Aim physics.Vec2
	Mode      Mode
}

// The work that is charged for each step, in units of following one link. It is the same whether or not the step was cached.
const (
	settleWork = 24
	// SightWork is that of one line of sight as long as a link.
	SightWork = 40
	// startWork is that of joining a point to the nodes round it, besides its lines of sight.
	startWork = 300
)

// Search is a cache of the order in which a query settles the nodes. The caller keeps the progress, which is how many of those it
// has paid for, and each method ignores the rest. So its answers are the same whether the cache is empty or has run ahead.
type Search struct {
	on      *Map
	version uint64
	query   Query

	labels  []label // by node; zero unless it is in the queue or settled
	queue   heap
	settled []queued
	flood

	// These are kept so that repeated repairs allocate nothing.
	former []queued
	lost   []int32
}

// label is what a search knows of a node.
type label struct {
	cost  float64
	order int32 // one more than its place in settled, or unsettled
	next  int32 // the node after it on the way to the root, or atRoot
}

const (
	unsettled = math.MaxInt32
	// During a repair, these are the orders of a node that was settled before. The links of the second must be followed again.
	kept, keptUnfollowed = unsettled - 1, unsettled - 2

	atRoot = -1
)

// Use makes s answer a query, of which some progress has been paid for. It keeps what it has found, as far as that still holds.
func (s *Search) Use(on *Map, query Query, progress int) {
	if s.on == on && s.query == query {
		if s.version == on.version {
			return
		}
		if s.version >= on.laidOutIn && progress > len(s.settled)/2 {
			s.repair()
			return
		}
	}
	s.on, s.version, s.query = on, on.version, query
	for _, list := range [2][]queued{s.queue, s.settled} {
		for _, item := range list {
			s.labels[item.id] = label{}
		}
	}
	s.queue, s.settled = s.queue[:0], s.settled[:0]
	s.begin()
}

// begin reaches the nodes that can be seen from the root.
func (s *Search) begin() {
	m, root := s.on, s.query.Root
	s.flood = flood{}
	if s.query.Mode == Outward {
		s.beginOutward()
	}
	if !m.vacant(root) {
		return
	}
	m.eachNear(site{at: root}, func(id int32, at physics.Vec2) {
		if cost, open := m.sight(root, at, s.way()); open != 0 {
			table.Extend(&s.labels, len(m.nodes))
			s.reach(id, atRoot, cost)
		}
	})
}

// way returns the direction in which a walker takes the links that the search follows.
func (s *Search) way() ways {
	if s.query.Mode == Outward {
		return forward
	}
	return backward
}

// estimate returns a lower bound on the cost from a point to the aim.
func (s *Search) estimate(p physics.Vec2) float64 {
	if s.query.Mode == ForAll {
		return 0
	}
	return math.Sqrt(p.DistanceSquared(s.query.Aim))
}

// reach offers a node a route.
func (s *Search) reach(id, next int32, cost float64) {
	sites, own := s.on.sites, &s.labels[id]
	switch {
	case own.order == 0 || cost < own.cost:
		*own = label{cost: cost, order: unsettled, next: next}
		s.queue.push(queued{cost + s.estimate(sites[id].at), id, sites[id].tie()})
	case cost == own.cost && own.next != atRoot && (next == atRoot || sites[next].tie() < sites[own.next].tie()):
		own.next = next
	}
}

// has reports whether the search settles more than some number of nodes, and settles that many.
func (s *Search) has(count int) bool {
	for len(s.settled) <= count && len(s.queue) > 0 && s.enough == 0 {
		s.settleLeast()
	}
	return count < len(s.found())
}

// found returns the nodes that have been settled, up to the end of the search.
func (s *Search) found() []queued { return s.settled[:cmp.Or(s.enough, len(s.settled))] }

func (s *Search) settleLeast() {
	least := s.queue.pop()
	if nodes := s.on.nodes; prefetch.Available && len(s.queue) > 2 { // the nodes that come next lie all round the frontier
		second, third := s.queue[1].id, s.queue[2].id
		prefetch.Starts(&nodes[second], &nodes[third], &s.labels[second], &s.labels[third])
		prefetch.Slice(nodes[s.queue[0].id].links)
	}
	if s.labels[least.id].order == unsettled {
		s.settle(least)
	}
}

func (s *Search) settle(item queued) {
	links, way := s.on.linksOf(item.id), s.way()
	table.Extend(&s.labels, len(s.on.nodes))
	s.record(item)
	own := s.labels[item.id].cost
	for _, l := range links {
		cost, other := own+float64(l.cost), &s.labels[l.to]
		if (other.order == 0 || cost <= other.cost && other.order >= keptUnfollowed) && l.open&way != 0 {
			s.reach(l.to, item.id, cost)
		}
	}
}

// record gives a node the next place in the order.
func (s *Search) record(item queued) {
	s.settled = append(s.settled, item)
	s.labels[item.id].order = int32(len(s.settled))
	if s.query.Mode == Outward {
		s.noteOutward(item.id)
	}
}

// Advance goes on until it has spent a budget, or has found every route whose Need is at most need. It may overspend by one node.
func (s *Search) Advance(progress int, need float64, budget int) (reached, spent int) {
	if progress == 0 {
		spent = startWork
	}
	for s.has(progress) && s.settled[progress].key <= need {
		spent += settleWork + len(s.on.linksOf(s.settled[progress].id))
		if progress++; spent >= budget {
			break
		}
	}
	return progress, spent
}

// Frontier returns the Need below which every route has been found. It is infinite once the search is over.
func (s *Search) Frontier(progress int) float64 {
	if !s.has(progress) {
		return math.Inf(1)
	}
	return s.settled[progress].key
}

// Need returns how far the Frontier must come before a route from a point is known to be the best, given its cost.
func (s *Search) Need(from physics.Vec2, cost float64) float64 { return cost + s.estimate(from) }

// Entry is the start of a route to the root.
type Entry struct {
	// Cost is that of the whole route, and is infinite if none has been found.
	Cost float64
	node int32
}

// Enter returns the best route from a point that the search has found so far, and the work that this took.
func (s *Search) Enter(from physics.Vec2, progress int) (best Entry, work int) {
	m := s.on
	s.has(progress)
	best, work = Entry{m.Cost(from, s.query.Root), atRoot}, startWork+SightWork
	m.candidates = m.candidates[:0]
	m.eachNear(site{at: from}, func(id int32, at physics.Vec2) {
		if s.knows(id, progress) {
			m.candidates.push(queued{key: s.labels[id].cost + math.Sqrt(from.DistanceSquared(at)), id: id})
		}
	})
	work += 4 * len(m.candidates)
	for len(m.candidates) > 0 && m.candidates[0].key < best.Cost {
		id := m.candidates.pop().id
		work += SightWork
		if cost := m.Cost(from, m.sites[id].at) + s.labels[id].cost; cost < best.Cost {
			best = Entry{cost, id}
		}
	}
	return best, work
}

// EnterAt returns the route from a point of an earlier route, which is far less work than Enter. It reports false if no node is there.
func (s *Search) EnterAt(point physics.Vec2, progress int) (entry Entry, isNode bool) {
	c := s.on.withNodes(s.on.chunkOf(point))
	index := slices.IndexFunc(c.sites, func(other site) bool { return other.at == point })
	if index < 0 {
		return Entry{}, false
	}
	s.has(progress)
	if id := c.ids[index]; s.knows(id, progress) {
		return Entry{s.labels[id].cost, id}, true
	}
	return Entry{Cost: math.Inf(1)}, true
}

// knows reports whether a node is among the first that were settled.
func (s *Search) knows(id int32, progress int) bool {
	return int(id) < len(s.labels) && s.labels[id].order != 0 && int(s.labels[id].order) <= progress
}

// Route appends up to some number of a route's points, of which the last is the root. It reports whether that was all.
func (s *Search) Route(entry Entry, most int, dst []physics.Vec2) (points []physics.Vec2, whole bool) {
	for id := entry.node; most > 0; most-- {
		if id == atRoot {
			return append(dst, s.query.Root), true
		}
		dst = append(dst, s.on.sites[id].at)
		id = s.labels[id].next
	}
	return dst, false
}

// Retry returns the Need at which to call Enter again, after a call whose result was not yet known to be the best.
func (s *Search) Retry(from physics.Vec2, entry Entry, progress int) float64 {
	if math.IsInf(entry.Cost, 1) {
		// What has been searched grows with the detour that the frontier allows, so the step is a share of that.
		frontier := s.Frontier(progress)
		return frontier + float64(max(frontier-s.estimate(s.query.Root), 0)/8) + float64(s.on.spacing/4)
	}
	return s.Need(from, entry.Cost)
}

// Shortest appends the whole of the best route between two places, the first included. It appends nothing if there is none.
func (s *Search) Shortest(on *Map, from, to physics.Vec2, dst []physics.Vec2) []physics.Vec2 {
	if NoDearer(on.Cost(from, to), from.Distance(to)) {
		return append(dst, from, to)
	}
	s.Use(on, Query{Root: to, Aim: from, Mode: ForOne}, 0)
	for progress, need := 0, from.Distance(to); ; {
		progress, _ = s.Advance(progress, need, math.MaxInt)
		entry, _ := s.Enter(from, progress)
		switch {
		case s.Need(from, entry.Cost) > s.Frontier(progress):
			need = s.Retry(from, entry, progress)
		case math.IsInf(entry.Cost, 1):
			return dst
		default:
			first := len(dst)
			dst, _ = s.Route(entry, math.MaxInt, append(dst, from))
			return dst[:first+len(on.Straighten(dst[first:]))]
		}
	}
}
