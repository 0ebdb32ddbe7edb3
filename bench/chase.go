package main

// The report on walkers that find their own way to one moving player.

import (
	"io"
	"math/rand/v2"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const (
	chaseSide    = 256
	chaseWalkers = 2000
	// The first tick loads the level, and is timed apart from the rest.
	chaseWarm, chaseTimed = 1, 600
)

// chaseMap says which cells are solid.
type chaseMap func(random *rand.Rand, column, row int) bool

// chaseRooms are 16 cells across, with a door of three cells in each wall.
func chaseRooms(_ *rand.Rand, column, row int) bool {
	wall := func(across, along int) bool {
		door := 2 + (across*7+along/16*13)%11
		return across%16 == 0 && (along%16 < door || along%16 >= door+3)
	}
	return wall(column, row) || wall(row, column)
}

func chaseClutter(share float64) chaseMap {
	return func(random *rand.Rand, _, _ int) bool { return random.Float64() < share }
}

// chaseScene has the player as its first body. That runs from place to place, and the others have it as their goal.
// Unless editEvery is 0, a tile is added or removed once in so many ticks.
func chaseScene(solid chaseMap, editEvery int) *scene {
	s, random := newScene(chaseWarm, chaseTimed, 0), rand.New(rand.NewPCG(1, 1))
	s.gravity = 0
	var empty []physics.Vec2
	for i := range chaseSide * chaseSide {
		column, row := i%chaseSide, i/chaseSide
		if min(column, row) == 0 || max(column, row) == chaseSide-1 || solid(random, column, row) {
			s.tiles = append(s.tiles, components.Cell{Column: column, Row: row})
		} else {
			empty = append(empty, vec(float64(column)+0.5, float64(row)+0.5).Scale(tileSize))
		}
	}
	random.Shuffle(len(empty), func(i, j int) { empty[i], empty[j] = empty[j], empty[i] })
	for _, at := range empty[:1+chaseWalkers] {
		s.place(body{shape: physics.Circle(6), upright: true, walker: true}, at.X, at.Y)
	}
	s.script = func(w *tendonWorld, tick int) {
		player := w.entry(0)
		if tick == 0 {
			for i := range w.entities {
				w.entry(i).AddComponent(components.Goal)
				components.Walker.Get(w.entry(i)).Speed = 100
			}
			components.Walker.SetValue(player, components.WalkerData{Strength: 40})
		}
		if editEvery != 0 && tick%editEvery == 0 {
			cell, _ := w.grid.CellAt(empty[len(empty)-1-tick/editEvery/2])
			_ = w.grid.Set(cell, [2]components.Tile{{Form: components.TileSolid}}[tick/editEvery%2]) // the cell is in the grid
		}
		components.Goal.Get(player).Point = empty[1+chaseWalkers+tick/300]
		for i := 1; i < len(w.entities); i++ {
			components.Goal.Get(w.entry(i)).Point = components.Position.GetValue(player)
		}
	}
	return s
}

// navigated runs Navigate before each tick, either as a part of what is timed or not. The bodies move alike in both.
type navigated struct {
	*tendonWorld
	timed bool
}

func (n navigated) prepare(tick int) {
	n.tendonWorld.prepare(tick)
	if !n.timed {
		systems.Navigate(n.game)
	}
}

func (n navigated) step() {
	if n.timed {
		systems.Navigate(n.game)
	}
	n.tendonWorld.step()
}

func (m method) reportChase(out io.Writer) {
	printHeader(out, "Map", "Tick, ms (worst)", "With Navigate, ms (worst)", "Ratio", "Worst ÷ median", "Allocations", "Megabytes", "First tick, ms")
	for _, level := range []struct {
		name      string
		solid     chaseMap
		editEvery int
	}{
		{"Rooms", chaseRooms, 0}, {"Rooms, with 4 edits a second", chaseRooms, 15},
		{"3% of cells solid", chaseClutter(0.03), 0}, {"20% of cells solid", chaseClutter(0.2), 0},
	} {
		s := chaseScene(level.solid, level.editEvery)
		loading := *s
		loading.warm, loading.timed = 0, chaseWarm
		run := func(s *scene, timed bool) contender {
			return contender{s, func() simulation { return navigated{newTendon(s, m.workers), timed} }}
		}
		r := m.timing().compare(run(s, false), run(s, true), run(&loading, true))
		printRow(out, level.name, meanAndWorst(r[0]), meanAndWorst(r[1]), against(r[1].mean(), r[0].mean()), against(r[1].worst(), r[1].median()),
			rounded(r[1].allocations), rounded(r[1].bytes/1e6), rounded(r[2].worst()))
	}
}
