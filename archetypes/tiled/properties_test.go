package tiled_test

// Reading properties, inheriting them, and turning them into components.

import (
	"image/color"
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func TestPropertiesBecomeComponents(t *testing.T) {
	level := load(t, objects("o",
		square("", properties("BODYTYPE=Dynamic", "Density=2", "restitution=0.5", "gravity scale=0", "linear_damping=1", "angularDamping=2",
			"rolling-resistance=0.02", "collisionLayers=6", "collisionIgnore=1", "collisionGroup=-3")),
		square("", properties("mass=7", "fixedRotation=true", "friction=0")),
		square("", properties("velocityX=30", "velocityY=-5", "angularVelocity=90", "oneWay=true", "surfaceSpeed=40")),
		square("", `<properties><property name="Physics" type="class">`+properties("isSensor=true", "bodyType=kinematic")+`</property></properties>`),
		square("", properties("density=3", "bodyType=")),
	))
	crate, hero, lift, zone, block := level.entry(0), level.entry(1), level.entry(2), level.entry(3), level.entry(4)
	has := (*donburi.Entry).HasComponent
	for name, ok := range map[string]bool{
		"density":         valueOf(crate, components.Mass) == 200 && has(crate, components.AngularVelocity),
		"restitution":     valueOf(crate, components.Material) == physics.Material{Friction: 0.6, Restitution: 0.5},
		"gravityScale":    has(crate, components.GravityScale) && valueOf(crate, components.GravityScale) == 0,
		"damping":         valueOf(crate, components.Damping) == components.DampingData{Linear: 1, Angular: 2},
		"rolling":         valueOf(crate, components.RollingResistance) == 0.02,
		"layers":          valueOf(crate, components.Layers) == components.LayersData{In: 6, Ignore: 1, Group: -3},
		"mass":            valueOf(hero, components.Mass) == 7 && has(hero, components.Velocity) && !has(hero, components.AngularVelocity),
		"no friction":     has(hero, components.Material) && valueOf(hero, components.Material) == physics.Material{},
		"velocity":        valueOf(lift, components.Velocity) == point(30, -5) && !has(lift, components.Mass) && !has(lift, components.Static),
		"angularVelocity": math.Abs(valueOf(lift, components.AngularVelocity)-math.Pi/2) < 1e-15,
		"surface":         has(lift, components.OneWay) && valueOf(lift, components.SurfaceSpeed) == 40 && !has(lift, components.Material),
		"nested":          has(zone, components.Sensor) && has(zone, components.Velocity),
		"static":          has(block, components.Static) && !has(block, components.Mass),
	} {
		if !ok {
			t.Errorf("%s is wrong", name)
		}
	}
}

func TestTheNearestPropertyWins(t *testing.T) {
	sources := []string{"group", "layer", "tileset", "class", "tile", "shape", "template", "object"}
	for last := range sources {
		var said [8]string
		for i := range last + 1 {
			said[i] = properties("friction=" + string(rune('1'+i)))
		}
		member := ""
		if last >= 3 {
			member = `{"name":"friction","type":"float","value":4}`
		}
		level := loadFrom(t, files(
			"m.tmx", tmx("<group>"+said[0]+objects("o", said[1], `<object template="t.tx">`+said[7]+"</object>")+"</group>"),
			"t.tx", `<template><tileset firstgid="1" source="s.tsx"/><object gid="1">`+said[6]+`</object></template>`,
			"s.tsx", `<tileset>`+said[2]+`<tile id="0" type="rock">`+said[4]+`<objectgroup>`+square("", said[5])+`</objectgroup></tile></tileset>`,
			"p.tiled-project", `{"propertyTypes":[{"name":"rock","type":"class","members":[`+member+`]}]}`,
		), "m.tmx", tiled.Options{Project: "p.tiled-project"})
		if got := valueOf(level.entry(0), components.Material).Friction; got != float64(last+1) {
			t.Errorf("friction is %g, want the %s's %d", got, sources[last], last+1)
		}
	}
}

func TestATileLayerSplitsWhereOneEntityCannotHoldItsSettings(t *testing.T) {
	level := load(t, tileset(fullTile, properties("surfaceSpeed=50", "tileKind=3")+fullTile), row("a", properties("velocityX=5"), 1, 2))
	maps := level.TileMaps(level.Layers[0])
	if len(maps) != 2 {
		t.Fatalf("%d tile maps", len(maps))
	}
	for i, entity := range maps {
		e := level.world.Entry(entity)
		tile := valueOf(e, components.TileMap).At(components.Cell{Column: i})
		if valueOf(e, components.SurfaceSpeed) != float64(50*i) || valueOf(e, components.Velocity) != point(5, 0) ||
			tile != (components.Tile{Form: components.TileSolid, Kind: int32(3 * i)}) {
			t.Errorf("tile map %d is %v with %+v", i, e, tile)
		}
	}
}

func TestTypedPropertiesReadTheSameFromXMLAndJSON(t *testing.T) {
	all := files(
		"a/m.tmx", tmx(`<properties><property name="Lives" type="int" value="3"/><property name="hard" type="bool" value="true"/>
			<property name="sky" type="color" value="#80ff0010"/><property name="wind" type="float" value="2.50"/>
			<property name="stops" type="list"><item type="int" value="4"/><item value="end"/></property>
			<property name="boss" type="class" propertytype="Enemy"><properties><property name="cry" type="file" value="../cry.ogg"/>
			<property name="stats" type="class" propertytype="Stats"><properties><property name="data" type="int" value="9"/></properties></property>
			</properties></property></properties>`),
		"a/m.tmj", `{"type":"map","orientation":"orthogonal","tilewidth":16,"tileheight":16,"layers":[],"properties":[
			{"name":"wind","type":"float","value":2.5},{"name":"sky","type":"color","value":"#80ff0010"},{"name":"hard","type":"bool","value":true},
			{"name":"stops","type":"list","value":[{"type":"int","value":4},{"type":"string","value":"end"}]},{"name":"Lives","type":"int","value":3},
			{"name":"boss","type":"class","propertytype":"Enemy","value":{"stats":{"data":9},"cry":"../cry.ogg"}}]}`,
		"p", `{"propertyTypes":[{"name":"Enemy","type":"class","members":[{"name":"cry","type":"file","value":""},
			{"name":"stats","type":"class","propertyType":"Stats","value":{"speed":20}}]},
			{"name":"Stats","type":"class","members":[{"name":"data","type":"int","value":1},{"name":"speed","type":"int","value":10},{"name":"reach","type":"int","value":5}]}]}`)
	p := loadFrom(t, all, "a/m.tmx", tiled.Options{Project: "p"}).Properties
	if fromJSON := loadFrom(t, all, "a/m.tmj", tiled.Options{Project: "p"}).Properties; describeProperties(p) != describeProperties(fromJSON) {
		t.Errorf("XML gives\n%s\nand JSON\n%s", describeProperties(p), describeProperties(fromJSON))
	}
	stops, _ := p.Get("stops")
	for name, ok := range map[string]bool{
		"plain":     p.Int("LIVES", 0) == 3 && p.Bool("hard", false) && p.Float("wind", 0) == 2.5,
		"colour":    p.Color("sky", color.NRGBA{}) == color.NRGBA{R: 255, B: 16, A: 128},
		"list":      describeProperties(stops.Members) == `int ="4"{} string ="end"{} `,
		"nested":    p.Int("boss.stats.data", 0) == 9 && p.Text("boss.cry", "") == "cry.ogg",
		"defaults":  p.Int("boss.stats.speed", 0) == 20 && p.Int("boss.stats.reach", 0) == 5,
		"fallbacks": p.Int("wind", -1) == -1 && p.Float("sky", -1) == -1 && p.Bool("wind", true) && p.Text("boss.none", "x") == "x",
	} {
		if !ok {
			t.Errorf("%s is wrong in %s", name, describeProperties(p))
		}
	}
}

func TestAnObjectOverridesOnlySomeMembersOfItsTemplatesClass(t *testing.T) {
	stats := func(pairs ...string) string {
		return `<properties><property name="stats" type="class">` + properties(pairs...) + `</property></properties>`
	}
	p := loadFrom(t, files("m.tmx", tmx(objects("o", `<object template="t.tx">`+stats("b=3")+`</object>`)),
		"t.tx", "<template><object>"+stats("a=1", "b=2")+"</object></template>"), "m.tmx", tiled.Options{}).Objects[0].Properties
	if p.Int("stats.a", 0) != 1 || p.Int("stats.b", 0) != 3 {
		t.Errorf("got %s", describeProperties(p))
	}
}
