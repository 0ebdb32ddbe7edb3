package tiled_test

// Large layers, and the runs in which cells are stored.

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func oneLayer(side int, infinite bool, data string) fstest.MapFS {
	const form = `<map orientation="orthogonal" infinite="%t" width="%d" height="%[2]d" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="16" columns="4"><image source="rock.png" width="64" height="64"/></tileset>
<layer name="Collision" width="%[2]d" height="%[2]d">%s</layer></map>`
	return fstest.MapFS{"map.tmx": {Data: fmt.Appendf(nil, form, infinite, side, data)}}
}

func TestALargeLayerTakesAFewBytesForEachCell(t *testing.T) {
	const side = 1024
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	_, _ = writer.Write(bytes.Repeat([]byte{1, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0}, side*side/4))
	_ = writer.Close()
	// 200 MB for 4096 by 4096 cells is 12 bytes each.
	for data, most := range map[string]float64{
		`<data encoding="base64" compression="zlib">` + base64.StdEncoding.EncodeToString(packed.Bytes()) + `</data>`: 8,
		`<data encoding="csv">` + strings.Repeat("1,0,2,3,", side*side/4) + `</data>`:                                 10,
	} {
		files, world := oneLayer(side, false, data), donburi.NewWorld()
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		level, err := tiled.Load(world, files, "map.tmx", tiled.Options{})
		runtime.ReadMemStats(&after)
		if err != nil {
			t.Fatal(err)
		}
		if each := float64(after.TotalAlloc-before.TotalAlloc) / (side * side); each > most {
			t.Errorf("%.22s allocated %.1f bytes for each cell, want at most %g", data, each, most)
		}
		grid := components.TileMap.Get(world.Entry(level.Entities[0]))
		for column := range side {
			if solid := grid.At(components.Cell{Column: column, Row: side - 1}).Form == components.TileSolid; solid != (column%4 != 1) {
				t.Fatalf("%.22s: column %d is solid: %t", data, column, solid)
			}
		}
	}
}

func TestChunksMayOverlapWhereOnlyOneHasATile(t *testing.T) {
	data := `<data encoding="csv"><chunk x="0" y="0" width="20" height="1">1,0,0,1` + strings.Repeat(",0", 15) + `,1</chunk>
<chunk x="1" y="0" width="4" height="1">2,0,0,2</chunk></data>`
	m, err := tiled.Read(oneLayer(20, true, data), "map.tmx", tiled.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var columns []int
	for sprite := range m.Layers[0].Sprites(physics.Bounds{Max: physics.Vec2{X: 400, Y: 16}}) {
		columns = append(columns, sprite.Column)
	}
	if want := []int{0, 1, 3, 4, 19}; !slices.Equal(columns, want) {
		t.Errorf("the columns drawn are %v, want %v", columns, want)
	}
}

// BenchmarkLargeLayer loads a layer of 4096 by 4096 cells, saved in each of three ways.
func BenchmarkLargeLayer(b *testing.B) {
	const side, chunkSide, four = 4096, 16, "11,0,12,13,"
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	_, _ = writer.Write(bytes.Repeat([]byte{11, 0, 0, 0, 0, 0, 0, 0, 12, 0, 0, 0, 13, 0, 0, 0}, side*side/4))
	_ = writer.Close()
	var chunks strings.Builder
	for i := range side * side / (chunkSide * chunkSide) {
		x, y := i*chunkSide%side, i*chunkSide/side*chunkSide
		fmt.Fprintf(&chunks, `<chunk x="%d" y="%d" width="16" height="16">%s</chunk>`, x, y, strings.Repeat(four, chunkSide*chunkSide/4))
	}
	for _, c := range [][2]string{
		{"zlib", `<data encoding="base64" compression="zlib">` + base64.StdEncoding.EncodeToString(packed.Bytes()) + `</data>`},
		{"csv", `<data encoding="csv">` + strings.Repeat(four, side*side/4) + `</data>`},
		{"chunks", `<data encoding="csv">` + chunks.String() + `</data>`},
	} {
		files := oneLayer(side, c[0] == "chunks", c[1])
		b.Run(c[0], func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := tiled.Load(donburi.NewWorld(), files, "map.tmx", tiled.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
