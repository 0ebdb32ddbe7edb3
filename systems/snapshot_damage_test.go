package systems_test

// No data can make Restore panic, hang or half change a world.

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// sealed returns data with the length and checksum that make it look sound.
func sealed(data []byte) []byte {
	if data = slices.Clone(data); len(data) >= 20 {
		binary.LittleEndian.PutUint32(data[12:], uint32(len(data)))
		binary.LittleEndian.PutUint32(data[len(data)-4:], crc32.Checksum(data[:len(data)-4], crc32.MakeTable(crc32.Castagnoli)))
	}
	return data
}

// miniature is a small world whose snapshot has something in every part.
func miniature(t testing.TB) *scriptedWorld {
	p := newScriptedWorld(t, systems.Config{Gravity: vec(0, gravity), Workers: 1, OnError: func(error) {}}, nil)
	p.put("level", archetypes.Tiles(must(components.ParseTileGrid(32, 32, nil, "#-"))), 0, 0)
	hero := p.put("hero", archetypes.Player(heroBox), 10, -12)
	crate, ball := p.put("crate", archetypes.Rigid(physics.Box(10, 10)), 48, -5), p.put("ball", archetypes.Rigid(physics.Circle(4)), 48, -14)
	archetypes.Hinge(crate, ball, vec(48, -14)).WithCollision().WithLimit(-1, 1).Spawn(p.World)
	gate := p.put("gate", archetypes.Trigger(heroBox), 10, -20)
	p.run(1)
	p.World.Remove(gate)
	systems.Refresh(p.World)
	systems.ApplyForce(p.find("crate"), vec(1, 0))
	profile.Get(p.find("hero")).Visited = []donburi.Entity{hero, gate}
	return p
}

// inEachVersion runs test on the miniature as this release saves it, and as version 1 stored it.
func inEachVersion(t *testing.T, test func(t *testing.T, p *scriptedWorld, data []byte)) {
	t.Run("present version", func(t *testing.T) {
		p := miniature(t)
		test(t, p, p.save())
	})
	t.Run("version 1", func(t *testing.T) { test(t, miniature(t), version1File(t, "miniature.snapshot")) })
}

func TestBadDataIsRefusedWithItsCauseAndChangesNothing(t *testing.T) { inEachVersion(t, testBadData) }

func testBadData(t *testing.T, p *scriptedWorld, data []byte) {
	newer := snapshotVersion(p.save()) + 1
	signOfTickRate := bytes.Index(data, binary.LittleEndian.AppendUint64(nil, math.Float64bits(60))) + 7
	p.run(3)
	changed := func(at int, to byte) []byte {
		out := slices.Clone(data)
		out[at] = to
		return out
	}
	retyped := systems.Keep("profile", donburi.NewComponentType[struct{ Name string }]())
	for _, c := range []struct {
		want string
		data []byte
		kept []systems.Kept
	}{
		{"cut off after 0 bytes", nil, nil},
		{"not a snapshot", []byte("<?xml version"), nil},
		{fmt.Sprintf("cut off after 100 of %d bytes", len(data)), data[:100], nil},
		{fmt.Sprintf("version %d, which is newer", newer), changed(8, byte(newer)), nil},
		{"the limit is 1073741824", changed(15, 0x7F), nil},
		{"but the data is", append(slices.Clone(data), 0), nil},
		{"checksum", changed(200, data[200]^1), nil},
		{"in its settings: Config.TickRate is -60", sealed(changed(signOfTickRate, data[signOfTickRate]|0x80)), nil},
		{"UnitsPerMeter is 100", must(systems.Save(newScriptedWorld(t, systems.Config{UnitsPerMeter: 1}, nil).World, nil)), nil},
		{`"profile", which is not among the kept`, data, nil},
		{`saved as "{s i64 []r0}", but its type is now "{s}"`, data, []systems.Kept{retyped}},
	} {
		before := p.save()
		if _, err := systems.Restore(p.World, c.data, c.kept...); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("the error is %v, want %q", err, c.want)
		}
		if !bytes.Equal(p.save(), before) {
			t.Errorf("%s: the world has changed", c.want)
		}
	}
}

func TestEveryCutAndEveryFlippedBitIsNoticed(t *testing.T) { inEachVersion(t, testCutsAndFlippedBits) }

func testCutsAndFlippedBits(t *testing.T, p *scriptedWorld, data []byte) {
	for at := range data {
		flipped := slices.Clone(data)
		flipped[at] ^= 1 << (at % 8)
		for _, bad := range [][]byte{data[:at], sealed(data[:at]), flipped} {
			if _, err := systems.Restore(p.World, bad, keptProfile); err == nil {
				t.Fatalf("damage at byte %d was accepted", at)
			}
		}
	}
}

func TestSaveAndRestoreNeedAWorldBetweenTicks(t *testing.T) {
	data := miniature(t).save()
	try := func(w donburi.World, want string) {
		_, saveErr := systems.Save(w, nil)
		_, restoreErr := systems.Restore(w, data, keptProfile)
		if !strings.Contains(fmt.Sprint(saveErr), want) || !strings.Contains(fmt.Sprint(restoreErr), want) {
			t.Errorf("the errors are %v and %v, want %q", saveErr, restoreErr, want)
		}
	}
	try(nil, "nil")
	try(newGame().World, "not set up")
	for place := range len(sixSystems) + 1 {
		want := "under way"
		if place == 0 || place == len(sixSystems) {
			want = "<nil>"
		}
		list := slices.Insert(slices.Clone(sixSystems[:]), place, func(game *ecs.ECS) { try(game.World, want) })
		asWritten.scene(t, earth, list...).run(3)
	}
}

// tryForged restores data whose checksum is right. Either nothing changes, or the world plays on.
func tryForged(t *testing.T, p *scriptedWorld, sound, forged []byte) (accepted bool) {
	p.restore(sound)
	before := p.save()
	if _, err := systems.Restore(p.World, sealed(forged), keptInVersion1...); err != nil {
		if !bytes.Equal(p.save(), before) {
			t.Fatalf("the world has changed, though: %v", err)
		}
		return false
	}
	p.restore(p.save())
	systems.Contacts(p.World, nil)
	systems.Raycast(p.World, vec(-100, -10), vec(100, 0), systems.Filter{})
	updateChecked(p.t, p.ECS, 0)
	updateChecked(p.t, p.ECS, 0)
	return true
}

func TestAForgedSnapshotIsRefusedOrPlayable(t *testing.T) { inEachVersion(t, testForgeries) }

func testForgeries(t *testing.T, p *scriptedWorld, data []byte) {
	var before, after runtime.MemStats
	var tries, accepted uint64
	try := func(at int, patch []byte) {
		defer func() {
			if value := recover(); value != nil {
				t.Errorf("% x at byte %d", patch, at)
				panic(value)
			}
		}()
		forged := slices.Clone(data)
		if copy(forged[at:], patch); tryForged(t, p, data, forged) {
			accepted++
		}
		tries++
	}
	runtime.ReadMemStats(&before)
	for at := 16; at < len(data)-4; at++ {
		for _, b := range []byte{0, data[at] + 1, data[at] ^ 0x40, 0xFF} {
			if b != data[at] {
				try(at, []byte{b})
			}
		}
		try(at, []byte{0xFF, 0xFF, 0xFF, 0x7F})
		try(at, binary.LittleEndian.AppendUint64(nil, math.Float64bits(math.NaN())))
	}
	runtime.ReadMemStats(&after)
	if accepted == 0 || accepted == tries {
		t.Errorf("%d of %d were accepted, so one path was not tried", accepted, tries)
	}
	if each := (after.TotalAlloc - before.TotalAlloc) / tries; each > 100*uint64(len(data)) {
		t.Errorf("a try allocates %d bytes, for a snapshot of %d", each, len(data))
	}
}

// Each pair of these bodies would be a contact. Finding them is the next tick's work.
func TestRestoringACrowdOnOneSpotTakesMemoryInProportionToTheData(t *testing.T) {
	p := newScriptedWorld(t, space, nil)
	for range 5000 {
		archetypes.Rigid(heroBox).Spawn(p.World, 0, 0)
	}
	systems.Refresh(p.World)
	data, fresh := p.save(), newScriptedWorld(t, space, nil)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	fresh.restore(data)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 50*uint64(len(data)) {
		t.Errorf("it allocates %d bytes for a snapshot of %d", used, len(data))
	}
}

func FuzzRestore(f *testing.F) {
	p := miniature(f)
	sound := p.save()
	f.Add(sound)
	p.run(60)
	f.Add(p.save())
	f.Add(newScriptedWorld(f, space, nil).save())
	for _, name := range []string{"miniature", "sleepers", "joints", "characters", "tiles", "edits_refreshed"} {
		f.Add(version1File(f, name+".snapshot"))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		tryForged(t, newScriptedWorld(t, systems.Config{Workers: 1, OnError: func(error) {}}, nil), sound, data)
	})
}
