package physics

// Cutting a shape along a line.

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics/internal/polygon"
)

// Slice cuts shape along the line from one point to another, and returns the pieces as
// [Subtract] does. No material is lost. A stroke that starts or ends inside the shape
// carries on to the nearest edge, and material that the stroke does not reach is not cut.
// If nothing comes apart, as when a ring is cut in only one place, it returns the shape.
func Slice(shape Shape, from, to Vec2) ([]Shape, error) {
	if err := checkOperands("Slice", shape); err != nil {
		return nil, err
	}
	if err := checkPoints("Slice", []Vec2{from, to}); err != nil {
		return nil, err
	}
	if from.Distance(to) < MinSize {
		return nil, fmt.Errorf("physics: Slice: both ends are at %v", from)
	}
	k := knife{from: from, along: to.Sub(from).Unit(), sides: map[Shape]knifeSide{}}
	parts, err := k.divide(shape)
	if err != nil {
		return nil, named("Slice", err)
	}
	k.findCuts(span{0, from.Distance(to)})
	set, graph := sortedSet(parts), newTouchGraph(func(a, b Shape) bool { return holdTogether(a, b) && !k.parts(a, b) })
	pieces, whole := graph.pieces(set, graph.everyNode(&set), false), shape.pieces()
	if len(pieces) <= len(whole) {
		return whole, nil
	}
	return pieces, nil
}

// span is a stretch of a knife's line, measured from its start.
type span struct{ start, end float64 }

func (s span) within(other span) span { return span{max(s.start, other.start), min(s.end, other.end)} }

// knifeSide is where a part lies against the line.
type knifeSide struct {
	span
	left bool
}

type knife struct {
	from, along Vec2
	sides       map[Shape]knifeSide
	spans       [2][]span // of the parts on the right and on the left
	cuts        []span    // in order
}

// divide returns the parts of a shape, made anew so that none lies across the line.
func (k *knife) divide(shape Shape) (parts []Shape, err error) {
	var crossed []Shape
	across := k.along.Perp()
	for _, part := range shape.allParts() {
		_, low := part.g.lowest(across)
		_, high := part.g.lowest(across.Neg())
		level, reach := across.Dot(k.from), part.g.radius+seam
		if part.Area() > 0 && (shape.g.large == nil || low-reach <= level && level <= reach-high) {
			crossed = append(crossed, part)
		} else {
			parts = append(parts, part)
		}
	}
	// The half plane is a box that is just large enough, so that its corners lose no precision.
	size := shape.g.bounds.Size().Length()
	middle := k.from.Add(shape.g.bounds.Center().Sub(k.from).Project(k.along))
	first, second := middle.AddScaled(k.along, -size), middle.AddScaled(k.along, size)
	depth := across.Scale(size + middle.Distance(shape.g.bounds.Center()))
	var overlay polygon.Overlay
	addParts(&overlay, polygon.Subject, crossed)
	overlay.Add(polygon.Clip, ringOf([]Vec2{first, second, second.Add(depth), first.Add(depth)}))
	for side, rule := range [2]polygon.Rule{polygon.Difference, polygon.Intersection} {
		rings, err := overlay.Rings(rule)
		if err != nil {
			return nil, err
		}
		half, err := partsOf(rings)
		if err != nil {
			return nil, err
		}
		for _, part := range half {
			k.note(part, side)
		}
		parts = append(parts, half...)
	}
	if len(parts) > MaxCutParts {
		return nil, errTooManyParts
	}
	return parts, nil
}

// note records the stretch of the line that a part lies against, if there is one.
func (k *knife) note(part Shape, side int) {
	touched := span{math.Inf(1), math.Inf(-1)}
	for _, vertex := range part.g.vertices {
		if arm := vertex.Sub(k.from); math.Abs(k.along.Cross(arm)) <= 2*seam {
			touched = span{min(touched.start, k.along.Dot(arm)), max(touched.end, k.along.Dot(arm))}
		}
	}
	if touched.end > touched.start {
		k.sides[part] = knifeSide{touched, side == 1}
		k.spans[side] = append(k.spans[side], touched)
	}
}

// findCuts lists the stretches of the line that have material on both sides, and that a stroke reaches.
func (k *knife) findCuts(stroke span) {
	right, left := joined(k.spans[0]), joined(k.spans[1])
	for len(right) > 0 && len(left) > 0 {
		both := right[0].within(left[0])
		if reached := both.within(stroke); reached.end > reached.start {
			k.cuts = append(k.cuts, both)
		}
		if right[0].end < left[0].end {
			right = right[1:]
		} else {
			left = left[1:]
		}
	}
}

// joined sorts spans, and makes one of those that touch.
func joined(spans []span) (runs []span) {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	for _, s := range spans {
		if last := len(runs) - 1; last >= 0 && s.start <= runs[last].end+seam {
			runs[last].end = max(runs[last].end, s.end)
		} else {
			runs = append(runs, s)
		}
	}
	return runs
}

// parts reports whether a cut runs between two parts.
func (k *knife) parts(a, b Shape) bool {
	first, onFirst := k.sides[a]
	second, onSecond := k.sides[b]
	if !onFirst || !onSecond || first.left == second.left {
		return false
	}
	shared := first.within(second.span)
	middle := float64((shared.start + shared.end) / 2)
	i, _ := slices.BinarySearchFunc(k.cuts, middle, func(cut span, at float64) int { return cmp.Compare(cut.end, at) })
	return i < len(k.cuts) && k.cuts[i].start <= middle
}
