package graph

// A search, which can be spread over ticks.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/moves"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/space"
)

const (
	// haste weights the estimate of the time that is left. Above 1 a search visits far fewer tracks, for a route that may be a little longer.
	haste = 1.5
	// flightPenalty, in seconds, makes a route prefer the ground, and stands for the time of a run-up.
	flightPenalty = 0.2
	// mostMisses is how many rounds of unlikely flights may fail in one search, before the goal is given up.
	mostMisses = 750
	// mostTracks is how many tracks one search may visit. It bounds the memory that a vast level takes.
	mostTracks = 1 << 14
	// startDepth is how many chunks below the start its floor may be.
	startDepth = 4

	// The work of a step whose result is paid for already, and of each link that it follows, in the units of space.Space.Work.
	stepWork = 6
	linkWork = 1
)

// Request is what a search is for, in the character's own axes.
type Request struct {
	From, To physics.Vec2
	Radius   float64 // a place this near To is good enough
	Climbing bool    // From is on a ladder
	Shunned  Shunned
}

// Shunned has the starts and the ends of some flights that a route must do without. Those that are unused are zero.
type Shunned [3][2]physics.Vec2

// Add puts a flight in the place of the oldest.
func (s *Shunned) Add(move *moves.Move) {
	copy(s[1:], s[:])
	s[0] = [2]physics.Vec2{move.From, move.To}
}

// holds reports whether a move is a flight that starts and ends within some distance of a listed one.
func (s *Shunned) holds(move *moves.Move, within float64) bool {
	for _, ends := range s {
		if ends[0] != ends[1] && move.Kind.Flies() && ends[0].Distance(move.From) <= within && ends[1].Distance(move.To) <= within {
			return true
		}
	}
	return false
}

// Search is an A* search over the likely links. Only if those do not reach the goal does it try unlikely flights, to the
// tracks that it has not reached, nearest to the goal first. Its course is a pure function of its graph and its request.
type Search struct {
	Request
	// Steps counts the calls of Step.
	Steps int

	graph   *Graph
	ledger  *Ledger
	version uint64 // of the space, when the search began
	stamp   uint64 // marks the nodes that this search has reached
	done    bool
	bill    Bill

	goal    space.Place
	exact   bool // the goal stands for To
	nearest *node
	gap     float64 // from nearest to the goal

	open    queue
	closed  []*node
	scanned int // how many of those have had their targets listed
	trials  queue
	misses  int
}

// mark is what a search knows of a node.
type mark struct {
	stamp   uint64
	closed  bool
	seconds float64
	arrival physics.Vec2
	parent  *node
	via     *link
}

// Bill is the work of one step. Fresh says that some of it had not been paid for before.
type Bill struct {
	Work  int
	Fresh bool
}

// Begin starts a search. With a nil ledger, its steps are not charged. One Search must do all the searches of a graph.
func (s *Search) Begin(g *Graph, ledger *Ledger, request Request) {
	*s = Search{
		Request: request, graph: g, ledger: ledger, version: g.Space.Version, stamp: s.stamp + 1, gap: math.Inf(1),
		open: s.open[:0], closed: s.closed[:0], trials: s.trials[:0],
	}
}

// Resumes reports whether this is a search of a graph for a request, and the level has not changed under it.
func (s *Search) Resumes(g *Graph, ledger *Ledger, request Request) bool {
	return s.graph == g && s.ledger == ledger && s.Request == request && s.version == g.Space.Version
}

// Forget makes Resumes false.
func (s *Search) Forget() { s.graph = nil }

// Done reports whether the search has ended.
func (s *Search) Done() bool { return s.done }

// Step does the next piece of a search that is not done.
func (s *Search) Step() Bill {
	s.bill = Bill{Work: stepWork}
	s.Steps++
	switch {
	case s.Steps == 1:
		s.findStart()
	case s.Steps == 2:
		s.findGoal()
	case len(s.closed) >= mostTracks:
		s.done = true
	case len(s.open) > 0:
		s.expand(s.open.pop().node)
	case s.scanned < len(s.closed):
		s.listTrials(s.closed[s.scanned])
		s.scanned++
	case len(s.trials) > 0 && s.misses < mostMisses:
		s.runTrial(s.trials.pop())
	default:
		s.done = true
	}
	return s.bill
}

func (s *Search) findStart() {
	start, _ := s.locate(s.From, startDepth*s.graph.Space.Side(), s.Climbing)
	if start.Track != nil {
		s.reach(s.graph.nodeOf(start.Track), mark{arrival: start.At})
	}
}

func (s *Search) findGoal() {
	s.goal, s.exact = s.locate(s.To, s.graph.JumpHeight, false)
}

// locate is that of the graph, with its work charged.
func (s *Search) locate(point physics.Vec2, depth float64, climbing bool) (space.Place, bool) {
	g := s.graph
	g.Space.BeginReading()
	g.Space.Work = 0
	place, exact := g.locate(point, depth, climbing)
	s.bill.Work += g.Space.Work
	for _, c := range g.Space.Used() {
		s.charge(g.key(c), c.Digest, c.Cost)
	}
	return place, exact
}

// charge adds some work to the bill unless it has been paid for, and reports whether it did.
func (s *Search) charge(key, digest uint64, work int) bool {
	if s.ledger == nil || !s.ledger.enter(key, digest) {
		return false
	}
	s.bill.Work += work
	s.bill.Fresh = true
	return true
}

// chargeResult charges for one of a node's results, which some numbers name, and for the chunks that it was worked out from.
func (s *Search) chargeResult(r *result, n *node, which, round int) {
	g := s.graph
	if s.charge(g.key(n.track.Chunk, n.track.Index, which, round), r.digest, r.cost) {
		for _, source := range r.sources {
			s.charge(g.key(source.chunk), source.chunk.Digest, source.chunk.Cost)
		}
	}
}

// aim returns the point to which a route should come as near as it can.
func (s *Search) aim() physics.Vec2 {
	if s.exact {
		return s.goal.At
	}
	return s.To
}

// reach notes a way to a node, unless a quicker one is known.
func (s *Search) reach(n *node, by mark) {
	if n.stamp == s.stamp && (n.closed || n.seconds <= by.seconds) {
		return
	}
	by.stamp = s.stamp
	n.mark = by
	s.open.push(item{node: n, rank: by.seconds + haste*by.arrival.Distance(s.To)/s.graph.Speed})
}

// expand follows the likely links of a node, unless that is the goal's.
func (s *Search) expand(n *node) {
	if n.closed {
		s.bill.Work = 1
		return
	}
	n.closed = true
	s.closed = append(s.closed, n)
	end := n.track.Toward(s.aim())
	if gap := end.Distance(s.aim()); gap < s.gap {
		s.nearest, s.gap = n, gap
	}
	if n.track == s.goal.Track || n.track.Toward(s.To).Distance(s.To) < s.Radius {
		if s.exact || n.track != s.goal.Track {
			s.nearest = n
		}
		s.done = true
		return
	}
	r := s.graph.likelyLinks(n)
	s.chargeResult(r, n, -1, 0)
	s.follow(n, r)
}

func (s *Search) follow(n *node, r *result) {
	speed := s.graph.Speed
	if n.track.Ladder {
		speed = s.graph.ClimbSpeed
	}
	for i := range r.links {
		l := &r.links[i]
		if l.target.stamp == s.stamp && l.target.closed || s.Shunned.holds(&l.move, s.graph.Space.Box.Size().X) {
			continue
		}
		seconds := n.seconds + n.arrival.Distance(l.move.From)/speed
		if l.move.Kind.Flies() {
			seconds += l.move.Seconds + flightPenalty
		}
		s.reach(l.target, mark{seconds: seconds, arrival: l.move.To, parent: n, via: l})
	}
	s.bill.Work += linkWork * len(r.links)
}

// listTrials queues the first round of unlikely flights from a node to each of its targets that has not been reached.
func (s *Search) listTrials(n *node) {
	s.chargeResult(s.graph.nearbyTracks(n), n, -2, 0)
	for i := range n.targets {
		if to := n.targets[i].node; to.stamp != s.stamp {
			// A long flight is less likely to land than a short one.
			near := to.track.Toward(n.track.Box.Center())
			length := near.Distance(n.track.Toward(near))
			s.trials.push(item{node: n, target: int32(i), rank: to.track.Toward(s.aim()).Distance(s.aim()) + length})
			s.bill.Work += linkWork
		}
	}
	s.bill.Work += len(n.targets) / 4
}

func (s *Search) runTrial(trial item) {
	n := trial.node
	if n.targets[trial.target].node.stamp == s.stamp {
		s.bill.Work = 2
		return
	}
	r := s.graph.explore(n, int(trial.target), int(trial.round))
	s.chargeResult(r, n, int(trial.target), int(trial.round))
	s.follow(n, r)
	if n.targets[trial.target].node.stamp == s.stamp {
		return
	}
	s.misses++
	trial.round++
	trial.rank += float64(s.graph.Space.Side() / 4)
	if int(trial.round) < s.graph.Rounds() {
		s.trials.push(trial)
	}
}
