package engine

// The second stage: which bodies come near each other.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// Broadphase boxes each awake body's path, apex and turning included, and
// finds the pairs of boxes that overlap.
func (w *World) Broadphase() {
	for _, b := range w.awake {
		if !b.solid {
			continue
		}
		if b.whirl != 0 {
			b.outline()
		}
		b.travel, b.turned = b.path.Travel(w.dt), b.turning(&b.path, w.dt)
		box := w.enclose(b)
		if fat := &w.fats[b.ID]; !fat.ContainsBounds(box) || (uint64(b.ID)+w.Tick)%16 == 0 && w.baggy(b) {
			w.refit(b)
		}
	}
	w.relink()

	near, pairs := w.near[:0], 0
	boxes, busy := w.boxes, w.busy
	for i := range w.links {
		if e := &w.links[i]; (busy[e.a] || busy[e.b]) && boxes[e.a].Overlaps(boxes[e.b]) {
			if pairs++; !e.stocked {
				near = append(near, e.link)
			}
		}
	}
	w.near, w.Counts.Pairs = near, pairs
}

// turning returns the most that path takes b from its angle at the start of
// the tick in the next span seconds, if that can matter.
func (b *Body) turning(path *physics.Motion, span float64) float64 {
	if b.whirl == 0 {
		return 0
	}
	turn := physics.Motion{Velocity: physics.Vec2{X: path.Spin}, Acceleration: physics.Vec2{X: path.SpinAcceleration}}.Travel(span)
	so := path.Angle - b.origin.angle
	return max(math.Abs(so+turn.Min.X), math.Abs(so+turn.Max.X))
}

// enclose sets and returns b's box for its travel and turning.
func (w *World) enclose(b *Body) physics.Bounds {
	low, high, pad := b.local.Min, b.local.Max, w.Lengths.Pad
	if b.turned != 0 {
		swing := float64(b.whirl * b.turned)
		low = physics.Vec2{X: max(low.X-swing, -b.reach), Y: max(low.Y-swing, -b.reach)}
		high = physics.Vec2{X: min(high.X+swing, b.reach), Y: min(high.Y+swing, b.reach)}
	}
	box := physics.Bounds{Min: low.Add(b.travel.Min), Max: high.Add(b.travel.Max)}.Inflate(pad).Offset(b.origin.center)
	w.boxes[b.ID] = box
	return box
}

// baggy reports whether b's box in the index is far larger than its present speed needs.
func (w *World) baggy(b *Body) bool {
	spare, speed := w.fats[b.ID].Size().Sub(w.boxes[b.ID].Size()), math.Abs(b.path.Velocity.X)+math.Abs(b.path.Velocity.Y)
	return spare.X+spare.Y > float64(8*w.Lengths.Pad)+min(16*speed*w.dt, 2*w.longestLead(b))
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
	if !always && spare >= 0 && b.travel.Inflate(spare).ContainsBounds(travel) {
		return
	}
	b.travel, b.turned = b.travel.Union(travel), max(b.turned, turned)
	box := w.enclose(b)
	if !w.fats[b.ID].ContainsBounds(box) {
		w.refit(b)
		w.relink()
	}
	for l := b.links; l != nil; l = l.next[l.side(b)] {
		if !w.links[l.entry].stocked && box.Overlaps(w.boxes[l.ids[1-l.side(b)]]) {
			w.stock(l, false)
		}
	}
	if b.slot != 0 {
		w.solver.Drives[b.slot].Room = w.room(b)
	}
}
