package sph

// Ordering the particles by where they will be half way through the round.
//
// Particles are sorted into level strips as high as the reach, and by x within each. The neighbours of
// one are then in three short runs of that order. It takes no memory for empty space.

import (
	"math"
	"math/bits"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// columnsPerStrip is how many columns, which order a strip, are as wide as it is high.
const columnsPerStrip = 8

type search struct {
	keys   []uint64       // by particle: its strip, then its column
	points []physics.Vec2 // by particle: where it is expected
	reach2 float64        // the square of the longest reach
	// These are by particle too, in the forms that the kernels take.
	wrappedX, wrappedY []float32
	offsets            []uint32

	columnBits int
	// lists has the neighbours of each run of grain blocks, which one worker finds.
	lists [][]kernel.FluidNeighbours
	spans []span // by block, in its list

	entries, spareEntries []entry
	spareParticles        []Particle
	meets                 func(a, b int32) bool
}

type entry struct {
	key   uint64
	index int32
}

type span struct{ from, to int32 }

// sort orders the particles. Those with the same key stay in their order.
func (s *Solver) sort(seconds, largest float64) {
	expected := func(p *Particle) physics.Vec2 { return p.Position.AddScaled(p.Velocity, seconds/2) }
	box := physics.Bounds{Min: expected(&s.Particles[0]), Max: expected(&s.Particles[0])}
	for i := range s.Particles {
		if at := expected(&s.Particles[i]); !box.Contains(at) {
			box = box.Union(physics.Bounds{Min: at, Max: at})
		}
	}
	// In a vast box the strips grow, so that a key fits.
	const mostStrips = 1 << 28
	perStrip := 1 / max(float64(Reach*largest), box.Size().X/mostStrips, box.Size().Y/mostStrips)
	// The strips keep their places in the world, so that one far particle does not change the order of the rest.
	top, left := math.Floor(box.Min.Y*perStrip)-1, float64(math.Floor(box.Min.X*perStrip)*columnsPerStrip)-2*columnsPerStrip
	column := func(x float64) uint64 { return uint64(math.Floor(x*perStrip*columnsPerStrip) - left) }
	strip := func(y float64) uint64 { return uint64(math.Floor(y*perStrip) - top) }
	s.columnBits = bits.Len64(column(box.Max.X) + 2*columnsPerStrip)

	count := len(s.Particles)
	s.reach2 = Reach * largest * Reach * largest
	s.entries = table.Resize(s.entries, count)
	for i := range s.Particles {
		at := expected(&s.Particles[i])
		s.entries[i] = entry{strip(at.Y)<<s.columnBits | column(at.X), int32(i)}
	}
	s.sortEntries(s.columnBits + bits.Len64(strip(box.Max.Y)))

	s.keys, s.points = table.Resize(s.keys, count+1), table.Resize(s.points, count)
	s.wrappedX, s.wrappedY = table.Resize(s.wrappedX, count), table.Resize(s.wrappedY, count)
	for len(s.offsets) < count {
		s.offsets = append(s.offsets, uint32(len(s.offsets))*kernel.FluidRowBytes)
	}
	sorted := table.Resize(s.spareParticles, count)
	for i, e := range s.entries {
		p := &s.Particles[e.index]
		sorted[i], s.keys[i], s.points[i] = *p, e.key, expected(p)
		if i > 0 && sorted[i].Position == sorted[i-1].Position {
			sorted[i].Velocity = p.Velocity.AddScaled(physics.Turn(float64(i)).Apply(physics.Vec2{X: largest}), nudge)
		}
	}
	s.keys[count] = math.MaxUint64 // This ends every scan.
	s.Particles, s.spareParticles = sorted, s.Particles
}

// sortEntries is a radix sort of keys with so many bits.
func (s *search) sortEntries(keyBits int) {
	const digitBits = 8
	s.spareEntries = table.Resize(s.spareEntries, len(s.entries))
	for shift := 0; shift < keyBits; shift += digitBits {
		var next [1 << digitBits]int32
		for _, e := range s.entries {
			next[uint8(e.key>>shift)]++
		}
		var total int32
		for digit, count := range next {
			next[digit] = total
			total += count
		}
		for _, e := range s.entries {
			at := &next[uint8(e.key>>shift)]
			s.spareEntries[*at] = e
			*at++
		}
		s.entries, s.spareEntries = s.spareEntries, s.entries
	}
}

// Strip returns a number that two particles share if they are in one level strip. A strip's particles are in order from left to right.
func (s *Solver) Strip(i int) uint64 { return s.keys[i] >> s.columnBits }
