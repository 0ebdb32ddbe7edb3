package engine

// Which lane each resident has: World.residents follows the solver's halls.

import (
	"math/bits"

	"github.com/tendon2d/tendon/systems/internal/solver"
)

// lodge gives c a lane that outlasts the tick, if a colour is free. It starts out attended.
func (w *World) lodge(c *contact, color int) bool {
	lane, ok := w.solver.Lodge(c.a.ID, c.b.ID, color)
	if ok {
		w.signIn(c, lane)
	}
	return ok
}

// signIn notes that c has the last lane of a hall.
func (w *World) signIn(c *contact, lane solver.Lane) {
	for len(w.residents) < w.solver.Halls() {
		w.residents = append(w.residents, nil)
	}
	hall, _ := lane.Address()
	c.lane, w.residents[hall] = lane, append(w.residents[hall], c)
}

// signOut notes that the last of c's hall has c's lane.
func (w *World) signOut(c *contact) {
	hall, index := c.lane.Address()
	list := w.residents[hall]
	last := list[len(list)-1]
	list[index], last.lane, w.residents[hall] = last, c.lane, list[:len(list)-1]
}

// vacate frees c's lasting lane.
func (w *World) vacate(c *contact) {
	w.solver.Evict(c.lane)
	w.signOut(c)
	c.lane, c.resident = 0, false
}

// replan now and then lets the solver move residents to the wings where they belong.
func (w *World) replan() {
	const every = 8
	if w.Tick%every != 0 || !w.solver.Replan(w.crew.Size()) {
		return
	}
	for hall := range len(w.residents) {
		for i := len(w.residents[hall]) - 1; i >= 0; i-- {
			if lane := solver.ResidentLane(hall, i); w.solver.Misplaced(lane) {
				c := w.residents[hall][i]
				w.signOut(c)
				w.signIn(c, w.solver.Rehouse(lane))
			}
		}
	}
}

// eachOf yields the indices among a hall's residents of the lanes of its k-th bundle that mask has.
func eachOf(k int, mask uint8) func(yield func(index int) bool) {
	return func(yield func(int) bool) {
		for left := mask; left != 0 && yield(8*k+bits.TrailingZeros8(left)); {
			left &= left - 1
		}
	}
}
