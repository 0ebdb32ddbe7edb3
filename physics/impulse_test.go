package physics

// The impulse against conservation laws and a collision taken in tiny steps.

import (
	"math"
	"testing"
)

func (d dice) body() Body {
	mass := math.Pow(10, d.signed(1))
	return Body{d.vec(20), d.vec(100), d.signed(10), mass, float64(min(d.IntN(4), 1)) * mass * d.between(20, 400)}
}

func TestImpulseKeepsMomentumAndAddsNoEnergy(t *testing.T) {
	eachSeed(t, 100000, func(d dice) {
		a, b, point, normal := d.body(), d.body(), d.vec(20), Vec2{1, 0}.Rotate(d.angle())
		contact := Material{float64(d.IntN(3)) * d.between(0, 2), min(d.between(0, 2), 1)}
		impulse := Impulse(a, b, point, normal, contact)
		afterA, afterB := a.AfterImpulse(impulse.Neg(), point), b.AfterImpulse(impulse, point)
		wantVec(t, "the momentum", afterA.Momentum().Add(afterB.Momentum()), a.Momentum().Add(b.Momentum()), 1e-9)
		if a.Inertia > 0 && b.Inertia > 0 {
			wantNear(t, "the angular momentum", afterA.AngularMomentum(Vec2{})+afterB.AngularMomentum(Vec2{}),
				a.AngularMomentum(Vec2{})+b.AngularMomentum(Vec2{}), 1e-8)
		}
		if math.Abs(impulse.Cross(normal)) > contact.Friction*impulse.Dot(normal)+1e-9 {
			t.Fatalf("%v is outside the cone of friction", impulse)
		}
		closing := a.VelocityAt(point).Sub(b.VelocityAt(point)).Dot(normal)
		parting := afterB.VelocityAt(point).Sub(afterA.VelocityAt(point)).Dot(normal)
		if parting < -1e-9 || closing <= 0 && impulse != (Vec2{}) {
			t.Fatalf("closing at %g, they take %v and part at %g", closing, impulse, parting)
		}
		if closing > 0 && contact.Friction == 0 {
			wantNear(t, "the parting speed", parting, contact.Restitution*closing, 1e-9)
		}
		// A body that spins but cannot be turned is a motor, and may do work.
		if (a.Inertia > 0 || a.AngularVelocity == 0) && (b.Inertia > 0 || b.AngularVelocity == 0) {
			gain := (afterA.KineticEnergy()+afterB.KineticEnergy())/(a.KineticEnergy()+b.KineticEnergy()) - 1
			if gain > 1e-12 || contact == (Material{Restitution: 1}) && gain < -1e-12 {
				t.Fatalf("with %+v the energy changes by a share of %g", contact, gain)
			}
		}
	})
}

func TestImpulseAgreesWithACollisionInTinySteps(t *testing.T) {
	eachSeed(t, 300, func(d dice) {
		a, b, point, normal := d.body(), d.body(), d.vec(20), Vec2{1, 0}.Rotate(d.angle())
		if d.IntN(3) == 0 {
			a.Mass, a.Inertia = 0, 0
		}
		contact := Material{d.between(0, 1.5), d.Float64()}
		got := Impulse(a, b, point, normal, contact)
		var sum Vec2
		velocity := func() Vec2 {
			return b.AfterImpulse(sum, point).VelocityAt(point).Sub(a.AfterImpulse(sum.Neg(), point).VelocityAt(point))
		}
		step := max(got.Length(), 1e-3) / 10000
		push := func() {
			sum = sum.AddScaled(normal, step).AddScaled(normal.Perp(), -math.Copysign(contact.Friction*step, normal.Cross(velocity())))
		}
		for velocity().Dot(normal) < 0 {
			push()
		}
		for end := sum.Dot(normal) * (1 + contact.Restitution); sum.Dot(normal) < end; {
			push()
		}
		wantVec(t, "the impulse", got, sum, 100*step)
	})
}

func TestASlidingDiscLeavesARoughFloorRolling(t *testing.T) {
	disc := Body{Center: Vec2{0, -10}, Velocity: Vec2{90, 200}, Mass: 3, Inertia: Circle(10).Inertia(3)}
	disc = disc.AfterImpulse(Impulse(Body{}, disc, Vec2{}, Vec2{0, -1}, Material{Friction: 1, Restitution: 0.5}), Vec2{})
	wantVec(t, "the velocity", disc.Velocity, Vec2{60, -100}, 1e-12)
	wantNear(t, "the spin", disc.AngularVelocity, 6, 1e-12)
}

func TestImmovableBodiesExchangeNoImpulse(t *testing.T) {
	wantVec(t, "the impulse", Impulse(Body{Velocity: Vec2{5, 1}}, Body{}, Vec2{}, Vec2{1, 0}, Material{1, 1}), Vec2{}, 0)
}

func TestMaterialsMix(t *testing.T) {
	if got := (Material{0.25, 0.1}).Mix(Material{1, 0.7}); got != (Material{0.5, 0.7}) {
		t.Errorf("the mix is %+v", got)
	}
}
