package bridge

// Which components make a body, and which kind of body they make.

import (
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
)

// bodyTable is the table of an archetype whose entities are bodies or parts. A column is
// nil if the archetype lacks the component, or if it has no effect there.
type bodyTable struct {
	*table
	kind   body.Kind
	mirror mirror // where publish writes

	sensor, oneSided, startsAsleep, neverSleeps, disabled, seesSensors, tallied bool // its tags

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
	attached                                *column[components.AttachedData]
	center                                  *column[physics.Vec2]
	inertia, density, speedLimit            *column[float64]
	lock                                    *column[components.LockData]
	breakable                               *column[components.BreakableData]
	water                                   *column[components.WaterData]
	field                                   *column[components.FieldData]
	attractor                               *column[components.AttractorData]
	ladder                                  *column[components.LadderData]
	movingFloor                             *column[components.MovingFloorData]
	walker                                  *column[components.WalkerData]
	floorFriction, sideFriction             *column[float64]
}

// newBodyTable returns the table for an archetype, or nil if its entities are not bodies.
// It watches only the components that have an effect in this combination.
func newBodyTable(rows *table) *bodyTable {
	t := &bodyTable{table: rows, disabled: rows.has(components.Disabled)}
	solid := t.has(components.Shape) || t.has(components.TileMap)
	moves := t.has(components.Velocity) && !t.has(components.Static) && !t.has(components.Liquid) // whose Velocity is only its particles' first
	t.attached = addColumn(rows, components.Attached)
	if t.attached == nil && (!t.has(components.Position) || !solid && !moves) {
		return nil
	}
	t.tallied = t.has(components.ImpulseTaken)
	t.breakable = addColumn(rows, components.Breakable)
	t.position = addColumn(rows, components.Position)
	t.rotation = addColumn(rows, components.Rotation)
	if solid {
		t.addSurface()
	}
	switch {
	case t.attached != nil:
		t.velocity = addColumn(rows, components.Velocity)
		t.spin = addColumn(rows, components.AngularVelocity)
		t.addMass()
	case moves:
		t.addMotion()
	}
	return t
}

func (t *bodyTable) addSurface() {
	t.tiles = addColumn(t.table, components.TileMap)
	if t.tiles == nil {
		t.shape = addColumn(t.table, components.Shape)
	}
	t.sensor = t.has(components.Sensor)
	t.seesSensors = t.sensor && t.has(components.SeesSensors)
	t.oneSided = t.has(components.OneSided)
	t.material = addColumn(t.table, components.Material)
	t.layers = addColumn(t.table, components.Layers)
	t.oneWay = addColumn(t.table, components.OneWay)
	t.surfaceSpeed = addColumn(t.table, components.SurfaceSpeed)
	t.rolling = addColumn(t.table, components.RollingResistance)
	if t.sensor || t.tiles != nil {
		t.water = addColumn(t.table, components.Water)
		t.field = addColumn(t.table, components.Field)
		t.attractor = addColumn(t.table, components.Attractor)
		t.ladder = addColumn(t.table, components.Ladder)
		t.movingFloor = addColumn(t.table, components.MovingFloor)
	}
}

func (t *bodyTable) addMass() {
	t.mass = addColumn(t.table, components.Mass)
	if t.mass != nil {
		t.center = addColumn(t.table, components.CenterOfMass)
		t.inertia = addColumn(t.table, components.Inertia)
		t.density = addColumn(t.table, components.Density)
	}
}

func (t *bodyTable) addMotion() {
	t.kind = body.Kinematic
	t.velocity = addColumn(t.table, components.Velocity)
	t.acceleration = addColumn(t.table, components.Acceleration)
	t.damping = addColumn(t.table, components.Damping)
	t.lock = addColumn(t.table, components.Lock)
	t.speedLimit = addColumn(t.table, components.SpeedLimit)
	if t.has(components.Mass) && t.tiles == nil {
		t.kind = body.Dynamic
		t.startsAsleep = t.has(components.StartAsleep)
		t.neverSleeps = t.has(components.NeverSleep)
		t.addMass()
		t.watchDeformable()
		t.force = addColumn(t.table, components.Force)
		t.torque = addColumn(t.table, components.Torque)
		t.gravityScale = addColumn(t.table, components.GravityScale)
		t.character = addColumn(t.table, components.Character)
		t.walker = addColumn(t.table, components.Walker)
		t.floorFriction = addColumn(t.table, components.FloorFriction)
		t.sideFriction = addColumn(t.table, components.SideFriction)
	}
	// Without a Shape, it is a character only while it has solid parts.
	if t.has(components.Rotation) && (t.character == nil && t.walker == nil || t.shape == nil) {
		t.spin = addColumn(t.table, components.AngularVelocity)
	}
}
