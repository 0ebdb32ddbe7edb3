package render

// Drawing what has been cut: a tile map filled with a sprite, and the tiles of a level.

import (
	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// drawTileMap fills the tiles of an entity's TileMap that are in view with its sprite.
func (r *Renderer) drawTileMap(f *figure) {
	grid, place := components.TileMap.Get(f.entry).TileGrid, f.sprite.placement()
	r.batch.use(f.sprite.texture(), tintOf(f.sprite.Color))
	for cell := range grid.CellsIn(r.batch.view.ToLocal(f.pose)) {
		shape := grid.ShapeAt(cell)
		for part := range shape.NumParts() {
			r.fillPart(f, &place, shape.Part(part), grid.Center(cell))
		}
	}
}

// drawClipped draws the part of a level's sprite that lies within its Clip. The texture is in use, and has the tile at source.
func (r *Renderer) drawClipped(sprite *tiled.Sprite, source physics.Bounds) {
	corner, size := sprite.Transform.Apply(physics.Vec2{}), source.Size()
	across, down := sprite.Transform.Apply(physics.V(1, 0)).Sub(corner), sprite.Transform.Apply(physics.V(0, 1)).Sub(corner)
	if across.Cross(down) == 0 {
		return
	}
	box := physics.BoundsFromCorners(corner, sprite.Transform.Apply(size)).
		Union(physics.BoundsFromCorners(corner.AddScaled(across, size.X), corner.AddScaled(down, size.Y)))
	inner := source.Inflate(-texelInset)
	if r.Smooth { // or the filter would mix in the tile's neighbours in the sheet
		inner = source.Inflate(-0.5)
	}
	sprite.Clip.PartsIn(box.ToLocal(sprite.ClipPose), func(part int) bool {
		r.outline = appendOutline(r.outline[:0], sprite.Clip.Part(part), r.batch.camera.Zoom)
		for i, point := range r.outline { // into the tile's pixels
			arm := sprite.ClipPose.ToWorld(point).Sub(corner)
			r.outline[i] = physics.V(arm.Cross(down), across.Cross(arm)).Scale(1 / across.Cross(down))
		}
		for _, outward := range [4]physics.Vec2{{X: -1}, {Y: -1}, {X: 1}, {Y: 1}} {
			r.outline = trimmed(r.outline, outward, max(0, outward.Dot(size)))
		}
		first := r.batch.next()
		for _, point := range r.outline {
			texel := source.Min.Add(point)
			r.batch.vertex(sprite.Transform.Apply(point), physics.V(max(inner.Min.X, min(texel.X, inner.Max.X)), max(inner.Min.Y, min(texel.Y, inner.Max.Y))))
		}
		r.batch.fan(first)
		return true
	})
}

// trimmed returns the part of a convex polygon that reaches no farther than limit in a direction. It reuses the slice.
func trimmed(points []physics.Vec2, outward physics.Vec2, limit float64) []physics.Vec2 {
	count := len(points)
	for i := range count {
		a, b := points[i], points[(i+1)%count]
		beyondA, beyondB := outward.Dot(a)-limit, outward.Dot(b)-limit
		if beyondA <= 0 {
			points = append(points, a)
		}
		if beyondA*beyondB < 0 {
			points = append(points, a.Lerp(b, beyondA/(beyondA-beyondB)))
		}
	}
	return append(points[:0], points[count:]...)
}
