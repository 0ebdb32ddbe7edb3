package tiled

// Charging what is read against the limits.

import "github.com/tendon2d/tendon/archetypes/internal/source"

// spend reports whether reading may go on.
func (r *reader) spend(b *source.Budget, amount int64, at Error) bool {
	if err := b.Spend(amount); err != nil {
		r.refuse(at, "%w", err)
	}
	return r.err == nil
}

// spendLayer charges for a layer, a group or an extra tile map of the given map.
func (r *reader) spendLayer(m *Map, at Error) bool {
	return r.spend(&m.layers, 1, at) && r.spend(&r.WorldLayers, 1, at)
}

// spendPoints charges for a shape. Splitting a polygon takes the square of its points.
func (r *reader) spendPoints(count int, open bool, at Error) bool {
	n := int64(count)
	if !open {
		n += n * n / 256
	}
	return r.spend(&r.Points, n, at)
}
