package engine

// The second stage: which bodies come near each other.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/fetch"
	"github.com/tendon2d/tendon/systems/internal/spatial"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Broadphase finds the pairs of bodies whose swept boxes overlap.
func (w *World) Broadphase() {
	w.refitEscaped()
	anyRoused := w.anyRoused.Swap(false)
	for i := 0; anyRoused && i < len(w.awakeIDs); i++ {
		if id := w.awakeIDs[i]; w.status[id]&roused != 0 {
			w.dormant = 0
			for c := range w.bodies[id].contacts {
				w.list(c) // it may have been left behind in sleep
			}
		}
	}
	w.findPairs()

	w.countNeighbours(w.scan.Overlaps)
	w.Counts.Pairs = w.scan.Stocked
	w.findLinks()
	for i := 0; anyRoused && i < len(w.awakeIDs); i++ {
		w.status[w.awakeIDs[i]] &^= roused
	}
	w.sift()
}

// refitEscaped gives the index the boxes that Integrate has fattened anew.
func (w *World) refitEscaped() {
	escaped := w.ids[:0]
	for id := range marked(w.escaped, 1) {
		w.escaped[id], escaped = 0, append(escaped, int32(id))
		w.grid.Announce(int32(id))
		fetch.One(&w.fats[id], 1)
	}
	w.grid.Expect(len(escaped))
	for _, id := range escaped {
		w.repair(id)
		w.grid.Put(id, w.fats[id])
	}
	w.ids = escaped
}

// countNeighbours fills w.degrees, if so many pairs overlap that there may be a throng.
func (w *World) countNeighbours(overlaps int) {
	const packed = 8 // pairs to a body, which no pile reaches
	if w.thronged = overlaps > tuning.Throng*tuning.Throng/2+packed*len(w.awake); !w.thronged {
		return
	}
	clear(w.degrees)
	for _, p := range w.pairs {
		if a, b := p.IDs(); p.State() != spatial.Apart {
			w.degrees[a]++
			w.degrees[b]++
		}
	}
}

// nearPair is a pair that may need contacts.
type nearPair struct {
	index int32 // in World.pairs
	a, b  *Body
	link  *link // if it has one
}

// findLinks fills w.near with the pairs that the scan picked, but for those that have their one contact already.
func (w *World) findLinks() {
	const ahead = 8
	picked := w.scan.Picked
	w.near = w.near[:0]
	for k, i := range picked {
		if k+ahead < len(picked) {
			w.links.Announce(w.pairs[picked[k+ahead]].IDs())
		}
		p := &w.pairs[i]
		a, b := p.IDs()
		switch l := w.links.Get(a, b); {
		case l != nil && (w.status[a]|w.status[b])&changeable == 0:
			p.Set(spatial.Stocked)
			w.Counts.Pairs++
		case l == nil && p.State() == spatial.Pieced && w.clearOfPieces(a, b):
			w.Counts.Pairs++
		default:
			w.near = append(w.near, nearPair{i, w.bodies[a], w.bodies[b], l})
		}
	}
}

// clearOfPieces reports whether just one of two bodies, by ID, has pieces, and none is near the other's box.
func (w *World) clearOfPieces(a, b int32) bool {
	if w.status[a]&pieced == 0 {
		a, b = b, a
	}
	if w.status[b]&pieced != 0 {
		return false
	}
	w.piecesA = w.piecesNear(w.bodies[a], w.boxes[b], w.piecesA[:0])
	return len(w.piecesA) == 0
}

// sift takes out of w.near the pairs that pass through each other, and those that miss.
func (w *World) sift() {
	const ahead = 6
	kept := w.near[:0]
	w.bypassing = false
	for k, n := range w.near {
		if k+ahead < len(w.near) {
			fetch.Pair(w.near[k+ahead].a, w.near[k+ahead].b, flagLines|pathLines|linkLines)
		}
		a, b := n.a, n.b
		if !meet(a, b) {
			w.pairs[n.index].Set(spatial.Filtered)
			continue
		}
		if w.Counts.Pairs++; n.link == nil && w.miss(a, b) {
			w.status[a.ID], w.status[b.ID] = w.status[a.ID]|bypassed, w.status[b.ID]|bypassed
			w.bypassing = true
		} else if n.link != nil || !w.thinned(a, b) {
			fetch.Pair(a.details, b.details, sleepLines|surfaceLines)
			kept = append(kept, n)
		}
	}
	w.near = kept
}

// miss reports whether two bodies in free flight start a margin apart, and do not touch in this tick.
func (w *World) miss(a, b *Body) bool {
	if !a.plain || !b.plain || !a.awake || !b.awake || a.rested || b.rested || a.Character != nil || b.Character != nil ||
		a.path.Acceleration != b.path.Acceleration {
		return false
	}
	line, reach := b.path.Position.Sub(a.path.Position), a.reach+b.reach
	t, hit := physics.SweepCircles(line, b.path.Velocity.Sub(a.path.Velocity), reach, w.Lengths.Slop)
	return (!hit || t > w.dt) && line.Length() > reach+w.Lengths.Margin
}

// turning returns the most that path takes b from its angle at the start of
// the tick in the next span seconds, if that can matter.
func (b *Body) turning(path *physics.Motion, span float64) float64 {
	if b.whirl == 0 {
		return 0
	}
	turn := physics.Motion{Velocity: physics.Vec2{X: path.AngularVelocity}, Acceleration: physics.Vec2{X: path.AngularAcceleration}}.Travel(span)
	so := path.Angle - b.origin.angle
	return max(math.Abs(so+turn.Min.X), math.Abs(so+turn.Max.X))
}

// enclose sets b's box for its travel and turning.
func (w *World) enclose(b *Body) {
	local := &b.local
	if b.turned != 0 {
		swung := local.Inflate(float64(b.whirl * b.turned))
		if reach := b.reach; swung.Max.X > reach || swung.Max.Y > reach || swung.Min.X < -reach || swung.Min.Y < -reach {
			swung.Min = physics.Vec2{X: max(swung.Min.X, -reach), Y: max(swung.Min.Y, -reach)}
			swung.Max = physics.Vec2{X: min(swung.Max.X, reach), Y: min(swung.Max.Y, reach)}
		}
		local = &swung
	}
	b.sweep(&w.boxes[b.ID], local, w.Lengths.Pad)
}

// sweep sets box to hold an outline round b's centre, all along its travel.
func (b *Body) sweep(box, local *physics.Bounds, pad float64) {
	box.Min.X, box.Min.Y = local.Min.X+b.travel.Min.X-pad+b.origin.center.X, local.Min.Y+b.travel.Min.Y-pad+b.origin.center.Y
	box.Max.X, box.Max.Y = local.Max.X+b.travel.Max.X+pad+b.origin.center.X, local.Max.Y+b.travel.Max.Y+pad+b.origin.center.Y
}

// spareShare is the part of the pad that a body may use without a new search.
const spareShare = 0.75

// cover searches again if b's path from time t on leaves what has been
// searched. New contacts are left in w.fresh.
func (w *World) cover(b *Body, t float64, always bool) {
	if !b.solid {
		return
	}
	path := w.motion(b, t)
	travel := path.Travel(w.dt - t).Offset(path.Position.Sub(b.origin.center))
	turned := b.turning(&path, w.dt-t)
	spare := float64(spareShare*w.Lengths.Pad) - float64(b.whirl*max(turned-b.turned, 0))
	if !always && w.status[b.ID]&bypassed == 0 && spare >= 0 && b.travel.Inflate(spare).ContainsBounds(travel) {
		return
	}
	b.travel, b.turned = b.travel.Union(travel), max(b.turned, turned)
	w.status[b.ID] &^= bypassed
	w.enclose(b)
	box := w.boxes[b.ID]
	if !w.fats[b.ID].ContainsBounds(box) {
		w.refit(b)
	}
	w.ids = w.Search(box, w.ids[:0])
	for _, id := range w.ids {
		if id == b.ID || !spatial.Overlap(&box, &w.boxes[id]) {
			continue
		}
		l := w.links.Get(b.ID, id)
		if l == nil && meet(b, w.bodies[id]) && !w.thinned(b, w.bodies[id]) {
			l = w.join(b, w.bodies[id])
		} else if l == nil || (w.status[b.ID]|w.status[id])&changeable == 0 && l.contacts != nil {
			continue
		}
		w.stock(l, false)
	}
	if b.slot != 0 {
		w.bound(b, &w.solver.Drives[b.slot])
	}
}
