package kernel

// Random scenes, and what the tests need to check them with package physics in float64.

import (
	"math"
	"math/rand/v2"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

const (
	tick    = 1.0 / 60
	subStep = tick / 4
)

var (
	lengths = tuning.For(100)
	limits  = NewLimits(tick, subStep, &lengths)
)

func vec(x, y float64) physics.Vec2 { return physics.Vec2{X: x, Y: y} }

func near[T float32 | float64](got T, want, tolerance float64) bool {
	return math.Abs(float64(got)-want) <= tolerance
}

type random struct{ *rand.Rand }

func seeded(seed uint64) random { return random{rand.New(rand.NewPCG(seed, 1))} }

func (r random) between(low, high float64) float64 { return low + (high-low)*r.Float64() }
func (r random) within(size float64) float64       { return r.between(-size, size) }
func (r random) vec(size float64) physics.Vec2     { return vec(r.within(size), r.within(size)) }
func (r random) oneIn(n int) bool                  { return r.IntN(n) == 0 }

// scale returns a number up to largest, as likely in any of four decades, so that it falls on both sides of each threshold.
func (r random) scale(largest float64) float64 { return largest * math.Pow(10, -4*r.Float64()) }

func (r random) dynamicBody() Body {
	speed := r.scale(300)
	return Body{
		VX: float32(r.within(speed)), VY: float32(r.within(speed)), W: float32(r.within(speed / 20)),
		InvMass: float32(r.between(0.2, 2)), InvInertia: float32(r.between(0.002, 0.02)),
	}
}

// mechanics returns a body with its centre of mass at a point.
func mechanics(b Body, center physics.Vec2) physics.Body {
	result := physics.Body{Center: center, Velocity: vec(float64(b.VX), float64(b.VY)), AngularVelocity: float64(b.W)}
	if b.InvMass != 0 {
		result.Mass = 1 / float64(b.InvMass)
	}
	if b.InvInertia != 0 {
		result.Inertia = 1 / float64(b.InvInertia)
	}
	return result
}

func moveAlike(got Body, want physics.Body) bool {
	const tolerance = 2e-3
	return near(got.VX, want.Velocity.X, tolerance) && near(got.VY, want.Velocity.Y, tolerance) && near(got.W, want.AngularVelocity, tolerance)
}

// geometry is a contact as the world has it.
type geometry struct {
	physics.Manifold
	a, b manifold.Pose
}

// geometry returns a contact whose points are about spread apart.
func (r random) geometry(points int, spread, gap float64) geometry {
	normal := vec(1, 0).Rotate(r.within(math.Pi))
	middle := r.vec(1000)
	pose := func(side float64) manifold.Pose {
		return manifold.Pose{Center: middle.AddScaled(normal, side*r.between(3, 10)).AddScaled(normal.Perp(), r.within(5)), Angle: r.within(3)}
	}
	g := geometry{physics.Manifold{Normal: normal, Count: points, Depth: math.Inf(-1)}, pose(-1), pose(1)}
	for i := range points {
		g.Points[i] = physics.ContactPoint{Position: middle.AddScaled(normal.Perp(), (float64(i)-0.5)*spread), Depth: r.within(gap)}
		g.Depth = max(g.Depth, g.Points[i].Depth)
	}
	return g
}

func (g *geometry) linear() manifold.Manifold {
	var m manifold.Manifold
	m.SetReference(g.a, g.b, 12, 12)
	m.SetPoints(&g.Manifold, g.a.Center, g.b.Center)
	return m
}

func stanceAt(at manifold.Pose) Stance {
	return Stance{X: at.Center.X, Y: at.Center.Y, Angle: at.Angle}
}

// reusable returns terms that let a manifold last while its bodies slide by 1 and turn by 0.01.
func reusable(m *manifold.Manifold) Terms {
	return Terms{Gaps: m.Gaps, Slide: 1, TurnLoaded: 0.01, TurnUnloaded: 0.01, Thickness: 5}
}

// single returns a batch of one constraint, between the bodies 1 and 2.
func single(m *manifold.Manifold, terms Terms, bodies []Body) *Batch {
	var b Batch
	b.Write(b.Append(7, 1, 2), m, &terms, subStep)
	b.UpdateMasses(0, 1, bodies)
	return &b
}

// scene is a batch of one colour, with every kind of constraint in it.
type scene struct {
	Batch
	bodies  []Body
	stances []Stance
}

// newScene returns a scene whose last wide constraint is, for most seeds, partly
// filled. With fixed, each constraint has an immovable body.
func newScene(seed uint64, fixed bool) *scene {
	const kinematic = 1
	r := seeded(seed)
	s := &scene{bodies: []Body{{}, {VX: 0.3, VY: -0.2, W: 0.01, DX: 0.01, DA: 1e-4}}, stances: []Stance{{}, {X: 5, Y: -3, Angle: 0.4, VX: 0.3, VY: -0.2, Spin: 0.01, Swing: 0.5}}}
	pointChoices := 1 + r.IntN(2) // Wide constraints with no second point take a path of their own.
	circles := !fixed && r.oneIn(2)
	count := 1 + r.IntN(20*Lanes)
	for contact := range int32(count + count/4) {
		g := r.geometry(1+r.IntN(pointChoices), r.scale(20)+r.scale(20), r.scale(4))
		ids := [2]int32{-1, -1}
		if fixed || r.oneIn(4) {
			side, id := r.IntN(2), r.Int32N(kinematic+1)
			ids[side] = id
			shift := vec(s.stances[id].X, s.stances[id].Y).Sub([2]manifold.Pose{g.a, g.b}[side].Center)
			g.a.Center, g.b.Center = g.a.Center.Add(shift), g.b.Center.Add(shift)
			for i := range g.Points {
				g.Points[i].Position = g.Points[i].Position.Add(shift)
			}
			[2]*manifold.Pose{&g.a, &g.b}[side].Angle = s.stances[id].Angle
		}
		m := g.linear()
		terms := reusable(&m)
		if circles && ids == [2]int32{-1, -1} && r.oneIn(2) {
			line := g.b.Center.Sub(g.a.Center)
			terms.RadiusA, terms.RadiusB = 2, float32(line.Length()-2+g.Depth)
			m.SetCircles(line, line.Length(), 2, float64(terms.RadiusB))
		}
		for side, at := range [2]manifold.Pose{g.a, g.b} {
			if ids[side] < 0 {
				ids[side] = s.addBody(r, at)
			}
		}
		if r.oneIn(2) {
			m.Forces = manifold.Forces{NormalForce: [2]float64{r.scale(1e4), r.scale(1e4) * float64(r.IntN(int(m.Count)))}, FrictionForce: r.within(100)}
		}
		if r.oneIn(3) {
			terms.Bounce, terms.Rest = r.Float32(), float32(r.scale(1e3))
		}
		terms.Friction = r.Float32() * float32(r.IntN(3))
		terms.SurfaceSpeed = float32(r.within(20) * float64(r.IntN(2)))
		terms.TurnUnloaded = 0.04
		terms.Thickness = float32(r.scale(10) + r.scale(10))
		terms.Touching = r.oneIn(2)
		index := s.Append(contact, ids[0], ids[1])
		s.Write(index, &m, &terms, subStep)
		s.SetSoftness(index, Softness{Rate: float32(r.between(5, 50)), Compliance: r.Float32() / 10})
	}
	for s.Len() > count { // A lane that has been emptied must be as harmless as a new one.
		s.Remove(r.IntN(s.Len()))
	}
	s.UpdateMasses(0, len(s.Marks), s.bodies)
	return s
}

// addBody adds a dynamic body that has moved some way from a pose.
func (s *scene) addBody(r random, at manifold.Pose) int32 {
	b := r.dynamicBody()
	moved := r.scale(2)
	b.DX, b.DY, b.DA = float32(r.within(moved)), float32(r.within(moved)), float32(r.within(moved/20))
	at.Center = at.Center.Add(r.vec(r.scale(2)))
	at.Angle += r.within(r.scale(0.1))
	stance := stanceAt(at)
	stance.VX, stance.VY, stance.Spin = b.VX, b.VY, b.W
	stance.Swing = abs(b.W) * float32(r.between(5, 100))
	s.bodies = append(s.bodies, b)
	s.stances = append(s.stances, stance)
	return int32(len(s.bodies) - 1)
}
