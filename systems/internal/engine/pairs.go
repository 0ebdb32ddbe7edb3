package engine

// The index, and the list of pairs whose boxes in it overlap. A box there has
// room to spare, so a body's pairs last until it has moved some way.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/spatial"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// status is what the broadphase knows of a body without looking at it.
type status = uint8

const (
	lively    status = 1 << iota // Integrate must look at it
	moving                       // it is awake
	stirring                     // it was edited before this tick
	roused                       // it did not move in the last tick, or has been restored
	refitting                    // it is in World.refitted
	pieced
	immobile // it is static
	bypassed // a pair of its has no contact, as the two will miss if neither is disturbed

	busy = moving | stirring
	// changeable says that what was settled about a body's pairs may not hold.
	changeable = stirring | roused | pieced
)

// refit gives b a new box in the index.
func (w *World) refit(b *Body) {
	if w.repair(b.ID); !b.solid {
		return
	}
	if b.kind == Static {
		w.fats[b.ID] = w.boxes[b.ID]
		w.fixtures.Put(b.ID, w.fats[b.ID])
	} else {
		w.fatten(b)
		w.grid.Put(b.ID, w.fats[b.ID])
	}
}

// fatten sets that box for a body that moves, with room for where it is heading.
func (w *World) fatten(b *Body) {
	lead, most := b.path.Velocity.Scale(tuning.LeadTicks*w.dt), w.longestLead(b)
	if longest := max(math.Abs(lead.X), math.Abs(lead.Y)); longest > most {
		lead = lead.Scale(most / longest)
	}
	fat, box := &w.fats[b.ID], w.boxes[b.ID].Inflate(w.Lengths.Pad)
	backX, onX := split(lead.X)
	backY, onY := split(lead.Y)
	fat.Min.X, fat.Min.Y, fat.Max.X, fat.Max.Y = box.Min.X+backX, box.Min.Y+backY, box.Max.X+onX, box.Max.Y+onY
}

// longestLead keeps a fast body in a crowd from pairing with all of it.
func (w *World) longestLead(b *Body) float64 { return float64(6*b.reach) + float64(2*w.Lengths.Pad) }

// baggy reports whether a body's box in the index is far larger than its present speed needs.
func (w *World) baggy(b *Body) bool {
	spare := w.fats[b.ID].Size().Sub(w.boxes[b.ID].Size())
	excess := spare.X + spare.Y - float64(8*w.Lengths.Pad)
	if excess <= 0 {
		return false
	}
	speed := math.Abs(b.path.Velocity.X) + math.Abs(b.path.Velocity.Y)
	return excess > min(2*tuning.LeadTicks*speed*w.dt, 2*w.longestLead(b))
}

// repair has a body's pairs found again by the next broadphase.
func (w *World) repair(id int32) {
	if w.status[id]&moving == 0 {
		w.dormant = 0
	}
	if w.status[id]&refitting == 0 {
		w.status[id] |= refitting
		w.refitted = append(w.refitted, id)
	}
}

// findPairs replaces the pairs of the refitted bodies, and scans them all.
func (w *World) findPairs() {
	if w.Tick%16 == 0 && w.sleepers {
		w.setAside()
	}
	w.scan = spatial.Scan{
		Boxes: w.boxes, Flags: w.status, Stale: uint32(refitting), Busy: uint32(busy), Changed: uint32(stirring | roused),
		Picked: slices.Grow(w.scan.Picked[:0], len(w.pairs)),
	}
	w.fixtures.Prepare()
	w.crew.Run(1+len(w.finders), 1, w.jobs.renewPairs)
	for _, id := range w.refitted {
		w.status[id] &^= refitting
	}
	old := len(w.pairs)
	for i := range w.finders {
		w.pairs, w.finders[i].found = append(w.pairs, w.finders[i].found...), w.finders[i].found[:0]
	}
	w.scan.Picked = slices.Grow(w.scan.Picked, len(w.pairs)-old)
	w.pairs, w.refitted = w.scan.Run(w.pairs, old), w.refitted[:0]
}

// finder is where a worker puts the pairs of some of the refitted bodies.
type finder struct {
	found []spatial.Pair
	ids   []int32
}

// renewPairs has the scan of the old pairs as its first item, and then one for each of w.finders.
func (w *World) renewPairs(from, to int) {
	if from == 0 {
		w.pairs, from = w.scan.Run(w.pairs, w.dormant), 1
	}
	if from == to {
		return
	}
	f, shares, status := &w.finders[from-1], len(w.finders), w.status
	found, ids := f.found, f.ids
	for _, id := range w.refitted[len(w.refitted)*(from-1)/shares : len(w.refitted)*(to-1)/shares] {
		fat := w.fats[id]
		if fat == (physics.Bounds{}) || w.bodies[id].aloof {
			continue
		}
		if ids = w.grid.Query(fat, ids[:0]); status[id]&immobile == 0 {
			ids = w.fixtures.Query(fat, ids)
		}
		for _, other := range ids {
			if status[other]&refitting == 0 || other < id { // of two refitted bodies, one finds the pair
				found = append(found, spatial.NewPair(id, other))
			}
		}
	}
	f.found, f.ids = found, ids
}

// setAside moves the pairs that have no busy body to the front, where no scan looks.
func (w *World) setAside() {
	for i := w.dormant; i < len(w.pairs); i++ {
		p := w.pairs[i]
		if a, b := p.IDs(); (w.status[a]|w.status[b])&(busy|refitting) == 0 {
			p.Set(spatial.Apart)
			w.pairs[i] = w.pairs[w.dormant]
			w.pairs[w.dormant] = p
			w.dormant++
		}
	}
}

// unindex takes b out of the index.
func (w *World) unindex(b *Body) {
	w.grid.Remove(b.ID)
	w.fixtures.Remove(b.ID)
	w.fats[b.ID], w.escaped[b.ID] = physics.Bounds{}, 0
	w.repair(b.ID)
}
