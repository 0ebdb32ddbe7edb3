package systems_test

// A character in a scene, run with each shape, tick rate and variant of the scene.

import (
	"fmt"
	"math"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const (
	heroGravity = 1800.0
	heroSpeed   = 180.0
)

var heroCapsule = physics.Capsule(12, 24)

type traits = components.CharacterData

// characterScene is a scene for characters of one shape.
type characterScene struct {
	*scene
	shape physics.Shape
	rate  float64
	round bool
}

func newCharacterScene(t testing.TB, w variant, shape physics.Shape, rate float64) *characterScene {
	return &characterScene{w.scene(t, systems.Config{Gravity: vec(0, heroGravity), TickRate: rate}), shape, rate, shape.Radius() > 0}
}

// everyCharacterScene runs test with a box and a capsule, at 30 to 240 Hz, as written and turned about.
func everyCharacterScene(t *testing.T, test func(*characterScene)) {
	characterScenes(t, twoVariants, test)
}

// tiledCharacterScenes is everyCharacterScene for scenes with a tile map.
func tiledCharacterScenes(t *testing.T, test func(*characterScene)) {
	characterScenes(t, unmirroredVariants, test)
}

func characterScenes(t *testing.T, variants func(*testing.T, func(*testing.T, variant)), test func(*characterScene)) {
	for i, shape := range []physics.Shape{heroBox, heroCapsule} {
		for _, rate := range []float64{30, 60, 144, 240} {
			t.Run(fmt.Sprintf("%s %g Hz", [...]string{"box", "capsule"}[i], rate), func(t *testing.T) {
				variants(t, func(t *testing.T, w variant) { test(newCharacterScene(t, w, shape, rate)) })
			})
		}
	}
}

// play runs for some seconds, and calls each check after every tick.
func (c *characterScene) play(seconds float64, checks ...func()) {
	c.t.Helper()
	c.run(int(math.Round(seconds*c.rate)), checks...)
}

// until runs until done, and fails if that takes ten seconds.
func (c *characterScene) until(what string, done func() bool, checks ...func()) {
	c.t.Helper()
	for start := c.now; !done(); c.run(1, checks...) {
		c.require(c.now < start+10, "still waiting for %s", what)
	}
}

// ramp adds solid ground under the line between two points, from left to right.
func (c *characterScene) ramp(x0, y0, x1, y1 float64) *body {
	bottom := max(y0, y1) + 50
	return c.add(archetypes.Ground(must(physics.Polygon(vec(x0, y0), vec(x1, y1), vec(x1, bottom), vec(x0, bottom)))), 0, 0)
}

type player struct {
	*body
	characterScene *characterScene
}

// player adds a character with its feet at (x, y).
func (c *characterScene) player(x, y float64, data traits, options ...archetypes.Option) player {
	return player{c.add(archetypes.Player(c.shape, archetypes.Set(components.Character, data)).With(options...), x, y-12), c}
}

func (p player) data() *traits      { return components.Character.Get(p.entry()) }
func (p player) move(move float64)  { p.data().Move = p.scene.handed(move) }
func (p player) feet() physics.Vec2 { return p.position().Add(vec(0, 12)) }
func (p player) grounded() bool     { return p.data().Grounded }
func (p player) airborne() bool     { return !p.data().Grounded }
func (p player) wall() float64      { return p.scene.handed(float64(p.data().Wall)) }

func (p player) past(x float64) func() bool { return func() bool { return p.position().X > x } }

func (p player) staysGrounded() {
	p.scene.t.Helper()
	p.scene.require(p.grounded(), "it is in the air at %.6g, moving at %.6g", p.feet(), p.velocity())
}

// leap holds Jump until the character is falling, and returns the y of its feet at the top of its parabola.
func (p player) leap() float64 {
	p.scene.t.Helper()
	p.data().Jump = true
	p.scene.tick()
	p.characterScene.until("the top of the jump", func() bool { return p.velocity().Y >= 0 })
	return p.apex()
}

func (p player) apex() float64 { return p.feet().Y - p.velocity().Y*p.velocity().Y/(2*heroGravity) }

var characterTiles = map[rune]components.Tile{
	'F': {Form: components.TileCeilingSlopeUp}, '7': {Form: components.TileCeilingSlopeDown}, '^': {Form: components.TileUpperHalf},
}

// tiles adds a map of cells of 16, with its corner at (x, y).
func (c *characterScene) tiles(x, y float64, rows ...string) *body {
	return c.add(archetypes.Tiles(must(components.ParseTileGrid(16, 16, characterTiles, rows...))), x, y)
}
