package roadmap

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/navigate/level"
)

var seeds = flag.Uint64("seeds", 3, "how many random levels each sweep tries")

const cell = 16

var walker = Footprint{Radius: 6}

// flooded returns where a search from the middle of a map settles its nodes, in order, and with what keys.
func flooded(m *Map) (order [][3]float64) {
	m.Sync()
	var s Search
	s.Use(m, Query{Root: m.origin.Add(physics.V(1, 1)), Mode: ForAll}, 0)
	for progress := 0; s.has(progress); progress++ {
		item := s.settled[progress]
		order = append(order, [3]float64{m.sites[item.id].at.X, m.sites[item.id].at.Y, item.key})
	}
	return order
}

// checkRepair makes a change, and checks that a map which is repaired does a small share of its first work, and equals a new one.
func checkRepair(t *testing.T, l *level.Level, changes int, change func()) {
	t.Helper()
	m := New(l, walker)
	l.OnChange = m.Invalidate
	flooded(m)
	whole := m.Work
	for i := range changes {
		before := m.Work
		change()
		flooded(m)
		if work := m.Work - before; work == 0 || work > whole/10 {
			t.Errorf("change %d: %d chunks and nodes were worked out again, of %d", i, work, whole)
		}
	}
	if !slices.Equal(flooded(m), flooded(New(l, walker))) {
		t.Error("the repaired map differs from a new one")
	}
}

func TestAChangedTileIsRepairedLocally(t *testing.T) {
	const side = 96
	random := rand.New(rand.NewPCG(1, 1))
	grid, err := components.NewTileGrid(side, side, cell, cell)
	if err != nil {
		t.Fatal(err)
	}
	flip := func() physics.Bounds {
		at, tile := components.Cell{Column: random.IntN(side), Row: random.IntN(side)}, components.Tile{Form: components.TileSolid}
		if grid.At(at) == tile {
			tile = components.Tile{}
		}
		if err := grid.Set(at, tile); err != nil {
			t.Fatal(err)
		}
		return physics.BoundsFromCenter(grid.Center(at), grid.CellSize())
	}
	for range side * side / 20 {
		flip()
	}
	var l, fresh level.Level
	source := level.Source{Serial: 1, Def: collider.Def{Tiles: bridge.TileSource{Grid: grid}}}
	l.Put(0, &source)
	first := l.Fingerprint()
	checkRepair(t, &l, 8, func() { l.Retile(0, flip()) })
	fresh.Put(7, &source)
	if l.Fingerprint() != fresh.Fingerprint() || l.Fingerprint() == first {
		t.Errorf("the fingerprint went from %x to %x, and a new level has %x", first, l.Fingerprint(), fresh.Fingerprint())
	}
}

func TestACraterIsRepairedLocally(t *testing.T) {
	terrain, at := physics.Box(1600, 1600), 0
	dig := func() {
		pieces, err := physics.Subtract(terrain, physics.Circle(40).Offset(float64(at*50-830), 0))
		if err != nil || len(pieces) != 1 {
			t.Fatal(len(pieces), err)
		}
		terrain = pieces[0]
		at++
	}
	for range 20 {
		dig()
	}
	var l, fresh level.Level
	source := func() *level.Source { return &level.Source{Serial: 1, Def: collider.Def{Shape: terrain}} }
	l.Put(0, source())
	m := New(&l, walker)
	var changed physics.Bounds
	l.OnChange = func(box physics.Bounds) {
		m.Invalidate(box)
		changed.Min.X = min(changed.Min.X, box.Min.X)
	}
	flooded(m)
	dig()
	l.Put(0, source())
	fresh.Put(0, source())
	if changed.Min.X < -400 {
		t.Errorf("a crater at x = 170 changed the level from x = %g on", changed.Min.X)
	}
	if !slices.Equal(flooded(m), flooded(New(&fresh, walker))) || l.Fingerprint() != fresh.Fingerprint() {
		t.Error("the repaired map or the fingerprint differs from a new one")
	}
}

// settledRoutes lists the first nodes of a search in order, each with its key and the next point of its route.
func settledRoutes(s *Search, count int) (routes [][3]physics.Vec2) {
	for progress := 0; progress < count && s.has(progress); progress++ {
		item := s.settled[progress]
		points, _ := s.Route(Entry{node: item.id}, 2, nil)
		routes = append(routes, [3]physics.Vec2{{X: item.key}, points[0], points[1]})
	}
	return routes
}

func TestARepairedSearchEqualsANewOne(t *testing.T) {
	const side = 24
	tiles := []components.Tile{
		{}, {}, {}, {}, {Form: components.TileSolid}, {Form: components.TileSolid},
		{Form: components.TileSolid, Sensor: true}, {Form: components.TileSolid, OneWay: true},
	}
	for seed := range *seeds {
		random := rand.New(rand.NewPCG(seed, 1))
		grid, err := components.NewTileGrid(side, side, cell, cell)
		if err != nil {
			t.Fatal(err)
		}
		var l level.Level
		l.Put(0, &level.Source{Serial: 1, Def: collider.Def{Tiles: bridge.TileSource{Grid: grid}}, Cost: components.TravelCostData{Factor: 2}})
		m := New(&l, walker)
		l.OnChange = m.Invalidate
		// The ends are at the centres of cells, so that many routes cost the same.
		anyCell := func() components.Cell { return components.Cell{Column: random.IntN(side), Row: random.IntN(side)} }
		query := Query{Root: grid.Center(anyCell()), Aim: grid.Center(anyCell()), Mode: Mode(seed % uint64(ModeCount))}
		var repaired Search
		for round := range 20 {
			for range 1 + random.IntN(20) {
				at := anyCell()
				if err := grid.Set(at, tiles[random.IntN(len(tiles))]); err != nil {
					t.Fatal(err)
				}
				l.Retile(0, physics.BoundsFromCenter(grid.Center(at), grid.CellSize()))
			}
			var fresh Search
			other := New(&l, walker)
			m.Sync()
			other.Sync()
			repaired.Use(m, query, len(repaired.settled))
			fresh.Use(other, query, 0)
			if count := 50 * (round + 1); !slices.Equal(settledRoutes(&repaired, count), settledRoutes(&fresh, count)) {
				t.Fatalf("seed %d: they differ in round %d", seed, round)
			}
		}
	}
}
