// Package carve cuts the entities that are Destructible. It reads and writes only their
// components, as a game could, so it keeps no state: snapshots and replays need nothing of
// it. The geometry is in package physics, and edit.Recut is how the engine follows a cut in terrain.
package carve

// The four actions.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

func init() {
	bridge.Register(bridge.Carving, bridge.FeatureDef{Components: []donburi.IComponentType{components.Destructible, components.Debris}})
}

// Lengths in pixels.
const (
	// roundPixels is how far the polygon that stands for a round cut may stray. It is well within the overlap of resting bodies.
	roundPixels = 0.15
	// crumbPixels is the side of the square whose area is the default for DebrisData.MinArea.
	crumbPixels = 2
)

// Cut says what an action did to one entity. See systems.Cut.
type Cut struct {
	Entity   donburi.Entity
	Gone     bool
	Area     float64
	Pieces   []donburi.Entity
	Crumbs   []Crumb
	Released []donburi.Entity
}

// Crumb has the fields of systems.Crumb.
type Crumb = struct {
	Shape physics.Shape
	Pose  physics.Pose
	Body  physics.Body
}

// Carve takes a shape out of all that it covers.
func Carve(w *bridge.World, shape physics.Shape, pose physics.Pose, filter bridge.Filter) []Cut {
	a := begin(w, "Carve")
	if !a.access.CheckShape(shape, pose) {
		return nil
	}
	tool := a.toolOf(shape, pose)
	for _, t := range a.targetsIn(tool.shape.Bounds(pose), filter) {
		local := tool.inFrameOf(t)
		if t.grid != nil {
			a.carveTiles(t, local, filter)
		} else if local.Err() != nil || overlaps(t.shape, local) {
			pieces, err := physics.Subtract(t.shape, local)
			a.plan(t, pieces, err)
		}
	}
	return a.finish()
}

// Fill adds a shape to one of the entities that it touches: the oldest that is not dynamic, or else the oldest.
func Fill(w *bridge.World, shape physics.Shape, pose physics.Pose, filter bridge.Filter) []Cut {
	a := begin(w, "Fill")
	if !a.access.CheckShape(shape, pose) || shape.Area() == 0 {
		return nil
	}
	tool := a.toolOf(shape, pose)
	var chosen *target
	for _, t := range a.targetsIn(tool.shape.Bounds(pose), filter) {
		if (chosen == nil || chosen.dynamic() && !t.dynamic()) && t.touches(tool.inFrameOf(t), filter) {
			chosen = t
		}
	}
	switch {
	case chosen == nil:
	case chosen.grid != nil:
		a.fillTiles(chosen, tool.inFrameOf(chosen), filter)
	default:
		pieces, err := physics.Union(chosen.shape, tool.inFrameOf(chosen))
		if err != nil || areaOf(pieces) > chosen.shape.Area()*(1+1e-12) || !inside(tool.inFrameOf(chosen), chosen.shape) {
			a.plan(chosen, pieces, err)
		}
	}
	return a.finish()
}

// Slice cuts all that a stroke reaches along its line.
func Slice(w *bridge.World, from, to physics.Vec2, filter bridge.Filter) []Cut {
	a := begin(w, "Slice")
	if !a.access.CheckPoint("the start", from) || !a.access.CheckPoint("the end", to) || from.Distance(to) < 2*physics.MinSize {
		return nil
	}
	for _, t := range a.targetsIn(physics.BoundsFromCorners(from, to), filter) {
		start, end := t.pose.ToLocal(from), t.pose.ToLocal(to)
		if stroke := physics.Segment(start, end); t.grid != nil || stroke.Err() == nil && !t.touches(stroke, filter) {
			continue
		}
		t.lossless = true
		pieces, err := physics.Slice(t.shape, start, end)
		if len(pieces) != 1 {
			a.plan(t, pieces, err)
		}
	}
	return a.finish()
}

// Shatter breaks one entity into shards.
func Shatter(w *bridge.World, entity donburi.Entity, point physics.Vec2, count int, seed uint64) []Cut {
	a := begin(w, "Shatter")
	if !a.access.CheckPoint("the point", point) || !w.Entities.Alive(entity) {
		return nil
	}
	if t := a.targetOf(entity); t != nil && t.grid == nil {
		t.lossless, t.shattered = true, true
		pieces, err := physics.Shatter(t.shape, t.pose.ToLocal(point), count, seed)
		a.plan(t, pieces, err)
	}
	return a.finish()
}

// tool is the shape with which an action cuts or fills.
type tool struct {
	shape physics.Shape
	pose  physics.Pose
}

func (a *action) toolOf(shape physics.Shape, pose physics.Pose) tool {
	return tool{shape.Flatten(roundPixels * a.lengths.Pixel), pose}
}

// inFrameOf returns the tool in a target's local coordinates. It is invalid if it reaches beyond physics.MaxSize there.
func (t tool) inFrameOf(of *target) physics.Shape {
	shape, offset := t.shape, of.pose.ToLocal(t.pose.Position)
	if t.pose.Rotation != of.pose.Rotation {
		shape = shape.Rotate(t.pose.Rotation.Angle() - of.pose.Rotation.Angle())
	}
	return shape.Offset(offset.X, offset.Y)
}

// overlaps reports whether a cut with some area does more than touch a shape in the same frame.
func overlaps(shape, cut physics.Shape) bool {
	m, touch := physics.Collide(shape, physics.Pose{}, cut, physics.Pose{})
	return touch && m.Depth > physics.MinSize && cut.Area() > 0
}

// inside reports whether all of one shape is covered by another.
func inside(shape, cover physics.Shape) bool {
	shared, err := physics.Intersect(shape, cover)
	return err == nil && areaOf(shared) >= shape.Area()*(1-1e-9)
}

func areaOf(pieces []physics.Shape) (area float64) {
	for _, piece := range pieces {
		area += piece.Area()
	}
	return area
}
