package tiled_test

// Colliders lie where Tiled shows them.

import (
	"fmt"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// Each tile of flips.tmx is painted exactly where it collides, and Tiled drew flips.png.
func TestCollidersAndSpritesMatchWhatTiledDraws(t *testing.T) {
	file, err := os.Open("testdata/forms/flips.png")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	want, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	level := loadFrom(t, os.DirFS("testdata"), "maps/flips.tmx", tiled.Options{})
	colliders, drawn := level.colliders(), image.NewRGBA(want.Bounds())
	for _, layer := range level.Layers {
		for sprite := range layer.Sprites(level.Bounds) {
			drawSprite(drawn, sprite)
		}
	}
	painted := func(picture image.Image, x, y int) bool { _, _, _, a := picture.At(x, y).RGBA(); return a > 0 }
	inside := 0
	for y := range want.Bounds().Dy() {
		for x := range want.Bounds().Dx() {
			solid, sure := painted(want, x, y), true
			for i := range 9 { // Tiled rounds the edges of turned pictures
				sure = sure && (y < 64 || painted(want, x+i%3-1, y+i/3-1) == solid)
			}
			if got := covered(colliders, point(float64(x)+0.5, float64(y)+0.5)); sure && (got != solid || painted(drawn, x, y) != solid) {
				t.Fatalf("at %d, %d Tiled paints: %v; the sprites: %v; collides: %v", x, y, solid, painted(drawn, x, y), got)
			}
			if solid && sure {
				inside++
			}
		}
	}
	if inside < 5000 {
		t.Errorf("only %d painted pixels were compared", inside)
	}
}

func TestFlipsMirrorATileAsAPictureIsMirrored(t *testing.T) {
	for flags := range uint32(16) {
		var picture [16][16]bool // by y, then x
		for i := range 256 {
			picture[i/16][i%16] = i%16 < 4 || i/16 >= 10 && i%16 < 12
		}
		if flags&2 != 0 {
			for y := range 16 {
				for x := range y {
					picture[y][x], picture[x][y] = picture[x][y], picture[y][x]
				}
			}
		}
		if flags&8 != 0 {
			for y := range picture {
				slices.Reverse(picture[y][:])
			}
		}
		if flags&4 != 0 {
			slices.Reverse(picture[:])
		}
		all := load(t, tileset(polygonTile("0,0 4,0 4,10 12,10 12,16 0,16")), row("a", "", flags<<28|1)).colliders()
		for i := range 256 {
			if x, y := i%16, i/16; covered(all, point(float64(x)+0.5, float64(y)+0.5)) != picture[y][x] {
				t.Fatalf("flags %04b: pixel %d, %d should be %v", flags, x, y, picture[y][x])
			}
		}
	}
}

func TestDrawnObjectsTurnAboutTheirOrigin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// Each depth is negative inside a 40×20 shape, and about the distance to its edge.
	for inside, depth := range map[string]func(x, y float64) float64{
		"":           func(x, y float64) float64 { return max(math.Abs(x-20)-20, math.Abs(y-10)-10) },
		"<ellipse/>": func(x, y float64) float64 { return 10 * (math.Hypot((x-20)/20, (y-10)/10) - 1) },
		"<capsule/>": func(x, y float64) float64 { return math.Hypot(max(math.Abs(x-20)-10, 0), y-10) - 10 },
		`<polygon points="0,0 0,20 10,20 10,5 40,5 40,0"/>`: func(x, y float64) float64 {
			return max(math.Abs(x-20)-20, math.Abs(y-10)-10, min(x-10, y-5))
		},
	} {
		for _, degrees := range []float64{0, 90, -270, 180, 33.3, -140, 725} {
			all := load(t, fmt.Sprintf(`<group offsetx="3"><objectgroup offsety="-7"><object x="50" y="60" width="40" height="20" rotation="%g">%s</object></objectgroup></group>`,
				degrees, inside)).colliders()
			sin, cos := math.Sincos(degrees * math.Pi / 180)
			for range 400 {
				x, y := random.Float64()*50-5, random.Float64()*30-5
				if d := depth(x, y); math.Abs(d) > 0.1 && covered(all, point(53+x*cos-y*sin, 53+x*sin+y*cos)) != (d < 0) {
					t.Fatalf("%q at %g°: wrong at %g, %g of the object", inside, degrees, x, y)
				}
			}
		}
	}
}

func TestSimpleOutlinesBecomeSimpleShapes(t *testing.T) {
	level := load(t, tileset(fullTile, `<objectgroup><object width="16" height="16"><ellipse/></object></objectgroup>`), row("a", "", 1, 0xa0000001),
		objects("o", square("", ""), square("", "<ellipse/>"), `<object gid="2" width="48" height="48"/>`, `<object width="8" height="20"><capsule/></object>`,
			`<object x="5" y="5" rotation="90"><polyline points="0,0 10,0 10,4"/></object>`, `<object x="3" y="4"><point/></object>`, `<object x="3" y="4"/>`))
	for i, want := range []physics.Shape{physics.Box(10, 10), physics.Circle(5), physics.Circle(24), physics.Capsule(8, 20)} {
		if got := valueOf(level.entry(i), components.Shape); got != want {
			t.Errorf("object %d is a %v, want a %v", i, got, want)
		}
	}
	if line := level.Objects[4]; line.Shape.NumParts() != 2 || !slices.Equal(line.Points, []physics.Vec2{point(5, 5), point(5, 15), point(1, 15)}) {
		t.Errorf("the line is %+v", line)
	}
	for i := 5; i < 7; i++ {
		if e := level.entry(i); e.HasComponent(components.Shape) || valueOf(e, components.Position) != point(3, 4) {
			t.Errorf("point %d is %v", i, e)
		}
	}
	for _, c := range level.colliders()[:2] {
		if c.tile != (components.Tile{Form: components.TileSolid}) {
			t.Errorf("a full tile is %+v", c.tile)
		}
	}
}

func TestTilesCanBeScaledToTheGrid(t *testing.T) {
	for attributes, want := range map[string]physics.Bounds{
		``:                      box(0, -16, 64, 16),
		`tilerendersize="grid"`: box(0, 0, 16, 16),
		`tilerendersize="grid" fillmode="preserve-aspect-fit"`: box(0, 4, 16, 12),
	} {
		level := load(t, `<tileset firstgid="1" `+attributes+`><tile id="0" x="8" y="2" width="64" height="32"><image source="a.png" width="99" height="99"/></tile></tileset>`,
			row("Solid", "", 1))
		sprite := slices.Collect(level.Layers[0].Sprites(everywhere()))[0]
		if got := level.colliders()[0].bounds(); got != want || sprite.Tile.Source != image.Rect(8, 2, 72, 34) {
			t.Errorf("%s: got %v from %v, want %v", attributes, got, sprite.Tile.Source, want)
		}
	}
}

func TestOutlinesDrawnOffTheGridMakeOneSurface(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	heights := []float64{0, 7.5, 7.5, 7.5, 3.3, 3.3, 12, 12, 0, 0} // at the lines between the tiles
	for range 30 {
		off := func(x float64) float64 { return x + random.Float64()*0.9 - 0.45 }
		var tiles []string
		var even, odd []uint32 // in two layers
		for i := range len(heights) - 1 {
			left, right, id := heights[i], heights[i+1], uint32(i+1)
			if random.IntN(2) == 0 {
				left, right, id = right, left, id|1<<31
			}
			tiles = append(tiles, polygonTile(fmt.Sprintf("%g,%g %g,%g %g,%g %g,%g", off(0), off(left), off(16), off(right), off(16), off(16), off(0), off(16))))
			even, odd = append(even, id*uint32(1-i%2)), append(odd, id*uint32(i%2))
		}
		all := load(t, tileset(tiles...), row("a", "", even...), row("b", "", odd...)).colliders()
		for i := 1; i < len(heights)-1; i++ {
			before, after := topAt(all, float64(16*i)-1e-4), topAt(all, float64(16*i)+1e-4)
			if !(math.Abs(before-after) < 1e-3 && math.Abs(before-heights[i]) < 0.5) {
				t.Fatalf("at line %d the top goes from %g to %g; it was drawn near %g", i, before, after, heights[i])
			}
			if heights[i] == heights[i+1] && math.Abs(topAt(all, float64(16*i+15))-after) > 1e-6 {
				t.Fatalf("tile %d is not level", i)
			}
		}
	}
}

func TestSnappingLeavesWhatWasMeant(t *testing.T) {
	for _, c := range []struct {
		shapes string
		want   physics.Bounds
	}{
		{`<object x="1" y="1" width="14" height="14"/>`, box(1, 1, 15, 15)},
		{`<object y="7.5" width="16" height="8.5"/>`, box(0, 7.5, 16, 16)},
		{`<object y="0.25" width="16" height="0.5"/>`, box(0, 0.25, 16, 0.75)}, // would vanish
		{`<object x="0.5" y="0.5" width="15" height="15"><ellipse/></object>`, box(0.5, 0.5, 15.5, 15.5)},
		{`<object x="0.8" y="-0.8" width="14.4" height="17.5"/>`, box(0, 0, 16, 16)},
	} {
		level := load(t, tileset("<objectgroup>"+c.shapes+"</objectgroup>"), row("a", "", 1), objects("o", `<object gid="1" y="16"/>`))
		for _, got := range level.colliders() {
			if !near(got.bounds(), c.want) {
				t.Errorf("%s: got %v, want %v", c.shapes, got.bounds(), c.want)
			}
		}
	}
	step := load(t, tileset(polygonTile("0,8 16,8 16,16 0,16"), polygonTile("0,7 16,7 16,16 0,16")), row("a", "", 1, 2)).colliders()
	if step[0].bounds().Min.Y != 8 || step[1].bounds().Min.Y != 7 {
		t.Errorf("a step of one pixel became %v", step)
	}
}

func TestShapesThatNearlyMeetInATileOrUpAWallAreJoined(t *testing.T) {
	shape := load(t, tileset(`<objectgroup><object y="5.7" width="7.8" height="10.3"/><object x="8.3" y="6.2" width="7.7" height="9.8"/></objectgroup>`),
		row("a", "", 1)).colliders()[0].shape
	if a, b := shape.Part(0).Bounds(physics.Pose{}), shape.Part(1).Bounds(physics.Pose{}); a.Max.X != b.Min.X || a.Min.Y != b.Min.Y {
		t.Errorf("the halves are %v and %v", a, b)
	}
	wall := load(t, tileset(polygonTile("0,0 5.6,0 5.6,16 0,16"), polygonTile("0,0 6,0 6,16 0,16")),
		`<layer width="1" height="2"><data encoding="csv">1,2</data></layer>`).colliders()
	if wall[0].bounds().Max.X != 6 || wall[1].bounds().Max.X != 6 {
		t.Errorf("the wall's face is at %v and %v", wall[0].bounds().Max.X, wall[1].bounds().Max.X)
	}
}

func TestATileMayHaveMorePartsThanOneCellHolds(t *testing.T) {
	var dots strings.Builder
	for i := range 100 {
		fmt.Fprintf(&dots, `<object x="%d" y="%d" width="1" height="1"/>`, i%10, i/10)
	}
	area := 0.0
	for _, c := range load(t, tileset("<objectgroup>"+dots.String()+"</objectgroup>"), row("a", "", 1)).colliders() {
		area += c.shape.Area()
	}
	if math.Abs(area-100) > 1e-9 {
		t.Errorf("the area is %g, want 100", area)
	}
}
