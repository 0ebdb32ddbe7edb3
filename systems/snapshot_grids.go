package systems

// Tile grids in a snapshot. A game holds them by pointer, so each is restored in place.

import (
	"bytes"
	"math"
	"slices"
	"weak"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

type grids struct {
	known      map[weak.Pointer[components.TileGrid]]*knownGrid
	byNumber   map[uint64]*knownGrid
	lastNumber uint64

	listed    []listedGrid
	candidate *components.TileGrid // that of the surviving entity which is being read
}

// knownGrid is a grid that this world has saved, hashed or restored.
type knownGrid struct {
	grid     weak.Pointer[components.TileGrid]
	number   uint64 // by which snapshots know it, or 0
	place    int    // in listed, plus one
	revision uint64
	data     []byte // its byte form at that revision
}

// listedGrid is one grid of the snapshot at hand.
type listedGrid struct {
	grid   *components.TileGrid
	known  *knownGrid // nil until the grid is one of the game's
	number uint64
	data   []byte // to be restored, unless it is nil
}

func (g *grids) know(grid *components.TileGrid) *knownGrid {
	key := weak.Make(grid)
	if g.known[key] == nil {
		if g.known == nil {
			g.known, g.byNumber = map[weak.Pointer[components.TileGrid]]*knownGrid{}, map[uint64]*knownGrid{}
		}
		g.known[key] = &knownGrid{grid: key}
	}
	return g.known[key]
}

func (g *grids) name(k *knownGrid, number uint64) {
	k.number, g.byNumber[number], g.lastNumber = number, k, max(g.lastNumber, number)
}

// bytes returns the byte form of k's grid, which is worked out only when that has changed.
func (k *knownGrid) bytes(grid *components.TileGrid) []byte {
	if len(k.data) == 0 || k.revision != grid.Revision() {
		k.data, _ = grid.AppendBinary(k.data[:0]) // only one without cells fails, and has no bytes
		k.revision = grid.Revision()
	}
	return k.data
}

func (g *grids) forgetGrids() {
	for _, l := range g.listed {
		if l.known != nil {
			l.known.place = 0
		}
	}
	g.listed, g.candidate = resize(g.listed, 0), nil
	for key, k := range g.known {
		if key.Value() == nil {
			if delete(g.known, key); g.byNumber[k.number] == k {
				delete(g.byNumber, k.number)
			}
		}
	}
}

// appendGrid appends 0 for a grid without cells, and otherwise its place in the list, from 1.
func (g *grids) appendGrid(dst []byte, grid *components.TileGrid) []byte {
	if columns, _ := grid.Size(); columns == 0 {
		return append(dst, 0)
	}
	k := g.know(grid)
	if k.place == 0 {
		g.listed = append(g.listed, listedGrid{grid: grid, known: k})
		k.place = len(g.listed)
	}
	return wire.AppendCount(dst, k.place)
}

func (s *snapshots) appendGrids(dst []byte) []byte {
	dst = wire.AppendCount(dst, len(s.listed))
	for _, l := range s.listed {
		if !s.hashing {
			if l.known.number == 0 {
				s.name(l.known, s.lastNumber+1)
			}
			dst = wire.AppendUint64(dst, l.known.number)
		}
		data := l.known.bytes(l.grid)
		dst = append(wire.AppendUint32(dst, uint32(len(data))), data...)
	}
	return dst
}

// readGrids checks each grid, and finds the one that it was saved from if the game still has that.
func (g *grids) readGrids(r *wire.Reader) {
	for i := range r.Count(12) {
		l := listedGrid{number: r.Uint64(), data: r.Block()}
		if k := g.byNumber[l.number]; k != nil && k.place == 0 {
			if l.grid = k.grid.Value(); l.grid != nil {
				l.known, k.place = k, i+1
			}
		}
		if l.known != nil && len(l.data) > 0 && bytes.Equal(l.known.bytes(l.grid), l.data) {
			l.data = nil
		} else {
			read := new(components.TileGrid)
			if err := read.UnmarshalBinary(l.data); err != nil {
				r.Fail("%w", err)
			} else if l.grid == nil {
				l.grid = read
			}
		}
		if l.number == 0 || l.number > math.MaxInt64 {
			r.Fail("one has the number %d", l.number)
		}
		if g.listed = append(g.listed, l); r.Err() != nil {
			return
		}
	}
}

// readGrid reads a reference. A grid that was saved by another world goes into
// that of the entity which stands for its own, unless this world saved that too.
func (g *grids) readGrid(r *wire.Reader) *components.TileGrid {
	place := r.Index(len(g.listed) + 1)
	if place == 0 {
		return nil
	}
	l := &g.listed[place-1]
	if l.known == nil {
		if g.candidate != nil && l.number > g.lastNumber && g.know(g.candidate).number == 0 && g.know(g.candidate).place == 0 {
			l.grid = g.candidate
		} else {
			l.data = nil
		}
		l.known = g.know(l.grid)
		l.known.place = place
	}
	return l.grid
}

func (g *grids) restoreGrids() {
	for _, l := range slices.Backward(g.listed) {
		if l.known == nil {
			continue
		}
		if g.name(l.known, l.number); l.data != nil {
			_ = l.grid.UnmarshalBinary(l.data) // readGrids has tried it
		}
	}
}
