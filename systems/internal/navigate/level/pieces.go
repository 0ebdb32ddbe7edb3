package level

// Finding the convex pieces in a region.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
)

// Piece is one convex part of a source, or of one of its tiles.
type Piece struct {
	collider.Child
	// Pose places the Child's Shape in the world.
	Pose physics.Pose
	// Source is good until the level next changes.
	Source *Source
}

// Ladder reports whether a character can climb the piece.
func (p *Piece) Ladder() bool { return p.Source.Area.Ladder.Includes(&p.Source.Def, &p.Child) }

// KeepOutCost is the least cost of an area that an agent keeps its whole shape out of.
const KeepOutCost = 1000

// Cost returns the factor on distances inside the piece, which is at least 1.
func (p *Piece) Cost() float64 {
	if !p.Sensor {
		return 1
	}
	if p.Source.Def.Tiles != nil {
		for _, listed := range &p.Source.Cost.Tiles {
			if listed.Factor != 0 && listed.Kind == p.Tile.Kind {
				return listed.Factor
			}
		}
	}
	return max(p.Source.Cost.Factor, 1)
}

// Pieces appends the pieces that may overlap a box and that a collider with this filter meets, sensors
// among them. They are in order of creation, and then of Number, so the list depends on the level alone.
func (l *Level) Pieces(box physics.Bounds, filter collider.Filter, dst []Piece) []Piece {
	l.keys = l.index.Query(box, l.keys[:0])
	slices.SortFunc(l.keys, func(a, b int32) int { return cmp.Compare(l.entries[a].Serial, l.entries[b].Serial) })
	for _, key := range l.keys {
		e := l.entries[key]
		if !e.bounds.Overlaps(box) || !e.Def.Meets(&filter) {
			continue
		}
		l.children = e.Def.Children(box.ToLocal(e.At.Pose), l.children[:0])
		for i := range l.children {
			child := &l.children[i]
			dst = append(dst, Piece{Child: *child, Pose: child.Placed(e.At.Pose).Pose, Source: &e.Source})
		}
	}
	return dst
}
