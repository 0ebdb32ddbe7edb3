package kernel

import (
	"math"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/manifold"
)

// onGround returns the manifold of body 2, whose centre is at the origin, with ground that is a gap below it. Up is +Y.
func onGround(gap float64) manifold.Manifold {
	return manifold.Manifold{Normal: vec(0, 1), Count: 1, Gaps: [2]float64{gap}, Gap: gap}
}

func TestWarmStartAppliesTheStoredForcesForOneSubStep(t *testing.T) {
	usePlainKernels(t)
	r := seeded(1)
	for try := range 200 {
		g := r.geometry(1+try%2, 8, 0.1)
		m := g.linear()
		m.FrictionForce = r.within(500)
		for i := range g.Count {
			m.NormalForce[i] = r.between(0, 1000)
		}
		bodies := []Body{{}, r.dynamicBody(), r.dynamicBody()}
		a, b := mechanics(bodies[1], g.a.Center), mechanics(bodies[2], g.b.Center)
		apply := func(force, point physics.Vec2) {
			a, b = a.AfterImpulse(force.Scale(-subStep), point), b.AfterImpulse(force.Scale(subStep), point)
		}
		for i := range g.Count {
			apply(g.Normal.Scale(m.NormalForce[i]), g.Points[i].Position)
		}
		apply(g.Normal.Perp().Scale(m.FrictionForce), g.Points[0].Position)

		single(&m, reusable(&m), bodies).WarmStart(bodies, false)
		if !moveAlike(bodies[1], a) || !moveAlike(bodies[2], b) {
			t.Fatalf("try %d: the bodies are %+v, want %+v and %+v", try, bodies[1:], a, b)
		}
	}
}

// Without friction the impulses solve a linear complementarity problem, whose conditions have one solution.
func TestOneRigidPassSolvesBothPointsExactly(t *testing.T) {
	usePlainKernels(t)
	r := seeded(2)
	loadedPoints := map[int]int{}
	for try := range 1000 {
		g := r.geometry(1+try%2, r.between(8, 20), 0.02)
		m := g.linear()
		bodies := []Body{{}, r.dynamicBody(), r.dynamicBody()}
		a, b := mechanics(bodies[1], g.a.Center), mechanics(bodies[2], g.b.Center)
		batch := single(&m, reusable(&m), bodies)
		pass := RigidPass(subStep, true)
		batch.Solve(bodies, &pass, false)
		batch.Read(0, &m, subStep)

		for i, point := range g.Points[:g.Count] {
			impulse := g.Normal.Scale(m.NormalForce[i] * subStep)
			a, b = a.AfterImpulse(impulse.Neg(), point.Position), b.AfterImpulse(impulse, point.Position)
		}
		if !moveAlike(bodies[1], a) || !moveAlike(bodies[2], b) || !near(batch.Total(0), m.Load()*subStep, 1e-3) {
			t.Fatalf("try %d: the forces %v do not explain the velocities or the total", try, m.NormalForce)
		}
		loaded := 0
		for i, point := range g.Points[:g.Count] {
			spare := b.VelocityAt(point.Position).Sub(a.VelocityAt(point.Position)).Dot(g.Normal) + max(-point.Depth, 0)/subStep
			if m.NormalForce[i] < 0 || spare < -2e-3 || m.NormalForce[i] > 0 && spare > 2e-3 {
				t.Fatalf("try %d: point %d has the force %g, and %g of speed to spare", try, i, m.NormalForce[i], spare)
			}
			if m.NormalForce[i] > 0 {
				loaded++
			}
		}
		loadedPoints[loaded]++
	}
	if min(loadedPoints[0], loadedPoints[1], loadedPoints[2]) < 10 {
		t.Errorf("the tries with 0, 1 and 2 loaded points number %v", loadedPoints)
	}
}

func TestFrictionFollowsCoulombsLaw(t *testing.T) {
	usePlainKernels(t)
	const falling = 10
	for _, c := range []struct{ friction, sliding, surfaceSpeed, want float32 }{
		{0, 20, 0, 20},
		{0.5, 20, 0, 20 - 0.5*falling},
		{0.5, -20, 0, -20 + 0.5*falling},
		{0.5, 3, 0, 0},
		{0.5, 0, 2, -2}, // The tangent is the normal turned toward -X.
		{0.5, 0, 50, -0.5 * falling},
	} {
		m := onGround(0)
		bodies := []Body{{}, {}, {VX: c.sliding, VY: -falling, InvMass: 0.25}}
		pass := RigidPass(subStep, false)
		batch := single(&m, Terms{Friction: c.friction, SurfaceSpeed: c.surfaceSpeed}, bodies)
		batch.Solve(bodies, &pass, false)
		if !near(bodies[2].VX, float64(c.want), 1e-5) || !near(bodies[2].VY, 0, 1e-5) || bodies[1] != (Body{}) || batch.Total(0) != 0 {
			t.Errorf("%+v: the bodies are %+v, and the total is %g", c, bodies[1:], batch.Total(0))
		}
	}
}

// Implicit Euler for a unit mass gives v' = (v - h·k·x)/(1 + h·c + h²·k).
func TestASoftPassIsAnImplicitStepOfASpring(t *testing.T) {
	usePlainKernels(t)
	const stiffness, damping, deepest, hardening, speed = 4e4, 300, 0.5, 2, -3
	const resistance = subStep*damping + subStep*subStep*stiffness
	for _, gap := range []float64{0, -0.1, -deepest, -5} {
		m := onGround(gap)
		bodies := []Body{{}, {}, {VY: speed, InvMass: 1}}
		batch := single(&m, reusable(&m), bodies)
		batch.SetSoftness(0, Softness{Rate: stiffness / (damping + subStep*stiffness), Compliance: 1 / (1 + resistance)})
		pass := SoftPass(subStep, deepest, hardening)
		batch.Solve(bodies, &pass, false)
		depth := min(-gap, deepest)
		want := (speed + subStep*stiffness*depth*(1+hardening*depth)) / (1 + resistance)
		if !near(bodies[2].VY, want, 1e-4) {
			t.Errorf("at a gap of %g the speed is %g, want %g", gap, bodies[2].VY, want)
		}
	}
}

func TestTwoPointsInOnePlaceStillStopABody(t *testing.T) {
	usePlainKernels(t)
	m := onGround(0)
	m.Count, m.TurnRadiusB = 2, 5
	bodies := []Body{{}, {}, {VY: -100, InvMass: 1, InvInertia: 0.1}}
	pass := RigidPass(subStep, false)
	single(&m, reusable(&m), bodies).Solve(bodies, &pass, false)
	if !near(bodies[2].VY, 0, 100*(1-couplingScale)) {
		t.Errorf("the speed is %g", bodies[2].VY)
	}
}

func TestSharedConstraintsAreSolvedInOrder(t *testing.T) {
	// Equal masses in a row each take half the speed of the one before.
	const count = Lanes + 3
	bodies := slices.Repeat([]Body{{InvMass: 1}}, count+2)
	bodies[0], bodies[1].VY = Body{}, 1024
	var batch Batch
	m := onGround(0)
	for id := int32(1); id <= count; id++ {
		batch.Write(batch.Append(id, id, id+1), &m, &Terms{}, subStep)
	}
	batch.UpdateMasses(0, len(batch.Marks), bodies)
	pass := RigidPass(subStep, false)
	batch.Solve(bodies, &pass, true)
	for id := 1; id < len(bodies); id++ {
		want := math.Ldexp(1024, -min(id, count))
		if !near(bodies[id].VY, want, 0) {
			t.Errorf("body %d has the speed %g, want %g", id, bodies[id].VY, want)
		}
	}
}

func TestALanesResultDoesNotDependOnTheOtherLanes(t *testing.T) {
	for seed := range uint64(30) {
		together, apart := newScene(seed, false), newScene(seed, false)
		pass := SoftPass(subStep, 1, 0.25)
		together.Solve(together.bodies, &pass, false)
		for index := range apart.Len() {
			var alone Batch
			alone.Take(alone.Append(0, 0, 0), &apart.Batch, index)
			alone.Solve(apart.bodies, &pass, false)
		}
		if !slices.Equal(together.bodies, apart.bodies) {
			t.Fatalf("seed %d: the bodies differ", seed)
		}
	}
}

func TestRollingResistanceIsBoundedByTheLoad(t *testing.T) {
	const load, rolling, invInertia = 2400, 0.5, 0.2
	const most = load * subStep * rolling * invInertia
	for spin, want := range map[float32]float64{5: 5 - most, -5: most - 5, most / 2: 0} {
		m := onGround(0)
		m.NormalForce[0] = load
		bodies := []Body{{}, {}, {W: spin, InvMass: 1, InvInertia: invInertia}}
		batch := single(&m, Terms{Rolling: rolling}, bodies)
		batch.SolveRolling(0, bodies)
		solved := bodies[2].W
		bodies[2].W = spin
		batch.WarmStartRolling(0, bodies)
		if !near(solved, want, 1e-5) || !near(bodies[2].W, want, 1e-5) {
			t.Errorf("a spin of %g becomes %g, and %g by a warm start; want %g", spin, solved, bodies[2].W, want)
		}
	}
}

func TestTheFloorLetsABodySinkNoDeeperThanSlop(t *testing.T) {
	usePlainKernels(t)
	floor := NewFloor(subStep, &lengths)
	for _, c := range []struct{ gap, speed, want float64 }{
		{0, -10, -10},
		{0, -1000, -lengths.Slop / subStep},
		{1, -1000, -(1 + lengths.Slop) / subStep},
		{-lengths.Slop - 0.1, 0, 0.1 / subStep},
		{-50, 0, lengths.PushOut},
	} {
		for id, sign := range map[int]float64{1: -1, 2: 1} {
			m := onGround(c.gap)
			bodies := make([]Body, 3)
			bodies[id] = Body{VY: float32(sign * c.speed), InvMass: 1}
			changed := single(&m, reusable(&m), bodies).EnforceFloor(bodies, &floor)
			if !near(bodies[id].VY, sign*c.want, 1e-3) || changed != (c.want != c.speed) || bodies[3-id] != (Body{}) {
				t.Errorf("%+v: body %d has the speed %g, and EnforceFloor is %v", c, id, bodies[id].VY, changed)
			}
		}
	}
}

func TestMoveKeepsAFallingBodyOnItsParabola(t *testing.T) {
	usePlainKernels(t)
	const steps, ax, ay, angularAcceleration = 40, -300, 980, 6
	for _, curved := range []bool{true, false} {
		bodies := []Body{{VX: 1}, {VX: 50, VY: -80, W: 2, InvMass: 3, InvInertia: 4}}
		before, drives := make([]Body, 2), make([]Drive, 2)
		drives[1].SetGain(ax*subStep, ay*subStep, angularAcceleration*subStep, curved)
		for range steps {
			Accelerate(bodies, before, drives, []int32{1})
			Move(bodies, before, drives, []int32{1}, make([]byte, 1), subStep)
		}
		const seconds = steps * subStep
		fall := seconds * seconds / 2
		if !curved { // Semi-implicit Euler sums 1 + 2 + ... + steps.
			fall = seconds * (seconds + subStep) / 2
		}
		b := bodies[1]
		if !near(b.DX, 50*seconds+ax*fall, 1e-4) || !near(b.DY, -80*seconds+ay*fall, 1e-4) || !near(b.DA, 2*seconds+angularAcceleration*fall, 1e-5) ||
			b.InvMass != 3 || b.InvInertia != 4 || bodies[0] != (Body{VX: 1}) {
			t.Errorf("curved %v: the bodies are %+v", curved, bodies)
		}
	}
}

func TestMoveMarksABodyThatLeavesItsBoundsOnAnySide(t *testing.T) {
	usePlainKernels(t)
	drives := []Drive{{Low: [4]float32{-1, -2, -3}, High: [4]float32{4, 5, 6}}}
	for b, want := range map[Body]byte{
		{DX: -1, DY: -2, DA: -3}: 0, {DX: 4, DY: 5, DA: 6}: 0,
		{DX: -1.1}: 1, {DY: -2.1}: 1, {DA: -3.1}: 1, {DX: 4.1}: 1, {DY: 5.1}: 1, {DA: 6.1}: 1,
	} {
		strayed := []byte{9}
		Move([]Body{b}, []Body{b}, drives, []int32{0}, strayed, subStep)
		if strayed[0] != want {
			t.Errorf("%+v has the mark %d, want %d", b, strayed[0], want)
		}
	}
}

func TestARevoluteClosesItsGapAtTheRateAskedAndConservesMomentum(t *testing.T) {
	usePlainKernels(t)
	r := seeded(3)
	for try := range 300 {
		bodies := []Body{{}, r.dynamicBody(), r.dynamicBody()}
		bodies[1].DA, bodies[2].DA = float32(r.within(0.5)), float32(r.within(0.5))
		bodies[2].DX = float32(r.within(1))
		hinge := Revolute{A: 1, B: 2, ArmA: r.vec(8), ArmB: r.vec(8), Impulse: r.vec(3)}
		line := hinge.ArmA.Sub(hinge.ArmB)
		a, b := mechanics(bodies[1], vec(0, 0)), mechanics(bodies[2], line.Add(vec(float64(bodies[2].DX), 0)))
		anchorA, anchorB := hinge.ArmA.Rotate(float64(bodies[1].DA)), b.Center.Add(hinge.ArmB.Rotate(float64(bodies[2].DA)))

		var p Revolutes
		lane := r.Int32N(2 * Lanes)
		all := Range{0, 2}
		p.Reset(2, 2, len(bodies))
		p.Set(lane, &hinge, bodies)
		p.Place(lane, line)
		p.Orient(1, physics.Turn(0))
		p.Orient(2, physics.Turn(0))
		p.Follow(bodies, []int32{1, 2})
		p.Measure(all)
		p.WarmStart(all, bodies, nil, nil)
		pass := RevolutePass{Rate: float32(10 * (try % 2)), Most: 20, Kept: 1, Tally: 1}
		p.Solve(all, bodies, &pass)

		impulse, total := p.Result(lane)
		a, b = a.AfterImpulse(impulse.Neg(), anchorA), b.AfterImpulse(impulse, anchorB)
		gap := anchorB.Sub(anchorA)
		want := gap.Unit().Scale(-min(float64(pass.Rate)*gap.Length(), float64(pass.Most)))
		got := b.VelocityAt(anchorB).Sub(a.VelocityAt(anchorA))
		if !moveAlike(bodies[1], a) || !moveAlike(bodies[2], b) || got.Distance(want) > 2e-3 || total != impulse {
			t.Fatalf("try %d: the anchors part at %v, want %v; the impulse is %v of %v", try, got, want, impulse, total)
		}
	}
}
