package ldtk_test

// What IntGrid values and entities become.

import (
	"fmt"
	"image/color"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/archetypes/ldtk"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func TestAValueTakesItsRoleFromItsNameGroupOrLayer(t *testing.T) {
	for _, c := range []struct{ name, group, layer, want string }{
		{"dirt", "", "Collisions", "solid"}, {"", "", "IntGrid", "solid"},
		{"Ladders", "", "Collisions", "ladder"}, {"deep_water", "", "Walls", "water"}, {"sea_wall", "", "Water", "solid"},
		{"lava", "", "Layer", "sensor"}, {"SpikeFloor", "", "Layer", "sensor"}, {"death_zone", "", "Layer", "sensor"},
		{"one_way", "", "Layer", "one-way"}, {"SemiSolid", "", "Layer", "one-way"}, {"ice", "", "Layer", "ice"},
		{"bg_wall", "", "Layer", "nothing"}, {"non_solid", "", "Layer", "nothing"}, {"sky_platform", "", "Layer", "solid"},
		{"not_walkable", "", "Layer", "solid"},
		{"shallow", "Water", "Collisions", "water"}, {"", "", "Ladders", "ladder"}, {"walls", "", "Background", "nothing"},
	} {
		def := members{
			"identifier": c.layer, "intGridValues": []members{{"value": 7, "identifier": c.name, "groupUid": 1}},
			"intGridValuesGroups": []members{{"uid": 1, "identifier": c.group}},
		}
		if got := load(t, project(def, nil, level("a", nil, row(7)))).role(); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestEachCellHasItsValueAsKindAndEachWaterItsOwnComponent(t *testing.T) {
	def := members{"intGridValues": []members{{"value": 2, "identifier": "water"}, {"value": 3, "identifier": "ladder"}, {"value": 4, "identifier": "river"}}}
	l := load(t, project(def, nil, level("a", members{"worldX": 100, "worldY": -50}, with(row(1, 0, 2, 3, 4, 1), members{"__pxTotalOffsetX": 5}))))
	for i, want := range []struct {
		kinds []int32
		water int32
	}{{[]int32{1, 0, 2, 3, 0, 1}, 2}, {[]int32{0, 0, 0, 0, 4, 0}, 4}} {
		e := l.world.Entry(l.TileMaps(l.Layers[0])[i])
		var kinds []int32
		for column := range 6 {
			kinds = append(kinds, components.TileMap.Get(e).At(components.Cell{Column: column}).Kind)
		}
		if !slices.Equal(kinds, want.kinds) || components.Water.Get(e).TileKind != want.water || *components.Position.Get(e) != physics.V(105, -50) {
			t.Errorf("tile map %d has %v, with water in %d", i, kinds, components.Water.Get(e).TileKind)
		}
	}
}

func TestOptionsOverrideNames(t *testing.T) {
	named := members{"intGridValues": []members{{"value": 1, "identifier": "water"}}}
	sensor, solid := ldtk.Value{Tile: components.Tile{Sensor: true}}, ldtk.Value{Tile: components.Tile{Form: components.TileSolid}}
	tiles := layer("Tiles", members{"gridTiles": []members{{}}})
	for name, c := range map[string]struct {
		def, layer members
		options    ldtk.Options
		want       string
	}{
		"by name":            {named, row(1), ldtk.Options{Values: map[string]ldtk.Value{"Water": solid}}, "solid"},
		"by number":          {named, row(1), ldtk.Options{Values: map[string]ldtk.Value{"1": {}}}, "nothing"},
		"by layer first":     {named, row(1), ldtk.Options{Values: map[string]ldtk.Value{"water": solid, "layer.1": sensor}}, "sensor"},
		"a layer turned off": {named, row(1), ldtk.Options{Solid: map[string]bool{"layer": false}}, "nothing"},
		"parallax":           {members{"parallaxFactorX": 0.5}, row(1), ldtk.Options{}, "nothing"},
		"decor turned on":    {members{"identifier": "Decor"}, row(1), ldtk.Options{Solid: map[string]bool{"Decor": true}}, "solid"},
		"tiles":              {nil, tiles, ldtk.Options{}, "nothing"},
		"tiles turned on":    {nil, tiles, ldtk.Options{Solid: map[string]bool{"Layer": true}}, "solid"},
		"collision tiles":    {members{"identifier": "Collisions"}, tiles, ldtk.Options{}, "solid"},
		"entities turned on": {nil, entities(nil), ldtk.Options{Solid: map[string]bool{"Layer": true}}, "solid"},
	} {
		l := loadFrom(t, filesOf(project(c.def, nil, level("a", nil, c.layer))), c.options)
		if got := l.role(); got != c.want || l.reports("Options.Values") || l.reports("nothing is solid") == (got == "solid") {
			t.Errorf("%s: got %s; skipped %v", name, got, l.Skipped)
		}
	}
	l := loadFrom(t, filesOf(project(named, nil, level("a", nil, row(1)))), ldtk.Options{Values: map[string]ldtk.Value{"watr": {}}, Solid: map[string]bool{"x": true}})
	if !l.reports(`Options.Values names "watr"`) || !l.reports(`Options.Solid names "x"`) {
		t.Errorf("skipped %v", l.Skipped)
	}
}

func TestAnEntityTakesItsRoleFromItsNameTagsAndFields(t *testing.T) {
	for _, c := range []struct {
		name, tag string
		field     members
		want      string
	}{
		{"Coin", "", nil, "sensor"}, {"SecretWall", "", nil, "solid"}, {"WallTorch", "", nil, "sensor"}, {"Door", "solid", nil, "solid"},
		{"Ladder", "region", nil, "ladder"}, {"WaterZone", "", nil, "water"}, {"WaterBottle", "", nil, "sensor"},
		{"OneWayPlatform", "", nil, "one-way"}, {"Bush", "decor", nil, "nothing"}, {"PlatformSpawn", "", nil, "sensor"},
		{"Crate", "", field("mass", "Float", 2), "dynamic"}, {"Troll", "", field("mass", "LocalEnum.Size", "Heavy"), "sensor"},
		{"Crate", "", field("bodyType", "LocalEnum.Body", "Dynamic"), "dynamic"}, {"Wall", "", field("solid", "Bool", false), "nothing"},
		{"Spawn", "", field("velocityX", "Int", 5), "sensor"}, {"Pond", "", field("water", "Bool", true), "water"},
		{"Water", "", field("water", "Bool", false), "sensor"}, {"Wall", "", field("solid", "Bool", nil), "solid"},
	} {
		entity := members{"__identifier": c.name, "__tags": []string{c.tag}, "fieldInstances": []members{c.field}}
		if got := load(t, project(nil, nil, level("a", nil, entities(entity)))).role(); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestAnEntityIsPlacedByItsPivotAndMadeByItsTag(t *testing.T) {
	entity := members{"px": []int{30, 20}, "__pivot": []float64{0.5, 1}, "width": 8, "height": 8, "__tags": []string{"Enemy"}}
	p := project(nil, members{"renderMode": "Ellipse"}, level("a", members{"worldX": 100}, with(entities(entity), members{"__pxTotalOffsetY": 3})))
	l := loadFrom(t, filesOf(p), ldtk.Options{Offset: physics.V(1000, 0), Archetypes: map[string]ldtk.Maker{
		"enemy": func(o *ldtk.Object, _ archetypes.Archetype) archetypes.Archetype { return archetypes.Rigid(o.Shape) },
	}})
	o := l.Find("thing")
	if o.Pivot != physics.V(1130, 23) || *components.Position.Get(l.world.Entry(l.Entity(o))) != physics.V(1130, 19) || o.Shape != physics.Circle(4) || l.role() != "dynamic" {
		t.Errorf("it is %s, and %+v", l.role(), o)
	}
}

func TestEveryTypeOfFieldIsRead(t *testing.T) {
	target := members{"entityIid": "far", "levelIid": "iid-b"}
	fields := []members{
		field("lives", "Int", 3), field("on", "Bool", true), field("text", "Multilines", "a\nb"), field("tint", "Color", "#FF8000"),
		field("sound", "FilePath", `sounds\a.ogg`), field("kind", "ExternEnum.Kind", "Key"), field("unset", "String", nil), field("new", "Curve", []int{1}),
		field("path", "Array<Point>", []any{members{"cx": 1, "cy": 0}, nil, members{"cx": 0, "cy": 1}}),
		field("icon", "Tile", members{"tilesetUid": 3, "x": 16, "w": 8, "h": 8}), field("all", "Array<EntityRef>", []members{target}),
	}
	files := filesOf(project(nil, nil, level("a", members{"worldX": 100, "fieldInstances": []members{field("boss", "EntityRef", target)}},
		entities(members{"fieldInstances": fields})), level("b", nil, entities(members{"iid": "far"}))))
	l := loadFrom(t, files, ldtk.Options{})
	p, far := l.Objects[0].Properties, l.Objects[1]
	got := fmt.Sprintln(p.Int("lives", 0), p.Bool("on", false), p.Text("text", ""), p.Color("tint", color.NRGBA{}), p.Text("sound", ""),
		p.Text("kind", ""), p.Text("unset", "fallback"), p.Points("path"), p.Text("icon.image", ""), p.Int("icon.x", 0))
	if want := "3 true a\nb {255 128 0 255} sounds/a.ogg Key fallback [{124 8} {108 24}] art/set.png 16\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if all, _ := p.Get("all"); all.Members[0].Object != far || l.Parts[0].Properties.Object("boss") != far {
		t.Errorf("the references lead to %v", all.Members[0].Object)
	}
	if alone := loadFrom(t, files, ldtk.Options{Levels: []string{"a"}}).Properties; alone.Object("boss") != nil || alone.Text("boss.level", "") != "b" {
		t.Errorf("with its target not loaded, the reference is %+v", alone)
	}
}
