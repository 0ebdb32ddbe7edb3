package dynamics

// The stored form of a body: all that lasts from tick to tick and does not follow from the rest.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// largest bounds a stored number. It is beyond any that valid components lead to, and products of a few stay finite.
const largest = 1e60

// Append appends the body's stored form.
func (b *Body) Append(dst []byte) []byte {
	dst = wire.AppendFloats(wire.AppendUint64(dst, b.Serial), b.Radius, b.Spacing, b.Mass, b.Angle)
	dst = wire.AppendCount(append(dst, byte(wire.Bit(b.Folded)), byte(wire.Bit(b.Crushed))), len(b.Nodes))
	for i := range b.Nodes {
		n := &b.Nodes[i]
		dst = wire.AppendFloats(dst, n.Position.X, n.Position.Y, n.Velocity.X, n.Velocity.Y, n.Rest.X, n.Rest.Y, n.Pressure)
	}
	dst = wire.AppendCount(dst, len(b.Elements))
	for i := range b.Elements {
		e := &b.Elements[i]
		for _, node := range e.Nodes {
			dst = wire.AppendCount(dst, int(node))
		}
		dst = wire.AppendFloats(dst, e.Gradients[0].X, e.Gradients[0].Y, e.Gradients[1].X, e.Gradients[1].Y, e.Area, e.Shear.X, e.Shear.Y, e.Pressure)
	}
	for i := range b.Links {
		l := &b.Links[i]
		dst = wire.AppendFloats(append(dst, byte(wire.Bit(l.Cut))), l.Length, l.Tension)
	}
	dst = wire.AppendCount(dst, len(b.Loads))
	for _, l := range b.Loads {
		dst = wire.AppendUint64(dst, l.Other)
		for _, word := range [...]uint32{l.Child, uint32(l.Feature), uint32(l.Own)} {
			dst = wire.AppendUint32(dst, word)
		}
		dst = wire.AppendFloats(dst, l.Normal, l.Tangent)
	}
	dst = wire.AppendCount(dst, len(b.Bearings))
	for i := range b.Bearings {
		dst = wire.AppendFloats(wire.AppendUint64(dst, b.Bearings[i].Other), b.Bearings[i].Torque)
	}
	return dst
}

// ReadNumbers reads some numbers, and fails unless they are of a size that a tick can work with.
func ReadNumbers(r *wire.Reader, numbers []float64) {
	r.Floats(numbers)
	for _, x := range numbers {
		if !(math.Abs(x) <= largest) {
			r.Fail("a soft body or a cord has the number %g", x)
		}
	}
}

// Read reads what Append wrote, and leaves any fault in r. If there is none, call Reconnect next.
// Nothing is left of what the body was but its memory, and its outline and pieces if its mesh is the same.
func (b *Body) Read(r *wire.Reader) {
	var n [8]float64
	oldNodes, oldElements := b.Nodes, b.Elements
	*b = Body{
		Nodes: b.Nodes[:0], Elements: b.Elements[:0], Links: b.Links[:0], Loads: b.Loads[:0], Bearings: b.Bearings[:0],
		Obstacles: b.Obstacles[:0], Touches: b.Touches[:0], contacts: b.contacts[:0],
		Edges: b.Edges, pieces: b.pieces, restArea: b.restArea, sameMesh: true,
	}
	b.Serial = r.Uint64()
	ReadNumbers(r, n[:4])
	b.Radius, b.Spacing, b.Mass, b.Angle = n[0], n[1], n[2], n[3]
	b.Folded = r.Bool()
	b.Crushed = r.Bool()
	for i := range r.Count(8 * 7) {
		ReadNumbers(r, n[:7])
		at := physics.V(n[0], n[1])
		node := Node{Position: at, Previous: at, Velocity: physics.V(n[2], n[3]), Rest: physics.V(n[4], n[5]), Pressure: n[6]}
		b.sameMesh = b.sameMesh && i < len(oldNodes) && oldNodes[i].Rest == node.Rest
		if b.sameMesh {
			node.piece, node.outer = oldNodes[i].piece, oldNodes[i].outer
		}
		b.Nodes = append(b.Nodes, node)
	}
	for i := range r.Count(8 * 8) {
		e := Element{Nodes: [3]int32{int32(r.Index(len(b.Nodes))), int32(r.Index(len(b.Nodes))), int32(r.Index(len(b.Nodes)))}}
		ReadNumbers(r, n[:])
		e.Gradients, e.Area, e.Shear, e.Pressure = [2]Vec2{physics.V(n[0], n[1]), physics.V(n[2], n[3])}, n[4], physics.V(n[5], n[6]), n[7]
		e.toRatio = 1 / (2 * e.Area)
		b.sameMesh = b.sameMesh && i < len(oldElements) && oldElements[i].Nodes == e.Nodes && oldElements[i].Area == e.Area
		b.Elements = append(b.Elements, e)
	}
	b.sameMesh = b.sameMesh && len(b.Nodes) == len(oldNodes) && len(b.Elements) == len(oldElements)
	for i := 1; i < len(b.Nodes) && len(b.Elements) == 0; i++ {
		cut := r.Bool()
		ReadNumbers(r, n[:2])
		b.Links = append(b.Links, Link{Cut: cut, Length: n[0], Tension: n[1]})
	}
	for range r.Count(8 * 4) {
		key := Key{Other: r.Uint64(), Child: r.Uint32(), Feature: int32(r.Uint32()), Own: int32(r.Uint32())}
		ReadNumbers(r, n[:2])
		b.Loads = append(b.Loads, Load{key, n[0], n[1]})
	}
	for range r.Count(8 * 2) {
		other := r.Uint64()
		ReadNumbers(r, n[:1])
		b.Bearings = append(b.Bearings, Bearing{Other: other, Torque: n[0]})
	}
	if r.Err() == nil && !b.Sound() {
		r.Fail("a soft body or a cord is impossible")
	}
}

// Reconnect is Connect for a body that has been read. It is quick, and allocates nothing, if the mesh is that of before.
func (b *Body) Reconnect() {
	if b.IsCord() || !b.sameMesh {
		b.Connect()
		return
	}
	b.SetMass(b.Mass)
	b.Enclose()
}

// Sound reports whether the body is one that a tick can work with, and a snapshot can hold.
func (b *Body) Sound() bool {
	sized := func(x float64) bool { return x >= 1/largest && x <= largest }
	ok := len(b.Nodes) >= 3 && sized(b.Radius) && sized(b.Spacing) && sized(b.Mass) && b.Radius <= physics.MaxSize && b.Spacing <= physics.MaxSize
	size := math.Abs(b.Angle)
	for i := range b.Nodes {
		n := &b.Nodes[i]
		n.used = b.IsCord()
		size += math.Abs(n.Position.X) + math.Abs(n.Position.Y) + math.Abs(n.Velocity.X) + math.Abs(n.Velocity.Y)
	}
	for i := range b.Elements {
		e := &b.Elements[i]
		ok = ok && sized(e.Area)
		size += math.Abs(e.Shear.X) + math.Abs(e.Shear.Y) + math.Abs(e.Pressure)
		for _, node := range e.Nodes {
			b.Nodes[node].used = true
		}
	}
	for i := range b.Links {
		l := &b.Links[i]
		inner := i > 0 && i < len(b.Links)-1
		ok = ok && l.Tension >= 0 && (l.Cut && l.Length == 0 && inner || !l.Cut && sized(l.Length) && l.Length <= mostLink*b.Spacing)
		size += l.Tension
	}
	for _, l := range b.Loads {
		size += math.Abs(l.Normal) + math.Abs(l.Tangent)
	}
	for i := range b.Nodes {
		ok = ok && b.Nodes[i].used
	}
	return ok && size <= largest
}
