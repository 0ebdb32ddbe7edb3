package surface_test

// The scenes are in pixels, with y down. Expected values follow from their geometry.

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/surface"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

var (
	lengths = tuning.For(100)
	rules   = surface.NewRules(lengths)

	up, down, left, right = vec(0, -1), vec(0, 1), vec(-1, 0), vec(1, 0)
)

func vec(x, y float64) physics.Vec2 { return physics.Vec2{X: x, Y: y} }

// box is a part by its corners.
func box(x0, y0, x1, y1 float64) surface.Part {
	return surface.Part{Shape: physics.Box(x1-x0, y1-y0), Pose: physics.At((x0+x1)/2, (y0+y1)/2)}
}

func ball(x, y, radius float64) surface.Part {
	return surface.Part{Shape: physics.Circle(radius), Pose: physics.At(x, y)}
}

func polygon(corners ...physics.Vec2) surface.Part {
	shape, err := physics.Polygon(corners...)
	if err != nil {
		panic(err)
	}
	return surface.Part{Shape: shape}
}

// turn returns a part turned about the origin.
func turn(part surface.Part, angle float64) surface.Part {
	part.Pose = physics.Pose{Position: part.Pose.Position.Rotate(angle), Rotation: physics.Turn(part.Pose.Rotation.Angle() + angle)}
	return part
}

func nearest(a, b surface.Part) physics.Manifold {
	return physics.Nearest(a.Shape, a.Pose, b.Shape, b.Pose, lengths.Margin)
}

func checkManifold(t *testing.T, what string, m physics.Manifold, normal physics.Vec2, depth float64) {
	t.Helper()
	if !(m.Count > 0 && m.Normal.Distance(normal) < 1e-9 && math.Abs(m.Depth-depth) < 1e-9) {
		t.Errorf("%s: %d points, the normal %v and the depth %g, want %v and %g", what, m.Count, m.Normal, m.Depth, normal, depth)
	}
}

func TestReachIsTheFarthestVertexPlusTheRadius(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	anywhere := func() physics.Vec2 { return vec(200*random.Float64()-100, 200*random.Float64()-100) }
	for _, shape := range []physics.Shape{
		physics.Circle(3).Offset(4, -1), physics.Box(10, 4).Offset(-7, 2), physics.Capsule(20, 6), physics.RoundedBox(8, 12, 2),
		physics.Segment(vec(1, 2), vec(5, -3)), polygon(vec(-7, 5), vec(0, -8), vec(8, 6)).Shape,
	} {
		for try := range 200 {
			part, point := surface.Part{Shape: shape, Pose: physics.Pose{Position: anywhere()}}, anywhere()
			direction := []physics.Vec2{up, down, left, right, anywhere().Unit()}[try%5]
			if try%2 == 0 { // the others take the shortcut for a direction along an axis
				part.Pose.Rotation = physics.Turn(7 * random.Float64())
			}
			want := math.Inf(-1)
			for i := range shape.NumVertices() {
				want = max(want, part.Pose.ToWorld(shape.Vertex(i)).Sub(point).Dot(direction)+shape.Radius())
			}
			if got := part.Reach(point, direction); !(math.Abs(got-want) < 1e-9) {
				t.Fatalf("a %v reaches %g along %v, want %g", shape, got, direction, want)
			}
		}
	}
}

func TestAlongMeasuresTheOverlapOfTheProjections(t *testing.T) {
	a, b, point := box(0, 0, 10, 10), ball(12, -9, 5), vec(30, -40)
	checkManifold(t, "to the right", surface.Along(&a, &b, right, point), right, 10-(12-5))
	checkManifold(t, "upward", surface.Along(&a, &b, up, point), up, -4)
	m := surface.Along(&a, &b, vec(0.6, -0.8), point)
	checkManifold(t, "aslant", m, vec(0.6, -0.8), 0.6*10-(0.6*12+0.8*9-5))
	if m.Count != 1 || m.Points[0] != (physics.ContactPoint{Position: point, Depth: m.Depth}) {
		t.Errorf("the points are %+v", m.Points[:m.Count])
	}
}

func TestFlipGivesTheManifoldOfTheOtherOrder(t *testing.T) {
	floor := box(-50, 0, 50, 10)
	for _, body := range []surface.Part{turn(box(0, -9.5, 10, 0.5), 0.01), ball(3, -4, 5)} {
		m, want := nearest(floor, body), nearest(body, floor)
		surface.Flip(&m)
		checkManifold(t, body.Shape.String(), m, down, want.Depth)
		for i, point := range want.Points[:want.Count] {
			if m.Points[i].Position.Distance(point.Position) > 1e-9 {
				t.Errorf("a %v: point %d is %+v, want %+v", body.Shape, i, m.Points[i], point)
			}
		}
	}
}

func TestAlongFacePrefersAFaceThatLooksAlongTheNormal(t *testing.T) {
	floor, round, other := box(-50, 0, 50, 10), ball(0, -3, 5), ball(0, 5, 5)
	point := vec(0, 1)
	checkManifold(t, "a's face", rules.AlongFace(&floor, &round, up.Rotate(0.3), point), up, 2)
	checkManifold(t, "b's face", rules.AlongFace(&round, &floor, down.Rotate(0.3), point), down, 2)
	checkManifold(t, "no faces", rules.AlongFace(&other, &round, vec(0.6, -0.8), point), vec(0.6, -0.8), 10-0.8*8)
	checkManifold(t, "no face alike", rules.AlongFace(&floor, &round, vec(0.6, -0.8), point), vec(0.6, -0.8), 0.6*50+5-0.8*3)

	tilted := turn(box(-5, -9, 5, 1), 0.2)
	lowest := vec(5, 1).Rotate(0.2).Y
	checkManifold(t, "the better of two faces", rules.AlongFace(&floor, &tilted, up.Rotate(0.05), point), up, lowest)
}

func TestAOneWaySurfaceStopsOnlyWhatComesFromItsSolidSide(t *testing.T) {
	steepest := math.Acos(tuning.OneWayCosine)
	for _, c := range []struct {
		what           string
		angle, depth   float64
		standing, want bool
	}{
		{"a landing", 0, 0, false, true},
		{"a landing within the resting overlap", 0, lengths.Slop, false, true},
		{"a body halfway through", 0, 4, false, false},
		{"a standing body that is pressed in", 0, 4, true, true},
		{"a slanted landing", steepest - 0.01, 0, false, true},
		{"a glancing blow", -steepest - 0.01, 0, false, false},
		{"a push from the side", math.Pi / 2, 0, true, false},
		{"a jump from below", math.Pi, 0, true, false},
	} {
		for _, side := range []physics.Vec2{up, right, vec(-0.6, 0.8)} {
			if got := rules.Stops(side, side.Rotate(c.angle), c.depth, c.standing); got != c.want {
				t.Errorf("%s on the side %v: Stops is %v", c.what, side, got)
			}
		}
	}
}
