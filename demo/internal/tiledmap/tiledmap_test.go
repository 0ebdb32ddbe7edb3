package tiledmap

// Where the player starts in a map, and reloading.

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
)

const tileset = `<tileset name="t" tilewidth="128" tileheight="160" tilecount="1" columns="0">
	<tile id="0"><image source="hero.png" width="128" height="160"/></tile></tileset>`

func save(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// newMap saves a map with a floor at y = 600 and a ledge from x = 700 to 900 at y = 400, whose tileset is in a sibling folder.
func newMap(t *testing.T, cell int, objects string) (file *File, tilesetPath string) {
	folder := t.TempDir()
	file, tilesetPath = &File{Path: filepath.Join(folder, "my maps", "level.tmx"), Warnings: io.Discard}, filepath.Join(folder, "tiles", "t.tsx")
	save(t, tilesetPath, tileset)
	save(t, file.Path, fmt.Sprintf(`<map version="1.8" orientation="orthogonal" width="%d" height="%[1]d" tilewidth="%d" tileheight="%[2]d">
		<tileset firstgid="1" source="../tiles/t.tsx"/><objectgroup id="1" name="Things">
		<object id="1" x="0" y="600" width="1024" height="40"/><object id="2" x="700" y="400" width="200" height="20"/>
		%s</objectgroup></map>`, 1024/cell, cell, objects))
	return file, tilesetPath
}

func playerBounds(t *testing.T, s *scene.Stage) physics.Bounds {
	for entry := range s.All(components.Character) {
		if entry.HasComponent(components.Goal) {
			continue
		}
		if !components.Character.Get(entry).Grounded {
			t.Error("the player is not on the ground")
		}
		return components.Shape.Get(entry).Bounds(physics.Pose{Position: components.Position.GetValue(entry)})
	}
	t.Fatal("there is no player")
	return physics.Bounds{}
}

func TestThePlayerComesToRestWhereTheMapSaysAndSuitsItsSize(t *testing.T) {
	for name, c := range map[string]struct {
		cell                   int
		objects                string
		x, slack, feet, height float64
	}{
		"no marker":         {32, "", 800, 12, 400, 30},
		"a point by name":   {16, `<object id="3" name="The PLAYER" x="100" y="300"><point/></object>`, 100, 0, 600, 15},
		"sunk in the floor": {64, `<object id="3" type="SpawnPoint" x="100" y="605"><point/></object>`, 100, 0, 600, 60},
		"a tile by class":   {32, `<object id="3" class="hero" gid="1" x="100" y="500" width="128" height="160"/>`, 164, 0, 600, 160},
		"not the enemy's": {32, `<object id="3" name="enemy spawn" x="50" y="300"><point/></object>
			<object id="4" name="player" x="200" y="300"><point/></object>`, 200, 0, 600, 30},
	} {
		t.Run(name, func(t *testing.T) {
			file, _ := newMap(t, c.cell, c.objects)
			level, err := file.Read()
			if err != nil {
				t.Fatal(err)
			}
			stage := level.Start()
			for range 120 {
				stage.Step(scene.Input{})
			}
			box := playerBounds(t, stage)
			if scene.XY(box.Max.Y, box.Size().Y).Distance(scene.XY(c.feet, c.height)) > c.height/300 || max(box.Center().X-c.x, c.x-box.Center().X) > c.slack+0.01 {
				t.Errorf("the player fills %v", box)
			}
		})
	}
}

func TestAClickSendsTheCompanionUpToALedge(t *testing.T) {
	for _, cell := range []int{32, 64} {
		file, _ := newMap(t, cell, `<object id="3" name="player" x="100" y="500"><point/></object>`)
		stage := scene.Must(file.Read()).Start()
		stage.Step(scene.Input{Buttons: scene.Click, Pointer: scene.XY(800, 300)})
		for range 400 {
			stage.Step(scene.Input{})
		}
		companion, _ := components.Goal.First(stage.World)
		box := components.Shape.Get(companion).Bounds(physics.Pose{Position: components.Position.GetValue(companion)})
		if feet := scene.XY(box.Center().X, box.Max.Y); feet.Distance(scene.XY(800, 400)) > 1 {
			t.Errorf("with cells of %d its feet are at %v", cell, feet)
		}
	}
}

func TestAMapReloadsOnceForEachChangeToAnyOfItsFiles(t *testing.T) {
	file, tilesetPath := newMap(t, 32, "")
	if _, err := file.Read(); err != nil {
		t.Fatal(err)
	}
	expect := func(wantChanged bool, wantError string) {
		t.Helper()
		_, changed, err := file.Reload()
		if changed != wantChanged || (err == nil) != (wantError == "") || err != nil && !strings.Contains(err.Error(), wantError) {
			t.Fatalf("changed is %v and the error %v, want %v and %q", changed, err, wantChanged, wantError)
		}
	}
	expect(false, "")
	save(t, tilesetPath, tileset[:40])
	expect(true, tilesetPath)
	expect(false, "")
	if err := os.Remove(tilesetPath); err != nil {
		t.Fatal(err)
	}
	expect(true, "t.tsx")
	save(t, tilesetPath, tileset)
	expect(true, "")
	save(t, file.Path, "")
	expect(true, file.Path)
}

func TestWorldsAndLDtkProjectsArePlayedLikeMaps(t *testing.T) {
	file, _ := newMap(t, 32, `<object id="3" name="player" x="100" y="300"><point/></object>`)
	for name, c := range map[string]struct {
		text string
		feet physics.Vec2
	}{
		"all.world": {`{"maps":[{"fileName":"level.tmx","x":1000,"y":-50}]}`, scene.XY(1100, 550)},
		"all.ldtk": {`{"jsonVersion":"1.5.3","defs":{"layers":[{"uid":1},{"uid":2}],"entities":[{"uid":3}]},"levels":[{"worldX":64,"pxWid":32,"pxHei":96,"layerInstances":[
			{"__type":"Entities","layerDefUid":1,"__gridSize":32,"entityInstances":[{"__identifier":"Player","defUid":3,"px":[16,8],"width":8,"height":8}]},
			{"__type":"IntGrid","layerDefUid":2,"__gridSize":32,"__cWid":1,"__cHei":3,"intGridCsv":[0,0,1]}]}]}`, scene.XY(84, 64)},
	} {
		other := File{Path: filepath.Join(filepath.Dir(file.Path), name), Warnings: io.Discard}
		save(t, other.Path, c.text)
		level, err := other.Read()
		if err != nil {
			t.Fatal(err)
		}
		stage := level.Start()
		for range 120 {
			stage.Step(scene.Input{})
		}
		if box := playerBounds(t, stage); scene.XY(box.Center().X, box.Max.Y).Distance(c.feet) > 0.1 {
			t.Errorf("%s: the player fills %v, want its feet at %v", name, box, c.feet)
		}
	}
}
