package archetypes_test

// Building archetypes and spawning them.

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

var (
	health = donburi.NewComponentType[int](100).SetName("Health")
	enemy  = donburi.NewTag("Enemy")
)

func vec(x, y float64) physics.Vec2 { return physics.Vec2{X: x, Y: y} }

func wantLayout(t *testing.T, entry *donburi.Entry, want string) {
	t.Helper()
	var names []string
	for _, component := range entry.Archetype().ComponentTypes() {
		names = append(names, component.Name())
	}
	if slices.Sort(names); strings.Join(names, " ") != want {
		t.Errorf("the components are %v, want %s", names, want)
	}
}

func TestEachBodyHasItsComponents(t *testing.T) {
	world, box := donburi.NewWorld(), physics.Box(2, 3)
	grid, _ := components.NewTileGrid(1, 1, 8, 8)
	extra := archetypes.Tag(enemy)
	for want, archetype := range map[string]archetypes.Archetype{
		"Position":                                                    {},
		"Enemy Mass Position Velocity":                                archetypes.Particle(extra),
		"Enemy Mass Position Shape Velocity":                          archetypes.Body(box, extra),
		"Enemy Position Shape Static":                                 archetypes.Ground(box, extra),
		"Enemy Position Sensor Shape":                                 archetypes.Trigger(box, extra),
		"Enemy Position TileMap":                                      archetypes.Tiles(grid, extra),
		"Character Enemy Mass Position Shape Velocity":                archetypes.Player(box, extra),
		"AngularVelocity Enemy Position Rotation Shape Velocity":      archetypes.Platform(box, extra),
		"AngularVelocity Enemy Mass Position Rotation Shape Velocity": archetypes.Rigid(box, extra),
	} {
		entry := archetype.Spawn(world, 4, 5)
		wantLayout(t, entry, want)
		if components.Position.GetValue(entry) != vec(4, 5) ||
			entry.HasComponent(components.Shape) && components.Shape.GetValue(entry) != box ||
			entry.HasComponent(components.TileMap) && components.TileMap.Get(entry).TileGrid != grid {
			t.Errorf("%s: the values are %v", want, entry)
		}
	}
}

func TestWithLeavesItsArchetypeAlone(t *testing.T) {
	world := donburi.NewWorld()
	base := archetypes.Particle(archetypes.Set(health, 1), archetypes.Set(health, 2), archetypes.Set(health, 3), archetypes.Option{})
	base = base.With(archetypes.Tag(components.Force))
	first := base.With(archetypes.Tag(enemy), archetypes.Set(health, 4))
	second := base.With(archetypes.Tag(components.Static), archetypes.Set(health, 5))
	base.Spawn(world, 0, 0).AddComponent(components.Sensor)
	for _, c := range []struct {
		archetype archetypes.Archetype
		layout    string
		health    int
	}{
		{base, "Force Health Mass Position Velocity", 3},
		{first, "Enemy Force Health Mass Position Velocity", 4},
		{second, "Force Health Mass Position Static Velocity", 5},
	} {
		entry := c.archetype.Spawn(world, 0, 0)
		if wantLayout(t, entry, c.layout); health.GetValue(entry) != c.health {
			t.Errorf("%s: health is %d, want %d", c.layout, health.GetValue(entry), c.health)
		}
	}
}

func TestEntitiesShareNoValues(t *testing.T) {
	world := donburi.NewWorld()
	tags := []donburi.IComponentType{health, components.GravityScale, components.Mass}
	option := archetypes.Tag(tags...)
	tags[0] = enemy
	archetype := archetypes.Particle(archetypes.Set(components.Mass, 2), archetypes.Set(components.Position, vec(9, 9)), option)
	first := archetype.Spawn(world, 0, 0)
	*health.Get(first), *components.Mass.Get(first) = 0, 0
	second := archetype.Spawn(world, 1, 2)
	got := fmt.Sprint(health.GetValue(second), components.GravityScale.GetValue(second), components.Mass.GetValue(second), components.Position.GetValue(second))
	if want := "100 1 2 {1 2}"; got != want {
		t.Errorf("health, gravity scale, mass and position are %s, want %s", got, want)
	}
}

func TestSpawningIsOneCreate(t *testing.T) {
	game, crate := ecs.NewECS(donburi.NewWorld()), archetypes.Rigid(physics.Box(1, 1), archetypes.Set(health, 3))
	var born []int
	game.World.OnCreate(func(world donburi.World, entity donburi.Entity) {
		born = append(born, len(world.Entry(entity).Archetype().ComponentTypes()))
	})
	crate.Spawn(game.World, 0, 0)
	crate.SpawnOn(game, 1, 0, 0)
	if layouts := len(game.World.Archetypes()); !slices.Equal(born, []int{7, 8}) || layouts != 2 {
		t.Errorf("entities were born with %v components, in %d layouts", born, layouts)
	}
}

func TestSpawnOnPutsAnEntityOnItsLayer(t *testing.T) {
	game, foe := ecs.NewECS(donburi.NewWorld()), archetypes.Archetype{}.With(archetypes.Set(health, 3))
	for layer := range ecs.LayerID(3) {
		foe.SpawnOn(game, layer, float64(layer), 7)
	}
	foe.Spawn(game.World, 0, 0)
	query := ecs.NewQuery(2, filter.Contains(health))
	entry, _ := query.First(game.World)
	if query.Count(game.World) != 1 || components.Position.GetValue(entry) != vec(2, 7) || health.GetValue(entry) != 3 {
		t.Errorf("the layer holds %d entities, the first being %v", query.Count(game.World), entry)
	}
}

// donburi alone panics when it creates an entity in a layout that another reached by changing.
func TestSpawningSurvivesAnyHistoryOfEdits(t *testing.T) {
	tags := []donburi.IComponentType{enemy, components.Static, components.Sensor}
	for seed := range uint64(200) {
		random, game := rand.New(rand.NewPCG(seed, 0)), ecs.NewECS(donburi.NewWorld())
		var alive []donburi.Entity
		for range 60 {
			tag, pick := tags[random.IntN(3)], random.IntN(max(1, len(alive)))
			archetype := archetypes.Archetype{}.With(archetypes.Set(health, len(alive)), archetypes.Tag(tags[:random.IntN(4)]...))
			switch action := random.IntN(6); {
			case action == 0 || len(alive) == 0:
				alive = append(alive, archetype.Spawn(game.World, 0, 0).Entity())
			case action == 1:
				alive = append(alive, archetype.SpawnOn(game, 1, 0, 0).Entity())
			case action == 2:
				game.World.Remove(alive[len(alive)-1])
				alive = alive[:len(alive)-1]
			case game.World.Entry(alive[pick]).HasComponent(tag):
				game.World.Entry(alive[pick]).RemoveComponent(tag)
			default:
				game.World.Entry(alive[pick]).AddComponent(tag)
			}
			for want, entity := range alive {
				if got := health.GetValue(game.World.Entry(entity)); got != want {
					t.Fatalf("seed %d: entity %d holds the value of %d", seed, want, got)
				}
			}
		}
	}
}

func TestANilComponentPanicsWithAdvice(t *testing.T) {
	var unassigned *donburi.ComponentType[int]
	for name, call := range map[string]func(){
		"Set":                      func() { archetypes.Set(unassigned, 1) },
		"Tag of nil":               func() { archetypes.Tag(enemy, nil) },
		"Tag of an unset variable": func() { archetypes.Tag(unassigned) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if message := fmt.Sprint(recover()); !strings.Contains(message, "make it with donburi.New") {
					t.Errorf("the panic is %s", message)
				}
			}()
			call()
		})
	}
}
