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
	entities []donburi.Entity // one for each of the scene's bodies
}

func newTendon(s *scene, workers int) *tendonWorld {
	w := &tendonWorld{scene: s, game: ecs.NewECS(donburi.NewWorld()), entities: make([]donburi.Entity, len(s.bodies))}
	systems.Install(w.game, systems.Config{
		Gravity: physics.Vec2{Y: s.gravity},
		NoSleep: !s.sleep,
		Workers: workers,
		// A body that sat out would make the scene cheaper than it is.
		OnError: func(err error) { panic(err) },
	})
	if len(s.tiles) > 0 {
		archetypes.Tiles(tileGrid(s.tiles), w.material()...).Spawn(w.game.World, 0, 0)
	}
	for i, b := range s.bodies {
		w.entities[i] = w.archetype(b).Spawn(w.game.World, b.position.X, b.position.Y).Entity()
	}
	for _, h := range s.hinges {
		archetypes.Hinge(w.entities[h.a], w.entities[h.b], h.pivot).Spawn(w.game.World)
	}
	return w
}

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

// material leaves the component out where the default will do, as a game would.
func (w *tendonWorld) material() []archetypes.Option {
	if w.scene.material == (physics.Material{Friction: 0.6}) {
		return nil
	}
	return []archetypes.Option{archetypes.Set(components.Material, w.scene.material)}
}

func (w *tendonWorld) archetype(b body) archetypes.Archetype {
	options := w.material()
	if b.ghost {
		options = append(options, archetypes.Set(components.Layers, components.LayersData{Ignore: ^uint64(0)}))
	}
	if b.kind == static {
		return archetypes.Ground(b.shape, options...)
	}
	options = append(options, archetypes.Set(components.Velocity, b.velocity), archetypes.Set(components.AngularVelocity, b.spin))
	if b.kind == kinematic {
		return archetypes.Platform(b.shape, options...)
	}
	return archetypes.Rigid(b.shape, options...)
}

func (w *tendonWorld) entry(body int) *donburi.Entry { return w.game.World.Entry(w.entities[body]) }

func (w *tendonWorld) prepare(tick int) {
	for _, k := range w.scene.kicksBefore(tick) {
		*components.Velocity.Get(w.entry(k.body)) = k.velocity
	}
}

func (w *tendonWorld) step() { w.game.Update() }

func (w *tendonWorld) states() []state {
	states := make([]state, len(w.entities))
	for i, b := range w.scene.bodies {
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
