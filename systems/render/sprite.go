package render

// The sprite component, and where its image lies on an entity.

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

// Sprite makes a [Renderer] draw an entity, at its Position and Rotation. The entity need not be a body.
//
// It holds a pointer, so it cannot be kept in a snapshot. An entity that systems.Restore
// has to create again has no Sprite until you give it one.
var Sprite = donburi.NewComponentType[SpriteData]().SetName("Sprite")

// SpriteData says how an entity looks. The zero value fills its Shape with white.
//
// On a liquid it fills the outline of the particles. An image is repeated, and stays in place as the liquid flows. Smooth also softens the outline.
// On a soft body the image is always clipped, and bends with the body. On a cord it is repeated along the length, and is as high as the cord is thick.
type SpriteData struct {
	// Image may be a SubImage of a sheet. To animate the sprite, change it. With no
	// image, the entity's Shape is filled with Color, or a box of Size if it has no shape.
	Image *ebiten.Image
	// Color multiplies the image, and its alpha makes the sprite translucent. The default is white.
	Color color.Color
	// Size is the width and height of the image in the world. The default is one unit for
	// each pixel. If you give only one of the two, the image keeps its proportions.
	Size physics.Vec2
	// Offset is where the middle of the image is, in the entity's local coordinates.
	Offset physics.Vec2
	// FlipX and FlipY mirror the image, together with its Offset.
	FlipX, FlipY bool
	// Z orders the sprites: one with a higher Z is drawn in front. In a view from above, set it to the y of the feet.
	Z float64
	// Clip draws only the part of the image that lies within the entity's Shape or TileMap. An entity
	// that is Destructible is always drawn so, and each piece of it shows its own part of the image.
	Clip bool
	// Repeat is like Clip, but repeats the image to fill all of the Shape.
	Repeat bool
	// Smooth blends neighbouring pixels when the image is scaled or turned. The default suits pixel art.
	Smooth bool
	// Hidden leaves the sprite out.
	Hidden bool
}

// texture returns the texture for a mesh whose points may lie beyond the image.
func (s *SpriteData) texture() texture {
	if s.Image == nil {
		return texture{}
	}
	t := texture{image: s.Image, address: ebiten.AddressClampToZero}
	if s.Repeat {
		t.address = ebiten.AddressRepeat
	}
	if s.Smooth {
		t.filter = ebiten.FilterLinear
	}
	return t
}

// placement is where a sprite's image lies in its entity's local coordinates.
type placement struct {
	box    physics.Bounds
	middle physics.Vec2 // of the image, in its pixels
	scale  physics.Vec2 // pixels for each unit; negative if mirrored
}

func (s *SpriteData) placement() placement {
	var source physics.Bounds
	size, offset := s.Size, s.Offset
	if s.Image != nil {
		source = boundsOf(s.Image.Bounds())
		size = fillIn(size, source.Size())
	}
	scale := physics.V(source.Size().X/size.X, source.Size().Y/size.Y)
	if s.FlipX {
		offset.X, scale.X = -offset.X, -scale.X
	}
	if s.FlipY {
		offset.Y, scale.Y = -offset.Y, -scale.Y
	}
	return placement{physics.BoundsFromCenter(offset, size), source.Center(), scale}
}

// fillIn replaces the zeros of size so that it has the proportions of natural.
func fillIn(size, natural physics.Vec2) physics.Vec2 {
	switch {
	case size == physics.Vec2{}:
		return natural
	case size.X == 0:
		return natural.Scale(size.Y / natural.Y)
	case size.Y == 0:
		return natural.Scale(size.X / natural.X)
	}
	return size
}

// texel returns the point of the image that lies at a local point.
func (p placement) texel(local physics.Vec2) physics.Vec2 {
	from := local.Sub(p.box.Center())
	return p.middle.Add(physics.V(from.X*p.scale.X, from.Y*p.scale.Y))
}
