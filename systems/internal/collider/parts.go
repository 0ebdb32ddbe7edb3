package collider

// AllParts appends a child for each convex part of d's Shape.
func (d *Def) AllParts(dst []Child) []Child {
	for i := range d.Shape.NumParts() {
		dst = d.appendChild(dst, i, d.Shape.Part(i))
	}
	return dst
}
