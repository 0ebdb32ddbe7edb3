package carve_test

// Static terrain: who wakes, what falls and how things roll.

import (
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// flatGrounds returns ways to make ground from x = 0 to 1,280, whose top is at y = 0.
func flatGrounds(options ...archetypes.Option) map[string]func(*scene) {
	slab := physics.Box(1280, 160).Offset(640, 80)
	options = append(options, destructible)
	return map[string]func(*scene){
		"a box": func(s *scene) { archetypes.Ground(slab, options...).Spawn(s.World, 0, 0) },
		"many parts": func(s *scene) {
			archetypes.Ground(slab, options...).Spawn(s.World, 0, 0)
			for x := 20.0; x < 1280; x += 40 {
				s.carve(physics.Circle(6), x, 140)
			}
		},
		"tiles": func(s *scene) {
			grid, _ := components.NewTileGrid(80, 10, 16, 16)
			for i := range 800 {
				_ = grid.Set(components.Cell{Column: i % 80, Row: i / 80}, components.Tile{Form: components.TileSolid})
			}
			archetypes.Tiles(grid, options...).Spawn(s.World, 0, 0)
		},
	}
}

func TestOnlyTheSleepersAtACutWake(t *testing.T) {
	for name, build := range flatGrounds() {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, gravity)
			build(s)
			var crates []*donburi.Entry
			for x := 50.0; x < 1280; x += 70 {
				crates = append(crates, archetypes.Rigid(physics.Box(20, 20)).Spawn(s.World, x, -10))
			}
			s.run(60)
			for i := range 12 { // between the crates, and under them
				s.carve(physics.Circle(8), 85+70*float64(i), 0)
				s.carve(physics.Circle(20), 50+70*float64(i), 50)
				if events := s.run(1); len(events) > 0 {
					t.Fatalf("cut %d gives the events %+v", i, events)
				}
			}
			s.carve(physics.Circle(20), 400, 0)
			s.run(10)
			for i, crate := range crates {
				if fell := systems.PoseOf(crate).Position.Y > -5; fell != (i == 5) || systems.Asleep(s.World, crate.Entity()) == fell {
					t.Errorf("crate %d is at %v, and its sleep is wrong", i, systems.PoseOf(crate).Position)
				}
				components.Velocity.SetValue(crate, physics.V(0, 1))
			}
			s.run(30)
			for _, crate := range crates[:5] { // the new parts hold them up
				s.wantNear("a crate's height", systems.PoseOf(crate).Position.Y, -10, 0.1)
			}
		})
	}
}

func TestAddedMaterialStopsWhatWasAboutToPassAndWakesWhatItTouches(t *testing.T) {
	for name, build := range flatGrounds() {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, physics.Vec2{})
			build(s)
			s.carve(physics.Box(400, 100), 400, 60)
			ball := archetypes.Body(physics.Circle(4), archetypes.Set(components.Velocity, physics.V(60, 0))).Spawn(s.World, 300, 60)
			sleeper := archetypes.Body(physics.Circle(4), archetypes.Tag(components.StartAsleep)).Spawn(s.World, 322, 30)
			s.run(8)
			systems.Fill(s.World, physics.Box(4, 120), physics.At(317, 60), systems.Filter{}, nil)
			s.run(10)
			s.wantNear("where the ball stops", systems.PoseOf(ball).Position.X, 311, 0.1)
			if systems.Asleep(s.World, sleeper.Entity()) {
				t.Error("the sleeper has not woken")
			}
		})
	}
}

func TestThingsSlideOverOldCutsWithoutCatching(t *testing.T) {
	for name, build := range flatGrounds() {
		t.Run(name, func(t *testing.T) {
			s, between := newScene(t, gravity), seeded(3)
			build(s)
			for x := 0.0; x < 1280; x += between(5, 25) { // planed down to y = 5, over many tunnels
				s.carve(physics.Box(60, 20), x+20, -5)
				s.carve(physics.Circle(between(2, 8)), x, between(13.5, 24))
			}
			slick := archetypes.Set(components.Material, physics.Material{})
			moving := archetypes.Set(components.Velocity, physics.V(300, 0))
			bodies := []*donburi.Entry{
				archetypes.Rigid(physics.Circle(8), moving, archetypes.Set(components.AngularVelocity, 300./8)).Spawn(s.World, 20, -3),
				archetypes.Rigid(physics.Box(16, 16), moving, slick).Spawn(s.World, 80, -3),
			}
			s.run(1)
			for tick := range 220 {
				if tick%5 == 0 { // and over new ones
					s.carve(physics.Circle(3), systems.PoseOf(bodies[0]).Position.X+between(-10, 70), 9)
				}
				if events := s.run(1); len(events) > 0 && name != "tiles" { // a tile that is cut is a new tile, and its touch begins anew
					t.Fatalf("tick %d has the events %+v", tick, events)
				}
				for _, body := range bodies {
					s.wantNear("the speed", systems.BodyOf(body).Velocity.X, 300, 0.1)
					s.wantNear("the height", systems.PoseOf(body).Position.Y, -3, 0.05)
				}
			}
		})
	}
}

func TestLooseTerrainStaysOrFallsAndCrumbsVanish(t *testing.T) {
	for fall, option := range map[bool]archetypes.Option{false: {}, true: falls} {
		for name, build := range flatGrounds(option) {
			s := newScene(t, gravity)
			build(s)
			frame, _ := physics.OutlineWithHoles(
				[]physics.Vec2{{X: -70, Y: -50}, {X: 70, Y: -50}, {X: 70, Y: 50}, {X: -70, Y: 50}},
				[]physics.Vec2{{X: -50, Y: -20}, {X: 50, Y: -20}, {X: 50, Y: 10}, {X: -50, Y: 10}},
				[]physics.Vec2{{X: 59.5, Y: 0}, {X: 61, Y: 0}, {X: 61, Y: 1}, {X: 59.5, Y: 1}})
			cut := s.carve(frame, 500, 60)[0]
			s.run(40)
			if len(cut.Crumbs) != 1 || s.solidAt(560, 60.5) || s.solidAt(500, 50) == fall || s.solidAt(500, 100) != fall {
				t.Errorf("on %s, with Fall %t, the report is %+v", name, fall, cut)
			}
			s.wantNear("the area", cut.Area, frame.Area(), 1e-6)
		}
	}
}

func TestACrowdedTileKeepsToItsLimitOfParts(t *testing.T) {
	s, between := newScene(t, gravity), seeded(1)
	grid, _ := components.ParseTileGrid(128, 128, map[rune]components.Tile{'#': {Form: components.TileSolid, Kind: 4}}, "#")
	archetypes.Tiles(grid, destructible).Spawn(s.World, 0, 0)
	for range 25 {
		x, y := between(0, 128), between(0, 128)
		if s.carve(physics.Circle(6), x, y); s.solidAt(x, y) {
			t.Fatalf("no crater at (%g, %g)", x, y)
		}
	}
	s.wantNear("the area", grid.ShapeAt(components.Cell{}).Area(), 128*128-25*90, 600)
	if grid.At(components.Cell{}).Kind != 4 {
		t.Error("the tile has lost its Kind")
	}
}

func TestABallRollsOverGroundThatHasBeenSlicedIntoManyEntities(t *testing.T) {
	s, between := newScene(t, gravity), seeded(5)
	flatGrounds()["a box"](s)
	for x := 100.0; x < 900; x += between(5, 40) {
		s.slice(x, -1, x+between(-30, 30), 200)
	}
	ball := archetypes.Rigid(physics.Circle(8), archetypes.Set(components.Velocity, physics.V(400, 0)), archetypes.Set(components.AngularVelocity, 50)).Spawn(s.World, 20, -8)
	for range 150 {
		s.run(1)
		s.wantNear("the speed", systems.BodyOf(ball).Velocity.X, 400, 0.1)
		s.wantNear("the height", systems.PoseOf(ball).Position.Y, -8, 0.05)
	}
}

func TestTheDefaultsFollowTheUnitOfLength(t *testing.T) {
	s := sceneWith(t, systems.Config{UnitsPerMeter: 1})
	archetypes.Ground(physics.Box(1, 1), destructible).Spawn(s.World, 0, 0)
	// In metres, a corner of 18 square centimetres is a piece, and one of 2 is a crumb.
	piece, crumb := s.slice(0.44, 0.5, 0.5, 0.44)[0], s.slice(-0.48, 0.5, -0.5, 0.48)[0]
	if len(piece.Pieces) != 1 || len(crumb.Crumbs) != 1 {
		t.Errorf("the reports are %+v and %+v", piece, crumb)
	}
	if s.carve(physics.Circle(0.3), 0, 0); s.solidAt(0.2, 0.221) || !s.solidAt(0.2, 0.227) {
		t.Error("a round hole strays by more than 2 millimetres")
	}
}

// The same ground as one shape is the independent method: it is cut as a whole, and has no search from cell to cell.
func TestATileMapLosesThePiecesThatTheSameGroundAsOneShapeWould(t *testing.T) {
	pieces := 0
	for seed := range uint64(12) {
		between, debris := seeded(seed), archetypes.Set(components.Debris, components.DebrisData{Fall: true, MinArea: 9})
		tiles, whole := newScene(t, gravity), newScene(t, gravity)
		grid, _ := components.ParseTileGrid(10, 10, nil, slices.Repeat([]string{"############"}, 6)...)
		archetypes.Tiles(grid, destructible, debris).Spawn(tiles.World, 0, 0)
		archetypes.Ground(physics.Box(120, 60).Offset(60, 30), destructible, debris).Spawn(whole.World, 0, 0)
		for range 25 {
			cut, x, y := physics.Box(between(5, 50), between(1, 6)).Rotate(between(0, 3)), between(0, 120), between(0, 60)
			if seed%2 == 0 { // along the cells' sides, and through their corners
				cut, x, y = physics.Box(5*math.Ceil(between(0, 6)), 5*math.Ceil(between(0, 4))), 2.5*math.Round(x/2.5), 5*math.Round(y/5)
			}
			got, want := tiles.lostAreas(tiles.carve(cut, x, y)), whole.lostAreas(whole.carve(cut, x, y))
			if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
				t.Fatalf("with seed %d, the tile map loses %v, and the shape %v", seed, got, want)
			}
			pieces += max(0, len(got)-1)
		}
	}
	if pieces < 30 {
		t.Errorf("only %d pieces came loose", pieces)
	}
}

// lostAreas removes the pieces of some cuts, and returns the area of each cut, piece and crumb.
func (s *scene) lostAreas(cuts []systems.Cut) (areas []float64) {
	for _, cut := range cuts {
		areas = append(areas, cut.Area)
		for _, piece := range cut.Pieces {
			areas = append(areas, s.shapeOf(piece).Area())
			s.Remove(piece)
		}
		for _, crumb := range cut.Crumbs {
			areas = append(areas, crumb.Shape.Area())
		}
	}
	return areas
}

func TestOneCutLeavesEachOfTwoPlatformsItsLargestPiece(t *testing.T) {
	s := newScene(t, gravity)
	grid, _ := components.ParseTileGrid(10, 10, nil, "########", "........", ".###....")
	archetypes.Tiles(grid, destructible, falls).Spawn(s.World, 0, 0)
	if got, want := s.lostAreas(s.carve(physics.Box(10, 60), 23, 15)), []float64{200, 180, 80}; !slices.Equal(got, want) {
		t.Errorf("the areas are %v, want %v", got, want)
	}
}

func TestLiquidAtRestDrainsThroughANewHole(t *testing.T) {
	for name, build := range flatGrounds() {
		s := newScene(t, gravity)
		build(s)
		s.carve(physics.Box(48, 80), 100, 0)
		water := archetypes.Liquid(physics.Box(48, 16)).Spawn(s.World, 100, 32).Entity()
		s.run(180)
		s.carve(physics.Box(60, 400), 100, 0)
		s.run(40)
		if drops := systems.Drops(s.World, water, nil); len(drops) == 0 || slices.ContainsFunc(drops, func(d systems.Drop) bool { return d.Position.Y < 160 }) {
			t.Errorf("on %s, the drops are %v", name, drops)
		}
	}
}
