package space

// Making a chunk's edges: growing each block by the character's outline, and keeping the faces that nothing covers.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// The work of making a chunk, in the units of Space.Work.
const (
	chunkWork = 40
	pieceWork = 3
	faceWork  = 6
	clipWork  = 1
)

// Kind says what an edge does to a character that runs into it.
type Kind uint8

// The kinds of edge.
const (
	Floor   Kind = iota // it can stand there
	Wall                // plumb
	Ceiling             // level
	Slant               // any other solid surface, and any on which it is in doubt what the engine will do
	Hazard              // the border of an area that it keeps out of
)

// Edge is a straight piece of the boundary.
type Edge struct {
	From, To, Normal physics.Vec2
	Kind             Kind
	OneWay, Ladder   bool
	Track            *Track // of a Floor

	length  float64
	curve   curve
	top     float64 // of the circle, if it is curved
	footing Footing
	cut     [2]bool // a track must end at its end toward -x, and at that toward +x
	skipped [2]bool // as in Track
}

// curve says what arc an edge is a chord of.
type curve uint8

const (
	straight curve = iota
	corner         // that of a round character on a sharp corner
	bulge          // that of a round shape of the level
)

// obstacle is a block, grown by one part of the character.
type obstacle struct {
	*block
	faces []face
	grown physics.Bounds
}

func (o *obstacle) oneWay() bool { return o.side != physics.Vec2{} }

// span is a part of a line, as shares of the way along it.
type span struct{ from, to float64 }

// build makes a chunk from the blocks that gather has listed.
func (b *builder) build(s *Space, c *Chunk) {
	b.faces, b.obstacles, b.edges = b.faces[:0], b.obstacles[:0], b.edges[:0]
	for i := range b.blocks {
		b.grow(s, &b.blocks[i])
	}
	for i := range b.obstacles {
		b.findNeighbours(i)
		o := &b.obstacles[i]
		for k := range o.faces {
			if f := &o.faces[k]; !o.oneWay() || f.normal.Dot(o.side) > tuning.OneWayCosine {
				b.addEdges(s, c, i, f)
			}
		}
	}
	b.cutAtCrossings(s)
	c.edges = slices.Clone(b.edges)
	c.index.build(c)
	c.Tracks, c.ladderTops = nil, false
	b.joinFloors(s, c)
	for i := range b.blocks {
		if b.blocks[i].role == ladder {
			c.ladderTops = true
			b.addLadder(s, c, &b.blocks[i])
		}
	}
	c.Cost = chunkWork + b.work + faceWork*len(b.faces)
}

// grow adds the obstacles of a block.
func (b *builder) grow(s *Space, k *block) {
	corners := [...]physics.Vec2{k.box.Min, {X: k.box.Max.X, Y: k.box.Min.Y}, k.box.Max, {X: k.box.Min.X, Y: k.box.Max.Y}}
	core := corners[:]
	if k.end != 0 {
		core = b.cores[k.start:k.end]
	}
	// Water matters once it is deep enough to swim in, so it meets one point at that height and not the whole outline.
	waterline := [...]physics.Vec2{physics.V(s.Box.Center().X, s.Box.Min.Y+float64(tuning.SwimmingShare*s.Box.Size().Y)).Neg()}
	for i := range s.parts {
		own, margin := s.parts[i].core, s.parts[i].radius
		if k.role == water {
			own, margin = waterline[:], 0
		}
		b.sum = appendSum(b.sum[:0], core, own)
		grown := convex{b.sum, k.radius + margin}
		start := len(b.faces)
		b.faces = grown.appendFaces(b.faces, s.Lengths.Flush)
		b.obstacles = append(b.obstacles, obstacle{block: k, faces: b.faces[start:], grown: grown.bounds().Inflate(s.Lengths.Touch)})
	}
}

// findNeighbours lists the obstacles that may cover a face of one. A one-way
// shape covers only another that it touches, with which it makes one surface.
func (b *builder) findNeighbours(of int) {
	o := &b.obstacles[of]
	b.neighbours = b.neighbours[:0]
	for i := range b.obstacles {
		next := &b.obstacles[i]
		if i != of && next.grown.Overlaps(o.grown) && (!next.oneWay() || o.oneWay()) {
			b.neighbours = append(b.neighbours, i)
		}
	}
	b.work += len(b.obstacles) / 16
}

// addEdges adds what is uncovered of an obstacle's face, within a chunk.
func (b *builder) addEdges(s *Space, c *Chunk, of int, f *face) {
	o := &b.obstacles[of]
	b.beginSpans(f.from, f.to, c.box)
	box := physics.BoundsFromCorners(f.from, f.to).Inflate(s.Lengths.Slop)
	kind := s.kindOf(o, f)
	b.doubts = b.doubts[:0]
	for _, i := range b.neighbours {
		next := &b.obstacles[i]
		if len(b.spans) == 0 || !next.grown.Overlaps(box) {
			continue
		}
		// Of two faces that coincide one must stay: the solid one, or else the first.
		wins := i < of
		if next.oneWay() != o.oneWay() {
			wins = o.oneWay()
		}
		covered, flush := next.covers(f, s.Lengths.Touch, wins)
		joined := next.role == o.role && next.box.Inflate(s.Lengths.Flush).Overlaps(o.box)
		switch {
		case !next.oneWay() || flush && next.side == o.side:
			b.removeSpan(covered)
		case joined && !flush && covered.from < covered.to: // the engine may or may not take that for a seam
			b.doubts = append(b.doubts, covered)
		}
		if kind == Floor && math.Abs(f.normal.X) > parallelSine && !next.oneWay() && covered.from >= covered.to {
			b.notePinch(s, f, next)
		}
		b.work += clipWork
	}
	for _, doubt := range b.doubts {
		for _, left := range b.spans {
			b.addEdge(s, o, f, span{max(left.from, doubt.from), min(left.to, doubt.to)}, Slant)
		}
		b.removeSpan(doubt)
	}
	for _, left := range b.spans {
		b.addEdge(s, o, f, left, kind)
	}
}

// notePinch lists the part of a slope over which an obstacle leaves no head room to spare. The engine jams there.
func (b *builder) notePinch(s *Space, slope *face, over *obstacle) {
	lift := physics.V(0, s.Lengths.Slop)
	pinch, _ := over.covers(&face{from: slope.from.Add(lift), to: slope.to.Add(lift)}, 0, false)
	if (pinch.to-pinch.from)*(slope.from.X-slope.to.X) > s.Lengths.Flush {
		b.doubts = append(b.doubts, pinch)
	}
}

// addEdge adds a part of an obstacle's face.
func (b *builder) addEdge(s *Space, o *obstacle, f *face, part span, kind Kind) {
	along := f.to.Sub(f.from)
	e := Edge{
		From: f.from.AddScaled(along, part.from), To: f.from.AddScaled(along, part.to), Normal: f.normal,
		Kind: kind, OneWay: o.oneWay(), Ladder: o.role == ladder, top: f.top, footing: o.Footing, length: float64(along.Length() * (part.to - part.from)),
	}
	switch {
	case f.round && o.radius == 0:
		e.curve = corner
	case f.round:
		e.curve = bulge
	}
	if e.length > s.tiny()/2 {
		b.edges = append(b.edges, e)
	}
}

func (b *Body) kindOf(o *obstacle, f *face) Kind {
	switch {
	case o.role == hazard || o.role == water:
		return Hazard
	case f.round && o.oneWay() && (o.radius == 0 || o.role == ladder): // whether such a corner holds a round foot depends on how that came there
		return Slant
	case f.rise >= b.SlopeCosine:
		return Floor
	case math.Abs(f.normal.Y) < parallelSine:
		return Wall
	case math.Abs(f.normal.X) < parallelSine:
		return Ceiling
	}
	return Slant
}

// covers returns the part of a face that is inside the obstacle, and whether the face lies along one of the obstacle's own.
// Such a face counts as inside if it looks inward, or if the obstacle wins ties.
func (o *obstacle) covers(f *face, tolerance float64, wins bool) (inside span, flush bool) {
	inside = span{0, 1}
	for i := range o.faces {
		side := &o.faces[i]
		start, end := f.from.Sub(side.from).Dot(side.normal), f.to.Sub(side.from).Dot(side.normal)
		switch {
		case math.Abs(start) <= tolerance && math.Abs(end) <= tolerance && math.Abs(side.normal.Dot(f.normal)) > flushCosine:
			flush = true
			if !wins && side.normal.Dot(f.normal) > 0 {
				return span{}, false
			}
		case start >= 0 && end >= 0:
			return span{}, false
		case start > 0:
			inside.from = max(inside.from, start/(start-end))
		case end > 0:
			inside.to = min(inside.to, start/(start-end))
		}
	}
	return inside, flush
}

// flushCosine is the cosine within which two faces that are close all along count as one.
const flushCosine = 1 - 1e-6

// beginSpans sets the spans to the part of a line that is in a box.
func (b *builder) beginSpans(from, to physics.Vec2, box physics.Bounds) {
	inside := span{0, 1}
	for _, axis := range [2][4]float64{{from.X, to.X, box.Min.X, box.Max.X}, {from.Y, to.Y, box.Min.Y, box.Max.Y}} {
		start, length, low, high := axis[0], axis[1]-axis[0], axis[2], axis[3]
		if length != 0 {
			first, second := (low-start)/length, (high-start)/length
			inside = span{max(inside.from, min(first, second)), min(inside.to, max(first, second))}
		} else if start < low || start >= high {
			inside.to = 0
		}
	}
	b.spans = b.spans[:0]
	if inside.from < inside.to {
		b.spans = append(b.spans, inside)
	}
}

func (b *builder) removeSpan(cut span) {
	if cut.from >= cut.to {
		return
	}
	for i, old := range b.spans {
		switch {
		case cut.to <= old.from || cut.from >= old.to:
		case cut.from > old.from && cut.to < old.to:
			b.spans[i].to = cut.from
			b.spans = append(b.spans, span{cut.to, old.to})
		case cut.from > old.from:
			b.spans[i].to = cut.from
		default:
			b.spans[i].from = cut.to
		}
	}
	b.spans = slices.DeleteFunc(b.spans, func(s span) bool { return s.from >= s.to })
}
