package engine

// Bodies born overlapping part by position alone, so that the push never becomes speed.

import (
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/impact"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// unstick shifts the bodies of the stuck contacts a little way apart, as the tick ends.
func (w *World) unstick() {
	if len(w.stuck) == 0 {
		return
	}
	slices.SortFunc(w.stuck, byKey)
	w.shoved = w.shoved[:0]
	shove := func(b *Body, by physics.Vec2) {
		if b.kind != Dynamic {
			return
		}
		if b.shift = b.shift.Add(by); b.member == 0 {
			b.member, w.shoved = 1, append(w.shoved, b)
		}
	}
	for _, c := range w.stuck {
		a, b := c.a, c.b
		if depth := min(c.allowance, -c.gapAt(a.spot(), b.spot())); depth > 0 {
			way := w.wayOut(c, depth).Scale(depth / (a.invMass + b.invMass))
			shove(a, way.Scale(-a.invMass))
			shove(b, way.Scale(b.invMass))
		}
	}
	most := min(w.Lengths.PushOut*w.dt, w.Lengths.Pad)
	for _, b := range w.shoved {
		if b.shift.LengthSquared() > most*most {
			b.shift = b.shift.Unit().Scale(most)
		}
		w.keepOutside(b)
		for c := range b.contacts {
			w.attend(c)
		}
	}

	// Overlap that a shift makes is handed on, to be undone in the same way.
	for _, c := range w.active {
		if parted := c.normal.Dot(c.b.shift.Sub(c.a.shift)); parted != 0 && c.blocks() {
			c.allowance = max(0, min(c.allowance-parted, -c.gapAt(c.a.spot(), c.b.spot())-parted))
		}
	}
	for _, b := range w.shoved {
		b.Position = b.Position.Add(b.shift)
		w.markChanged(b)
		if box := &w.boxes[b.ID]; !w.fats[b.ID].ContainsBounds(box.Offset(b.shift)) {
			*box = box.Union(box.Offset(b.shift))
			w.refit(b)
		}
		b.shift, b.member = physics.Vec2{}, 0
	}
}

// thinned reports whether two bodies may go without a contact for now. In a
// crowd born on one spot every body overlaps every other, and a sample of
// those pairs is enough to part them.
func (w *World) thinned(a, b *Body) bool {
	if !w.thronged {
		return false
	}
	degree := min(w.degrees[a.ID], w.degrees[b.ID])
	if degree < tuning.Throng || !a.plain || !b.plain || a.Def.Sensor || b.Def.Sensor ||
		w.status[a.ID]&(moving|roused) != moving || w.status[b.ID]&(moving|roused) != moving {
		return false
	}
	ends := ordered(a, b)
	a, b = ends[0], ends[1]
	if seed(impact.Key{A: a.Serial, B: b.Serial})%degree < tuning.ThrongSample {
		return false
	}
	return physics.Nearest(a.Def.Shape, a.outlinePose(a.origin), b.Def.Shape, b.outlinePose(b.origin), 0).Depth > w.Lengths.Slop
}

// wayOut returns the direction in which to shift b of c. Deep in each other,
// many bodies would share one normal and part only in single file, so they fan out.
func (w *World) wayOut(c *contact, depth float64) physics.Vec2 {
	if c.fixed() || depth < c.thickness {
		return c.normal
	}
	line := c.b.spot().center.Sub(c.a.spot().center)
	if line.Length() < w.Lengths.Slop {
		line = c.normal.Perp().Scale(float64(seed(c.key)%3) - 1)
	}
	return c.normal.AddScaled(line.Unit(), 0.9).Unit()
}

// keepOutside cuts b's shift so that it takes b no deeper into anything immovable.
func (w *World) keepOutside(b *Body) {
	walls := w.candidates[:0]
	for c := range b.contacts {
		if c.listed && c.fixed() && !c.sensor && !c.off {
			if w.measureAtEnd(c); !c.ghost {
				walls = append(walls, c)
			}
		}
	}
	slices.SortFunc(walls, byKey)
	w.candidates = walls
	for pass := range 3 {
		for _, c := range walls {
			outward := c.normal
			if c.a == b {
				outward = outward.Neg()
			}
			excess := -outward.Dot(b.shift) - max(c.least, 0)
			if pass == 2 && excess > w.Lengths.Graze { // the walls do not agree
				b.shift = physics.Vec2{}
			} else if excess > 0 {
				b.shift = b.shift.AddScaled(outward, excess)
			}
		}
	}
}
