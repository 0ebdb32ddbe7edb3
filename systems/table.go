package systems

// The bodies of one layout of components.

import (
	"math/bits"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/engine"
)

// table mirrors one of donburi's archetypes, which this package calls layouts.
type table struct {
	world  donburi.World
	layout int
	kind   engine.Kind
	sensor bool

	entities   []donburi.Entity // as last seen
	columns    []scanner
	marked     []bool
	dirty      []int    // the marked rows
	differing  []uint32 // by page: a bit for each column that has changed there
	compareJob func(from, to int)
	mirror     engine.Mirror

	position, velocity, acceleration, force *column[physics.Vec2]
	rotation, spin, mass, torque            *column[float64]
	gravityScale, surfaceSpeed, rolling     *column[float64]
	shape                                   *column[physics.Shape]
	tiles                                   *column[components.TileMapData]
	damping                                 *column[components.DampingData]
	material                                *column[physics.Material]
	layers                                  *column[components.LayersData]
	character                               *column[components.CharacterData]
	oneWay                                  *column[components.OneWayData]
}

// newTable returns the table for a layout, or nil if its entities are no bodies.
// It watches only the components that have an effect in this combination.
func newTable(world donburi.World, layout int) *table {
	t := &table{world: world, layout: layout}
	solid := t.has(components.Shape) || t.has(components.TileMap)
	moves := t.has(components.Velocity) && !t.has(components.Static)
	if !t.has(components.Position) || !solid && !moves {
		return nil
	}
	steered := moves && t.has(components.Character) && t.has(components.Mass) && t.has(components.Shape) && !t.has(components.TileMap)
	if steered {
		t.character = addColumn(t, components.Character, true)
	}
	turns := moves && !steered && t.has(components.Rotation) && t.has(components.AngularVelocity)
	t.position, t.rotation = addColumn(t, components.Position, moves), addColumn(t, components.Rotation, turns)
	if solid {
		if t.tiles = addColumn(t, components.TileMap, false); t.tiles == nil {
			t.shape = addColumn(t, components.Shape, false)
		}
		t.sensor = t.has(components.Sensor)
		t.material, t.layers = addColumn(t, components.Material, false), addColumn(t, components.Layers, false)
		t.oneWay, t.surfaceSpeed = addColumn(t, components.OneWay, false), addColumn(t, components.SurfaceSpeed, false)
		t.rolling = addColumn(t, components.RollingResistance, false)
	}
	if !moves {
		return t
	}
	t.kind, t.velocity = engine.Kinematic, addColumn(t, components.Velocity, true)
	t.acceleration, t.damping = addColumn(t, components.Acceleration, false), addColumn(t, components.Damping, false)
	if turns {
		t.spin = addColumn(t, components.AngularVelocity, true)
	}
	if t.has(components.Mass) && t.tiles == nil {
		t.kind, t.mass = engine.Dynamic, addColumn(t, components.Mass, false)
		t.force, t.torque = addColumn(t, components.Force, false), addColumn(t, components.Torque, false)
		t.gravityScale = addColumn(t, components.GravityScale, false)
	}
	return t
}

func (t *table) has(component donburi.IComponentType) bool {
	return t.world.Archetypes()[t.layout].Layout().HasComponent(component)
}

// scan marks the rows that have changed, and appends the entities that have left theirs.
func (t *table) scan(left []donburi.Entity, workers *engine.World) []donburi.Entity {
	left = t.scanEntities(left)
	if t.compareJob == nil {
		t.compareJob = t.compare
	}
	for _, c := range t.columns {
		c.begin()
	}
	t.differing = resize(t.differing, (len(t.entities)+page-1)/page)
	workers.Share(len(t.differing), t.compareJob)
	for i, columns := range t.differing {
		for ; columns != 0; columns &= columns - 1 {
			t.columns[bits.TrailingZeros32(columns)].scan(t.page(i))
		}
	}
	t.aim()
	return left
}

// page is how many rows are compared at a time. Their components lie close together.
const page = 256

func (t *table) page(i int) (from, to int) { return i * page, min((i+1)*page, len(t.entities)) }

// compare fills some of t.differing.
func (t *table) compare(from, to int) {
	for i := from; i < to; i++ {
		t.differing[i] = 0
		for k, c := range t.columns {
			if c.differs(t.page(i)) {
				t.differing[i] |= 1 << k
			}
		}
	}
}

// scanEntities is scan, but for the values.
func (t *table) scanEntities(left []donburi.Entity) []donburi.Entity {
	now := t.world.Archetypes()[t.layout].Entities()
	if len(now) == len(t.entities) && sameList(now, t.entities) {
		return left
	}
	if len(now) < len(t.entities) {
		left = append(left, t.entities[len(now):]...)
	}
	t.entities = resize(t.entities, len(now))
	t.marked = resize(t.marked, max(len(now), len(t.marked)))
	for i, entity := range t.entities[:len(now)] {
		if entity != now[i] {
			if entity != donburi.Null {
				left = append(left, entity)
			}
			t.entities[i] = now[i]
			t.mark(i)
		}
	}
	return left
}

func (t *table) mark(row int) {
	if !t.marked[row] {
		t.marked[row], t.dirty = true, append(t.dirty, row)
	}
}
