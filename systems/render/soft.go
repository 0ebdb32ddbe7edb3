package render

// The triangles of a soft body or a cord, which bend its image with it.

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// meshInView reads the mesh of a soft body or a cord, and reports whether that may show.
func (r *Renderer) meshInView(entry *donburi.Entry) bool {
	if !systems.ReadMesh(entry.World, entry.Entity(), r.fraction, &r.mesh) {
		return false
	}
	return r.inView(r.mesh.Bounds(), physics.Pose{})
}

// drawSoft lays a sprite on a soft body as Clip would on its Shape at rest.
func (r *Renderer) drawSoft(f *figure) {
	systems.ReadMesh(f.entry.World, f.entry.Entity(), r.fraction, &r.mesh)
	r.batch.use(f.sprite.texture(), tintOf(f.sprite.Color))
	place, first := f.sprite.placement(), r.batch.next()
	for i, point := range r.mesh.Points {
		r.batch.vertex(point, place.texel(r.mesh.Rest[i]))
	}
	for _, t := range r.mesh.Triangles {
		r.batch.triangle(first+uint32(t[0]), first+uint32(t[1]), first+uint32(t[2]))
	}
}

// drawCord repeats a sprite along a cord, with the image's height across it. The pattern
// starts at the end B, so that it moves with the cord as that is reeled.
func (r *Renderer) drawCord(f *figure) {
	systems.ReadMesh(f.entry.World, f.entry.Entity(), r.fraction, &r.mesh)
	sprite := *f.sprite
	sprite.Size.Y, sprite.Offset = r.mesh.Thickness, physics.Vec2{}
	texture, place := sprite.texture(), sprite.placement()
	if sprite.Image != nil {
		texture.address, texture.noMipmaps = ebiten.AddressRepeat, true // a smaller copy repeats with gaps
	}
	r.batch.use(texture, tintOf(sprite.Color))

	half := max(r.mesh.Thickness, 1/r.batch.camera.Zoom) / 2 // a thinner one would show as dashes
	addRung := func(point int, before, after physics.Vec2) {
		const sharpest = 0.5 // keeps the miter of a kink within the cord's width
		across := before.Add(after).Perp().Scale(half / max(1+before.Dot(after), sharpest))
		along := place.box.Max.X - r.mesh.Rest[point].X
		r.batch.vertex(r.mesh.Points[point].Sub(across), place.texel(physics.V(along, place.box.Min.Y)))
		r.batch.vertex(r.mesh.Points[point].Add(across), place.texel(physics.V(along, place.box.Max.Y)))
	}
	links := r.mesh.Edges
	for i, link := range links {
		direction := r.directionOf(link)
		if i == 0 || links[i-1][1] != link[0] {
			addRung(link[0], direction, direction)
		}
		after := direction
		if i+1 < len(links) && links[i+1][0] == link[1] {
			after = r.directionOf(links[i+1])
		}
		addRung(link[1], direction, after)
		last := r.batch.next() - 1
		r.batch.triangle(last-3, last-2, last)
		r.batch.triangle(last-3, last, last-1)
	}
}

func (r *Renderer) directionOf(link [2]int) physics.Vec2 {
	return r.mesh.Points[link[1]].Sub(r.mesh.Points[link[0]]).Unit()
}
