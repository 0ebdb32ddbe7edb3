package snapshot

// Tile grids in a snapshot. A game holds them by pointer, so each is restored in place.

import (
	"bytes"
	"math"
	"slices"
	"weak"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// gridList is the grids of the snapshot at hand, and those that earlier ones held.
type gridList struct {
	known      map[weak.Pointer[components.TileGrid]]*knownGrid
	byNumber   map[uint64]*knownGrid
	lastNumber uint64

	listed    []listedGrid
	candidate *components.TileGrid // that of the surviving entity which is being read
}

// knownGrid is a grid that this world has saved, hashed or restored.
type knownGrid struct {
	grid     weak.Pointer[components.TileGrid]
	number   uint64 // by which snapshots lookUp it, or 0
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

func (g *gridList) lookUp(grid *components.TileGrid) *knownGrid {
	key := weak.Make(grid)
	if g.known[key] == nil {
		if g.known == nil {
			g.known, g.byNumber = map[weak.Pointer[components.TileGrid]]*knownGrid{}, map[uint64]*knownGrid{}
		}
		g.known[key] = &knownGrid{grid: key}
	}
	return g.known[key]
}

func (g *gridList) name(k *knownGrid, number uint64) {
	k.number = number
	g.byNumber[number] = k
	g.lastNumber = max(g.lastNumber, number)
}

// bytes returns the byte form of k's grid, which is worked out only when that has changed.
func (k *knownGrid) bytes(grid *components.TileGrid) []byte {
	if len(k.data) == 0 || k.revision != grid.Revision() {
		k.data, _ = grid.AppendBinary(k.data[:0]) // only one without cells fails, and has no bytes
		k.revision = grid.Revision()
	}
	return k.data
}

func (g *gridList) forget() {
	for _, l := range g.listed {
		if l.known != nil {
			l.known.place = 0
		}
	}
	g.listed = bridge.Resize(g.listed, 0)
	g.candidate = nil
	for key, k := range g.known {
		if key.Value() == nil {
			delete(g.known, key)
			if g.byNumber[k.number] == k {
				delete(g.byNumber, k.number)
			}
		}
	}
}

// appendGrid appends 0 for a grid without cells, and otherwise its place in the list, from 1.
func (g *gridList) appendGrid(dst []byte, grid *components.TileGrid) []byte {
	columns, _ := grid.Size()
	if columns == 0 {
		return append(dst, 0)
	}
	k := g.lookUp(grid)
	if k.place == 0 {
		g.listed = append(g.listed, listedGrid{grid: grid, known: k})
		k.place = len(g.listed)
	}
	return wire.AppendCount(dst, k.place)
}

func (g *gridList) appendTo(dst []byte, hashing bool) []byte {
	dst = wire.AppendCount(dst, len(g.listed))
	for _, l := range g.listed {
		if !hashing {
			if l.known.number == 0 {
				g.name(l.known, g.lastNumber+1)
			}
			dst = wire.AppendUint64(dst, l.known.number)
		}
		data := l.known.bytes(l.grid)
		dst = append(wire.AppendUint32(dst, uint32(len(data))), data...)
	}
	return dst
}

// read checks each grid, and finds the one that it was saved from if the game still has that.
func (g *gridList) read(r *wire.Reader) {
	for i := range r.Count(12) {
		l := listedGrid{number: r.Uint64(), data: r.Block()}
		k := g.byNumber[l.number]
		if k != nil && k.place == 0 {
			l.grid = k.grid.Value()
			if l.grid != nil {
				l.known = k
				k.place = i + 1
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
		g.listed = append(g.listed, l)
		if r.Err() != nil {
			return
		}
	}
}

// readGrid reads a reference. A grid that was saved by another world goes into
// that of the entity which stands for its own, unless this world saved that too.
func (g *gridList) readGrid(r *wire.Reader) *components.TileGrid {
	place := r.Index(len(g.listed) + 1)
	if place == 0 {
		return nil
	}
	l := &g.listed[place-1]
	if l.known == nil {
		if g.candidate != nil && l.number > g.lastNumber && g.lookUp(g.candidate).number == 0 && g.lookUp(g.candidate).place == 0 {
			l.grid = g.candidate
		} else {
			l.data = nil
		}
		l.known = g.lookUp(l.grid)
		l.known.place = place
	}
	return l.grid
}

func (g *gridList) restore() {
	for _, l := range slices.Backward(g.listed) {
		if l.known == nil {
			continue
		}
		g.name(l.known, l.number)
		if l.data != nil {
			_ = l.grid.UnmarshalBinary(l.data) // read has tried it
		}
	}
}
