package main

// The further reports: how the cost of a tick answers to one thing at a time.

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

type report struct {
	name, title string
	print       func(method, io.Writer)
}

func reports() []report {
	return slices.Concat([]report{
		{"workers", "Two workers against one, in wall-clock time", method.reportWorkers},
		{"growth", "Growth to 100,000 bodies", method.reportGrowth},
		{"churn", "Removing and spawning 1,000 of 10,000 bodies a tick", method.reportChurn},
		{"worlds", "1,000 worlds of 50 bodies, in turn on one goroutine", method.reportWorlds},
		{"crowd", "500 bouncy bodies spawned on one spot", method.reportCrowd},
		{"tilemap", "The same 90 movers in a small tile map and a large one", method.reportTileMap},
		{"snapshot", "Save and Restore against one tick", method.reportSnapshot},
		{"crater", "A crater of radius 30 in 4096 × 1024 pixels of traced terrain, with 500 bodies", method.reportCrater},
		{"craters", "10,000 craters of radius 6 in the same terrain", method.reportCraters},
		{"chase", "2,000 walkers find their way to a moving player on 256×256 tiles", method.reportChase},
		{"liquid", "A liquid 40 deep with bodies in it, against a tick of pile", method.reportLiquid},
		{"soft", "Soft bodies and cords, beside a tick of pile", method.reportSoft},
		{"platforms", "100 characters find their way on 400×100 tiles", method.reportPlatforms},
	}, costReports(), memoryReports())
}

func (m method) reportWorkers(out io.Writer) {
	m.clock = wallClock()
	printHeader(out, "Scene", "One worker, ms (worst)", "Two workers, ms (worst)", "Gain", "Allocations with two")
	chosen := must(choose("pyramid,pile,washer,rain", benchmarks(), benchmarkName))
	for _, b := range append(chosen, benchmark{"pile, spawned in random order", shuffledPile}) {
		s := b.build()
		r := m.timing().compare(inTendon(s, 1), inTendon(s, 2))
		printRow(out, b.name, meanAndWorst(r[0]), meanAndWorst(r[1]), rounded(r[0].mean()/r[1].mean())+"×", rounded(r[1].allocations))
	}
}

// shuffledPile has no neighbours that were spawned one after another.
func shuffledPile() *scene {
	s := pile(50, 80, randomCircle)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(s.bodies), func(i, j int) { s.bodies[i], s.bodies[j] = s.bodies[j], s.bodies[i] })
	return s
}

// reportGrowth widens each scene, so that a body's surroundings stay the same.
func (m method) reportGrowth(out io.Writer) {
	printHeader(out, "Scene", "Bodies", "ms (worst)", "ns a body", "Against the row above", "Bytes a body", "Against the row above")
	series := func(name string, scenes ...*scene) {
		var contenders []contender
		for _, s := range scenes {
			s.timed = 20
			contenders = append(contenders, inTendon(s, m.workers))
		}
		var lastTime, lastBytes float64
		for i, r := range m.timing().compare(contenders...) {
			bodies := float64(scenes[i].count(dynamic))
			time, bytes := 1e6*r.mean()/bodies, r.bytes/bodies
			printRow(out, name, rounded(bodies), meanAndWorst(r), rounded(time), against(time, lastTime), rounded(bytes), against(bytes, lastBytes))
			lastTime, lastBytes = time, bytes
		}
	}
	series("gas", gas(32), gas(100), gas(316))
	series("pile, 20 deep", pile(50, 20, randomCircle), pile(500, 20, randomCircle), pile(5000, 20, randomCircle))
	fmt.Fprintln(out, "\nBytes are the live heap of the world, donburi's share included and the shapes left out.")
}

// against compares a value with an earlier one, which is 0 if there is none.
func against(value, earlier float64) string {
	if earlier == 0 {
		return ""
	}
	return rounded(value/earlier) + "×"
}

// churn replaces the oldest bodies of a gas with new ones in the same state, so
// that the physics stays that of the plain gas.
type churn struct {
	*tendonWorld
	next  int
	timed bool // whether the replacing counts as part of the tick
}

const churnPerTick = 1000

func (c *churn) prepare(int) {
	if !c.timed {
		c.replace()
	}
}

func (c *churn) step() {
	if c.timed {
		c.replace()
	}
	c.tendonWorld.step()
}

func (c *churn) replace() {
	molecule := c.archetype(c.scene.bodies[len(c.entities)-1])
	for replaced := 0; replaced < churnPerTick; c.next = (c.next + 1) % len(c.entities) {
		if c.scene.bodies[c.next].kind != dynamic {
			continue
		}
		entry := c.entry(c.next)
		position, velocity := components.Position.GetValue(entry), components.Velocity.GetValue(entry)
		entry.Remove()
		entry = molecule.Spawn(c.game.World, position.X, position.Y)
		*components.Velocity.Get(entry) = velocity
		c.entities[c.next] = entry.Entity()
		replaced++
	}
}

func (m method) reportChurn(out io.Writer) {
	s := gas(100)
	churning := func(timed bool) contender {
		return contender{s, func() simulation { return &churn{tendonWorld: newTendon(s, m.workers), timed: timed} }}
	}
	r := m.timing().compare(inTendon(s, m.workers), churning(false), churning(true))
	printHeader(out, "Timed", "ms (worst)", "Extra ns for each body replaced")
	for i, name := range []string{"Update, with none replaced", "Update", "Remove, Spawn and Update"} {
		printRow(out, name, meanAndWorst(r[i]), rounded(1e6*(r[i].mean()-r[0].mean())/churnPerTick))
	}
}

// fleet is many worlds that tick together.
type fleet []simulation

func (f fleet) prepare(tick int) {
	for _, w := range f {
		w.prepare(tick)
	}
}

func (f fleet) step() {
	for _, w := range f {
		w.step()
	}
}

// times returns a contender that runs a fleet of count copies of c.
func (c contender) times(count int) contender {
	return contender{c.scene, func() simulation {
		f := make(fleet, count)
		for i := range f {
			f[i] = c.start()
		}
		return f
	}}
}

// room is a match on a game server: 50 movers between four walls.
func room() *scene {
	s, random := newScene(60, 30, 0), newRandom()
	s.sleep = true
	s.rect(-100, 0, 900, 100)
	s.rect(-100, -700, 900, -600)
	s.rect(-100, -600, 0, 0)
	s.rect(800, -600, 900, 0)
	for m := range 50 {
		s.addMover(m, float64(40+30*(m%25)), float64(-12-40*(m/25)), 100+200*random())
	}
	return s
}

func (m method) reportWorlds(out io.Writer) {
	const worlds = 1000
	s := room()
	contenders := []contender{inTendon(s, m.workers).times(worlds)}
	if cp := cpPeer(); slices.ContainsFunc(m.peers, func(p peer) bool { return p.name == cp.name }) {
		contenders = append(contenders, cp.contender(s).times(worlds))
	}
	printHeader(out, "Engine", "All worlds, ms (worst)", "World ticks a second", "Kilobytes a world", "Allocations a world")
	for i, r := range m.compare(contenders...) {
		printRow(out, []string{"Tendon", "cp"}[i], meanAndWorst(r), rounded(worlds*1000/r.mean()), rounded(r.bytes/worlds/1000), rounded(r.allocations/worlds))
	}
}

// crowd is timed from its first tick, where every pair overlaps.
func crowd(shape physics.Shape) *scene {
	s := newScene(0, 120, 120)
	s.material.Restitution, s.sleep = 0.9, true
	s.rect(-100000, 0, 100000, 100)
	for range 500 {
		s.add(dynamic, shape, 0, -40)
	}
	return s
}

func (m method) reportCrowd(out io.Writer) {
	printHeader(out, "Shape", "Mean, ms", "Worst tick, ms")
	for i, r := range m.compare(inTendon(crowd(physics.Circle(8)), m.workers), inTendon(crowd(physics.Box(16, 16)), m.workers)) {
		printRow(out, []string{"circles", "boxes"}[i], rounded(r.mean()), rounded(r.worst()))
	}
}

// halls is a square tile map with a floor in every tenth row and a wall in every
// fortieth column. Its movers keep to the first three halls.
func halls(side int) *scene {
	s, random := newScene(60, 240, 0), newRandom()
	s.sleep = true
	for row := range side {
		for column := range side {
			if row%10 == 0 || column%40 == 0 || row == side-1 || column == side-1 {
				s.tiles = append(s.tiles, components.Cell{Column: column, Row: row})
			}
		}
	}
	for m := range 90 {
		hall, layer, place := m/30, m/15%2, m%15
		s.addMover(m, float64(48+40*place), float64(160*(hall+1)-12-40*layer), 100+200*random())
	}
	return s
}

func (m method) reportTileMap(out io.Writer) {
	r := m.compare(inTendon(halls(41), m.workers), inTendon(halls(1000), m.workers))
	printHeader(out, "Cells", "ms (worst)", "Against the small map", "Kilobytes")
	printRow(out, "41 × 41", meanAndWorst(r[0]), "", rounded(r[0].bytes/1000))
	printRow(out, "1,000 × 1,000", meanAndWorst(r[1]), against(r[1].mean(), r[0].mean()), rounded(r[1].bytes/1000))
}
