package edit_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
)

func vec(x, y float64) physics.Vec2 { return physics.Vec2{X: x, Y: y} }

func asleep(w *enginetest.World, o edit.Object) bool {
	return w.Bodies.Status[o.Body].Sleep == body.Asleep
}

// scene is two boxes asleep in a stack on a ledge, and a third on ground of its own.
type scene struct {
	*enginetest.World
	ledge, lower, upper, bystander edit.Object
}

func newScene(t *testing.T) *scene {
	s := &scene{World: enginetest.New(t)}
	box, ground := enginetest.Dynamic(physics.Box(10, 10)), enginetest.Static(physics.Box(100, 10))
	s.ledge = s.Spawn(ground, enginetest.At(0, 5))
	s.lower = s.Spawn(box, enginetest.At(0, -5))
	s.upper = s.Spawn(box, enginetest.At(0, -15))
	s.Spawn(ground, enginetest.At(500, 5))
	s.bystander = s.Spawn(box, enginetest.At(500, -5))
	s.Run(60)
	if s.Counts.Awake != 0 {
		t.Fatal("the scene does not sleep")
	}
	s.Log = nil
	return s
}

func (s *scene) change(o edit.Object, change func(*edit.Def, *body.State)) {
	def, state := s.DefOf(o), s.StateOf(o)
	change(&def, &state)
	s.Edit(o, &def, state)
}

func TestTakingASupportAwayEndsItsContactAndDropsWhatRestedOnIt(t *testing.T) {
	onLedge := func(change func(*edit.Def, *body.State)) func(*scene) {
		return func(s *scene) { s.change(s.ledge, change) }
	}
	for name, act := range map[string]func(*scene){
		"removed":       func(s *scene) { s.Remove(s.ledge) },
		"moved":         onLedge(func(_ *edit.Def, state *body.State) { state.Position.X = -300 }),
		"made thinner":  onLedge(func(def *edit.Def, _ *body.State) { def.Shape = physics.Box(100, 1) }),
		"filtered":      onLedge(func(def *edit.Def, _ *body.State) { def.Ignore = 1 }),
		"made a sensor": onLedge(func(def *edit.Def, _ *body.State) { def.Sensor = true }),
		"left with no shape": onLedge(func(def *edit.Def, _ *body.State) {
			*def = edit.Def{BodyDef: body.Def{Kind: body.Kinematic}}
		}),
	} {
		const ticks = 5
		s := newScene(t)
		act(s)
		s.Run(ticks)
		// The two boxes may still push each other, so only their mean is in free fall.
		speed := (s.StateOf(s.lower).Velocity.Y + s.StateOf(s.upper).Velocity.Y) / 2
		ended := slices.ContainsFunc(s.Log, func(e event.Event) bool { return e.Kind == event.ContactEnded && e.A == 1 && e.B == 2 })
		if math.Abs(speed-enginetest.Gravity*ticks*enginetest.Duration) > 0.01 || !ended || !asleep(s.World, s.bystander) {
			t.Errorf("with the ledge %s, the stack falls at %g after %+v; the bystander sleeps: %v", name, speed, s.Log, asleep(s.World, s.bystander))
		}
	}
}

func TestAnEditWakesOnlyWhatItMayHaveDisturbed(t *testing.T) {
	for name, c := range map[string]struct {
		act   func(*scene)
		wakes bool
	}{
		"no change":               {func(s *scene) { s.change(s.lower, func(*edit.Def, *body.State) {}) }, false},
		"no change to the ground": {func(s *scene) { s.change(s.ledge, func(*edit.Def, *body.State) {}) }, false},
		"ground far away":         {func(s *scene) { s.Spawn(enginetest.Static(physics.Circle(5)), enginetest.At(0, -300)) }, false},
		"a new mass":              {func(s *scene) { s.change(s.lower, func(def *edit.Def, _ *body.State) { def.Mass = 2 }) }, true},
		"a new velocity":          {func(s *scene) { s.change(s.lower, func(_ *edit.Def, state *body.State) { state.Velocity.X = 1 }) }, true},
		"ice underneath":          {func(s *scene) { s.change(s.ledge, func(def *edit.Def, _ *body.State) { def.Material.Friction = 0 }) }, true},
	} {
		s := newScene(t)
		c.act(s)
		s.Run(1)
		if asleep(s.World, s.upper) == c.wakes || !asleep(s.World, s.bystander) || len(s.Log) != 0 {
			t.Errorf("%s: %d bodies are awake, after %+v", name, s.Counts.Awake, s.Log)
		}
	}
}

func TestAJointIsKeptUnlessItsKindOrBodiesChange(t *testing.T) {
	s := newScene(t)
	anchor := s.JointBody(s.ledge)
	if anchor == body.World || s.JointBody(s.ledge) != anchor || s.JointBody(s.upper) != s.upper.Body || s.JointBody(edit.Object{}) != body.World {
		t.Fatalf("the ledge has the bodies %d and %d", anchor, s.JointBody(s.ledge))
	}
	ends := [2]body.ID{anchor, s.upper.Body}
	def := joint.Def{Settings: jointsolver.Settings{Kind: jointsolver.Hinge, AnchorA: vec(0, -20)}}
	id := s.SetJoint(0, 9, ends, &def)
	renewed := func() bool {
		serial := s.Joints.Rows[id].Serial
		id = s.SetJoint(id, 9, ends, &def)
		return s.Joints.Rows[id].Serial != serial
	}
	s.Run(90)
	if renewed() || !asleep(s.World, s.upper) {
		t.Error("setting the same joint again changes something")
	}
	def.BreakForce = 1e9
	if renewed() || asleep(s.World, s.upper) {
		t.Error("a new option must keep the joint and wake its body")
	}
	def.Kind = jointsolver.Weld
	if !renewed() {
		t.Error("a new kind keeps the joint")
	}
	ends[1] = s.lower.Body
	if !renewed() || len(s.Joints.All()) != 1 {
		t.Errorf("a new body keeps the joint, or leaves %d joints", len(s.Joints.All()))
	}
	s.Remove(s.ledge)
	if !slices.Equal(s.Joints.Orphans, []joint.ID{id}) || len(s.Joints.All()) != 0 {
		t.Errorf("without the ledge the orphans are %v", s.Joints.Orphans)
	}
	s.RemoveJoint(id)
	s.Run(1)
}

func randomObject(r *rand.Rand) (*edit.Def, body.State) {
	cross, _ := physics.Compound(physics.Box(20, 5), physics.Box(5, 20))
	shape := []physics.Shape{physics.Circle(8), physics.Box(20, 12).Offset(2, 0), cross}[r.IntN(3)]
	def := enginetest.Dynamic(shape)
	state := body.State{Position: vec(80*r.Float64(), -60*r.Float64()), Angle: r.Float64()}
	def.Sensor = r.IntN(6) == 0
	def.Group = int64(r.IntN(3))
	switch r.IntN(8) {
	case 0, 1:
		def.BodyDef = body.Def{}
		return def, state
	case 2:
		def.BodyDef = body.Def{Kind: body.Kinematic, Turns: true}
	case 3:
		def.ColliderDef = edit.ColliderDef{}
	}
	state.Velocity = vec(r.NormFloat64(), r.NormFloat64()).Scale(20 * float64(r.IntN(2)))
	return def, state
}

// The world checks the invariants of every store after each stage, so this also shows that the edits keep them in step.
func TestRandomEditsAreReadBackAndEveryTouchEnds(t *testing.T) {
	type expected struct {
		def   edit.Def
		owner uint64
	}
	for seed := range uint64(8) {
		r := rand.New(rand.NewPCG(seed, 1))
		w := enginetest.New(t)
		floor := w.Floor()
		want := map[edit.Object]expected{floor: {w.DefOf(floor), 1}}
		var objects []edit.Object
		for step := range 200 {
			def, state := randomObject(r)
			owner := w.LastSerial + 1
			var o edit.Object
			if len(objects) >= 12 {
				i := r.IntN(len(objects))
				o = objects[i]
				objects = slices.Delete(objects, i, i+1)
				if r.IntN(4) == 0 {
					w.Remove(o)
					delete(want, o)
					continue
				}
				owner = want[o].owner
				delete(want, o)
				if r.IntN(2) == 0 { // It changes in place, among its contacts.
					state.Position, state.Angle = w.StateOf(o).Position, w.StateOf(o).Angle
				}
				o = w.Edit(o, def, state)
			} else {
				o = w.Spawn(def, state)
			}
			objects = append(objects, o)
			want[o] = expected{*def, owner}
			if w.StateOf(o) != state || (o.Body == body.World) != (def.Kind == body.Static) || (o.Collider != 0) != def.HasShape() {
				t.Fatalf("seed %d, step %d: %+v became %+v at %+v", seed, step, def, o, w.StateOf(o))
			}
			w.Run(r.IntN(3))

			all := slices.Collect(w.All)
			for _, o := range all {
				if (expected{w.DefOf(o), w.IdentityOf(o).Owner}) != want[o] || len(all) != len(want) || w.Objects != len(want) {
					t.Fatalf("seed %d, step %d: %+v is %+v among %d, want %+v among %d", seed, step, o, w.DefOf(o), len(all), want[o], len(want))
				}
			}
		}
		for o := range want {
			w.Remove(o)
		}
		w.Run(1)
		checkTouchesEnd(t, w.Log)
		if w.Contacts.Len() != 0 || w.Pairs.Pairs.Len() != 0 || w.Objects != 0 {
			t.Errorf("seed %d: an empty world has %d contacts and %d pairs", seed, w.Contacts.Len(), w.Pairs.Pairs.Len())
		}
	}
}

func checkTouchesEnd(t *testing.T, log []event.Event) {
	t.Helper()
	type touch struct {
		a, b   uint64
		sensor bool
	}
	open := map[touch]bool{}
	for _, e := range log {
		key := touch{min(e.A, e.B), max(e.A, e.B), e.Kind >= event.SensorEntered}
		begins := e.Kind == event.ContactBegan || e.Kind == event.SensorEntered
		if open[key] == begins {
			t.Fatalf("%+v repeats the last event of its pair", e)
		}
		delete(open, key)
		if begins {
			open[key] = true
		}
	}
	if len(open) != 0 || len(log) < 100 {
		t.Errorf("after %d events these touches have not ended: %v", len(log), open)
	}
}
