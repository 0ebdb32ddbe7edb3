package main

// What a rollback costs beside a tick.

import (
	"io"

	"github.com/tendon2d/tendon/systems"
)

// rollback times a save and a restore after each tick, in place of the tick.
type rollback struct {
	world *tendonWorld
	saved *[]byte
}

func (r rollback) prepare(tick int) { advance(r.world, tick, tick+1) }

func (r rollback) step() {
	*r.saved = must(systems.Save(r.world.game.World, (*r.saved)[:0]))
	must(systems.Restore(r.world.game.World, *r.saved))
}

func (m method) reportSnapshot(out io.Writer) {
	printHeader(out, "Scene", "Tick, ms (worst)", "Save and Restore, ms (worst)", "Against a tick", "Allocations, a tick included", "Bytes saved")
	row := func(name string, s *scene) {
		var saved []byte
		r := m.timing().compare(inTendon(s, m.workers), contender{s, func() simulation { return rollback{newTendon(s, m.workers), &saved} }})
		printRow(out, name, meanAndWorst(r[0]), meanAndWorst(r[1]), against(r[1].mean(), r[0].mean()), rounded(r[1].allocations), rounded(float64(len(saved))))
	}
	row("pile of 1,000", pile(50, 20, randomCircle))
	row("gas of 1,024", gas(32))
}
