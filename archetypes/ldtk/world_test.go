package ldtk_test

// Layouts, worlds, and levels in files of their own.

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yohamta/donburi/ecs"
	"golang.org/x/text/encoding/unicode"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/archetypes/ldtk"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func (l loaded) places() string {
	var text []string
	for _, part := range l.Parts {
		text = append(text, fmt.Sprint(part.Name, part.Bounds.Min))
	}
	return strings.Join(text, " ")
}

func TestLevelsLieWhereTheirLayoutPutsThem(t *testing.T) {
	for layout, want := range map[string]string{
		"Free": "b{-1 -1} c{256 -32}", "GridVania": "b{-1 -1} c{256 -32}",
		"LinearHorizontal": "b{100 0} c{164 0}", "LinearVertical": "b{0 50} c{0 82}",
	} {
		p := project(nil, nil, level("a", members{"pxWid": 100, "pxHei": 50}), level("b", members{"worldX": -1, "worldY": -1}), level("c", members{"worldX": 256, "worldY": -32}))
		if got := loadFrom(t, filesOf(with(p, members{"worldLayout": layout})), ldtk.Options{Levels: []string{"iid-c", "B"}}).places(); got != want {
			t.Errorf("%s: got %s, want %s", layout, got, want)
		}
	}
}

func TestAWorldIsChosenByNameOrByALevel(t *testing.T) {
	files := filesOf(with(project(nil, nil), members{"worldLayout": nil, "worlds": []members{
		{"identifier": "Up", "worldLayout": "LinearVertical", "levels": []members{level("a", nil), level("b", nil)}},
		{"identifier": "Along", "worldLayout": "LinearHorizontal", "levels": []members{level("c", nil), level("d", nil)}},
	}}))
	for want, options := range map[string]ldtk.Options{"a{0 0} b{0 32}": {}, "c{0 0} d{64 0}": {World: "along"}, "d{64 0}": {Levels: []string{"d"}}} {
		if l := loadFrom(t, files, options); l.places() != want || l.reports("Options.World") != (want[0] == 'a') {
			t.Errorf("%+v: got %s; skipped %v", options, l.places(), l.Skipped)
		}
	}
	refusal(t, files, ldtk.Options{World: "Down"}, `there is no world "Down"; the project has Up, Along`)
	refusal(t, files, ldtk.Options{Levels: []string{"a", "c"}}, `there is no level "c"; the world "Up" has a, b`)
}

func TestALevelOverAnotherIsLoadedOnlyByName(t *testing.T) {
	files := filesOf(project(nil, nil, level("house", members{"worldDepth": 1}), level("street", nil), level("tower", members{"worldDepth": 1, "worldX": 64})))
	if l := loadFrom(t, files, ldtk.Options{}); l.places() != "street{0 0} tower{64 0}" || !l.reports(`level "house": it is left out, because it overlaps "street"`) {
		t.Errorf("got %s; skipped %v", l.places(), l.Skipped)
	}
	if got := loadFrom(t, files, ldtk.Options{Levels: []string{"house", "street"}}).places(); got != "house{0 0} street{0 0}" {
		t.Errorf("got %s", got)
	}
}

func TestOnlyTheFilesOfChosenLevelsAreRead(t *testing.T) {
	apart := func(name string) members {
		return level(name, members{"layerInstances": nil, "externalRelPath": `p\` + name + ".ldtkl"})
	}
	files := filesOf(with(project(nil, nil, apart("lost"), apart("b"), apart("stale")), members{"worldLayout": "LinearHorizontal"}))
	files["p/b.ldtkl"] = &fstest.MapFile{Data: encode(level("b", members{"worldX": -1}, row(1)))}
	files["p/stale.ldtkl"] = files["p/b.ldtkl"]
	if l := loadFrom(t, files, ldtk.Options{Levels: []string{"b"}}); l.places() != "b{64 0}" || l.role() != "solid" || !slices.Equal(l.Files, []string{"p.ldtk", "p/b.ldtkl"}) {
		t.Errorf("got %s from %v", l.places(), l.Files)
	}
	refusal(t, files, ldtk.Options{}, `level "lost": cannot read the level "p/lost.ldtkl"`)
	refusal(t, files, ldtk.Options{Levels: []string{"stale"}}, `p/stale.ldtkl: level "stale": the file holds another level`)
}

func TestABoxSlidesFromLevelToLevelWithoutCatching(t *testing.T) {
	var levels []members
	for i := range 6 {
		levels = append(levels, level(fmt.Sprint(i), nil, row(1, 2, 1, 1)))
	}
	l := load(t, with(project(nil, nil, levels...), members{"worldLayout": "LinearHorizontal"}))
	game := ecs.NewECS(l.world)
	systems.Install(game, systems.Config{Gravity: physics.V(0, 900), Workers: 1})
	crate := archetypes.Rigid(physics.Box(8, 8), archetypes.Set(components.Material, physics.Material{}), archetypes.Set(components.Velocity, physics.V(300, 0))).Spawn(l.world, 10, -4)
	for range 60 {
		game.Update()
		if velocity := *components.Velocity.Get(crate); velocity.Distance(physics.V(300, 0)) > 0.5 {
			t.Fatalf("at %v its velocity is %v", components.Position.Get(crate), velocity)
		}
	}
}

func TestAProjectAsWindowsOrATextEditorSavesItGivesTheSameWorld(t *testing.T) {
	describe := func(text string) string {
		l := loadFrom(t, fstest.MapFS{"p.ldtk": {Data: []byte(text)}}, ldtk.Options{})
		return fmt.Sprint(l.places(), len(l.Entities), len(l.sprites(0)), l.Find("Levér").Position, l.Skipped)
	}
	clean := strings.ReplaceAll(string(sample(t)), "Lever", "Levér")
	forms := []string{"\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n") + "\r\n"}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
		if err != nil {
			t.Fatal(err)
		}
		forms = append(forms, text)
	}
	for i, text := range forms {
		if got, want := describe(text), describe(clean); got != want {
			t.Errorf("form %d: got %s, want %s", i, got, want)
		}
	}
}
