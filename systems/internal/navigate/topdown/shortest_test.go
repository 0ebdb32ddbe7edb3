package topdown_test

// Routes against an independent method: a full visibility graph, with many nodes round each corner.

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// block is a convex obstacle, grown by the walker's radius.
type block struct {
	core   []physics.Vec2
	radius float64
	bounds physics.Bounds
}

func newBlock(shape physics.Shape, at physics.Vec2, walkerRadius float64) block {
	b := block{radius: shape.Radius() + walkerRadius, bounds: shape.Bounds(physics.At(at.X, at.Y)).Inflate(walkerRadius)}
	for i := range shape.NumVertices() {
		b.core = append(b.core, shape.Vertex(i).Add(at))
	}
	return b
}

func toSegment(p, a, b physics.Vec2) float64 {
	if a == b {
		return p.Distance(a)
	}
	return p.Distance(a.Lerp(b, max(0, min(p.Sub(a).Dot(b.Sub(a))/b.DistanceSquared(a), 1))))
}

// open reports whether a leg keeps out of every block, but for some slack.
func open(blocks []block, a, b physics.Vec2, slack float64) bool {
	side := func(p, from, to physics.Vec2) float64 { return to.Sub(from).Cross(p.Sub(from)) }
	box := physics.BoundsFromCorners(a, b)
	for _, o := range blocks {
		if !o.bounds.Overlaps(box) {
			continue
		}
		inside := len(o.core) > 2
		for i, c := range o.core {
			d := o.core[(i+1)%len(o.core)]
			inside = inside && side(a, c, d) > 0
			crosses := side(a, c, d)*side(b, c, d) < 0 && side(c, a, b)*side(d, a, b) < 0
			if crosses || min(toSegment(c, a, b), toSegment(a, c, d), toSegment(b, c, d)) < o.radius-slack {
				return false
			}
		}
		if inside {
			return false
		}
	}
	return true
}

// corner is a node of the reference, with its direction from its vertex.
type corner struct{ at, out physics.Vec2 }

// cornerSides makes the reference's arcs at most 0.15% too long.
const cornerSides = 48

func cornersOf(blocks []block) (corners []corner) {
	for _, o := range blocks {
		for _, vertex := range o.core {
			for i := range cornerSides {
				out := xy(1, 0).Rotate((float64(i) + 0.5) * 2 * math.Pi / cornerSides)
				if at := vertex.AddScaled(out, o.radius/math.Cos(math.Pi/cornerSides)); open(blocks, at, at, 1e-6) {
					corners = append(corners, corner{at, out})
				}
			}
		}
	}
	return corners
}

// shortest returns the length of the shortest path, which is infinite if there is none.
func shortest(blocks []block, corners []corner, from, to physics.Vec2) float64 {
	type node struct {
		corner
		cost, rest float64
	}
	left := []node{{corner{at: from}, 0, from.Distance(to)}, {corner{at: to}, math.Inf(1), 0}}
	for _, c := range corners {
		left = append(left, node{c, math.Inf(1), c.at.Distance(to)})
	}
	for {
		best := 0
		for i := range left {
			if left[i].cost+left[i].rest < left[best].cost+left[best].rest {
				best = i
			}
		}
		here := left[best]
		if here.at == to || math.IsInf(here.cost, 1) {
			return here.cost
		}
		left = slices.Delete(left, best, best+1)
		for i := range left {
			offset := left[i].at.Sub(here.at)
			distance := offset.Length()
			grazes := max(math.Abs(offset.Dot(here.out)), math.Abs(offset.Dot(left[i].out))) < 0.15*distance || distance < 2
			if grazes && here.cost+distance < left[i].cost && open(blocks, here.at, left[i].at, 1e-6) {
				left[i].cost = here.cost + distance
			}
		}
	}
}

// scatterShapes spawns polygons, circles, capsules and thin walls, which may overlap.
func scatterShapes(g game, random *rand.Rand, side, radius float64) (blocks []block) {
	for range 30 {
		w, h := 10+110*random.Float64(), 5+40*random.Float64()
		shape := [...]physics.Shape{
			physics.Box(w, h), physics.Circle(h), physics.Capsule(w, h/2), physics.Segment(xy(-w, 0), xy(w, 0)),
			must(physics.Polygon(xy(0, 0), xy(w, 0), xy(w/3, h))),
		}[random.IntN(5)].Rotate(7 * random.Float64())
		at := xy(random.Float64(), random.Float64()).Scale(side)
		g.wall(shape, at)
		blocks = append(blocks, newBlock(shape, at, radius))
	}
	return blocks
}

func scatterTiles(share float64, cells int) func(game, *rand.Rand, float64, float64) []block {
	return func(g game, random *rand.Rand, _, radius float64) (blocks []block) {
		rows := clutter(random, cells, share)
		g.tiles(rows...)
		for y, row := range rows {
			for x, tile := range row {
				if tile == '#' {
					blocks = append(blocks, newBlock(physics.Box(cell, cell), middle(x, y), radius))
				}
			}
		}
		return blocks
	}
}

func TestRoutesAreWithinTwoPercentOfTheShortest(t *testing.T) {
	for _, level := range []struct {
		name  string
		side  float64
		build func(game, *rand.Rand, float64, float64) []block
	}{
		{"shapes", 600, scatterShapes}, {"sparse tiles", 40 * cell, scatterTiles(0.03, 40)}, {"dense tiles", 20 * cell, scatterTiles(0.25, 20)},
	} {
		worst, sum, count := 1.0, 0.0, 0
		for seed := range *seeds {
			random, g, radius := newRandom(seed), newGame(t, systems.Config{}), [...]float64{6, 2, 7.5, 12, 4}[seed%5]
			blocks := level.build(g, random, level.side, radius)
			corners, probe := cornersOf(blocks), g.probe(physics.Circle(radius))
			place := func() physics.Vec2 {
				for {
					if p := xy(random.Float64(), random.Float64()).Scale(level.side); open(blocks, p, p, 0) {
						return p
					}
				}
			}
			for range 4 {
				from, to := place(), place()
				name := fmt.Sprintf("%s, seed %d, %v to %v", level.name, seed, from, to)
				route, reached := systems.FindRoute(probe, from, to, nil)
				for i := 1; i < len(route); i++ {
					if !open(blocks, route[i-1].Point, route[i].Point, radius/400) {
						t.Errorf("%s: leg %d is blocked", name, i)
					}
				}
				want := shortest(blocks, corners, from, to)
				if reached == math.IsInf(want, 1) || reached && length(route) > 1.02*want {
					t.Errorf("%s: reached is %v after %g, and the shortest is %g", name, reached, length(route), want)
				} else if reached {
					worst, sum, count = max(worst, length(route)/want), sum+length(route)/want, count+1
				}
			}
		}
		t.Logf("%s: %d routes, mean %.4f, worst %.4f", level.name, count, sum/float64(count), worst)
	}
}
