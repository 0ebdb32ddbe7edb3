// Package graph searches the tracks of a level for a route. Its nodes are tracks, and its links are moves.
//
// The graph is a cache: a node's links are found when a search first needs them, and are kept until a chunk that was read in finding
// them changes. What a step of a search costs is decided by a Ledger, which is saved, and never by what the cache happens to hold.
package graph

// The nodes, and knowing when what they hold is out of date.

import (
	"slices"

	"github.com/tendon2d/tendon/systems/internal/navigate/level"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/moves"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/space"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// exploredDepth is how many chunks below a track another may be, for the unlikely flights to be aimed at it.
const exploredDepth = 3

// Graph is that of one kind of character.
type Graph struct {
	*moves.Mover
	// Profile stands for all that the graph depends on, but for the level.
	Profile uint64

	byChunk []chunkNodes // by the chunk's Number
	tracks  []*space.Track
}

type chunkNodes struct {
	edition int
	nodes   []node
}

// node is a track, with what is known of the ways off it.
type node struct {
	track *space.Track
	// likely has the links that a few tries find.
	likely result
	// nearby has no links. It says what targets was worked out from.
	nearby  result
	targets []target
	mark
}

// target is a node that some flight might reach, with the rounds of unlikely flights that have been tried.
type target struct {
	node   *node
	rounds []result
}

// result is some links, and what they were worked out from.
type result struct {
	links []link
	// sources are the chunks that were read, and digest is a hash of what those held.
	sources []source
	digest  uint64
	cost    int
	checked uint64 // one more than the space's Version when the sources were last found unchanged
}

type source struct {
	chunk   *space.Chunk
	edition int
}

type link struct {
	target *node
	move   moves.Move
}

// New returns a graph that has no nodes yet.
func New(mover *moves.Mover, profile uint64) *Graph { return &Graph{Mover: mover, Profile: profile} }

// nodeOf returns the node of a track, whose chunk must be up to date.
func (g *Graph) nodeOf(t *space.Track) *node {
	table.Extend(&g.byChunk, t.Chunk.Number+1)
	known := &g.byChunk[t.Chunk.Number]
	if known.edition != t.Chunk.Edition {
		*known = chunkNodes{t.Chunk.Edition, make([]node, len(t.Chunk.Tracks))}
		for i, track := range t.Chunk.Tracks {
			known.nodes[i].track = track
		}
	}
	return &known.nodes[t.Index]
}

// key returns a hash that names a chunk, or with more numbers something in it, on every machine.
func (g *Graph) key(c *space.Chunk, within ...int) uint64 {
	h := level.Hasher(g.Profile)
	h.Word(c.Key)
	for _, number := range within {
		h.Word(uint64(number))
	}
	return uint64(h)
}

// current reports whether a result still holds.
func (g *Graph) current(r *result) bool {
	if r.checked == g.Space.Version+1 {
		return true
	}
	for _, s := range r.sources {
		g.Space.Refresh(s.chunk)
		if s.chunk.Edition != s.edition {
			return false
		}
	}
	if r.checked != 0 {
		r.checked = g.Space.Version + 1
	}
	return r.checked != 0
}

// begin starts to work out a result.
func (g *Graph) begin(r *result) {
	r.links = r.links[:0]
	g.Space.BeginReading()
	g.Space.Work = 0
}

// finish notes what a result was worked out from. Its digest starts from that of the results on which it builds.
func (g *Graph) finish(r *result, basis uint64) {
	h := level.Hasher(basis)
	r.sources = slices.Grow(r.sources[:0], len(g.Space.Used()))
	for _, c := range g.Space.Used() {
		r.sources = append(r.sources, source{c, c.Edition})
		h.Word(c.Key)
		h.Word(c.Digest)
	}
	r.digest, r.cost = uint64(h), g.Space.Work
	r.checked = g.Space.Version + 1
}

// likelyLinks returns a node's likely result, up to date.
func (g *Graph) likelyLinks(n *node) *result {
	r := &n.likely
	if !g.current(r) {
		g.begin(r)
		found := g.Links(n.track)
		r.links = slices.Grow(r.links, len(found))
		for i := range found {
			r.links = append(r.links, link{g.nodeOf(found[i].Target), found[i].Move})
		}
		g.finish(r, 0)
	}
	return r
}

// nearbyTracks returns a node's nearby result, up to date.
func (g *Graph) nearbyTracks(n *node) *result {
	r := &n.nearby
	if !g.current(r) {
		g.begin(r)
		g.tracks = g.Candidates(n.track, exploredDepth*g.Space.Side(), g.tracks[:0])
		n.targets = n.targets[:0]
		for _, t := range g.tracks {
			n.targets = append(n.targets, target{node: g.nodeOf(t)})
		}
		g.finish(r, 0)
	}
	return r
}

// explore returns the result of one round of unlikely flights to one of a node's targets. Its nearby result must be up to date.
func (g *Graph) explore(n *node, index, round int) *result {
	to := &n.targets[index]
	if to.rounds == nil {
		to.rounds = make([]result, g.Rounds())
	}
	r := &to.rounds[round]
	if !g.current(r) {
		g.begin(r)
		if found, ok := g.Explore(n.track, to.node.track, round); ok {
			r.links = append(r.links, link{to.node, found.Move})
		}
		g.finish(r, n.nearby.digest)
	}
	return r
}
