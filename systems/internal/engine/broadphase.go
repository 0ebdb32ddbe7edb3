package engine

// The second stage: which bodies come near each other.

import (
	"bytes"
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/fetch"
	"github.com/tendon2d/tendon/systems/internal/tuning"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// Broadphase finds the pairs of bodies whose swept boxes overlap.
func (w *World) Broadphase() {
	w.refitEscaped()
	anyRoused := false
	for _, id := range w.awakeIDs {
		if s := w.status[id]; s&roused != 0 {
			w.dormant, anyRoused = 0, true
			for c := range w.bodies[id].contacts {
				w.list(c) // it may have been left behind in sleep
			}
		}
	}
	w.findPairs()

	live := len(w.pairs) - w.dormant
	w.outcomes = resized(w.outcomes, live)
	w.crew.Run(live, 8*grain, w.jobs.scanPairs)
	w.Counts.Pairs, w.near = bytes.Count(w.outcomes, []byte{pairStocked}), w.near[:0]
	for i := range marked(w.outcomes, pairNear) {
		w.near = append(w.near, int32(w.dormant+i))
	}
	w.countNeighbours(live - bytes.Count(w.outcomes, []byte{pairApart}))
	for i := 0; anyRoused && i < len(w.awakeIDs); i++ {
		w.status[w.awakeIDs[i]] &^= roused
	}
	w.sift()
}

// refitEscaped refits the bodies that have left their boxes in the index, and now and then those that rattle in them.
func (w *World) refitEscaped() {
	boxes, fats, escaped := w.boxes, w.fats[:len(w.boxes)], w.members[:0]
	for _, id := range w.awakeIDs {
		if !inside(&boxes[id], &fats[id]) && w.status[id]&moving != 0 {
			escaped = append(escaped, w.bodies[id])
			w.grid.Announce(id)
		}
	}
	w.grid.Expect(len(escaped))
	const every = 32
	for i := int(w.Tick % every); i < len(w.awakeIDs); i += every {
		if id := w.awakeIDs[i]; w.status[id]&moving != 0 && w.baggy(id) {
			escaped = append(escaped, w.bodies[id])
		}
	}
	for i, b := range escaped {
		if i%fetch.Every == 0 {
			fetch.Ahead(escaped, i, flagLines|pathLines)
		}
		w.refit(b)
	}
	w.members = escaped
}

// scanPairs fills w.outcomes for some of w.pairs.
func (w *World) scanPairs(from, to int) {
	pairs, status := w.pairs[w.dormant:][from:to], w.status
	boxes, outcomes := w.boxes[:len(status)], w.outcomes[from:to]
	for i := range pairs {
		p := &pairs[i]
		either := status[p.a] | status[p.b]
		if either&busy == 0 || !overlap(&boxes[p.a], &boxes[p.b]) {
			p.state = pairApart
		} else if p.state <= pairNear || either&changeable != 0 {
			p.state = pairNear
			if either&changeable == 0 && w.links.Get(p.a, p.b) != nil {
				p.state = pairStocked
			}
		}
		outcomes[i] = p.state
	}
}

// countNeighbours fills w.degrees, if so many pairs overlap that there may be a throng.
func (w *World) countNeighbours(overlaps int) {
	const packed = 8 // pairs to a body, which no pile reaches
	if w.thronged = overlaps > tuning.Throng*tuning.Throng/2+packed*len(w.awake); !w.thronged {
		return
	}
	clear(w.degrees)
	for _, p := range w.pairs {
		if p.state != pairApart {
			w.degrees[p.a]++
			w.degrees[p.b]++
		}
	}
}

// overlap is Bounds.Overlaps with one branch, as the answer is hard to foresee.
func overlap(a, b *physics.Bounds) bool {
	return wire.Bit(a.Min.X <= b.Max.X)&wire.Bit(b.Min.X <= a.Max.X)&wire.Bit(a.Min.Y <= b.Max.Y)&wire.Bit(b.Min.Y <= a.Max.Y) != 0
}

// inside is Bounds.ContainsBounds, likewise.
func inside(a, b *physics.Bounds) bool {
	return wire.Bit(b.Min.X <= a.Min.X)&wire.Bit(a.Max.X <= b.Max.X)&wire.Bit(b.Min.Y <= a.Min.Y)&wire.Bit(a.Max.Y <= b.Max.Y) != 0
}

// sift takes out of w.near the pairs that pass through each other, and those that miss.
func (w *World) sift() {
	const ahead = 6
	kept := w.near[:0]
	w.bypassing = false
	for k, i := range w.near {
		if k+ahead < len(w.near) {
			p := &w.pairs[w.near[k+ahead]]
			fetch.Pair(w.bodies[p.a], w.bodies[p.b], flagLines|pathLines|linkLines)
		}
		p := &w.pairs[i]
		a, b := w.bodies[p.a], w.bodies[p.b]
		if !meet(a, b) {
			p.state = pairFiltered
			continue
		}
		if w.Counts.Pairs++; w.miss(a, b) && w.links.Get(p.a, p.b) == nil {
			w.status[p.a], w.status[p.b] = w.status[p.a]|bypassed, w.status[p.b]|bypassed
			w.bypassing = true
		} else if !w.thinned(a, b) || w.links.Get(p.a, p.b) != nil {
			fetch.Pair(a.details, b.details, sleepLines|surfaceLines)
			kept = append(kept, i)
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
	local, box, pad := &b.local, &w.boxes[b.ID], w.Lengths.Pad
	if b.turned != 0 {
		swung := local.Inflate(float64(b.whirl * b.turned))
		if reach := b.reach; swung.Max.X > reach || swung.Max.Y > reach || swung.Min.X < -reach || swung.Min.Y < -reach {
			swung.Min = physics.Vec2{X: max(swung.Min.X, -reach), Y: max(swung.Min.Y, -reach)}
			swung.Max = physics.Vec2{X: min(swung.Max.X, reach), Y: min(swung.Max.Y, reach)}
		}
		local = &swung
	}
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
		if id == b.ID || !overlap(&box, &w.boxes[id]) {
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
