package ccd

// Predicting, in each sub-step, the contacts of the bodies that the solver moves.
// Their paths change every time, so most contacts must be ruled out quickly.

import (
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/parallel"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

type screening struct {
	entries   []contact.Entry // those that are being screened
	marks     []byte          // for each of them: 1 if it may close
	near      []contact.ID
	screenJob parallel.Job
}

// PredictSupported predicts, for the sub-step that the solver has just made, the contacts of its bodies that may close.
func (p *Phase) PredictSupported() {
	contacts, from := p.in.Contacts, p.in.Bodies.Clock.From
	p.near = p.near[:0]
	for _, set := range [...]contact.Set{contact.Swept, contact.Separated} {
		p.entries = contacts.Lists[set]
		p.marks = table.Resize(p.marks, cap(p.entries))[:len(p.entries)]
		p.in.Workers.Split(len(p.entries), 4*tuning.Grain, p.screenJob)
		for i := range table.Marked(p.marks) {
			p.near = append(p.near, p.entries[i].ID)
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

// screen marks, of some entries, those that have a body which the solver moves and that do not surely stay apart.
func (p *Phase) screen(from, to int) {
	status, steps := p.in.Bodies.Status, &p.in.Bodies.Steps
	least := float32(2*steps.Bend()) + float32(p.in.Lengths.Touch)
	entries, marks := p.entries[from:to], p.marks[from:to]
	before, now := steps.Before, steps.Now[:len(steps.Before)]
	// A contact of a crowd is also wanted if it would close in the next sub-step.
	ahead := float32(table.Bit(p.in.Bodies.Clock.Until < p.in.Bodies.Clock.Duration))
	var flight [2]kernel.Body
	for i := range entries {
		entry := &entries[i]
		a, b, least := entry.Bodies[0], entry.Bodies[1], least
		first, second := &status[a], &status[b]
		marks[i] = 0
		if (first.Flags|second.Flags)&body.InSolver == 0 {
			continue
		}
		a0, a1, b0, b1 := &before[a], &now[a], &before[b], &now[b]
		if first.Flags&second.Flags&body.InSolver == 0 {
			solved, other := first, b
			if second.Is(body.InSolver) {
				solved, other = second, a
			}
			if solved.Kind != body.Dynamic {
				continue
			}
			least += p.in.Bodies.FreeStep(other, &flight)
			if other == a {
				a0, a1 = &flight[0], &flight[1]
			} else {
				b0, b1 = &flight[0], &flight[1]
			}
		}
		bound := &entry.Bound
		start := float32(bound.NX*(b0.DX-a0.DX)) + float32(bound.NY*(b0.DY-a0.DY))
		end := float32(bound.NX*(b1.DX-a1.DX)) + float32(bound.NY*(b1.DY-a1.DY))
		room := bound.Clearance - least - float32(bound.TurnRadiusA*kernel.Larger(a0.DA, a1.DA)) - float32(bound.TurnRadiusB*kernel.Larger(b0.DA, b1.DA))
		if !(room+start > 0 && room+end > 0 && room+end+float32(ahead*(end-start)) > 0) {
			marks[i] = 1
		}
	}
}
