package physics

// Seeded shapes, and slow, plain answers to check the real routines against.

import (
	"math"
	"math/rand/v2"
	"testing"
)

type dice struct{ *rand.Rand }

func seeded(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 0))} }

func (d dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }
func (d dice) signed(limit float64) float64      { return d.between(-limit, limit) }
func (d dice) vec(limit float64) Vec2            { return Vec2{d.signed(limit), d.signed(limit)} }
func (d dice) angle() float64                    { return d.signed(math.Pi) }
func (d dice) pose(limit float64) Pose           { return Pose{d.vec(limit), Turn(d.angle())} }
func (d dice) whole(limit int) float64           { return float64(d.IntN(2*limit+1) - limit) }

// convex returns any kind of convex shape, some 2 to 60 across.
func (d dice) convex() Shape {
	w, h := d.between(2, 60), d.between(2, 60)
	var s Shape
	switch d.IntN(7) {
	case 0:
		s = Circle(w / 2)
	case 1:
		s = Box(w, h)
	case 2:
		s = Capsule(w, h)
	case 3:
		s = RoundedBox(w, h, d.between(0, min(w, h)/2))
	case 4:
		s = Segment(d.vec(30), d.vec(30))
	case 5:
		s = d.polygon(w, h)
	default:
		s = d.polygon(w, h).Inflate(d.between(0, 5))
	}
	if d.IntN(3) == 0 {
		s = s.Offset(d.signed(20), d.signed(20))
	}
	return s
}

func (d dice) polygon(w, h float64) Shape {
	points := make([]Vec2, 3+d.IntN(6))
	for i := range points {
		sin, cos := math.Sincos((float64(i) + d.between(0, 0.9)) * 2 * math.Pi / float64(len(points)))
		points[i] = Vec2{cos * w / 2, sin * h / 2}
	}
	return must(Polygon(points...))
}

// aligned returns a shape on a coarse grid, so that flush faces, shared corners and ties are common.
func (d dice) aligned() Shape {
	w, h := float64(2+2*d.IntN(3)), float64(2+2*d.IntN(3))
	return []Shape{
		Box(w, h), Box(h, w), Capsule(w, h), Circle(w / 2), RoundedBox(w+2, h+2, 1),
		Segment(Vec2{}, Vec2{w, 0}), Segment(Vec2{w, w}, Vec2{}), must(Polygon(Vec2{}, Vec2{w, 0}, Vec2{0, h})),
	}[d.IntN(8)]
}

// star returns a ring of points that never crosses itself.
func (d dice) star(count int, radius float64) []Vec2 {
	points := make([]Vec2, count)
	for i := range points {
		points[i] = Vec2{d.between(0.2, 1) * radius, 0}.Rotate((float64(i) + d.between(0, 0.8)) * 2 * math.Pi / float64(count))
	}
	return points
}

// shape returns a convex shape or one of several parts.
func (d dice) shape() Shape {
	switch d.IntN(6) {
	case 0:
		return must(Compound(d.convex(), d.convex(), d.convex()))
	case 1:
		return must(Outline(d.star(4+d.IntN(8), 40)...))
	case 2:
		return must(Chain(d.star(3+d.IntN(5), 40)...))
	}
	return d.convex()
}

func must[T any](s T, err error) T {
	if err != nil {
		panic(err)
	}
	return s
}

// solid is a convex part laid out in the world.
type solid struct {
	core   []Vec2
	radius float64
}

func laid(s Shape, pose Pose) solid {
	out := solid{radius: s.Radius()}
	for i := range s.NumVertices() {
		out.core = append(out.core, pose.ToWorld(s.Vertex(i)))
	}
	return out
}

func speck(at Vec2) solid { return solid{core: []Vec2{at}} }

// gapAlong returns the room between the shadows of a and b on a unit axis.
func gapAlong(a, b solid, axis Vec2) float64 {
	gap := math.Inf(1)
	for _, p := range a.core {
		for _, q := range b.core {
			gap = min(gap, axis.Dot(q.Sub(p)))
		}
	}
	return gap - a.radius - b.radius
}

// trueGap returns the signed distance: the most room on any axis. The best
// axis joins two vertices or is square to a side, so it tries them all.
func trueGap(a, b solid) float64 {
	best := gapAlong(a, b, Vec2{1, 0})
	try := func(axis Vec2) {
		if axis = axis.Unit(); axis != (Vec2{}) {
			best = max(best, gapAlong(a, b, axis), gapAlong(a, b, axis.Neg()))
		}
	}
	for _, core := range [][]Vec2{a.core, b.core} {
		for i, p := range core {
			try(p.Sub(core[(i+1)%len(core)]).Perp())
		}
	}
	for _, p := range a.core {
		for _, q := range b.core {
			try(q.Sub(p))
		}
	}
	return best
}

// leastGap is trueGap over every pair of parts.
func leastGap(a Shape, poseA Pose, b Shape, poseB Pose) float64 {
	gap := math.Inf(1)
	for i := range a.NumParts() {
		for j := range b.NumParts() {
			gap = min(gap, trueGap(laid(a.Part(i), poseA), laid(b.Part(j), poseB)))
		}
	}
	return gap
}

func wantNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Fatalf("%s is %.15g, want %.15g within %g", what, got, want, tolerance)
	}
}

func wantVec(t *testing.T, what string, got, want Vec2, tolerance float64) {
	t.Helper()
	if !(got.Distance(want) <= tolerance) {
		t.Fatalf("%s is %v, want %v within %g", what, got, want, tolerance)
	}
}

// eachSeed runs check with the seeds from 0, and names the one that fails.
func eachSeed(t *testing.T, count uint64, check func(d dice)) {
	t.Helper()
	var seed uint64
	defer func() {
		if seed < count {
			t.Logf("with seed %d", seed)
		}
	}()
	for ; seed < count; seed++ {
		check(seeded(seed))
	}
}
