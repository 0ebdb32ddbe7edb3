package systems_test

// What Restore does to entities, to the game's own components and to tile grids.

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

var picture = donburi.NewComponentType[*string]()

func pictured(file string) archetypes.Option { return archetypes.Set(picture, &file) }

func TestRestoreKeepsSurvivorsRemakesTheRemovedAndRemovesTheNew(t *testing.T) {
	p := newScriptedWorld(t, earth, nil)
	w, crate := p.World, archetypes.Rigid(heroBox, pictured("crate.png"))
	survivor, removed, menu := p.put("survivor", crate, 0, 0), p.put("removed", crate, 50, 0), w.Create(picture)
	p.run(1)
	data := p.save()
	w.Remove(removed)
	spawned, tooltip := p.put("spawned", crate, 100, 0), w.Create(picture)
	w.Entry(survivor).AddComponent(components.Static)
	w.Entry(survivor).RemoveComponent(components.Velocity)
	*picture.GetValue(w.Entry(survivor)) = "cracked.png"
	p.run(5)

	r := p.restore(data)
	entry := w.Entry(survivor)
	if r.Entity(survivor) != survivor || entry.HasComponent(components.Static) || components.Velocity.GetValue(entry) != vec(0, gravity*dt) {
		t.Errorf("the survivor is %v", entry)
	}
	if got := *picture.GetValue(entry); got != "cracked.png" {
		t.Errorf("the survivor's picture is %q", got)
	}
	remade := r.Entity(removed)
	if p.nameOf(remade) != "removed" || w.Entry(remade).HasComponent(picture) || components.Position.Get(w.Entry(remade)).X != 50 {
		t.Errorf("the removed entity came back as %v", remade)
	}
	if w.Valid(spawned) || r.Entity(spawned) != donburi.Null || !w.Valid(tooltip) || r.Entity(menu) != menu || w.Len() != 5 {
		t.Errorf("the world has %d entities, or the wrong ones", w.Len())
	}

	// What was remade survives the next rollback to the same snapshot.
	pictureFile := "mended.png"
	w.Entry(remade).AddComponent(picture)
	picture.SetValue(w.Entry(remade), &pictureFile)
	if again := p.restore(data).Entity(removed); again != remade || picture.GetValue(w.Entry(remade)) != &pictureFile {
		t.Errorf("it was remade again, as %v", again)
	}
}

func TestALevelThatIsBuiltAgainKeepsItsPicturesAndGridsUnderASavedGame(t *testing.T) {
	build := func() (*scriptedWorld, *components.TileGrid) {
		p, grid := newScriptedWorld(t, earth, nil), must(components.ParseTileGrid(16, 16, nil, "####"))
		p.put("level", archetypes.Tiles(grid), 0, 0)
		p.put("coin", archetypes.Trigger(heroBox, pictured("coin.png")), 10, -50)
		p.put("crate", archetypes.Rigid(heroBox, pictured("crate.png")), 10, -20)
		return p, grid
	}
	p, grid := build()
	p.find("coin").Remove()
	_ = grid.Set(components.Cell{Column: 3}, components.Tile{})
	p.run(30)
	next, nextGrid := build()
	next.restore(p.save())
	if next.find("coin") != nil || *picture.GetValue(next.find("crate")) != "crate.png" {
		t.Error("the coin is back, or the crate has the wrong picture")
	}
	if components.TileMap.Get(next.find("level")).TileGrid != nextGrid || nextGrid.At(components.Cell{Column: 3}) != (components.Tile{}) {
		t.Error("the level's own grid was not restored")
	}
	next.replay(p.run(10))
}

func TestAKeptEntityThatIsNoBodyGoesBackToo(t *testing.T) {
	p, paused := newScriptedWorld(t, space, nil), donburi.NewTag()
	w, kept := p.World, []systems.Kept{keptProfile, systems.Keep("paused", paused)}
	score, banner := w.Create(profile), w.Create(picture, paused)
	profile.Get(w.Entry(score)).Score = 3
	data := must(systems.Save(w, nil, kept...))
	w.Remove(score)
	w.Entry(banner).RemoveComponent(paused)
	later := w.Create(profile, picture)

	r := must(systems.Restore(w, data, kept[1], kept[0]))
	if profile.Get(w.Entry(r.Entity(score))).Score != 3 || w.Valid(later) || r.Entity(banner) != banner || !w.Entry(banner).HasComponent(paused) {
		t.Error("the score, the later entity or the banner's tag is wrong")
	}
}

func TestAComponentThatTheSnapshotLacksIsLeftAlone(t *testing.T) {
	p := newScriptedWorld(t, space, nil)
	p.put("crate", archetypes.Rigid(heroBox), 0, 0)
	data := must(systems.Save(p.World, nil))
	profile.Get(p.find("crate")).Score = 1
	if p.restore(data); profile.Get(p.find("crate")).Score != 1 {
		t.Error("it was changed")
	}
}

func TestEntityReferencesAreMappedAndNeverNameAnother(t *testing.T) {
	p := newScriptedWorld(t, space, nil)
	friend, dead, menu := p.put("friend", archetypes.Particle(), 0, 0), p.put("dead", archetypes.Particle(), 0, 0), p.World.Create(picture)
	p.put("hero", archetypes.Particle(), 0, 0)
	p.World.Remove(dead)
	profile.Get(p.find("hero")).Visited = []donburi.Entity{friend, dead, menu, donburi.Null, 1 << 60}
	data := p.save()
	p.World.Remove(friend)

	crowded := newScriptedWorld(t, space, nil)
	crowded.World.CreateMany(2, picture)
	for _, into := range []*scriptedWorld{p, newScriptedWorld(t, space, nil), crowded} {
		into.restore(data)
		into.World.CreateMany(10, picture)
		got := profile.Get(into.find("hero")).Visited
		if into.nameOf(got[0]) != "friend" || got[1] == donburi.Null || into.World.Valid(got[1]) || got[3] != donburi.Null || into.World.Valid(got[4]) {
			t.Errorf("the references are %v", got)
		}
		if into == p && (got[1] != dead || got[2] != menu) || into != p && into.World.Valid(got[2]) {
			t.Errorf("the references to what was not saved are %v and %v", got[1], got[2])
		}
	}
}

func TestEveryKindOfPlainDataIsKept(t *testing.T) {
	type inner struct {
		flag  bool
		small int8
		where physics.Vec2
	}
	type everything struct {
		Whole       int
		Natural     uint
		A           uint8
		B           int16
		C           float32
		D           complex128
		Text        string
		Table       [2][3]uint16
		Nested      []inner
		None, Empty []string
		Ragged      [][]byte
		Shape       physics.Shape
		Grid        *components.TileGrid
		Nothing     struct{}
		Never       [0]int
	}
	component, grid := donburi.NewComponentType[everything](), must(components.ParseTileGrid(8, 8, nil, "#/"))
	kept := systems.Keep("everything", component)
	want := everything{
		Whole: -5, Natural: 6, A: 200, B: -300, C: 1.5, D: 2 + 3i, Text: "天丼", Table: [2][3]uint16{{1, 2, 3}, {4, 5, 60000}},
		Nested: []inner{{true, -1, vec(1, 2)}, {}}, Empty: []string{}, Ragged: [][]byte{{1}, nil, {2, 3}}, Shape: heroBox, Grid: grid,
	}
	w := newScriptedWorld(t, space, nil).World
	entry := w.Entry(w.Create(component))
	component.SetValue(entry, want)
	data := must(systems.Save(w, nil, kept))
	shared := []inner{{small: 9}, {small: 9}}
	component.SetValue(entry, everything{Nested: shared, None: []string{"x"}})
	must(systems.Restore(w, data, kept))
	if got := component.GetValue(entry); !reflect.DeepEqual(got, want) || got.Grid != grid || shared[0].small != 9 {
		t.Errorf("it came back as %+v, and the slice that it had is now %v", got, shared)
	}
}

func TestWhatCannotBeKeptIsRefusedByName(t *testing.T) {
	type inventory struct {
		Slots []struct{ Counts map[string]int }
	}
	type tree struct{ Branches []tree }
	tooMany := make([]systems.Kept, systems.MaxKept+1)
	p := newScriptedWorld(t, space, nil)
	data := p.save()
	for want, kept := range map[string][]systems.Kept{
		"inventory.Slots[i].Counts has the type map": {systems.Keep("bag", donburi.NewComponentType[inventory]())},
		"*string has the type *string":               {systems.Keep("picture", picture)},
		"holds its own type":                         {systems.Keep("tree", donburi.NewComponentType[tree]())},
		"hold no data":                               {systems.Keep("void", donburi.NewComponentType[[]struct{}]())},
		`"unset" is nil`:                             {systems.Keep[int]("unset", nil)},
		"zero value":                                 {{}},
		`are named "profile"`:                        {keptProfile, systems.Keep("profile", donburi.NewTag())},
		"kept twice":                                 {keptProfile, systems.Keep("again", profile)},
		"one of Tendon's":                            {systems.Keep("mass", components.Mass)},
		"the limit is 224":                           tooMany,
	} {
		out, saveErr := systems.Save(p.World, []byte("kept"), kept...)
		_, restoreErr := systems.Restore(p.World, data, kept...)
		if !strings.Contains(fmt.Sprint(saveErr), want) || !strings.Contains(fmt.Sprint(restoreErr), want) || string(out) != "kept" {
			t.Errorf("the errors are %v and %v, want %q", saveErr, restoreErr, want)
		}
	}
	p.restore(data)
}

func TestARemadeEntityIsBackOnItsRenderLayer(t *testing.T) {
	const layer = 3
	p := newScriptedWorld(t, space, nil)
	crate := archetypes.Rigid(heroBox).SpawnOn(p.ECS, layer, 0, 0)
	archetypes.Rigid(heroBox).Spawn(p.World, 50, 0)
	data := p.save()
	crate.Remove()
	for _, into := range []*scriptedWorld{p, newScriptedWorld(t, space, nil)} {
		if into.restore(data); ecs.NewQuery(layer, filter.Contains(components.Shape)).Count(into.World) != 1 {
			t.Error("the layer does not hold one body")
		}
	}
}

func TestRestoreSurvivesLayoutsThatWereReachedByAddingAComponent(t *testing.T) {
	p := newScriptedWorld(t, space, nil)
	p.put("crate", archetypes.Rigid(heroBox), 0, 0)
	p.find("crate").AddComponent(components.Static)
	data := p.save()
	p.find("crate").Remove()
	if p.restore(data); !p.find("crate").HasComponent(components.Static) {
		t.Error("the crate is not static")
	}
}

// donburi itself panics when a component first appears after 512 layouts.
func TestHundredsOfLayoutsAreRestoredAndTooManyAreRefused(t *testing.T) {
	tags := make([]donburi.IComponentType, 11)
	var kept []systems.Kept
	for i := range tags {
		tag := donburi.NewTag()
		tags[i], kept = tag, append(kept, systems.Keep(fmt.Sprint(i), tag))
	}
	w := newScriptedWorld(t, space, nil).World
	create := func(set int) {
		var types []donburi.IComponentType
		for i, tag := range tags {
			if set>>i&1 != 0 {
				types = append(types, tag)
			}
		}
		w.Create(types...)
	}
	const all = 1<<11 - 1
	for set := 1; set <= 1000; set++ {
		if create(set); set%300 == 0 {
			w.Remove(w.Create(tags[set/300:]...)) // so that this world meets every tag in time
		}
	}
	create(all)
	other := newScriptedWorld(t, space, nil).World
	if must(systems.Restore(other, must(systems.Save(w, nil, kept...)), kept...)); other.Len() != w.Len() {
		t.Errorf("it has %d entities, want %d", other.Len(), w.Len())
	}
	for set := 1001; set < 1100; set++ {
		create(set)
	}
	if _, err := systems.Save(w, nil, kept...); !strings.Contains(fmt.Sprint(err), "1024 combinations") {
		t.Errorf("the error is %v", err)
	}
}

func TestGridsAreRestoredInPlaceAndOnlyIfTheyChanged(t *testing.T) {
	p, cell := newScriptedWorld(t, earth, nil), components.Cell{Column: 1}
	cave, castle := must(components.ParseTileGrid(16, 16, nil, "##")), must(components.ParseTileGrid(8, 8, nil, "/_"))
	p.put("left", archetypes.Tiles(cave), 0, 0)
	p.put("right", archetypes.Tiles(cave), 100, 0)
	p.run(1)
	data, revision := p.save(), cave.Revision()
	if p.restore(data); cave.Revision() != revision {
		t.Error("a grid that had not changed was written")
	}

	_ = cave.Set(cell, components.Tile{})
	revision = cave.Revision()
	components.TileMap.Get(p.find("left")).TileGrid = castle
	p.find("right").Remove()
	p.run(1)
	fresh := newScriptedWorld(t, space, nil)
	for _, into := range []*scriptedWorld{p, fresh} {
		into.restore(data)
		left, right := components.TileMap.Get(into.find("left")).TileGrid, components.TileMap.Get(into.find("right")).TileGrid
		if left != right || (left == cave) != (into == p) || left.At(cell).Form != components.TileSolid {
			t.Error("the two maps do not share the saved grid")
		}
	}
	if cave.Revision() <= revision || castle.At(cell).Form != components.TileLowerHalf {
		t.Error("the revision did not rise, or the grid that was swapped in was overwritten")
	}
}

func TestCallbacksMayEditTheWorldDuringRestore(t *testing.T) {
	p := everyFeature(t, 1, 0)
	p.run(50)
	data := p.save()
	p.find("crate 0").Remove()
	p.find("crate 1").Remove()
	p.put("parent", archetypes.Particle(), 0, 0)
	var nested error
	p.World.OnRemove(func(w donburi.World, entity donburi.Entity) {
		if p.nameOf(entity) == "parent" {
			p.find("crate 4").Remove()
			p.find("crate 3").RemoveComponent(components.Mass)
			_, nested = systems.Restore(w, data, keptProfile)
		}
	})
	hash := func() uint64 { q := newScriptedWorld(t, space, nil); q.restore(data); return systems.Hash(q.World) }()
	if p.restore(data); systems.Hash(p.World) != hash || !strings.Contains(fmt.Sprint(nested), "callback") {
		t.Errorf("the world is not as it was saved, or the error inside the callback is %v", nested)
	}
}
