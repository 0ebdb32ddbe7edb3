package main

// A scene in Tendon, built through the public API as a game would build it.

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

type tendonWorld struct {
	scene    *scene
	game     *ecs.ECS
	grid     *components.TileGrid // if the scene has tiles
	entities []donburi.Entity     // one for each of the scene's bodies
	joints   []donburi.Entity     // and for each of its joints
}

func newTendon(s *scene, workers int) *tendonWorld {
	w := &tendonWorld{
		scene: s, game: ecs.NewECS(donburi.NewWorld()),
		entities: make([]donburi.Entity, len(s.bodies)), joints: make([]donburi.Entity, len(s.joints)),
	}
	systems.Install(w.game, systems.Config{
		Gravity:       physics.Vec2{Y: s.gravity},
		UnitsPerMeter: s.unitsPerMeter,
		NoSleep:       !s.sleep,
		Workers:       workers,
		// A body that was skipped would make the scene cheaper than it is.
		OnError: func(err error) { panic(err) },
	})
	if len(s.tiles) > 0 {
		w.grid = tileGrid(s.tiles)
		archetypes.Tiles(w.grid, w.options(body{})...).Spawn(w.game.World, 0, 0)
	}
	s.populate(w, 0)
	return w
}

func (w *tendonWorld) addBody(index int) {
	b := w.scene.bodies[index]
	w.entities[index] = w.archetype(b).Spawn(w.game.World, b.position.X, b.position.Y).Entity()
}

func (w *tendonWorld) addJoint(index int) {
	j := w.scene.joints[index]
	w.joints[index] = archetypes.Joint{
		Kind: j.kind, A: w.entities[j.a], B: w.entities[j.b], AnchorA: j.pivot, AnchorB: j.pivot, Axis: j.axis, InWorld: true,
		Limit: j.limit, Motor: j.motor, Spring: j.spring,
	}.Spawn(w.game.World).Entity()
}

func (w *tendonWorld) removeBody(index int) {
	w.game.World.Remove(w.entities[index])
	w.entities[index] = donburi.Null
}

func (w *tendonWorld) removeJoint(index int) { w.game.World.Remove(w.joints[index]) }

func tileGrid(cells []components.Cell) *components.TileGrid {
	var columns, rows int
	for _, cell := range cells {
		columns, rows = max(columns, cell.Column+1), max(rows, cell.Row+1)
	}
	grid := must(components.NewTileGrid(columns, rows, tileSize, tileSize))
	for _, cell := range cells {
		if err := grid.Set(cell, components.Tile{Form: components.TileSolid}); err != nil {
			panic(err)
		}
	}
	return grid
}

// options leaves a component out where its default will do, as a game would.
func (w *tendonWorld) options(b body) (options []archetypes.Option) {
	include := func(needed bool, option archetypes.Option) {
		if needed {
			options = append(options, option)
		}
	}
	material := w.scene.materialOf(b)
	include(material != defaultMaterial(), archetypes.Set(components.Material, material))
	include(b.density != 0, archetypes.Set(components.Mass, b.mass()))
	include(b.rolling != 0, archetypes.Set(components.RollingResistance, b.rolling))
	include(b.damping != components.DampingData{}, archetypes.Set(components.Damping, b.damping))
	include(b.layers != components.LayersData{}, archetypes.Set(components.Layers, b.layers))
	include(b.oneSided, archetypes.Tag(components.OneSided))
	include(b.startAsleep, archetypes.Tag(components.StartAsleep))
	include(b.neverSleep, archetypes.Tag(components.NeverSleep))
	include(b.sensor, archetypes.Tag(components.Sensor))
	include(b.character, archetypes.Tag(components.Character))
	include(b.walker, archetypes.Tag(components.Walker))
	return options
}

func (w *tendonWorld) archetype(b body) archetypes.Archetype {
	options := w.options(b)
	if b.kind == static {
		return archetypes.Ground(b.shape, options...)
	}
	if b.upright {
		return archetypes.Body(b.shape, options...)
	}
	options = append(options, archetypes.Set(components.Velocity, b.velocity), archetypes.Set(components.AngularVelocity, b.spin))
	if b.kind == kinematic {
		return archetypes.Platform(b.shape, options...)
	}
	return archetypes.Rigid(b.shape, options...)
}

func (w *tendonWorld) entry(body int) *donburi.Entry { return w.game.World.Entry(w.entities[body]) }

func (w *tendonWorld) prepare(tick int) {
	w.scene.repopulate(w, tick)
	if w.scene.script != nil {
		w.scene.script(w, tick)
	}
	for _, k := range w.scene.kicksBefore(tick) {
		*components.Velocity.Get(w.entry(k.body)) = k.velocity
	}
}

func (w *tendonWorld) step() { w.game.Update() }

func (w *tendonWorld) states() []state {
	states := make([]state, len(w.entities))
	for i, b := range w.scene.bodies {
		if w.entities[i] == donburi.Null {
			states[i].absent = true
			continue
		}
		entry, s := w.entry(i), &states[i]
		s.pose.Position = components.Position.GetValue(entry)
		if b.kind != static {
			s.pose.Rotation = physics.Turn(components.Rotation.GetValue(entry))
			s.velocity, s.spin = components.Velocity.GetValue(entry), components.AngularVelocity.GetValue(entry)
			s.asleep = systems.Asleep(w.game.World, entry.Entity())
		}
	}
	return states
}
