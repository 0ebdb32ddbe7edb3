package replay_test

// A recording plays back with the hashes of the run that made it, with none of the game's code.

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"math/rand/v2"
	"os"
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

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	own  = donburi.NewTag("Own")
	ball = archetypes.Rigid(physics.Circle(6), archetypes.Tag(own), archetypes.Set(components.Material, physics.Material{Restitution: 0.7}))
)

// game meddles with its world at every point at which a game can.
type game struct {
	*ecs.ECS
	dice  *rand.Rand
	grid  *components.TileGrid
	balls *donburi.Query
}

// lists are the ways in which a game may list the systems.
var lists = map[string]func(g *game){
	"Install": func(g *game) { systems.Install(g.ECS, systems.Settings(g.World)) },
	"singly": func(g *game) {
		for _, system := range []ecs.System{systems.Gravity, systems.Integrate, systems.Broadphase, systems.Narrowphase, g.disable, systems.Rewind, systems.Resolve} {
			g.AddSystem(system).AddSystem(func(*ecs.ECS) { g.meddle(40) })
		}
	},
	"only the first two": func(g *game) { g.AddSystem(systems.Gravity).AddSystem(systems.Integrate) },
}

func newGame(list string) *game {
	g := &game{ECS: ecs.NewECS(donburi.NewWorld()), dice: rand.New(rand.NewPCG(1, 2)), balls: donburi.NewQuery(filter.Contains(own, components.Velocity))}
	systems.Configure(g.World, systems.Config{Gravity: physics.Vec2{Y: 980}, OnError: func(err error) {
		var bad *systems.BadValue
		if errors.As(err, &bad) && g.World.Valid(bad.Entity) {
			g.World.Remove(bad.Entity)
		}
	}})
	lists[list](g)
	g.grid = must(components.ParseTileGrid(16, 16, nil, "#        #", "#        #", "#        #", "##########", "##########"))
	archetypes.Tiles(g.grid).Spawn(g.World, 0, 0)
	for range 8 {
		g.spawn()
	}
	g.Update()
	g.Update()
	systems.SetContactRule(g.World, g.rule)
	return g
}

func (g *game) spawn() { ball.Spawn(g.World, 30+100*g.dice.Float64(), -100*g.dice.Float64()) }

func (g *game) pick() *donburi.Entry {
	all := systems.Ordered(g.World, g.balls, nil)
	if len(all) < 6 {
		g.spawn()
		return g.pick()
	}
	return g.World.Entry(all[g.dice.IntN(len(all))])
}

func (g *game) meddle(odds int) {
	switch one := g.pick(); g.dice.IntN(odds) {
	case 0:
		one.Remove()
	case 1:
		g.spawn()
	case 2:
		systems.ApplyImpulse(one, physics.Vec2{X: 3000, Y: -20000})
	case 3:
		systems.ApplyForce(one, physics.Vec2{Y: -4e5})
	case 4:
		cell := components.Cell{Column: 1 + g.dice.IntN(8), Row: 3}
		_ = g.grid.Set(cell, components.Tile{})
		_ = g.grid.Set(cell, components.Tile{Form: components.TileForm(g.dice.IntN(2))})
	case 5:
		components.Shape.SetValue(one, physics.Box(8+8*g.dice.Float64(), 10))
	case 6:
		archetypes.Hinge(one.Entity(), g.pick().Entity(), components.Position.GetValue(one)).Spawn(g.World)
	case 7:
		components.Mass.SetValue(one, math.NaN())
	case 8:
		systems.SetGravity(g.World, physics.Vec2{Y: 500 + 500*g.dice.Float64()})
	case 9:
		donburi.Add(one, components.GravityScale, new(float64))
	}
}

func (g *game) disable(*ecs.ECS) {
	if contacts := systems.Contacts(g.World, nil); len(contacts) > 0 && g.dice.IntN(10) == 0 {
		systems.DisableContact(g.World, contacts[0].A, contacts[0].B)
	}
}

func (g *game) rule(c *systems.Collision) {
	c.Skip, c.Restitution = g.dice.IntN(20) == 0, g.dice.Float64()
	g.meddle(100)
}

// record plays some ticks with pauses and rollbacks. Unless hashing, it returns only the last hash.
func record(list string, ticks int, hashing bool) (file []byte, hashes []uint64) {
	g := newGame(list)
	var out bytes.Buffer
	var checkpoint systems.Checkpoint
	recorder := must(systems.Record(g.World, &out))
	for tick := range ticks {
		if hashing {
			hashes = append(hashes, systems.Hash(g.World))
		}
		switch tick % 400 {
		case 20:
			g.Pause()
		case 23:
			g.Resume()
		case 30:
			must(0, checkpoint.Save(g.World))
		case 38:
			must(checkpoint.Restore(g.World))
		case 50:
			systems.Refresh(g.World)
		}
		g.meddle(20)
		g.Update()
	}
	hashes = append(hashes, systems.Hash(g.World))
	must(0, recorder.Close())
	return out.Bytes(), hashes
}

func TestAReplayHasTheHashesOfItsRunAtEveryStepAndSeek(t *testing.T) {
	const ticks = 380
	for list := range lists {
		t.Run(list, func(t *testing.T) {
			file, hashes := record(list, ticks, true)
			replay := must(systems.OpenReplay(file))
			check := func(tick int, err error) {
				t.Helper()
				if at, diverged := replay.Diverged(); err != nil || diverged || replay.Tick() != tick || systems.Hash(replay.World()) != hashes[tick] {
					t.Fatalf("at tick %d, for %d: the error is %v, and it has diverged at %d", replay.Tick(), tick, err, at)
				}
			}
			check(0, nil)
			for tick := 1; tick <= ticks; tick++ {
				check(tick, replay.Step())
			}
			if err := replay.Step(); !errors.Is(err, io.EOF) || replay.Len() != ticks || replay.CutShort() {
				t.Errorf("after %d ticks the error is %v", replay.Len(), err)
			}
			for _, tick := range []int{0, 345, 39, 38, 21, 22, ticks, ticks, 1} {
				check(tick, replay.Seek(tick))
			}
			if replay.Seek(-1) == nil || replay.Seek(ticks+1) == nil {
				t.Error("a tick outside the recording was found")
			}
		})
	}
}

func TestARecordingNeedsNoCallsOfHashAndDoesNotChangeTheRun(t *testing.T) {
	for list := range lists {
		_, hashed := record(list, 130, true)
		file, last := record(list, 130, false)
		replay := must(systems.OpenReplay(file))
		must(0, replay.Seek(130))
		if at, diverged := replay.Diverged(); diverged || last[0] != hashed[130] || systems.Hash(replay.World()) != last[0] {
			t.Errorf("%s: it ends otherwise, or has diverged at tick %d", list, at)
		}
	}
}

func TestAFileThatIsCutShortPlaysAsFarAsItGoesAndSaysSo(t *testing.T) {
	file, _ := record("Install", 12, false)
	longest := -1
	for size := 0; size < len(file); size += 1 + size%29 {
		replay, err := systems.OpenReplay(file[:size])
		if err == nil {
			for longest = replay.Len(); err == nil; {
				err = replay.Step()
			}
			if !replay.CutShort() || replay.Tick() != longest || !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Fatalf("%d bytes play %d of %d ticks, and end with %v", size, replay.Tick(), longest, err)
			}
		}
		if !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("%d bytes give the error %v", size, err)
		}
	}
	if longest < 10 {
		t.Errorf("the longest has %d ticks", longest)
	}
}

func TestADamagedOrOversizedFileIsRefused(t *testing.T) {
	file, _ := record("Install", 5, false)
	for at := range file {
		damaged := bytes.Clone(file)
		damaged[at] ^= 0x10
		if _, err := systems.OpenReplay(damaged); err == nil {
			t.Fatalf("a change to byte %d went unseen", at)
		}
	}
	for want, data := range map[string][]byte{
		"not a recording":  []byte("GIF89a, or anything"),
		"newer than":       append(bytes.Clone(file[:8]), 2, 0, 0, 0),
		"follow its end":   append(bytes.Clone(file), 0),
		"the limit is 107": make([]byte, systems.MaxReplaySize+1),
	} {
		if _, err := systems.OpenReplay(data); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

type fullDisk struct{ room int }

func (d *fullDisk) Write(data []byte) (int, error) {
	if d.room -= len(data); d.room < 0 {
		return 0, errors.New("the disk is full")
	}
	return len(data), nil
}

func TestAFailedWriteStopsTheRecordingButNotTheGame(t *testing.T) {
	g, unrecorded := newGame("Install"), newGame("Install")
	recorder := must(systems.Record(g.World, &fullDisk{room: 9000}))
	if _, err := systems.Record(g.World, io.Discard); !strings.Contains(fmt.Sprint(err), "already") {
		t.Errorf("a second recorder gives the error %v", err)
	}
	for range 200 {
		g.Update()
		unrecorded.Update()
	}
	if err := recorder.Close(); !strings.Contains(fmt.Sprint(err), "the disk is full") || systems.Hash(g.World) != systems.Hash(unrecorded.World) {
		t.Errorf("the error is %v, or the game has gone otherwise", err)
	}
}

var writeFixture = flag.Bool("fixture", false, "write the stored recording, if there is none")

// The stored recording must open in every later release. Its simulation may go otherwise there, so only its start and its length are checked.
func TestARecordingOfVersionOneOpens(t *testing.T) {
	const path = "testdata/version1.replay"
	if _, err := os.Stat(path); err != nil && *writeFixture {
		file, _ := record("singly", 60, false)
		must(0, os.WriteFile(path, file, 0o644))
	}
	replay := must(systems.OpenReplay(must(os.ReadFile(path))))
	grid := components.TileMap.Get(components.TileMap.MustFirst(replay.World()))
	if columns, rows := grid.Size(); columns != 10 || rows != 5 || systems.Stats(replay.World()).Tick != 2 || replay.Len() != 60 {
		t.Errorf("it starts with %d×%d cells, and has %d ticks", columns, rows, replay.Len())
	}
	for replay.Tick() < replay.Len() {
		must(0, replay.Step())
	}
}

// reseal corrects the checksums of the records, so that a fuzzer reaches what is in them.
func reseal(data []byte) []byte {
	table := crc32.MakeTable(crc32.Castagnoli)
	for rest := data[min(12, len(data)):]; len(rest) >= 13; {
		contents := rest[13:]
		contents = contents[:min(uint64(binary.LittleEndian.Uint32(rest[1:])), uint64(len(contents)))]
		binary.LittleEndian.PutUint32(rest[5:], crc32.Checksum(contents, table))
		binary.LittleEndian.PutUint32(rest[9:], crc32.Checksum(rest[:9], table))
		rest = rest[13+len(contents):]
	}
	return data
}

func playAnyhow(t *testing.T, data []byte) {
	replay, err := systems.OpenReplay(reseal(data))
	if err != nil {
		return
	}
	for err == nil {
		err = replay.Step()
	}
	if err := replay.Seek(0); err != nil || replay.Tick() != 0 {
		t.Errorf("its start, which has been played once, gives the error %v", err)
	}
}

func FuzzOpenReplay(f *testing.F) {
	for list := range lists {
		file, _ := record(list, 25, false)
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, data []byte) { playAnyhow(t, bytes.Clone(data)) })
}

func TestForgedRecordingsNeverPanic(t *testing.T) {
	file, _ := record("singly", 25, false)
	dice := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		forged := bytes.Clone(file)
		forged[len(file)-1-dice.IntN(len(file)/2)] = byte(dice.IntN(1 << (1 + dice.IntN(8))))
		playAnyhow(t, forged)
	}
}
