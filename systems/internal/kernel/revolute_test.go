package kernel

// The angular part of a revolute constraint.

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/physics"
)

func randomAngular(r random) *Angular {
	a := &Angular{Least: math.Inf(-1), Most: math.Inf(1), Rest: r.within(1), Impulse: r.within(3)}
	if r.oneIn(2) {
		a.Least = r.within(0.01)
		a.Most = a.Least + r.Float64()*0.01
	}
	if r.oneIn(2) {
		a.Friction = 100 * r.Float64()
	}
	if r.oneIn(2) {
		a.PerStretch, a.PerLast, a.PerSpin = -4*r.Float64(), -0.1*r.Float64(), r.Float64()
	}
	if r.oneIn(2) {
		a.SettlingArm, a.SettlingSpring = r.Float64(), r.Float64()
	}
	return a
}

func TestOnePassSolvesAHingeWithALimitAndFriction(t *testing.T) {
	r := seeded(7)
	for try := range 500 {
		bodies := []Body{{}, r.dynamicBody(), r.dynamicBody()}
		bodies[1].InvInertia, bodies[2].InvInertia = bodies[1].InvMass/20, bodies[2].InvMass/30
		hinge := Revolute{A: 1, B: 2, ArmA: r.vec(8), ArmB: r.vec(8), Impulse: r.vec(3)}
		line := hinge.ArmA.Sub(hinge.ArmB)
		random := randomAngular(r)
		law := Angular{Least: -math.Abs(random.Least), Most: math.Abs(random.Most), Friction: random.Friction, Impulse: random.Impulse}
		a, b := mechanics(bodies[1], vec(0, 0)), mechanics(bodies[2], line)

		var p Revolutes
		all, lane, pass := Range{0, 1}, r.Int32N(Lanes), RevolutePass{Kept: 1, Tally: 1, PerH: 240}
		p.Reset(0, 1, len(bodies))
		p.Set(lane, &hinge, bodies)
		p.SetAngular(lane, &law)
		p.Place(lane, line)
		p.Orient(1, physics.Turn(0))
		p.Orient(2, physics.Turn(0))
		p.Follow(bodies, []int32{1, 2})
		p.Measure(all)
		p.WarmStart(all, bodies, bodies, &pass)
		p.Solve(all, bodies, &pass)

		impulse, _ := p.Result(lane)
		torque, _ := p.AngularResult(lane)
		a, b = a.AfterImpulse(impulse.Neg(), hinge.ArmA), b.AfterImpulse(impulse, hinge.ArmA)
		a.AngularVelocity -= torque / a.Inertia
		b.AngularVelocity += torque / b.Inertia
		if parting := b.VelocityAt(hinge.ArmA).Distance(a.VelocityAt(hinge.ArmA)); !moveAlike(bodies[1], a) || !moveAlike(bodies[2], b) || parting > 2e-3 {
			t.Fatalf("try %d: the anchors part at %g, or the impulses are not those that were applied", try, parting)
		}
		// Friction resists in full where the hinge turns, and a limit adds to it only where that is reached.
		const near = 1e-3
		spin, least, most := b.AngularVelocity-a.AngularVelocity, -law.Friction, law.Friction
		if math.Abs(spin) > near {
			least = -math.Copysign(law.Friction, spin)
			most = least
		}
		if spin < 240*law.Least+near {
			most = math.Inf(1)
		}
		if spin > 240*law.Most-near {
			least = math.Inf(-1)
		}
		if spin < 240*law.Least-near || spin > 240*law.Most+near || torque < least-0.01 || torque > most+0.01 {
			t.Fatalf("try %d: it turns at %g with an impulse of %g, under %+v", try, spin, torque, law)
		}
	}
}
