// Package space is a level as one character meets it: its configuration space. Each solid shape is grown by the character's
// outline, so that the character becomes a point, and only the boundary of their union is kept. The parts of that boundary
// on which the character can stand, and the lines along which it can climb, are its tracks.
//
// Coordinates are the character's own: x is the way in which a positive Move runs, and y is up. The space is made in square
// chunks, each when it is first needed. A chunk depends only on the shapes near it, so a change to the level costs only its own region.
package space

// The chunks of a space, and keeping them true to the level.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/level"
)

const (
	// A chunk's side is the least power of two that holds chunkBodies of the character's size, and chunkJumps of its jump's height.
	chunkBodies = 8
	chunkJumps  = 2
	// gridShift moves the chunks' borders, by this share of their side, off the round numbers at which levels have their surfaces.
	gridShift = 0.3183
	// farthestChunk keeps a chunk's coordinates within an int32.
	farthestChunk = 1 << 30
)

// Space is the configuration space of one Body.
type Space struct {
	Body
	// Version changes whenever a chunk may have.
	Version uint64
	// Work counts the work that queries have done, but for the making of chunks.
	Work int

	level   *level.Level
	side    float64 // of a chunk
	perSide float64 // its reciprocal
	byCell  map[cell]*Chunk
	chunks  []*Chunk
	last    *Chunk // the one that was used last, which is the likeliest to be used next
	used    []*Chunk
	reading uint64 // counts the calls of BeginReading
	builder builder
}

type cell struct{ column, row int32 }

// Chunk is one square of a space.
type Chunk struct {
	// Key stands for its place, and Digest for the shapes that it was made from.
	Key, Digest uint64
	// Cost is the work of making it, in the units of Space.Work.
	Cost   int
	Tracks []*Track
	// Number is its place among the chunks made so far, and Edition counts the times that it was made. No result may depend on them.
	Number, Edition int

	cell       cell
	box        physics.Bounds
	edges      []Edge
	index      edgeIndex
	ladderTops bool   // some of the edges are those of ladders
	suspect    bool   // the level has changed near it since its Digest was found
	usedIn     uint64 // the last reading that used it
}

// New returns the space of a body in a level.
func New(l *level.Level, body Body) *Space {
	size := body.Box.Size()
	_, exponent := math.Frexp(max(chunkBodies*max(size.X, size.Y), chunkJumps*body.JumpHeight))
	side := math.Ldexp(1, exponent)
	return &Space{Body: body, level: l, side: side, perSide: 1 / side, byCell: map[cell]*Chunk{}}
}

// Side returns the side of a chunk.
func (s *Space) Side() float64 { return s.side }

// Len returns how many chunks have been made.
func (s *Space) Len() int { return len(s.chunks) }

// Invalidate notes that the level has changed in a region of the world.
func (s *Space) Invalidate(region physics.Bounds) {
	local := s.BoundsToLocal(region)
	for _, c := range s.chunks {
		if !c.suspect && s.surroundings(c).Overlaps(local) {
			c.suspect = true
			s.Version++
			s.last = nil
		}
	}
}

// BeginReading empties the list that Used returns.
func (s *Space) BeginReading() {
	s.reading++
	s.used, s.last = s.used[:0], nil
}

// Used returns the chunks that have been read since BeginReading, in the order of their first use.
func (s *Space) Used() []*Chunk { return s.used }

// Refresh makes a chunk again if the shapes near it are no longer those that it was made from.
func (s *Space) Refresh(c *Chunk) {
	if !c.suspect {
		return
	}
	c.suspect = false
	digest := s.builder.gather(s, s.surroundings(c))
	if digest != c.Digest {
		c.Digest = digest
		c.Edition++
		s.builder.build(s, c)
	}
}

// surroundings returns the box in which a shape bears on a chunk.
func (s *Space) surroundings(c *Chunk) physics.Bounds {
	return physics.Bounds{Min: c.box.Min.Add(s.Box.Min), Max: c.box.Max.Add(s.Box.Max)}.Inflate(2 * s.Lengths.Margin)
}

// Chunks calls visit for each chunk that overlaps a box.
func (s *Space) Chunks(box physics.Bounds, visit func(*Chunk)) {
	low, high := s.cellAt(box.Min), s.cellAt(box.Max)
	for row := low.row; row <= high.row; row++ {
		for column := low.column; column <= high.column; column++ {
			visit(s.chunk(cell{column, row}))
		}
	}
}

func (s *Space) cellAt(point physics.Vec2) cell {
	index := func(x float64) int32 {
		return int32(max(-farthestChunk, min(math.Floor(float64(x*s.perSide)-gridShift), farthestChunk)))
	}
	return cell{index(point.X), index(point.Y)}
}

// chunk returns the chunk in a cell, up to date, and notes that it was used.
func (s *Space) chunk(at cell) *Chunk {
	if s.last != nil && s.last.cell == at {
		return s.last
	}
	c := s.byCell[at]
	if c == nil {
		c = s.add(at)
	}
	s.Refresh(c)
	if c.usedIn != s.reading {
		c.usedIn = s.reading
		s.used = append(s.used, c)
	}
	s.last = c
	return c
}

func (s *Space) add(at cell) *Chunk {
	corner := func(column, row int32) physics.Vec2 {
		return physics.V(float64(column)+gridShift, float64(row)+gridShift).Scale(s.side)
	}
	var key level.Hasher
	key.Word(uint64(uint32(at.column))<<32 | uint64(uint32(at.row)))
	c := &Chunk{Key: uint64(key), Number: len(s.chunks), cell: at, suspect: true}
	c.box = physics.Bounds{Min: corner(at.column, at.row), Max: corner(at.column+1, at.row+1)}
	s.byCell[at] = c
	s.chunks = append(s.chunks, c)
	return c
}
