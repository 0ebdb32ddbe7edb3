package force_test

import (
	"math"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/force"
)

func vec(x, y float64) physics.Vec2 { return physics.Vec2{X: x, Y: y} }

func add(bodies *body.Store, def body.Def) body.ID {
	id := bodies.Add(body.Identity{Serial: uint64(bodies.Rows())})
	bodies.Define(id, &def, body.Geometry{InvInertia: 0.5})
	bodies.Place(id)
	return id
}

// launch returns the path that the forces give a body in a tick of 0.1 s.
func launch(f *force.Forces, bodies *body.Store, id body.ID) (path physics.Motion) {
	bodies.Clock.BeginTick(0.1)
	bodies.Launch([]body.ID{id}, 0)
	f.Apply(bodies, []body.ID{id})
	bodies.PathAt(&path, id, 0)
	return path
}

// damped solves v' = a - rate·v, from v at position 0.
func damped(v, a, rate, t float64) (position, velocity float64) {
	terminal := a / rate
	return terminal*t - (v-terminal)*math.Expm1(-rate*t)/rate, terminal + (v-terminal)*math.Exp(-rate*t)
}

func TestADampedParabolaEndsWhereTheExponentialDoes(t *testing.T) {
	const dt = 1.0 / 60
	start := physics.Motion{Velocity: vec(300, -40), Acceleration: vec(-50, 980), AngularVelocity: 7, AngularAcceleration: -2}
	for _, rate := range []float64{0.01, 1, 59.9, 60, 60.1, 500, 1e5, 1e12} {
		path := start
		force.Damp(&path, rate, 2*rate, dt)
		end := path.After(dt)
		for axis, c := range [][5]float64{
			{end.Position.X, end.Velocity.X, 300, -50, rate},
			{end.Position.Y, end.Velocity.Y, -40, 980, rate},
			{end.Angle, end.AngularVelocity, 7, -2, 2 * rate},
		} {
			position, velocity := damped(c[2], c[3], c[4], dt)
			if math.Abs(c[0]-position) > 1e-10 || math.Abs(c[1]-velocity) > 1e-9 {
				t.Errorf("rate %g, axis %d: it ends at %g with the speed %g, want %g and %g", rate, axis, c[0], c[1], position, velocity)
			}
		}
	}
	path := start
	force.Damp(&path, 0, 0, dt)
	if path != start {
		t.Errorf("with no damping the path becomes %+v", path)
	}
}

func TestTheAccelerationIsTheSumOfAllTermsAndPushesLastOneTick(t *testing.T) {
	bodies := body.NewStore()
	id := add(bodies, body.Def{Kind: body.Dynamic, Mass: 4, GravityScale: 0.5, Acceleration: vec(1, 0), Force: vec(8, 0), Torque: 2})
	var f force.Forces
	f.SetGravity(bodies, vec(0, 100))
	f.Push(bodies, id, vec(40, 0), 8)
	f.Push(bodies, id, vec(0, 4), 0)
	f.Accelerate(bodies, id, vec(100, 0), 16)

	path := launch(&f, bodies, id)
	if f.Pushed(id) != vec(110, 1) || path.Acceleration != vec(1+2+110, 50+1) || path.AngularAcceleration != 1+4+16 {
		t.Errorf("pushes of %v give the path %+v", f.Pushed(id), path)
	}
	f.DropPushes()
	path = launch(&f, bodies, id)
	if f.Pushed(id) != vec(0, 0) || path.Acceleration != vec(3, 50) || path.AngularAcceleration != 1 || f.Steady(bodies.Settings(id)) != vec(3, 50) {
		t.Errorf("a tick later the path is %+v", path)
	}
}

func TestApplyDampsGravityToo(t *testing.T) {
	bodies := body.NewStore()
	id := add(bodies, body.Def{Kind: body.Dynamic, Mass: 1, GravityScale: 1, LinearDamping: 3})
	f := force.Forces{Gravity: vec(0, 100)}
	end := launch(&f, bodies, id).After(0.1)
	position, velocity := damped(0, 100, 3, 0.1)
	if math.Abs(end.Position.Y-position) > 1e-12 || math.Abs(end.Velocity.Y-velocity) > 1e-12 {
		t.Errorf("it ends as %+v, want %g and %g", end, position, velocity)
	}
}

func TestOnlyARealChangeWakesASleeper(t *testing.T) {
	const heavy, weightless, kinematic = 1, 2, 3
	for name, c := range map[string]struct {
		act  func(*force.Forces, *body.Store)
		want []body.ID
	}{
		"new gravity":      {func(f *force.Forces, b *body.Store) { f.SetGravity(b, vec(1, 0)) }, []body.ID{heavy}},
		"the same gravity": {func(f *force.Forces, b *body.Store) { f.SetGravity(b, vec(0, 0)) }, nil},
		"a torque":         {func(f *force.Forces, b *body.Store) { f.Push(b, weightless, vec(0, 0), 1) }, []body.ID{weightless}},
		"a push of zero":   {func(f *force.Forces, b *body.Store) { f.Push(b, heavy, vec(0, 0), 0) }, nil},
		"an acceleration":  {func(f *force.Forces, b *body.Store) { f.Accelerate(b, heavy, vec(1, 0), 0) }, nil},
		"a kinematic body": {func(f *force.Forces, b *body.Store) { f.Push(b, kinematic, vec(1, 0), 1) }, nil},
	} {
		bodies := body.NewStore()
		add(bodies, body.Def{Kind: body.Dynamic, Mass: 1, GravityScale: 1})
		add(bodies, body.Def{Kind: body.Dynamic, Mass: 1})
		add(bodies, body.Def{Kind: body.Kinematic})
		bodies.Status[heavy].Sleep, bodies.Status[weightless].Sleep = body.Asleep, body.Asleep
		var f force.Forces
		c.act(&f, bodies)
		if !slices.Equal(bodies.Waking, c.want) || launch(&f, bodies, kinematic).AngularAcceleration != 0 {
			t.Errorf("%s wakes %v, want %v, or turns the kinematic body", name, bodies.Waking, c.want)
		}
	}
}
