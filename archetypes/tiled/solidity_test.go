package tiled_test

// What collides, and what does not.

import (
	"strings"
	"testing"

	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/components"
)

// roles gives a letter for each collider: # for a solid and ? for a sensor.
func roles(level loaded) string {
	var letters string
	for _, c := range level.colliders() {
		letters += map[bool]string{false: "#", true: "?"}[c.sensor]
	}
	return letters
}

func TestWhatIsSolid(t *testing.T) {
	const shaped, bare, asked, excused = 1, 2, 3, 4
	set := tileset(fullTile, "", properties("collides=true"), properties("solid=false")+fullTile)
	line := `<polyline points="0,0 5,5"/>`
	group := func(name, inside string) string { return `<group name="` + name + `">` + inside + `</group>` }
	for name, c := range map[string]struct {
		layer, want string
		solid       map[string]bool
	}{
		"a tile with shapes":                 {layer: row("a", "", shaped), want: "#"},
		"a tile with none":                   {layer: row("Ground", "", bare)},
		"a tile that asks":                   {layer: row("a", "", asked), want: "#"},
		"a tile that declines":               {layer: row("Collisions", "", excused)},
		"a collision layer":                  {layer: row("wallCollision_2", "", bare, shaped), want: "##"},
		"a denied collision layer":           {layer: row("Non-solid", "", bare, shaped)},
		"a background":                       {layer: row("Background", "", shaped, asked)},
		"a foreground":                       {layer: row("Foreground", "", shaped), want: "#"},
		"a solid background":                 {layer: row("Background", properties("solid=true"), shaped), want: "#"},
		"a layer with parallax":              {layer: strings.Replace(row("a", "", shaped), "<layer", `<layer parallaxx="0.5"`, 1)},
		"a hidden layer":                     {layer: strings.Replace(row("a", "", shaped), "<layer", `<layer visible="0"`, 1), want: "#"},
		"a layer of sensors":                 {layer: row("a", properties("sensor=true"), bare), want: "?"},
		"a layer with only friction":         {layer: row("a", properties("friction=1"), bare)},
		"a layer that declines":              {layer: row("a", properties("solid=false"), shaped, asked)},
		"a layer in a collision group":       {layer: group("Colliders", row("a", "", bare)), want: "#"},
		"decoration in a collision group":    {layer: group("Colliders", row("Decor", "", bare, shaped))},
		"an option over a property":          {layer: row("a", properties("solid=false"), bare), solid: map[string]bool{"A": true}, want: "#"},
		"an option on a group":               {layer: group("g", row("Solid", properties("solid=true"), shaped)), solid: map[string]bool{"g": false}},
		"an option over an object":           {layer: objects("a", square("", properties("bodyType=static"))), solid: map[string]bool{"a": false}},
		"anonymous shapes":                   {layer: objects("a", square("", ""), square("", line)), want: "##"},
		"a named area":                       {layer: objects("a", square(`name="exit"`, ""), square(`class="coin"`, "")), want: "??"},
		"a named line":                       {layer: objects("a", square(`name="patrol"`, line))},
		"shapes named as ground":             {layer: objects("a", square(`name="LeftWall"`, ""), square(`type="slope"`, line)), want: "##"},
		"the path of a platform":             {layer: objects("Platforms", square(`name="platform path"`, line))},
		"a named shape among platforms":      {layer: objects("Platforms", square(`name="high"`, "")), want: "#"},
		"a shape among triggers":             {layer: objects("Triggers", square("", "")), want: "?"},
		"a named shape with friction":        {layer: objects("a", square(`name="ice"`, properties("friction=0"))), want: "#"},
		"a shape that declines":              {layer: objects("Collision", square("", properties("bodyType=none")))},
		"text":                               {layer: objects("Collision", square("", "<text>a</text>"))},
		"tile objects":                       {layer: objects("Ground", square(`gid="1"`, ""), square(`gid="2"`, "")), want: "#"},
		"a tile object that asks":            {layer: objects("Decoration", square(`gid="2"`, properties("bodyType=static"))), want: "#"},
		"objects among decoration":           {layer: objects("Decoration", square(`gid="1"`, ""), square("", ""))},
		"an object over its tile":            {layer: objects("a", square(`gid="4"`, properties("sensor=1"))), want: "?"},
		"a trigger with layers":              {layer: objects("a", square(`class="trigger"`, properties("collisionLayers=2"))), want: "?"},
		"spawns with a body's properties":    {layer: objects("a", square(`class="spawn"`, properties("gravityScale=0", "velocityX=5")), square(`name="spawn"`, properties("mass=2", "friction=1"))), want: "??"},
		"a moving trigger":                   {layer: objects("Triggers", square("", properties("bodyType=kinematic"))), want: "?"},
		"a coin with layers":                 {layer: objects("a", square(`class="coin"`, properties("collisionLayers=2", "oneWay=false"))), want: "?"},
		"a lift":                             {layer: objects("a", square(`name="lift"`, properties("velocityY=-5"))), want: "#"},
		"triggers that are said to be solid": {layer: objects("a", square(`class="trigger"`, properties("solid=true")), square(`class="trigger"`, properties("sensor=false"))), want: "##"},
		"a trigger in a collision layer":     {layer: objects("Collision", square(`class="trigger"`, ""), square(`name="a"`, "")), want: "?#"},
		"a tile object that is a trigger":    {layer: objects("a", square(`gid="1" class="trigger"`, "")), want: "?"},
		"a platform's line among paths":      {layer: objects("paths", square(`name="platform_1"`, line), square(`name="platform_2"`, properties("velocityX=5")+line))},
		"a wall among triggers":              {layer: group("Triggers", objects("a", square(`name="wall"`, ""))), want: "?"},
		"collision zones":                    {layer: group("Zone 1", objects("Collision zones", square("", ""))), want: "#"},
		"collision triggers":                 {layer: row("TriggerColliders", "", bare), want: "?"},
		"abbreviations":                      {layer: row("FGCollision", "", bare) + row("fgcollision", "", bare) + row("FGsolid", "", bare) + row("BGSolids", "", bare), want: "####"},
		"denials in one word":                {layer: row("NOCollision", "", shaped) + row("nocollision", "", shaped) + row("consolidated", "", bare)},
		"water":                              {layer: objects("Ground", square("", properties("water=true"))) + row("a", properties("water=true"), bare), want: "??"},
		"water that blocks":                  {layer: objects("a", square("", properties("water=true", "solid=true"))), want: "#"},
		"another use of the name of a key":   {layer: objects("a", square(`gid="2"`, properties("collision=soft")))},
	} {
		level := loadFrom(t, files("m.tmx", tmx(set, c.layer)), "m.tmx", tiled.Options{Solid: c.solid})
		if got := roles(level); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestEachShapeOfATileKeepsItsOwnProperties(t *testing.T) {
	set := tileset("<objectgroup>" + square("", properties("sensor=true")) + square(`y="6"`, "") + square(`x="6"`, properties("solid=false")) + "</objectgroup>")
	if got := roles(load(t, set, row("a", "", 1), objects("o", square(`gid="1"`, properties("bodyType=static"))))); got != "?##?" {
		t.Errorf("got %q", got)
	}
	level := load(t, set, objects("o", square(`gid="1"`, properties("bodyType=dynamic"))))
	if roles(level) != "#" || !level.reports("sensor shapes are left out") {
		t.Errorf("a dynamic body gave %q and %v", roles(level), level.Skipped)
	}
}

func TestAOneWayTileIsMirroredUnlessItsLayerMadeItSo(t *testing.T) {
	const upsideDown, quarterTurn = 0x40000000, 0xa0000000
	level := load(t, tileset(properties("oneWay=true")), row("a", "", 1, upsideDown|1, quarterTurn|1), row("b", properties("one_way=true"), upsideDown|2),
		objects("o", square(`gid="1073741825"`, "")))
	for i, want := range [][2]float64{{0, 0}, {0, 1}, {1, 0}, {0, 0}} {
		if tile := level.colliders()[i].tile; !tile.OneWay || tile.Side != point(want[0], want[1]) {
			t.Errorf("tile %d is %+v, want the side %v", i, tile, want)
		}
	}
	if got := valueOf(level.entry(0), components.OneWay).Side; got != point(0, 1) {
		t.Errorf("the object's side is %v", got)
	}
}

func TestWhatIsSkippedIsReported(t *testing.T) {
	for want, part := range map[string]string{
		`m.tmx: nothing in the map collides`:                               row("a", "", 2),
		`m.tmx:3: layer "Background": its name or parallax`:                row("Background", "", 1),
		`m.tmx:3: a layer of the unknown kind "videolayer"`:                `<videolayer/>`,
		`m.tmx:3: layer "o", object 4: the unknown element "star"`:         objects("o", square(`id="4"`, "<star/>")),
		`object 0: the polygon is hollow`:                                  objects("o", square("", `<polygon points="0,0 9,9 9,0 0,9"/>`)),
		`object 0: the shape is left out`:                                  objects("o", square("", `<polyline points="0,0"/>`)),
		`object 0: the object has no outline`:                              objects("o", square("", properties("bodyType=dynamic")+"<point/>")),
		`layer "a": the tiles of a tile layer cannot fall`:                 row("a", properties("bodyType=dynamic"), 1),
		`so it is not repeated`:                                            `<imagelayer repeatx="1"><image source="a.png"/></imagelayer>`,
		`tileset "b": the file gives neither columns nor the image's size`: `<tileset firstgid="99" name="b" tilewidth="8" tileheight="8"><image source="a.png"/></tileset>`,
		`the image is embedded`:                                            `<imagelayer><image format="png"><data/></image></imagelayer>`,
		`tileset "b", tile 0: a collision shape that is a point`:           `<tileset firstgid="99" name="b"><tile id="0"><objectgroup><object><point/></object></objectgroup></tile></tileset>`,
		`tileset "b": the animation of tile 0 shows the unknown tile 5`:    `<tileset firstgid="99" name="b"><tile id="0"><animation><frame tileid="5"/></animation></tile></tileset>`,
		`m.tmx: Options.Solid names "Typo", and the map has no such layer`: "",
	} {
		level := loadFrom(t, files("m.tmx", tmx(tileset(fullTile), part)), "m.tmx", tiled.Options{Solid: map[string]bool{"Typo": true}})
		if !level.reports(want) {
			t.Errorf("want %q in %v", want, level.Skipped)
		}
	}
}
