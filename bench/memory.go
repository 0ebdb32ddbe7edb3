package main

// The reports on memory: after a mass removal, in a tiny world, and while a large map loads.

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"runtime"
	"testing/fstest"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/physics"
)

func memoryReports() []report {
	return []report{
		{"removal", "All the bodies of a pile are removed", method.reportRemoval},
		{"tiny", "A world of a floor and a box", method.reportTiny},
		{"tiled", "Loading a Tiled layer whose every cell is solid", method.reportTiled},
	}
}

func (m method) reportRemoval(out io.Writer) {
	printHeader(out, "Bodies", "Megabytes before", "Megabytes 10 seconds after", "Share given back")
	for _, count := range []int{5000, 50000} {
		s := pile(count/10, 10, randomCircle)
		empty := liveHeap()
		w := newTendon(s, m.workers)
		advance(w, 0, tickRate)
		before := liveHeap() - empty
		for i, b := range s.bodies {
			if b.kind == dynamic {
				w.removeBody(i)
			}
		}
		advance(w, tickRate, 11*tickRate)
		after := liveHeap() - empty
		runtime.KeepAlive(w)
		printRow(out, rounded(float64(count)), rounded(before/1e6), rounded(after/1e6), fmt.Sprintf("%.0f%%", 100*(1-after/before)))
	}
}

// twoBodies is a box that has come to rest on a floor.
func twoBodies() *scene {
	s := newScene(60, 1, 0)
	s.rect(-100, 0, 100, 20)
	s.add(dynamic, physics.Box(16, 16), 0, -20)
	return s
}

// withoutTendon is a scene's entities in a world that has no simulation.
type withoutTendon struct{ *tendonWorld }

func (withoutTendon) step() {}

func (m method) reportTiny(out io.Writer) {
	s := twoBodies()
	bare := contender{s, func() simulation {
		w := &tendonWorld{scene: s, game: ecs.NewECS(donburi.NewWorld()), entities: make([]donburi.Entity, len(s.bodies))}
		s.populate(w, 0)
		return withoutTendon{w}
	}}
	printHeader(out, "Worlds", "Kilobytes a world", "The same entities without Tendon", "Tendon's share")
	for _, count := range []int{100, 1000} {
		r, each := m.timing().compare(inTendon(s, m.workers).times(count), bare.times(count)), float64(1000*count)
		printRow(out, rounded(float64(count)), rounded(r[0].bytes/each), rounded(r[1].bytes/each), rounded((r[0].bytes-r[1].bytes)/each))
	}
}

// solidMap returns a Tiled map of one square layer, filled with four tiles in no pattern.
func solidMap(side int) fstest.MapFS {
	var packed bytes.Buffer
	writer, random := must(zlib.NewWriterLevel(&packed, zlib.BestSpeed)), newRandom()
	var row []byte
	for range side {
		row = row[:0]
		for range side {
			row = binary.LittleEndian.AppendUint32(row, 1+uint32(4*random()))
		}
		must(writer.Write(row))
	}
	must(0, writer.Close())
	const form = `<map orientation="orthogonal" width="%d" height="%[1]d" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="4" columns="4"><image source="rock.png" width="64" height="16"/></tileset>
<layer name="Collision" width="%[1]d" height="%[1]d"><data encoding="base64" compression="zlib">%s</data></layer></map>`
	return fstest.MapFS{"map.tmx": {Data: fmt.Appendf(nil, form, side, base64.StdEncoding.EncodeToString(packed.Bytes()))}}
}

func (m method) reportTiled(out io.Writer) {
	printHeader(out, "Cells", "Seconds", "Against the row above", "Megabytes allocated", "Megabytes kept")
	var smaller float64
	for _, side := range []int{1295, 4096} { // the second has ten times the cells
		files, seconds := solidMap(side), math.Inf(1)
		var allocated, kept float64
		for range m.rounds {
			runtime.LockOSThread() // for the thread's clock
			var before, after runtime.MemStats
			empty := liveHeap()
			runtime.ReadMemStats(&before)
			start := m.clock.now()
			level := must(tiled.Load(donburi.NewWorld(), files, "map.tmx", tiled.Options{}))
			seconds = min(seconds, (m.clock.now() - start).Seconds())
			runtime.UnlockOSThread()
			runtime.ReadMemStats(&after)
			allocated, kept = float64(after.TotalAlloc-before.TotalAlloc), liveHeap()-empty
			if len(level.Entities) != 1 {
				panic("the layer did not become one tile map")
			}
			runtime.KeepAlive(level)
		}
		printRow(out, fmt.Sprintf("%d × %[1]d", side), rounded(seconds), against(seconds, smaller), rounded(allocated/1e6), rounded(kept/1e6))
		smaller = seconds
	}
}
