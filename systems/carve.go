package systems

// Cutting destructible entities: craters, added material, slices and shards.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/carve"
)

// Cut says what [Carve], [Fill], [Slice] or [Shatter] did to one entity.
type Cut struct {
	// Entity is the body, part or tile map that was cut. It keeps the largest piece or, if it is a part, the piece nearest to its parent.
	Entity donburi.Entity
	// Gone says that Entity has no piece left. It has been removed with its
	// parts, unless one of those is solid: then it has only lost its Shape.
	Gone bool
	// Area is how much material the shape took out, not counting Pieces and Crumbs. It is negative after Fill.
	Area float64
	// Pieces are the new entities, the largest first. Each has Entity's Position and Rotation, and its Shape is in that frame.
	Pieces []donburi.Entity
	// Crumbs are the pieces that were too small to keep. See components.DebrisData.
	Crumbs []Crumb
	// Released are the joints, pins and cords whose anchor was cut away. They are now Broken, or Loose at that end.
	Released []donburi.Entity
}

// Crumb is a piece that has vanished. Use it to throw dust.
type Crumb struct {
	Shape physics.Shape
	Pose  physics.Pose // of Shape
	Body  physics.Body // its centre, mass and motion
}

// Carve takes a shape out of every body, part and tile map that it overlaps, that has
// components.Destructible and that the filter admits. It appends a [Cut] for each, in order of creation.
//
// A piece that comes loose becomes an entity with shallow copies of all the components, its
// share of the mass, and the velocity that its material had. Joints, cords, pins and parts go
// with the piece at their anchor, and let go if that is cut away. components.Debris says
// whether loose pieces of terrain fall, and how small a piece must be to vanish.
//
// Carve reads and writes components, so it sees an entity that has just been spawned or
// moved. Queries see the result after the next tick or [Refresh]. Like any call that adds and
// removes entities, it must not be made from within a donburi query's Each.
//
// A round shape cuts as a polygon of the same area, within 0.15 pixels. An entity that cannot
// be cut, such as a chain, is reported to OnError and left as it was.
func Carve(world donburi.World, shape physics.Shape, pose physics.Pose, filter Filter, dst []Cut) []Cut {
	return appendCuts(dst, carve.Carve(bridge.Of(world), shape, pose, filter))
}

// Fill is the reverse of [Carve]: it adds a shape to a destructible entity that it overlaps.
// Of several it takes the oldest that is not dynamic, or else the oldest. If there is none, it does nothing.
func Fill(world donburi.World, shape physics.Shape, pose physics.Pose, filter Filter, dst []Cut) []Cut {
	return appendCuts(dst, carve.Fill(bridge.Of(world), shape, pose, filter))
}

// Slice is like [Carve], but cuts along the line from one point to another and removes
// nothing. A stroke that starts or ends inside a shape carries on to its edge. Tile maps are not sliced.
func Slice(world donburi.World, from, to physics.Vec2, filter Filter, dst []Cut) []Cut {
	return appendCuts(dst, carve.Slice(bridge.Of(world), from, to, filter))
}

// Shatter is like [Carve], but breaks one destructible entity into count shards, which are smaller
// near a point of the world. See physics.Shatter. It does nothing to a tile map.
//
// It also takes an entity that has broken, and clears Broken, so it can answer a [Broke] event.
// If the entity is static and its Debris has Fall set, every shard falls and the entity is removed.
func Shatter(world donburi.World, entity donburi.Entity, point physics.Vec2, count int, seed uint64, dst []Cut) []Cut {
	return appendCuts(dst, carve.Shatter(bridge.Of(world), entity, point, count, seed))
}

func appendCuts(dst []Cut, cuts []carve.Cut) []Cut {
	for _, c := range cuts {
		cut := Cut{Entity: c.Entity, Gone: c.Gone, Area: c.Area, Pieces: c.Pieces, Released: c.Released}
		for _, crumb := range c.Crumbs {
			cut.Crumbs = append(cut.Crumbs, crumb)
		}
		dst = append(dst, cut)
	}
	return dst
}
