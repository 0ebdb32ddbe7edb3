package catalog_test

// Keeping the game's own components, by snapshot and by checkpoint.

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newWorld() donburi.World {
	world := donburi.NewWorld()
	systems.Configure(world, systems.Config{})
	return world
}

func holding[T any](world donburi.World, component *donburi.ComponentType[T], value T) *donburi.Entry {
	entry := world.Entry(world.Create(component))
	component.SetValue(entry, value)
	return entry
}

// eachWayBack builds a world, saves it, changes it, restores it in each of three ways, and checks it.
func eachWayBack(t *testing.T, kept []systems.Kept, build func(donburi.World) (change func()), check func(*testing.T, donburi.World)) {
	for _, way := range []string{"checkpoint", "snapshot", "new world"} {
		t.Run(way, func(t *testing.T) {
			world := newWorld()
			change := build(world)
			var checkpoint systems.Checkpoint
			must(0, checkpoint.Save(world, kept...))
			data, hash := must(systems.Save(world, nil, kept...)), must(systems.HashKept(world, kept...))
			change()
			if must(systems.HashKept(world, kept...)) == hash {
				t.Error("the change has left the hash as it was")
			}
			if way == "new world" {
				world = newWorld()
			}
			if way == "checkpoint" {
				must(checkpoint.Restore(world, kept...))
			} else {
				must(systems.Restore(world, data, kept...))
			}
			if must(systems.HashKept(world, kept...)) != hash {
				t.Error("the hash is not the saved one")
			}
			check(t, world)
		})
	}
}

type inventory map[string]int

func (i inventory) MarshalBinary() ([]byte, error) {
	if i["cursed"] > 0 {
		return nil, errors.New("it is cursed")
	}
	return json.Marshal(map[string]int(i))
}

func (i *inventory) UnmarshalBinary(data []byte) error {
	return json.Unmarshal(data, (*map[string]int)(i))
}

func TestValuesWithTheirOwnEncodingAreKept(t *testing.T) {
	type heroData struct {
		Dice     rand.PCG
		Luck, No *rand.PCG
		Bags     []inventory
		Born     time.Time
	}
	hero, scores := donburi.NewComponentType[heroData](), donburi.NewComponentType[map[int]string]()
	kept := []systems.Kept{systems.Keep("hero", hero), systems.KeepWith("scores", scores,
		func(dst []byte, value *map[int]string) ([]byte, error) {
			return append(dst, must(json.Marshal(value))...), nil
		},
		func(data []byte, value *map[int]string) error { return json.Unmarshal(data, value) })}
	fresh := func() heroData {
		return heroData{Dice: *rand.NewPCG(1, 2), Luck: rand.NewPCG(3, 4), Bags: []inventory{{"rope": 2}}, Born: time.Unix(5, 0).UTC()}
	}
	eachWayBack(t, kept, func(world donburi.World) func() {
		h, s := hero.Get(holding(world, hero, fresh())), *scores.Get(holding(world, scores, map[int]string{1: "a"}))
		return func() {
			h.Dice.Uint64()
			h.Luck.Uint64()
			h.No, h.Bags[0]["key"], s[2] = h.Luck, 1, "b"
		}
	}, func(t *testing.T, world donburi.World) {
		if got := hero.GetValue(hero.MustFirst(world)); !reflect.DeepEqual(got, fresh()) {
			t.Errorf("the hero is %+v", got)
		}
		if got := scores.GetValue(scores.MustFirst(world)); !maps.Equal(got, map[int]string{1: "a"}) {
			t.Errorf("the scores are %v", got)
		}
	})
}

func TestAnEncodingThatFailsIsAnErrorAndChangesNothing(t *testing.T) {
	bag, world := donburi.NewComponentType[inventory](), newWorld()
	kept, entry := systems.Keep("bag", bag), holding(world, bag, inventory{})
	data := must(systems.Save(world, nil, kept))
	bag.GetValue(entry)["cursed"] = 1
	_, saveErr := systems.Save(world, nil, kept)
	_, hashErr := systems.HashKept(world, kept)
	_, restoreErr := systems.Restore(world, data, systems.KeepWith("bag", bag,
		func(dst []byte, _ *inventory) ([]byte, error) { return dst, nil }, func([]byte, *inventory) error { return errors.New("it is cursed") }))
	for i, err := range []error{saveErr, hashErr, restoreErr, new(systems.Checkpoint).Save(world, kept)} {
		if !strings.Contains(fmt.Sprint(err), "it is cursed") || len(bag.GetValue(entry)) != 1 {
			t.Errorf("error %d is %v, and the bag is %v", i, err, bag.GetValue(entry))
		}
	}
}

// blade has methods of its own, although it embeds a type that has them too.
type blade struct {
	physics.Shape
	Notches map[string]int
}

func (b blade) MarshalBinary() ([]byte, error)     { return json.Marshal(b.Notches) }
func (b *blade) UnmarshalBinary(data []byte) error { return json.Unmarshal(data, &b.Notches) }

func TestAStructNeverLosesFieldsToTheMethodsThatItInherits(t *testing.T) {
	type hitbox struct {
		physics.Shape
		Damage int
	}
	type lucky struct {
		*rand.PCG
		Rolls int
	}
	type lossy struct {
		physics.Shape
		Hits map[int]int
	}
	box, dice, sword := donburi.NewComponentType[hitbox](), donburi.NewComponentType[lucky](), donburi.NewComponentType[blade]()
	eachWayBack(t, []systems.Kept{systems.Keep("box", box), systems.Keep("dice", dice), systems.Keep("sword", sword)}, func(world donburi.World) func() {
		entries := []*donburi.Entry{
			holding(world, box, hitbox{physics.Circle(3), 9}), holding(world, dice, lucky{rand.NewPCG(1, 2), 4}),
			holding(world, sword, blade{Notches: map[string]int{"tip": 1}}),
		}
		return func() {
			for _, entry := range entries {
				entry.Remove()
			}
		}
	}, func(t *testing.T, world donburi.World) {
		b, d, s := box.GetValue(box.MustFirst(world)), dice.GetValue(dice.MustFirst(world)), sword.GetValue(sword.MustFirst(world))
		if b != (hitbox{physics.Circle(3), 9}) || d.Rolls != 4 || *d.PCG != *rand.NewPCG(1, 2) || s.Notches["tip"] != 1 {
			t.Errorf("they are %+v, %+v and %+v", b, d, s)
		}
	})
	if _, err := systems.Save(newWorld(), nil, systems.Keep("lossy", donburi.NewComponentType[lossy]())); !strings.Contains(fmt.Sprint(err), "lossy.Hits") {
		t.Errorf("the error is %v", err)
	}
}

func TestASaveGameOpensAfterItsStructsHaveGainedFields(t *testing.T) {
	type oldItem struct{ Name string }
	type oldHero struct {
		Tuning struct{ Linear float64 } // as if Tendon's had been shorter
		Items  []oldItem
		Worn   [2]oldItem
	}
	type item struct {
		Name  string
		Count int
	}
	type newHero struct {
		Tuning components.DampingData
		Items  []item
		Worn   [2]item
		Bag    inventory
	}
	before, after, world := donburi.NewComponentType[oldHero](), donburi.NewComponentType[newHero](), newWorld()
	holding(world, before, oldHero{struct{ Linear float64 }{2}, []oldItem{{"rope"}}, [2]oldItem{{"hat"}, {"boot"}}})
	data := must(systems.Save(world, nil, systems.Keep("hero", before)))

	world = newWorld()
	entry := holding(world, after, newHero{Tuning: components.DampingData{Angular: 5}, Worn: [2]item{{"cap", 3}}, Bag: inventory{"x": 1}})
	must(systems.Restore(world, data, systems.Keep("hero", after)))
	want := newHero{Tuning: components.DampingData{Linear: 2}, Items: []item{{"rope", 0}}, Worn: [2]item{{"hat", 0}, {"boot", 0}}}
	if got := after.GetValue(entry); !reflect.DeepEqual(got, want) {
		t.Errorf("it is %+v, want %+v", got, want)
	}
	type retyped struct{ Tuning struct{ Linear int } }
	if _, err := systems.Restore(world, data, systems.Keep("hero", donburi.NewComponentType[retyped]())); !strings.Contains(fmt.Sprint(err), "its type is now") {
		t.Errorf("another type gives the error %v", err)
	}
}

func TestTransformsAreKeptWithTheirParents(t *testing.T) {
	name := donburi.NewComponentType[string]()
	for removed := range 8 { // each subset of the three
		eachWayBack(t, []systems.Kept{systems.Keep("transform", transform.Transform), systems.Keep("name", name)}, func(world donburi.World) func() {
			var family []*donburi.Entry
			for i, x := range []float64{100, 20, 3} {
				family = append(family, world.Entry(world.Create(transform.Transform, name)))
				transform.Transform.Get(family[i]).LocalPosition.X = x
				name.SetValue(family[i], fmt.Sprint(i))
				if i > 0 {
					transform.AppendChild(family[i-1], family[i], false)
				}
			}
			return func() {
				transform.ChangeParent(family[2], family[0], true)
				for i, entry := range family {
					if removed>>i&1 != 0 {
						entry.Remove()
					}
				}
			}
		}, func(t *testing.T, world donburi.World) {
			for entry := range name.Iter(world) {
				children, _ := transform.GetChildren(entry)
				want := map[string]float64{"0": 100, "1": 120, "2": 123}[name.GetValue(entry)]
				if got := transform.WorldPosition(entry); got != (math.Vec2{X: want}) || (len(children) == 1) != (want < 123) {
					t.Errorf("%s is at %v with %d children", name.GetValue(entry), got, len(children))
				}
			}
		})
	}
}

func TestAGamesOwnTagIsNoRenderLayerWhateverItsName(t *testing.T) {
	impostor, other := donburi.NewTag("Layer1"), donburi.NewTag("Layer2")
	eachWayBack(t, nil, func(world donburi.World) func() {
		plain := archetypes.Rigid(physics.Circle(1), archetypes.Tag(impostor)).Spawn(world, 0, 0)
		layered := archetypes.Rigid(physics.Circle(2), archetypes.Tag(other)).SpawnOn(ecs.NewECS(world), 1, 0, 0)
		return func() {
			plain.Remove()
			layered.Remove()
		}
	}, func(t *testing.T, world donburi.World) {
		onLayer := ecs.NewQuery(1, filter.Contains(components.Shape))
		entry, _ := onLayer.First(world)
		if onLayer.Count(world) != 1 || components.Shape.GetValue(entry) != physics.Circle(2) ||
			donburi.NewQuery(filter.Or(filter.Contains(impostor), filter.Contains(other))).Count(world) != 0 {
			t.Error("a tag has come back, or the wrong bodies are on the layer")
		}
	})
}

func TestCompareNamesTheFirstEntityComponentAndField(t *testing.T) {
	type stats struct {
		Items []struct{ count int }
		Foe   donburi.Entity
		Bag   inventory
	}
	sheet := donburi.NewComponentType[stats]()
	kept := systems.Keep("sheet", sheet)
	save := func(spare int, change func(world donburi.World, first, second *donburi.Entry)) ([]byte, donburi.Entity) {
		world := newWorld()
		for range spare { // so that the ids differ
			holding(world, components.Position, physics.Vec2{X: 1})
		}
		first := archetypes.Tiles(must(components.ParseTileGrid(8, 8, nil, "##"))).Spawn(world, 0, 0)
		second := archetypes.Rigid(physics.Circle(1), archetypes.Set(sheet, stats{Items: make([]struct{ count int }, 2), Foe: first.Entity()})).Spawn(world, 5, 0)
		entity := second.Entity()
		change(world, first, second)
		return must(systems.Save(world, nil, kept)), entity
	}
	a, inA := save(0, func(_ donburi.World, _, _ *donburi.Entry) {})
	for want, change := range map[string]func(world donburi.World, first, second *donburi.Entry){
		"<nil>": func(_ donburi.World, _, _ *donburi.Entry) {},
		"Position.Y is 0 in the first snapshot and 1e-300": func(_ donburi.World, _, e *donburi.Entry) { components.Position.Get(e).Y = 1e-300 },
		"sheet.Items[1].count is 0":                        func(_ donburi.World, _, e *donburi.Entry) { sheet.Get(e).Items[1].count = 3 },
		"sheet.len(Items) is 2":                            func(_ donburi.World, _, e *donburi.Entry) { sheet.Get(e).Items = nil },
		"sheet.Foe is Entity":                              func(_ donburi.World, _, e *donburi.Entry) { sheet.Get(e).Foe = e.Entity() },
		"and map[key:1] in the second":                     func(_ donburi.World, _, e *donburi.Entry) { sheet.Get(e).Bag = inventory{"key": 1} },
		"Shape is a shape within":                          func(_ donburi.World, _, e *donburi.Entry) { components.Shape.SetValue(e, physics.Circle(2)) },
		"NeverSleep is absent":                             func(_ donburi.World, _, e *donburi.Entry) { e.AddComponent(components.NeverSleep) },
		"no such entity in the second":                     func(_ donburi.World, _, e *donburi.Entry) { e.Remove() },
		"Gravity.Y is 0":                                   func(w donburi.World, _, _ *donburi.Entry) { systems.SetGravity(w, physics.Vec2{Y: 1}) },
		"inputs and events is":                             func(_ donburi.World, _, e *donburi.Entry) { systems.ApplyForce(e, physics.Vec2{X: 1}) },
		"TileMap.TileGrid.At(1, 0) is {": func(_ donburi.World, e, _ *donburi.Entry) {
			_ = components.TileMap.Get(e).Set(components.Cell{Column: 1}, components.Tile{})
		},
	} {
		b, inB := save(3, change)
		d := must(systems.Compare(a, b, kept))
		if !strings.Contains(fmt.Sprint(d), want) || d != nil && d.Component == "sheet" && (d.EntityA != inA || d.EntityB != inB) {
			t.Errorf("the difference is %v, want %q", d, want)
		}
	}
	if _, err := systems.Compare(a, a[:40], kept); !strings.Contains(fmt.Sprint(err), "the second snapshot: the snapshot is cut off") {
		t.Errorf("the error is %v", err)
	}
}
