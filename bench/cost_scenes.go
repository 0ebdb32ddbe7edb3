package main

// The scenes of the reports on cost. Only Tendon runs them.

import (
	"math"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func plainBox() physics.Shape { return physics.Box(24, 24) }

func lShape() physics.Shape {
	return must(physics.Compound(physics.Box(24, 8).Offset(0, 8), physics.Box(8, 16).Offset(-8, -4)))
}

// landing drops bodies side by side onto one floor. They land in tick 8.
func landing(shape physics.Shape) func(int) *scene {
	return func(count int) *scene {
		s := newScene(2, 20, 0)
		s.rect(-100, 0, float64(40*count+100), 100)
		s.addGrid(body{shape: shape}, count, 1, vec(0, -22), 40)
		return s
	}
}

// shards is timed from its first tick, where the bounds of every two overlap.
func shards(count int) *scene {
	s, random := newScene(0, 10, 0), newRandom()
	s.rect(-10000, 0, 10000, 100)
	shard := body{shape: physics.Box(4, 4), layers: components.LayersData{In: 2, Ignore: 2}}
	for range count {
		shard.velocity = vec(600*random()-300, -600*random())
		s.place(shard, 0, -40)
	}
	return s
}

// addPit adds a floor at y = 0 from -half to half, between two walls.
func (s *scene) addPit(half, height float64) {
	thickness := s.unitsPerMeter
	down := math.Copysign(1, s.gravity)
	s.add(static, physics.Box(2*half+2*thickness, thickness), 0, down*thickness/2)
	for _, side := range []float64{-1, 1} {
		s.add(static, physics.Box(thickness, height), side*(half+thickness/2), -down*height/2)
	}
}

// chainInPit drops a chain end first, slightly aslant, and times it while it coils.
func chainInPit(links int) *scene {
	s := newScene(0, 150, 0)
	s.addPit(100, 4000)
	step := vec(80/float64(links), -16).Unit().Scale(16)
	link := body{shape: capsule(12, 3).Rotate(step.Angle())}
	first := s.place(link, -40, -20)
	s.addChain(link, joint{}, links-1, first, vec(-40, -20).Add(step.Scale(0.5)), step)
	return s
}

// dollHeap drops rag dolls, five deep, into a pit that is as wide as they need.
func dollHeap(dolls int) *scene {
	s := newMetricScene(60, 60)
	columns := dolls / 5
	s.addPit(0.3*float64(columns)+0.3, 20)
	for i := range dolls {
		column, row := i%columns, i/columns
		x := 0.6*float64(column) - 0.3*float64(columns-1) + 0.1*alternating(row)
		s.addRagDoll(body{layers: components.LayersData{Group: int64(i + 1)}}, vec(x, 1.8*float64(row)))
	}
	return s
}

func (s *scene) fillTiles(columns, firstRow, rows int) {
	for i := range columns * rows {
		s.tiles = append(s.tiles, components.Cell{Column: i % columns, Row: firstRow + i/columns})
	}
}

// buriedBox spawns a square that covers about this many tiles in the middle of solid ground.
func buriedBox(tiles int) *scene {
	s, side := newScene(0, 5, 0), int(math.Sqrt(float64(tiles)))
	s.fillTiles(3*side, 0, 3*side)
	width := float64(side * tileSize)
	s.add(dynamic, physics.Box(width-4, width-4), 1.5*width, 1.5*width)
	return s
}

// plankOnTiles lands in tick 8.
func plankOnTiles(tiles int) *scene {
	s := newScene(2, 20, 0)
	s.fillTiles(tiles+4, 4, 1)
	s.add(dynamic, physics.Box(float64(tiles*tileSize), 8), float64((tiles+4)*tileSize/2), 4*tileSize-14)
	return s
}

// sleepersOnMap has crates asleep on floors of one tile map, 200 to a floor.
func sleepersOnMap(count int) *scene {
	s := newScene(60, 20, 0)
	s.sleep = true
	for floor := range count / 200 {
		row := 10 + 4*floor
		s.fillTiles(400, row, 1)
		s.addGrid(body{shape: plainBox()}, 200, 1, vec(16, float64(row*tileSize-12)), 32)
	}
	return s
}

func editedMap(count int) *scene {
	s := sleepersOnMap(count)
	s.script = func(w *tendonWorld, tick int) {
		if tick < s.warm {
			return
		}
		if err := w.grid.Set(components.Cell{}, components.Tile{Form: components.TileForm(1 - tick%2)}); err != nil {
			panic(err)
		}
	}
	return s
}

// blast sets off an explosion in the middle of a settled pile, 20 boxes deep.
func blast(count int) *scene {
	s, columns := newScene(60, 60, 0), count/20
	half := float64(8 * columns)
	s.addPit(half, 2000)
	s.addGrid(body{shape: physics.Box(16, 16)}, columns, 20, vec(8-half, -312), 16)
	s.script = func(w *tendonWorld, tick int) {
		if tick == s.warm+20 {
			systems.ApplyRadialImpulse(w.game.World, vec(0, -160), 200, 16*16*1000, systems.Filter{})
		}
	}
	return s
}

// barePile is 40 circles deep, and about 400 pixels once it has settled.
func barePile(circles int) *scene {
	s := pile(circles/40, 40, randomCircle)
	s.timed = 20
	return s
}

func sensedPile(circles int) *scene {
	s, random := barePile(circles), newRandom()
	width := float64(circles / 2)
	for range circles / 4 {
		s.place(body{kind: static, shape: physics.Circle(60), sensor: true}, width*(random()-0.5), -300*random())
	}
	return s
}

// bullets bounce round a room without gravity, and pass through each other.
func bullets(speed int) *scene {
	s, random := vessel(1000), newRandom()
	s.warm, s.timed = 5, 10
	bullet := body{shape: physics.Circle(2), layers: components.LayersData{In: 2, Ignore: 2}}
	for i := range 2000 {
		bullet.velocity = vec(float64(speed), 0).Rotate(2 * math.Pi * random())
		s.place(bullet, float64(-980+40*(i%50)), float64(-975+50*(i/50)))
	}
	return s
}

// heap drops bodies that do not turn, ten deep, into a pit.
func heap(characters bool) func(int) *scene {
	return func(count int) *scene {
		s, random, columns := newScene(60, 30, 0), newRandom(), count/10
		half := float64(11 * columns)
		s.addPit(half, 2000)
		walker := body{shape: physics.Capsule(16, 32), upright: true, character: characters}
		for i := range count {
			s.place(walker, 9-half+float64(22*(i%columns))+4*random(), float64(-18-36*(i/columns)))
		}
		return s
	}
}

// horde is timed once the walkers have closed round the first of them.
func horde(count int) *scene {
	s, random, side := newScene(240, 60, 0), newRandom(), int(math.Ceil(math.Sqrt(float64(count))))
	s.gravity = 0
	for i := range count {
		s.place(body{shape: physics.Circle(5), upright: true, walker: true}, 13*float64((i+side/2)%side)+2*random(), 13*float64((i/side+side/2)%side))
	}
	s.script = func(w *tendonWorld, tick int) {
		components.Walker.Get(w.entry(0)).Move = vec(1, 0).Rotate(float64(tick) / tickRate)
		goal := components.Position.GetValue(w.entry(0))
		for i := 1; i < count; i++ {
			components.Walker.Get(w.entry(i)).Move = goal.Sub(components.Position.GetValue(w.entry(i))).Unit().Scale(0.6)
		}
	}
	return s
}
