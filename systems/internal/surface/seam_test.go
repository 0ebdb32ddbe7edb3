package surface_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/surface"
)

var angles = []float64{0, 0.3, math.Pi / 2, 2.5, -1}

func TestCorrectSeamTurnsANormalOnlyIfANeighbourBuriesIt(t *testing.T) {
	// The ground's top is at y = 0, and its left face at x = 0.
	tile, flush, lower := box(0, 0, 16, 16), box(-16, 0, 0, 16), box(-16, 4, 0, 16)
	sunk := box(-9.95, -9.8, 0.05, 0.2) // 0.2 into the floor and 0.05 past the seam
	for _, c := range []struct {
		what         string
		ground, body surface.Part
		neighbours   []surface.Part
		first        physics.Vec2 // the normal before CorrectSeam
		normal       physics.Vec2
		depth        float64
	}{
		{"a box at a seam", tile, sunk, []surface.Part{flush}, left, up, 0.2},
		{"a box on overlapping ground", tile, sunk, []surface.Part{box(-16, 0, 5, 16)}, left, up, 0.2},
		{"a box at a lone tile", tile, sunk, nil, left, left, 0.05},
		{"a box at a step", tile, sunk, []surface.Part{lower}, left, left, 0.05},
		{"a box at a gap", tile, sunk, []surface.Part{box(-16, 0, -3, 16)}, left, left, 0.05},
		{"a box on the open top", tile, box(3, -9.9, 13, 0.1), []surface.Part{flush}, up, up, 0.1},
		{"a box in an inner corner", box(0, -16, 16, 16), box(-9.9, -10, 0.1, 0), []surface.Part{flush}, left, left, 0.1},
		{"a ball at a real corner", tile, ball(-3, -4, 5.1), []surface.Part{lower}, vec(-0.6, -0.8), vec(-0.6, -0.8), 0.1},
		{"a ball at a bump", ball(0, 3, 5), ball(-6, -5, 5.1), []surface.Part{box(-50, 0, 50, 16)}, vec(-0.6, -0.8), vec(-0.6, -0.8), 0.1},
		{"a ball at a bump's foot", ball(0, 3, 5), ball(-8, -3, 5.1), []surface.Part{box(-50, 0, 50, 16)}, vec(-0.8, -0.6), vec(-0.8, -0.6), 0.1},
		{"a box deep in a seam", tile, box(-7, -4, 3, 6), []surface.Part{flush}, left, up, 6},
	} {
		for _, angle := range angles {
			what := fmt.Sprintf("%s, turned by %g", c.what, angle)
			ground, body := turn(c.ground, angle), turn(c.body, angle)
			var neighbours []surface.Part
			for _, neighbour := range c.neighbours {
				neighbours = append(neighbours, turn(neighbour, angle))
			}
			m := nearest(ground, body)
			if m.Normal.Distance(c.first.Rotate(angle)) > 1e-9 {
				t.Fatalf("%s: the scene starts with the normal %v", what, m.Normal)
			}
			if !rules.CorrectSeam(&m, &ground, &body, neighbours) {
				t.Errorf("%s: the contact is dropped", what)
			}
			checkManifold(t, what, m, c.normal.Rotate(angle), c.depth)
		}
	}
}

func TestCorrectSeamNeverLetsASeamPushARollingBallBack(t *testing.T) {
	tile, neighbours := box(0, 0, 16, 16), []surface.Part{box(-16, 0, 0, 16)}
	for x := -2.0; x <= 2; x += 1.0 / 64 {
		body := ball(x, -4.9, 5)
		m := nearest(tile, body)
		pushes := rules.CorrectSeam(&m, &tile, &body, neighbours)
		if pushes && (m.Normal.Distance(up) > 1e-9 || m.Depth > 0.1+1e-9) || !pushes && x >= 0 {
			t.Fatalf("at x = %g CorrectSeam is %v, with the normal %v and the depth %g", x, pushes, m.Normal, m.Depth)
		}
	}
}

func TestCorrectSeamDropsAContactWithATileThatHasNoOpenFace(t *testing.T) {
	// The tile lies under a wall and beside a floor, so only its corner reaches the air.
	tile, body := box(0, 0, 16, 16), box(-9.95, -9.9, 0.05, 0.1)
	m := nearest(tile, body)
	if rules.CorrectSeam(&m, &tile, &body, []surface.Part{box(-16, 0, 0, 16), box(0, -16, 16, 0)}) {
		t.Errorf("it pushes with %+v", m)
	}
}

func TestCorrectSeamKeepsAContactFromWhichThereIsNoWayOut(t *testing.T) {
	tile, body := box(0, 0, 16, 16), ball(4, 8, 2)
	m := nearest(tile, body)
	if !rules.CorrectSeam(&m, &tile, &body, []surface.Part{box(-16, 0, 0, 16), box(16, 0, 32, 16), box(0, -16, 16, 0), box(0, 16, 16, 32)}) {
		t.Error("the contact is dropped")
	}
	checkManifold(t, "a ball inside solid ground", m, left, 6)
}

// A plank leans over the seam at the origin, with its underside 0.1 below the tile's corner.
// Its low end is deeper still below the plane of the tile's top, which counts only if the ground goes on level.
func TestCorrectSeamTellsALevelSeamFromACrest(t *testing.T) {
	const lean = -0.05
	tile, plank := box(0, 0, 16, 16), turn(box(-10, -3.9, 10, 0.1), lean)

	m := nearest(tile, plank)
	if !rules.CorrectSeam(&m, &tile, &plank, []surface.Part{box(-16, 0, 0, 16)}) || m.Normal.Distance(up) > 1e-9 {
		t.Errorf("on level ground the normal is %v, want %v", m.Normal, up)
	}

	m = nearest(tile, plank)
	if !rules.CorrectSeam(&m, &tile, &plank, []surface.Part{polygon(vec(-16, 8), vec(0, 0), vec(0, 16), vec(-16, 16))}) {
		t.Error("on a crest the contact is dropped")
	}
	checkManifold(t, "on a crest", m, up.Rotate(lean), 0.1)
}
