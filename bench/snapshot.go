package main

// What a rollback costs beside a tick.

import (
	"io"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// saver saves a world in one of a ring of places, and restores it from there.
type saver interface {
	save(world *tendonWorld, place int)
	restore(world *tendonWorld, place int)
}

// rollbackTicks is how far a rollback goes back.
const rollbackTicks = 8

type snapshots [rollbackTicks + 1][]byte

func (s *snapshots) save(world *tendonWorld, place int) {
	s[place] = must(systems.Save(world.game.World, s[place][:0]))
}

func (s *snapshots) restore(world *tendonWorld, place int) {
	must(systems.Restore(world.game.World, s[place]))
}

type checkpoints [rollbackTicks + 1]systems.Checkpoint

func (c *checkpoints) save(world *tendonWorld, place int) {
	must(0, c[place].Save(world.game.World))
}

func (c *checkpoints) restore(world *tendonWorld, place int) {
	must(c[place].Restore(world.game.World))
}

// roundTrip times a save and a restore with the tick after them, so that whatever that has to rebuild is counted.
type roundTrip struct {
	*tendonWorld
	saver
}

func (r roundTrip) step() {
	r.save(r.tendonWorld, 0)
	r.restore(r.tendonWorld, 0)
	r.tendonWorld.step()
}

// rollback times going back some ticks and playing them again, with a save before each.
type rollback struct {
	world *tendonWorld
	saver
	next int // the tick after those that have been played
}

func (r *rollback) prepare(tick int) {
	r.play(tick)
	r.next = tick + 1
}

func (r *rollback) play(tick int) {
	r.save(r.world, tick%(rollbackTicks+1))
	advance(r.world, tick, tick+1)
}

func (r *rollback) step() {
	from := max(r.next-rollbackTicks, 0)
	r.restore(r.world, from%(rollbackTicks+1))
	for tick := from; tick < r.next; tick++ {
		r.play(tick)
	}
}

// boxesOnTiles is 900 boxes that lie awake on 3,000 static tiles.
func boxesOnTiles() *scene {
	s := newScene(60, 40, 100)
	for floor := range 10 {
		for i := range 300 {
			s.add(static, physics.Box(tileSize, tileSize), float64(8+16*i), float64(100*floor+8))
		}
		for i := range 90 {
			s.add(dynamic, physics.Box(24, 24), float64(40+50*i), float64(100*floor-12))
		}
	}
	return s
}

func (m method) reportSnapshot(out io.Writer) {
	printHeader(out, "Scene", "Tick, ms", "Checkpoint: save and restore, in ticks", "Back 8 ticks and forward again, in ticks", "Allocations in that",
		"Snapshot: save and restore, in ticks", "Bytes of a snapshot")
	row := func(name string, s *scene) {
		saved := &snapshots{}
		r := m.timing().compare(inTendon(s, m.workers),
			contender{s, func() simulation { return roundTrip{newTendon(s, m.workers), &checkpoints{}} }},
			contender{s, func() simulation { return &rollback{world: newTendon(s, m.workers), saver: &checkpoints{}} }},
			contender{s, func() simulation { return roundTrip{newTendon(s, m.workers), saved} }})
		tick := r[0].mean()
		printRow(out, name, rounded(tick), rounded(r[1].mean()/tick-1), rounded(r[2].mean()/tick), rounded(r[2].allocations),
			rounded(r[3].mean()/tick-1), rounded(float64(len(saved[0]))))
	}
	row("pile of 1,000", pile(50, 20, randomCircle))
	row("gas of 1,024", gas(32))
	row("900 boxes on 3,000 static tiles", boxesOnTiles())
	row("level", level(false))
	row("level, as a tile map", level(true))
}
