package area

// The areas where they stand for one tick, and finding those near a body.

import (
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/spatial"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// View is the areas where they will be half way through a tick. Later changes to the bodies' State do not move them.
type View struct {
	store   *Store
	version uint64
	seconds float64
	placed  []placed // by row of the store
	movable []int32  // the rows that are not static
	grid    *spatial.Grid
	indexed int // how many rows the grid has

	near     []int32 // the rows that Near last found, in order
	children []collider.Child
	wet      wetting
}

type placed struct {
	frame   physics.Pose
	box     physics.Bounds
	carrier body.ID
	path    physics.Motion // of the carrier
}

// look brings a view up to date, and makes it if need be.
func (s *Store) look(view **View, seconds float64) {
	if *view == nil {
		*view = &View{store: s}
	}
	v := *view
	v.seconds = seconds
	if v.version == s.version {
		for _, row := range v.movable {
			v.place(row)
		}
		return
	}
	v.version, v.placed, v.movable = s.version, table.Resize(v.placed, len(s.rows)), v.movable[:0]
	if v.grid == nil && len(s.rows) > tuning.FewAreas {
		v.grid = spatial.NewGrid(s.cell)
	}
	for ; v.indexed > len(s.rows); v.indexed-- {
		v.grid.Remove(int32(v.indexed - 1))
	}
	for row := range int32(len(s.rows)) {
		v.place(row)
		if v.placed[row].carrier != body.World {
			v.movable = append(v.movable, row)
		}
	}
	if v.grid != nil {
		v.indexed = len(s.rows)
	}
}

func (v *View) place(row int32) {
	s, p := v.store, &v.placed[row]
	id := s.rows[row].Collider
	*p = placed{frame: s.colliders.Frame(id), carrier: s.colliders.Carrier(id)}
	if p.carrier != body.World && s.bodies.HasSpeed(p.carrier) {
		p.path = s.bodies.StatePath(p.carrier).After(v.seconds / 2)
		p.frame = s.colliders.Placement(id).On(p.path.Pose(), p.path.Angle)
	}
	p.box = s.colliders.Of(id).Bounds(p.frame)
	if v.grid != nil {
		v.grid.Put(row, p.box)
	}
}

// middle returns where a body's centre is half way through the tick, which is where areas are measured.
func (v *View) middle(b *Subject) physics.Vec2 {
	return b.Path.Position.AddScaled(b.Path.Velocity, v.seconds/2)
}

// Near finds the areas that may act on a body, of which only the Path and the Radius need be set. It reports whether there are any.
func (v *View) Near(b *Subject) bool {
	middle := v.middle(b)
	box := physics.Bounds{Min: middle, Max: middle}.Inflate(b.Radius)
	v.near = v.near[:0]
	if v.grid == nil {
		for row := range v.placed {
			if v.placed[row].box.Overlaps(box) {
				v.near = append(v.near, int32(row))
			}
		}
	} else {
		v.near = slices.DeleteFunc(v.grid.Query(box, v.near), func(row int32) bool { return !v.placed[row].box.Overlaps(box) })
		slices.Sort(v.near)
	}
	return len(v.near) > 0
}

// sensorsIn returns the sensor children of an area that may overlap a box of the world. Of tiles it takes
// only those of a kind, unless that is 0. The list is good until the next call.
func (v *View) sensorsIn(row int32, box physics.Bounds, tileKind int32) []collider.Child {
	def := v.store.colliders.Of(v.store.rows[row].Collider)
	v.children = def.Children(box.ToLocal(v.placed[row].frame), v.children[:0])
	kept := v.children[:0]
	for i := range v.children {
		if child := &v.children[i]; actsIn(&def.Def, child, tileKind) {
			kept = append(kept, *child)
		}
	}
	return kept
}
