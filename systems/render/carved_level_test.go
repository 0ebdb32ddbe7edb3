package render

// A level that has been cut shows what is left of its tiles.

import (
	"math"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const cuttable = `<properties><property name="solid" type="bool" value="true"/><property name="destructible" type="bool" value="true"/></properties>`

func wantCovered(t *testing.T, drawn *canvas, want float64) {
	t.Helper()
	if got := drawn.covered(); math.Abs(got-want) > 0.01 {
		t.Errorf("it covers %g, want %g", got, want)
	}
}

func TestACarvedLayerShowsWhatIsLeftOfEachTileAndItsLoosePieces(t *testing.T) {
	world := installed(systems.Config{}).World
	r := loadLevel(t, world, `<layer width="100" height="1" offsety="20">`+cuttable+`<data encoding="csv">1,2,3,1,1,1,1,1`+strings.Repeat(",0", 92)+`</data></layer>`)
	level := r.Levels[0]
	donburi.Add(world.Entry(level.Entities[0]), components.Debris, &components.DebrisData{Fall: true})
	systems.Carve(world, physics.Box(4, 4), physics.At(55, 25), systems.Filter{}, nil)
	piece := world.Entry(systems.Carve(world, physics.Box(10, 40), physics.At(21, 25), systems.Filter{}, nil)[0].Pieces[0])
	components.Position.SetValue(piece, physics.V(300, 200))
	components.Rotation.SetValue(piece, math.Pi/2)

	drawn := drawOn640(r, world, Camera{}, 1)
	drawn.shows(t, 28, 23, sheetOf(r), physics.V(28, 3))
	drawn.shows(t, 51, 23, sheetOf(r), physics.V(1, 3))
	drawn.shows(t, 297, 214, sheetOf(r), physics.V(14, 3))
	if drawn.at(55, 25).image != nil || drawn.at(24, 25).image != nil || drawn.calls != 1 {
		t.Errorf("a hole is filled, or there are %d calls", drawn.calls)
	}
	wantCovered(t, drawn, 800-16-100)
	loose := piece.Entity()
	if level.Unload(); world.Valid(loose) {
		t.Error("a piece outlasts its level")
	}
}

func TestEachPieceOfATileObjectShowsItsOwnPartOfTheTile(t *testing.T) {
	world := installed(systems.Config{}).World
	// The tile is mirrored, and four times its size.
	r := loadLevel(t, world, `<objectgroup><object id="1" gid="2147483650" x="100" y="140" width="40" height="40">`+cuttable+`</object></objectgroup>`)
	level := r.Levels[0]
	cut := systems.Slice(world, physics.V(112, 0), physics.V(112, 200), systems.Filter{}, nil)[0]
	components.Position.Get(world.Entry(cut.Pieces[0])).Y += 100
	drawn := drawOn640(r, world, Camera{}, 1)
	drawn.shows(t, 120, 108, sheetOf(r), physics.V(15, 2))
	drawn.shows(t, 104, 208, sheetOf(r), physics.V(19, 2))
	wantCovered(t, drawn, 1600)

	world.Remove(cut.Entity)
	wantCovered(t, drawOn640(r, world, Camera{}, 1), 480)
	if level.Object(cut.Pieces[0]) != level.Objects[0] {
		t.Error("the piece has lost its object")
	}
}
