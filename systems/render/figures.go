package render

// The triangles of a sprite: its image's rectangle, or its entity's shape.

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// drawBox draws the whole of a sprite's image.
func (r *Renderer) drawBox(f *figure) {
	texture, place := f.sprite.texture(), f.sprite.placement()
	if !f.sprite.Smooth {
		texture.address = ebiten.AddressUnsafe // no point lies beyond the image, and this shader is the quickest
	}
	r.batch.use(texture, tintOf(f.sprite.Color))
	var source physics.Bounds
	if f.sprite.Image != nil {
		source = boundsOf(f.sprite.Image.Bounds())
	}
	box := place.box
	if place.scale.X < 0 {
		box.Min.X, box.Max.X = box.Max.X, box.Min.X
	}
	if place.scale.Y < 0 {
		box.Min.Y, box.Max.Y = box.Max.Y, box.Min.Y
	}
	at := corners(box)
	for i, corner := range at {
		at[i] = f.pose.ToWorld(corner)
	}
	r.batch.quad(at, source)
}

// drawShape fills the convex parts of an entity's Shape that are in view with its sprite.
func (r *Renderer) drawShape(f *figure) {
	shape, place := components.Shape.GetValue(f.entry), f.sprite.placement()
	r.batch.use(f.sprite.texture(), tintOf(f.sprite.Color))
	shape.PartsIn(r.batch.view.ToLocal(f.pose), func(part int) bool {
		r.fillPart(f, &place, shape.Part(part), physics.Vec2{})
		return true
	})
}

// fillPart fills a convex shape, whose origin is at an offset in the figure's frame, with the figure's sprite.
func (r *Renderer) fillPart(f *figure, place *placement, part physics.Shape, offset physics.Vec2) {
	r.outline = appendOutline(r.outline[:0], part, r.batch.camera.Zoom)
	first := r.batch.next()
	for _, point := range r.outline {
		r.batch.vertex(f.pose.ToWorld(point.Add(offset)), place.texel(point.Add(offset)))
	}
	r.batch.fan(first)
}

// appendOutline appends points round a convex shape that is drawn at zoom pixels to the unit.
func appendOutline(points []physics.Vec2, shape physics.Shape, zoom float64) []physics.Vec2 {
	count, radius := shape.NumVertices(), shape.Radius()
	if count == 1 {
		return appendArc(points, shape.Vertex(0), physics.V(radius, 0), 2*math.Pi, zoom)
	}
	if count == 2 {
		radius = max(radius, 1/zoom) // a segment has no width, and would not show
	}
	for i := range count {
		before, after := shape.Normal((i+count-1)%count), shape.Normal(i)
		if radius == 0 {
			points = append(points, shape.Vertex(i))
		} else {
			points = appendArc(points, shape.Vertex(i), before.Scale(radius), math.Abs(before.AngleTo(after)), zoom)
		}
	}
	return points
}

// appendArc appends the points that the tip of spoke passes as it turns by angle about center.
func appendArc(points []physics.Vec2, center, spoke physics.Vec2, angle, zoom float64) []physics.Vec2 {
	const mostChords = 256
	points = append(points, center.Add(spoke))
	// This many chords stay within an eighth of a pixel of the arc.
	chords := min(math.Ceil(angle*math.Sqrt(spoke.Length()*zoom)), mostChords)
	if !(chords > 0) {
		return points
	}
	turn := physics.Turn(angle / chords)
	for range int(chords) {
		spoke = turn.Apply(spoke)
		points = append(points, center.Add(spoke))
	}
	return points
}
