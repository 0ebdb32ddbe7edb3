package ccd

// Predicting, in each sub-step, the contacts of the bodies that the solver moves.
// Their paths change every time, so most contacts must be ruled out quickly.

import (
	"slices"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/parallel"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

type screening struct {
	gaps      []kernel.Gaps // those that are being screened
	near      []contact.ID
	screenJob parallel.Job
}

// PredictSupported predicts, for the sub-step that the solver has just made, the contacts of its bodies that may close.
func (p *Phase) PredictSupported() {
	contacts, from := p.in.Contacts, p.in.Bodies.Clock.From
	p.near = p.near[:0]
	for _, set := range [...]contact.Set{contact.Swept, contact.Separated} {
		p.gaps = contacts.Gaps[set]
		p.in.Workers.Split(len(p.gaps), tuning.Grain, p.screenJob)
		for k := range p.gaps {
			for i := range table.Bits(p.gaps[k].Flagged) {
				if index := k*kernel.Lanes + i; index < len(contacts.Lists[set]) { // an unused lane is flagged too
					p.near = append(p.near, contacts.Lists[set][index].ID)
				}
			}
		}
	}
	for i, id := range p.near {
		contacts.PrefetchAhead(p.near, i)
		if c := &contacts.Rows[id]; !c.Sensor() && (!contacts.Tick(id).Reclassify || c.Ruling == contact.Nearest || c.Ruling == contact.Ghost && p.emerging(id)) {
			p.predict(id, from, 0)
		}
	}
	for _, id := range p.in.Narrow.Unsteady {
		if contacts.Rows[id].Blocks() {
			p.predict(id, from, 0)
		}
	}
}

// screen flags, in some blocks of gaps, those that have a body which the solver moves and that do not surely stay apart.
func (p *Phase) screen(from, to int) {
	status, steps, clock := p.in.Bodies.Status, &p.in.Bodies.Steps, &p.in.Bodies.Clock
	// A contact of a crowd is also wanted if it would close in the next sub-step.
	screen := kernel.Screen{Least: float32(2*steps.Bend()) + float32(p.in.Lengths.Touch), Ahead: float32(table.Bit(clock.Until < clock.Duration))}
	for gaps := range slices.Chunk(p.gaps[from:to], tuning.Grain/kernel.Lanes) {
		kernel.ScreenGaps(gaps, steps.Before, steps.Now, &screen)
		for k := range gaps {
			block := &gaps[k]
			first, second := withRows(&block.A, status), withRows(&block.B, status)
			block.Flagged &= first & second
			for i := range table.Bits(first ^ second) {
				block.Flagged |= table.Bit(p.meetsFree(block, uint(i), second>>i&1 != 0, screen)) << i
			}
		}
	}
}

// withRows returns a bit for each of eight bodies whose rows of the solver's columns mean something.
func withRows(ids *[kernel.Lanes]body.ID, status []body.Status) (lanes uint8) {
	for i := kernel.Lanes - 1; i >= 0; i-- {
		lanes = 2*lanes + (table.Bit(status[ids[i]].Is(body.InSolver)) | table.Bit(ids[i] == body.World))
	}
	return lanes
}

// meetsFree screens a lane of which only A has such rows or, with swapped, only B.
func (p *Phase) meetsFree(block *kernel.Gaps, i uint, swapped bool, screen kernel.Screen) bool {
	solved, other := block.A[i], block.B[i]
	if swapped {
		solved, other = other, solved
	}
	if !p.dynamic(solved) {
		return false
	}
	var free [2]kernel.Body
	screen.Least += p.in.Bodies.FreeStep(other, &free)
	before, now := &p.in.Bodies.Steps.Before[solved], &p.in.Bodies.Steps.Now[solved]
	if swapped {
		return block.MayClose(i, &free[0], &free[1], before, now, &screen)
	}
	return block.MayClose(i, before, now, &free[0], &free[1], &screen)
}
