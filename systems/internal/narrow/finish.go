package narrow

// Noting, as the tick ends, which contacts have begun or ceased to touch.

import (
	"math/bits"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// Finish comes once the bodies' State is that of the tick's end. Afterwards each
// contact's Touching is right, and only resting ones have forces. It returns how many solid contacts touch.
func (p *Phase) Finish() (touching int) {
	contacts, solver := p.in.Contacts, p.in.Solver
	p.refineSlides()
	solver.Conclude()
	for _, id := range p.Unsteady {
		if contacts.Rows[id].Constraint() {
			solver.SetRate(id, 0)
		}
	}
	p.Overlapping = slices.DeleteFunc(p.Overlapping, func(id contact.ID) bool {
		return contacts.Rows[id].Set != contact.Resting || contacts.Rows[id].Allowance == 0
	})
	contacts.Sort(p.Overlapping)
	p.Overlapping = slices.Compact(p.Overlapping)

	// The solver's gap leaves out the allowance, so it cannot tell whether those contacts touch.
	p.scratch = solver.Contacts(func(m *kernel.Marks) uint8 { return m.Flagged }, p.scratch[:0])
	for i, id := range p.scratch {
		contacts.PrefetchConstraints(p.scratch, i)
		if contacts.Rows[id].Allowance == 0 {
			p.finish(id)
		}
	}
	for i, id := range p.Overlapping {
		contacts.PrefetchConstraints(p.Overlapping, i)
		if contacts.Rows[id].Constraint() {
			p.finish(id)
		}
	}
	p.scratch = p.scratch[:0]
	for _, entry := range contacts.Lists[contact.Swept] {
		contacts.Manifold(&entry).Forces = manifold.Forces{}
		if c := &contacts.Rows[entry.ID]; c.Touches() && !c.Sensor() {
			p.scratch = append(p.scratch, entry.ID)
		}
	}
	contacts.Sort(p.scratch) // they are measured again, and a seam depends on whether a one-way neighbour still touches
	for _, id := range p.scratch {
		touching += int(table.Bit(p.finish(id)))
	}
	for _, entry := range contacts.Lists[contact.Resting] {
		touching += int(table.Bit(p.finish(entry.ID)))
	}
	touching += p.handOverTouches()
	for share := range solver.Shares() {
		batches := solver.Share(share)
		for i := range batches {
			for _, marks := range batches[i].Marks {
				touching += bits.OnesCount8(marks.Touching)
			}
		}
	}
	return touching
}

// finish notes whether a contact began or ended, and reports whether it touches.
func (p *Phase) finish(id contact.ID) (touches bool) {
	var m manifold.Manifold
	contacts, l, dt := p.in.Contacts, p.in.Lengths, p.in.Bodies.Clock.Duration
	c, at := &contacts.Rows[id], contacts.Centers(id)
	contacts.Load(id, &m)
	reach, impulse := l.Touch, 0.0
	if c.Touches() { // one that has begun must clearly part to end
		reach = l.Slop
	}
	if c.Constraint() {
		impulse = p.in.Solver.Total(id)
	} else if contacts.Direct(id) {
		impulse = float64(m.Impulse)
	}
	if c.Set == contact.Resting {
		touches = m.Load() > 0 || c.Blocks() && m.GapAt(at[0], at[1]) <= reach
	} else if !c.Disabled && m.Clearance(at[0], at[1]) <= reach {
		p.MeasureAtEnd(id, &m)
		touches = c.Blocks() && m.Gap <= reach
	}
	if touches == c.Touches() && (touches || impulse == 0) {
		return touches
	}
	point := contacts.Middle(id, &m, at, l.Slop)
	if !c.Touches() {
		due := contacts.Tick(id).Due
		if start := contacts.Origins(id); m.Speculative && m.Closing > 0 {
			due = min(max(m.GapAt(start[0], start[1]), 0)/m.Closing, dt)
		}
		contacts.SetTouching(id, true, contact.Moment{Time: due, Point: point, Normal: m.Normal, Speed: max(m.Closing, 0), Impulse: impulse})
	}
	if !touches {
		p.endTouch(id, point, m.Normal)
	}
	return touches
}
