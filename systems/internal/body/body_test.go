package body_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

const tick = 1.0 / 60

var (
	lengths = tuning.For(100)
	dynamic = body.Def{Kind: body.Dynamic, Turns: true, Mass: 2}
	disc    = body.Geometry{Radius: 5, InvInertia: 0.04, Thickness: 5}
)

func vec(x, y float64) physics.Vec2 { return physics.Vec2{X: x, Y: y} }

func add(s *body.Store, def body.Def, geometry body.Geometry, state body.State) body.ID {
	id := s.Add(body.Identity{Serial: uint64(s.Rows())})
	s.Define(id, &def, geometry)
	s.State[id] = state
	s.Place(id)
	return id
}

// begin begins a tick in which every moving body has the same acceleration.
func begin(s *body.Store, acceleration physics.Vec2, angularAcceleration float64) (started, stopped []body.ID) {
	s.Clock.BeginTick(tick)
	s.ListMoving(func(id body.ID, moves bool) {
		if moves {
			started = append(started, id)
		} else {
			stopped = append(stopped, id)
			s.Place(id)
		}
	})
	s.Launch(s.Moving, 0)
	for _, id := range s.Moving {
		m := &s.Motion[id]
		m.Acceleration, m.AngularAcceleration = acceleration, angularAcceleration
		m.Path.Acceleration, m.Path.AngularAcceleration = acceleration, angularAcceleration
	}
	return started, stopped
}

func check(t *testing.T, s *body.Store) {
	t.Helper()
	err := s.Check()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSubStepsAreTheFewestThatKeepTheRateAndFillTheTick(t *testing.T) {
	var c body.Clock
	for seconds, want := range map[float64]int{1e-6: 1, 1.0 / 240: 1, 1.0 / 239: 2, 1.0 / 144: 2, 1.0 / 60: 4, 1.0 / 50: 5, 0.1: 24} {
		ticks, step := c.Tick, c.Step
		c.BeginTick(seconds)
		if c.SubSteps() != want || c.From != 0 || c.Until != 0 || c.Tick != ticks+1 || c.Step == step {
			t.Fatalf("a tick of %g s has %d sub-steps, want %d; the clock is %+v", seconds, c.SubSteps(), want, c)
		}
		for k := 1; k <= want; k++ {
			end := c.Until
			c.BeginStep(k)
			if c.From != end || math.Abs(c.Until-c.From-seconds/float64(want)) > 1e-15 || k == want && c.Until != seconds {
				t.Fatalf("sub-step %d of %g s runs from %g to %g", k, seconds, c.From, c.Until)
			}
		}
	}
}

func TestDefineDerivesTheInverseMassAndTheOwnAcceleration(t *testing.T) {
	s := body.NewStore()
	def := body.Def{Kind: body.Dynamic, Mass: 4, Acceleration: vec(1, 2), Force: vec(8, -4), Torque: 6}
	id := add(s, def, body.Geometry{InvInertia: 0.5}, body.State{})
	p := *s.Settings(id)
	if s.Of(id).InvMass != 0.25 || p.OwnAcceleration != vec(3, 1) || p.OwnAngularAcceleration != 3 || s.Def(id) != def {
		t.Errorf("the properties are %+v", p)
	}
	begin(s, vec(0, 0), 0)
	s.Support(id)
	for _, c := range []struct {
		kind body.Kind
		mode body.Mode
	}{{body.Kinematic, body.Flying}, {body.Static, body.Still}} {
		s.Define(id, &body.Def{Kind: c.kind}, body.Geometry{})
		if s.Of(id).InvMass != 0 || s.Status[id].Kind != c.kind || s.Status[id].Mode != c.mode {
			t.Errorf("as kind %d the status is %+v", c.kind, s.Status[id])
		}
	}
}

func TestARemovedBodyLeavesAFreshRow(t *testing.T) {
	s := body.NewStore()
	id := add(s, dynamic, disc, body.State{Position: vec(1, 2), Spin: 3})
	s.Stillness[id].Seconds = 1
	s.Remove(id)
	check(t, s)
	again := s.Add(body.Identity{Serial: 9})
	if again != id || s.State[id] != (body.State{}) || s.Status[id] != (body.Status{}) || *s.Of(id) != (body.Properties{}) || s.Stillness[id].Seconds != 0 {
		t.Errorf("body %d follows %d, with %+v and %+v", again, id, s.State[again], s.Status[again])
	}
}

func TestAFlyingBodyTurnsAboutItsCentreOfMassOnAParabola(t *testing.T) {
	const angularAcceleration, ticks = -4, 30
	gravity, pivot := vec(30, 980), vec(3, -2)
	start := body.State{Position: vec(10, 20), Velocity: vec(50, -300), Angle: 0.7, Spin: 5}
	s := body.NewStore()
	id := add(s, dynamic, body.Geometry{Pivot: pivot, Radius: 9, TurnRadius: 9, InvInertia: 1}, start)
	poseAt := func(t float64) body.Pose {
		center := start.Position.Add(pivot.Rotate(start.Angle)).AddScaled(start.Velocity, t).AddScaled(gravity, t*t/2)
		return body.Pose{Center: center, Angle: start.Angle + start.Spin*t + angularAcceleration*t*t/2}
	}
	for k := range ticks {
		begin(s, gravity, angularAcceleration)
		s.Advance(s.Moving)
		middle, want := s.PoseAt(id, tick/3), poseAt(float64(k)*tick+tick/3)
		if middle.Center.Distance(want.Center) > 1e-10 || math.Abs(middle.Angle-want.Angle) > 1e-12 {
			t.Fatalf("in tick %d the pose is %+v, want %+v", k, middle, want)
		}
	}
	end, state := poseAt(ticks*tick), s.State[id]
	if state.Position.Distance(end.Center.Sub(pivot.Rotate(end.Angle))) > 1e-10 || state.Velocity.Distance(start.Velocity.AddScaled(gravity, ticks*tick)) > 1e-10 ||
		s.Frame(id).ToWorld(pivot).Distance(end.Center) > 1e-10 || s.StatePath(id).Position.Distance(end.Center) > 1e-10 {
		t.Errorf("the state is %+v, want the centre at %+v", state, end)
	}
}

func TestListMovingReportsWhatStartsAndStops(t *testing.T) {
	s := body.NewStore()
	add(s, body.Def{}, disc, body.State{})
	add(s, body.Def{Kind: body.Kinematic}, disc, body.State{})
	ball := add(s, dynamic, disc, body.State{})
	wheel := add(s, body.Def{Kind: body.Kinematic}, disc, body.State{Spin: 1})
	lift := add(s, body.Def{Kind: body.Kinematic, Acceleration: vec(0, 1)}, disc, body.State{})
	expect := func(when string, moving, wantStarted, wantStopped []body.ID) {
		t.Helper()
		started, stopped := begin(s, vec(0, 0), 0)
		if !slices.Equal(s.Moving, moving) || !slices.Equal(started, wantStarted) || !slices.Equal(stopped, wantStopped) {
			t.Errorf("%s: %v move, %v start and %v stop", when, s.Moving, started, stopped)
		}
		check(t, s)
	}
	all := []body.ID{ball, wheel, lift}
	expect("at first", all, all, nil)
	s.Support(ball)
	expect("with no change", all, nil, nil)
	if !s.Status[ball].Is(body.WasSupported) || s.Status[wheel].Is(body.WasSupported) {
		t.Error("WasSupported does not follow the last tick")
	}
	s.Status[ball].Sleep = body.Asleep
	s.State[wheel].Spin = 0
	expect("asleep and halted", []body.ID{lift}, nil, []body.ID{ball, wheel})
}

func TestWakingAndChangingListABodyOnce(t *testing.T) {
	s := body.NewStore()
	awake, sleeper := add(s, dynamic, disc, body.State{}), add(s, dynamic, disc, body.State{})
	s.Status[sleeper].Sleep = body.Asleep
	s.Stillness[awake].Seconds = 0.3
	for range 2 {
		s.Wake(awake)
		s.Wake(sleeper)
		s.MarkChanged(awake)
	}
	if !slices.Equal(s.Waking, []body.ID{sleeper}) || !slices.Equal(s.Changed, []body.ID{awake}) || s.Stillness[awake].Seconds != 0 {
		t.Errorf("%v are waking and %v are changed", s.Waking, s.Changed)
	}
	s.ClearChanged()
	check(t, s)
}

func TestTravelAndTurningHoldTheWholePath(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for try := range 300 {
		var m body.Motion
		box := physics.Bounds{Min: vec(-r.Float64(), -r.Float64()), Max: vec(r.Float64(), r.Float64())}
		path := physics.Motion{Angle: r.NormFloat64() / 10, AngularVelocity: r.NormFloat64(), AngularAcceleration: 4 * r.NormFloat64()}
		most := 0.0
		for k := range 201 {
			most = max(most, math.Abs(path.After(float64(k)/200).Angle))
		}
		turning := m.Turning(&path, 1)
		m.SetTravel(box, turning)
		if turning < most-1e-12 || turning > most+1e-3 || m.Turned() < turning || !m.Travel().ContainsBounds(box) || !box.Inflate(1e-5).ContainsBounds(m.Travel()) {
			t.Fatalf("try %d: %v and a turn of %g are kept as %v and %g", try, box, most, m.Travel(), m.Turned())
		}
	}
}

// solveTick plays a tick through the solver's columns, and calls during once each sub-step has been made.
func solveTick(t *testing.T, s *body.Store, id body.ID, during func(k int)) {
	steps := &s.Steps
	s.Support(id)
	s.BeginSteps()
	s.Enter(steps.Joining, &lengths)
	steps.Active = append(steps.Active, steps.Joining...)
	for k := 1; k <= s.Clock.SubSteps(); k++ {
		s.Clock.BeginStep(k)
		s.Clock.Step++
		kernel.Accelerate(steps.Now, steps.Before, steps.Drives, steps.Active)
		kernel.Move(steps.Now, steps.Before, steps.Drives, steps.Active, make([]byte, 1), float32(s.Clock.H))
		during(k)
		check(t, s)
		s.ReturnDeflected()
	}
	s.Leave(steps.Active)
	steps.Clear()
	check(t, s)
}

func TestASupportedBodyFollowsTheSolverAndKeepsADeflection(t *testing.T) {
	const bounce = 1.5 * tick / 4
	gravity := vec(0, 980)
	start := body.State{Position: vec(1e6, 0), Velocity: vec(60, -20)}
	s := body.NewStore()
	id := add(s, dynamic, disc, start)
	begin(s, gravity, 0)
	want := func(t float64) physics.Vec2 { // The motion along X reverses at the bounce.
		return vec(1e6+60*(bounce-math.Abs(t-bounce)), -20*t+980*t*t/2)
	}
	solveTick(t, s, id, func(k int) {
		middle := (s.Clock.From + s.Clock.Until) / 2
		var path physics.Motion
		s.PathAt(&path, id, middle)
		if path.Position.Distance(want(middle)) > 1e-6 {
			t.Errorf("in sub-step %d the body is at %v, want %v", k, path.Position, want(middle))
		}
		if k == 2 {
			path.Velocity.X = -60
			s.SetPath(id, bounce, &path)
		}
		if float64(s.Steps.Bend()) < 980*s.Clock.H*s.Clock.H/8 {
			t.Errorf("Bend is %g, which is less than the parabola's sagitta", s.Steps.Bend())
		}
	})
	state := s.State[id]
	if state.Position.Distance(want(tick)) > 1e-6 || state.Velocity.Distance(vec(-60, -20+980*tick)) > 1e-4 {
		t.Errorf("the state is %+v, want the position %v", state, want(tick))
	}
}

func TestANewPathMarksAFlyingBodyAsChanged(t *testing.T) {
	s := body.NewStore()
	id := add(s, dynamic, disc, body.State{Velocity: vec(120, 0), Spin: 6})
	begin(s, vec(0, 0), 0)
	var path physics.Motion
	s.PathAt(&path, id, tick/2)
	path = body.Stopped(&path)
	s.SetPath(id, tick/2, &path)
	s.Advance(s.Changed)
	if s.State[id] != (body.State{Position: vec(1, 0), Angle: 6 * tick / 2}) {
		t.Errorf("the state is %+v", s.State[id])
	}
}

func TestCheckNamesEachFault(t *testing.T) {
	const ball, wall = 1, 2
	for want, corrupt := range map[string]func(*body.Store){
		"the world's body":   func(s *body.Store) { s.State[body.World].Spin = 1 },
		"the list Moving":    func(s *body.Store) { s.Moving = append(s.Moving, ball) },
		"the list Waking":    func(s *body.Store) { s.Status[ball].Sleep = body.Waking },
		"the list Changed":   func(s *body.Store) { s.Changed = append(s.Changed, ball) },
		"the list Active":    func(s *body.Store) { s.Status[ball].Flags |= body.InSolver },
		"the list deflected": func(s *body.Store) { s.Status[ball].Flags |= body.Deflected },
		"body 1 is of kind":  func(s *body.Store) { s.Status[ball].Kind = body.Kinematic },
		"2 is not dynamic":   func(s *body.Store) { s.Status[wall].Sleep = body.Asleep },
		"impossible status":  func(s *body.Store) { s.Status[ball].Resting = -1 },
		"2 ids are in use":   func(s *body.Store) { s.Identity[wall].Serial = 0 },
	} {
		s := body.NewStore()
		add(s, dynamic, disc, body.State{})
		add(s, body.Def{}, disc, body.State{})
		begin(s, vec(0, 0), 0)
		check(t, s)
		corrupt(s)
		if !strings.Contains(fmt.Sprint(s.Check()), want) {
			t.Errorf("the fault is %v, want %q", s.Check(), want)
		}
	}
}
