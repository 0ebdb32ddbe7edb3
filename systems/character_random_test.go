package systems_test

// Random input over random tile maps.

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const caveColumns, caveRows = 20, 12

// cave returns a walled map of scattered tiles, with room for a character at (160, 96).
func (d random) cave() []string {
	rows, density := make([]string, caveRows), d.between(0.1, 0.35)
	for y := range rows {
		row := []byte(strings.Repeat("#", caveColumns))
		for x := 1; x < caveColumns-1 && y > 0 && y < caveRows-1; x++ {
			const tiles = `###//\\__--^F7`
			if row[x] = ' '; d.Float64() < density && (x < 9 || x > 10 || y < 4 || y > 5) {
				row[x] = tiles[d.IntN(len(tiles))]
			}
		}
		rows[y] = string(row)
	}
	return rows
}

// depthInCave returns how deep a shape is in the solid tiles of a grid at the origin.
func depthInCave(grid *components.TileGrid, shape physics.Shape, at physics.Vec2) (deepest float64) {
	middle, _ := grid.CellAt(at)
	for i := range 25 {
		cell := components.Cell{Column: middle.Column + i%5 - 2, Row: middle.Row + i/5 - 2}
		if tile := grid.ShapeAt(cell); tile != (physics.Shape{}) && !grid.At(cell).OneWay {
			deepest = max(deepest, physics.Nearest(tile, physics.Pose{Position: grid.Center(cell)}, shape, physics.Pose{Position: at}, 0).Depth)
		}
	}
	return deepest
}

func TestCharacterIsNeverInAWallOrStuckInRandomCaves(t *testing.T) {
	t.Parallel()
	for seed := range 64 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { roamCave(t, seed) })
	}
}

func roamCave(t *testing.T, seed int) {
	d := seeded(seed)
	w := []variant{asWritten, {shift: farAway}}[d.IntN(2)]
	c := newCharacterScene(t, w, []physics.Shape{heroBox, heroCapsule}[seed%2], []float64{30, 60, 60, 144}[seed/2%4])
	rows := d.cave()
	defer func() {
		if t.Failed() {
			t.Log("\n" + strings.Join(rows, "\n"))
		}
	}()
	grid := read(c.tiles(0, 0, rows...), components.TileMap).TileGrid
	p := c.player(160, 95, traits{Speed: d.between(100, 400), AirJumps: d.IntN(3), WallJump: d.IntN(2) == 0, WallSlideSpeed: 60 * float64(d.IntN(2))})
	// isFree reports whether a move leaves room all round, and the air between.
	isFree := func(from, by physics.Vec2) bool {
		return depthInCave(grid, c.shape, from.Add(by)) == 0 && depthInCave(grid, c.shape, from.AddScaled(by, 0.3)) < 0.02
	}
	last, still := p.position(), 0.0
	for c.now < 15 {
		input := p.data()
		input.Move, input.Jump, input.Drop = float64(d.IntN(3)-1), d.IntN(2) == 0, d.IntN(8) == 0
		still = 0
		c.play(d.between(0.02, 0.6), func() {
			at, data := p.position(), p.data()
			c.require(at.X > 16 && at.X < 16*(caveColumns-1) && at.Y > 16 && at.Y < 16*(caveRows-1), "it is outside, at %v", at)
			c.require(depthInCave(grid, c.shape, at) <= 0.3, "it is %g deep at %v, from %v", depthInCave(grid, c.shape, at), at, last)
			c.require(at.Distance(last) < 1300/c.rate+12, "it leapt from %v to %v", last, at)
			if still += 1 / c.rate; at.Distance(last) > 1e-3 {
				still = 0
			}
			if last = at; still < 0.1 {
				return
			}
			c.require(data.Grounded, "it hangs at %v with %+v", at, *data)
			along := data.GroundNormal.Perp().Scale(data.Move).AddScaled(data.GroundNormal, 0.05)
			c.require(data.Move == 0 || !isFree(at, along), "it is stuck at %v with %+v", at, *data)
			c.require(math.Abs(p.velocity().X) < 1, "it stands at %v with the velocity %v", at, p.velocity())
		})
	}
	c.expect(0, systems.Crushed)
}

func TestCharacterReplaysAlikeFromASnapshot(t *testing.T) {
	for seed := range 8 {
		d := seeded(seed)
		c := newCharacterScene(t, asWritten, []physics.Shape{heroBox, heroCapsule}[seed%2], 60)
		c.tiles(0, 0, d.cave()...)
		c.add(archetypes.Rigid(physics.Box(8, 8)), 150, 68)
		p := c.player(160, 95, traits{AirJumps: 1, WallJump: true})
		c.spawn()
		for range 30 {
			move, jump, drop, ticks := float64(d.IntN(3)-1), d.IntN(2) == 0, d.IntN(8) == 0, 1+d.IntN(40)
			play := func() uint64 {
				p.data().Move, p.data().Jump, p.data().Drop = move, jump, drop
				c.run(ticks)
				return systems.Hash(c.world)
			}
			saved := must(systems.Save(c.world, nil))
			want := play()
			p.id = must(systems.Restore(c.world, saved)).Entity(p.id)
			c.require(play() == want, "seed %d: the replay differs", seed)
		}
	}
}

func TestCharacterKeepsItsFootingOverRandomTerrain(t *testing.T) {
	// The last few cross a crest between two rises, and a nearly straight join in an outline.
	for _, seed := range []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 60, 78, 188, 285} {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { crossTerrain(t, seed) })
	}
}

// crossTerrain runs over walkable slopes of any length, as a chain or as one outline.
func crossTerrain(t *testing.T, seed int) {
	d := seeded(seed)
	w := []variant{asWritten, {mirrored: true, shift: farAway}}[d.IntN(2)]
	c := newCharacterScene(t, w, []physics.Shape{heroBox, heroCapsule}[seed%2], []float64{30, 60, 144, 240}[seed/2%4])
	points := []physics.Vec2{vec(-100, 0), vec(20, 0)}
	for last := points[1]; last.X < 600; points = append(points, last) {
		last = last.Add(vec(d.between(3, 50), 0).Rotate(d.between(-0.85, 0.85)))
	}
	ground := must(physics.Chain(points...))
	if d.IntN(2) == 0 {
		ground = must(physics.Outline(append(points, vec(700, 900), vec(-100, 900))...))
	}
	speed := d.between(60, 360)
	terrain, p := c.add(archetypes.Ground(ground), 0, 0), c.player(0, 0, traits{Speed: speed})
	p.move(1)
	c.play(0.1)
	for start := c.now; p.position().X < 550; {
		c.tick()
		p.staysGrounded()
		c.near("its depth", overlap(p.body, terrain), 0, 0.26)
		c.atLeast("its x", p.position().X, 0.6*speed*(c.now-start))
		c.atMost("its speed", p.velocity().Length(), 1.1*speed)
	}
}
