package tiled

// Finding the freely placed sprites that are in view.

import "github.com/tendon2d/tendon/physics"

// leafSize is the most sprites that share a box.
const leafSize = 16

// spriteTree halves a list of sprites again and again, and keeps the box round each half.
// It never reorders them, so a search yields them in drawing order. Editors save sprites
// row by row, which keeps the boxes small.
type spriteTree struct {
	sprites     []Sprite
	bounds      physics.Bounds
	back, front *spriteTree // nil in a leaf
}

func newSpriteTree(sprites []Sprite) *spriteTree {
	if len(sprites) == 0 {
		return nil
	}
	t := &spriteTree{sprites: sprites, bounds: sprites[0].bounds()}
	if len(sprites) > leafSize {
		t.back, t.front = newSpriteTree(sprites[:len(sprites)/2]), newSpriteTree(sprites[len(sprites)/2:])
		t.bounds = t.back.bounds.Union(t.front.bounds)
		return t
	}
	for i := range sprites {
		t.bounds = t.bounds.Union(sprites[i].bounds())
	}
	return t
}

// search visits the sprites that overlap view, until visit returns false. It returns false in that case.
func (t *spriteTree) search(view physics.Bounds, visit func(*Sprite) bool) bool {
	switch {
	case t == nil || !t.bounds.Overlaps(view):
		return true
	case t.back != nil:
		return t.back.search(view, visit) && t.front.search(view, visit)
	}
	for i := range t.sprites {
		if t.sprites[i].bounds().Overlaps(view) && !visit(&t.sprites[i]) {
			return false
		}
	}
	return true
}
