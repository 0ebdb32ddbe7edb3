package joint_test

// The store's lists and invariants, and joints' loads and breaking.

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/edit"
	rig "github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
)

type vec = physics.Vec2

// hinge joins two objects at a point of the world.
func hinge(w *rig.World, a, b edit.Object, at vec, options joint.Options) joint.ID {
	def := joint.Def{Settings: jointsolver.Settings{Kind: jointsolver.Hinge, AnchorA: at, AnchorB: at, Axis: vec{X: 1}, Ratio: 1}, Options: options}
	bodies := [2]body.ID{w.JointBody(a), w.JointBody(b)}
	w.Joints.Localize(&def.Settings, bodies[0], bodies[1])
	return w.SetJoint(0, w.LastSerial+1, bodies, &def)
}

// chain hangs a ball of mass 1 for each breaking force, one under another, from the origin.
func chain(w *rig.World, breakForces ...float64) (balls []edit.Object, joints []joint.ID) {
	var above edit.Object
	for i, force := range breakForces {
		ball := w.Spawn(rig.Dynamic(physics.Circle(5)), rig.At(0, 20*float64(i)+10))
		joints = append(joints, hinge(w, above, ball, vec{Y: 20 * float64(i)}, joint.Options{BreakForce: force}))
		balls = append(balls, ball)
		above = ball
	}
	return balls, joints
}

func TestEachJointOfAChainCarriesTheWeightBelowIt(t *testing.T) {
	w := rig.New(t)
	_, joints := chain(w, 0, 0, 0, 0)
	w.Run(20)
	for i, id := range joints {
		rig.Near(t, "a joint's force", w.Joints.Rows[id].Force.Y, -float64(4-i)*rig.Gravity, 1)
	}
}

func TestAnOverloadedChainBreaksOnlyAtItsMostStrainedJoint(t *testing.T) {
	w := rig.New(t)
	// The loads are 4, 3, 2 and 1 weights, so the strains are 1.33, 1.5, 2 and 1.25.
	balls, joints := chain(w, 3*rig.Gravity, 2*rig.Gravity, rig.Gravity, 0.8*rig.Gravity)
	w.Run(30)
	if len(w.Log) != 1 || w.Log[0].Kind != event.JointBroke || w.Log[0].A != w.Joints.Rows[joints[2]].Owner {
		t.Fatalf("the events are %+v, want the third joint to break", w.Log)
	}
	rig.Near(t, "the impulse of the break", w.Log[0].Impulse, 2*rig.Gravity*rig.Duration, 0.1)
	rig.Near(t, "the distance of the break from its anchor", w.Log[0].Point.Distance(vec{Y: 40}), 0, 0.01)
	rig.Near(t, "the upper part's speed", w.StateOf(balls[1]).Velocity.Y, 0, 0.01)
	rig.Near(t, "the lower part's speed", w.StateOf(balls[3]).Velocity.Y, 29*rig.Gravity*rig.Duration, 0.1)
}

func TestAWeldBreaksOnlyAboveItsTorque(t *testing.T) {
	for share, want := range map[float64]joint.Life{0.95: joint.Detached, 1.05: joint.Attached} {
		w := rig.New(t)
		shelf := w.Spawn(rig.Dynamic(physics.Box(60, 4)), rig.At(30, 0))
		def := joint.Def{Settings: jointsolver.Settings{Kind: jointsolver.Weld, AnchorB: vec{X: -30}}, Options: joint.Options{BreakTorque: share * 30 * rig.Gravity}}
		id := w.SetJoint(0, 9, [2]body.ID{body.World, shelf.Body}, &def)
		w.Run(10)
		if got := w.Joints.Rows[id].Life; got != want {
			t.Errorf("with a strength of %g of its load, the weld's life is %d, want %d", share, got, want)
		}
	}
}

func TestBodiesCollideOnlyWhileNoJointForbidsIt(t *testing.T) {
	w := rig.New(t)
	w.Settings.Gravity = vec{}
	a, b := w.Spawn(rig.Dynamic(physics.Circle(5)), rig.At(0, 0)), w.Spawn(rig.Dynamic(physics.Circle(5)), rig.At(10, 0))
	expect := func(when string, want int) {
		t.Helper()
		w.Run(1)
		if got := w.Contacts.Len(); got != want {
			t.Errorf("%s there are %d contacts, want %d", when, got, want)
		}
	}
	hinge(w, a, b, vec{X: 5}, joint.Options{Collide: true})
	expect("with a joint that allows them", 1)
	first, second := hinge(w, a, b, vec{X: 5}, joint.Options{}), hinge(w, b, a, vec{X: 5}, joint.Options{})
	expect("with two that forbid them", 0)
	w.RemoveJoint(first)
	expect("with one that forbids them", 0)
	w.RemoveJoint(second)
	expect("once those are gone", 1)
}

func TestAHeavyBoxDoesNotSinkThroughALightPlankThatJointsHold(t *testing.T) {
	w := rig.New(t)
	plank := w.Spawn(rig.Dynamic(physics.Box(100, 4)), rig.At(0, 2))
	left := hinge(w, edit.Object{}, plank, vec{X: -50, Y: 2}, joint.Options{})
	hinge(w, edit.Object{}, plank, vec{X: 50, Y: 2}, joint.Options{})
	heavy := rig.Dynamic(physics.Box(20, 20))
	heavy.Mass = 200
	box := w.Spawn(heavy, rig.At(0, -10))
	w.Run(120)
	rig.Near(t, "the box's depth in the plank", w.StateOf(box).Position.Y-w.StateOf(plank).Position.Y+12, 0, w.Lengths.Margin+w.Lengths.Slop)
	rig.Near(t, "the force at one end", w.Joints.Rows[left].Force.Y, -201*rig.Gravity/2, 10*rig.Gravity)
}

func TestTheListsFollowRandomEdits(t *testing.T) {
	r, w := rand.New(rand.NewPCG(1, 2)), rig.New(t)
	objects := make([]edit.Object, 6) // the first is the world
	spawn := func(i int) { objects[i] = w.Spawn(rig.Dynamic(physics.Circle(5)), rig.At(20*float64(i), 0)) }
	for i := 1; i < len(objects); i++ {
		spawn(i)
	}
	var want []joint.ID // in order of creation
	for step := range 1000 {
		a, b := 1+r.IntN(len(objects)-1), r.IntN(len(objects))
		ofA := func(id joint.ID) bool { return slices.Contains(w.Joints.Rows[id].Bodies[:], objects[a].Body) }
		switch choice := r.IntN(10); {
		case choice < 6 && a != b:
			want = append(want, hinge(w, objects[a], objects[b], vec{}, joint.Options{Collide: r.IntN(2) == 0}))
		case choice < 9 && len(want) > 0:
			at := r.IntN(len(want))
			w.RemoveJoint(want[at])
			want = slices.Delete(want, at, at+1)
		default:
			before := len(want)
			want = slices.DeleteFunc(want, ofA)
			w.Remove(objects[a])
			rig.Near(t, "the number of orphans", float64(len(w.Joints.Orphans)), float64(before-len(want)), 0)
			for _, id := range w.Joints.Orphans {
				w.RemoveJoint(id)
			}
			w.Joints.Orphans = nil
			spawn(a)
		}
		own := slices.DeleteFunc(slices.Clone(want), func(id joint.ID) bool { return !ofA(id) })
		slices.Reverse(own)
		if got := slices.Collect(w.Joints.OfBody(objects[a].Body)); !slices.Equal(got, own) {
			t.Fatalf("step %d: a body has the joints %v, want %v", step, got, own)
		}
		if step%7 == 0 && !slices.Equal(w.Joints.All(), want) { // seldom, so that removed joints gather in the list
			t.Fatalf("step %d: the joints are %v, want %v", step, w.Joints.All(), want)
		}
		if err := w.Joints.Check(); err != nil {
			t.Fatalf("step %d: %v", step, err)
		}
	}
	if rows := len(w.Joints.Rows); rows > 40 {
		t.Errorf("the store has grown to %d rows, so it does not use free ones again", rows)
	}
}

func TestCheckFindsEachCorruption(t *testing.T) {
	for _, c := range []struct {
		want    string
		corrupt func(*rig.World, *joint.Joint)
	}{
		{"wrong flag", func(w *rig.World, j *joint.Joint) { w.Bodies.Status[j.Bodies[1]].Flags &^= body.Jointed }},
		{"lists of bodies", func(_ *rig.World, j *joint.Joint) { j.Life = joint.Detached }},
		{"lists of bodies", func(_ *rig.World, j *joint.Joint) { j.Reached = true }},
		{"lists of bodies", func(w *rig.World, j *joint.Joint) { w.Joints.Rows = append(w.Joints.Rows, *j) }},
		{"does not keep its bodies", func(w *rig.World, _ *joint.Joint) { w.Colliders.Exempt.Clear() }},
		{"but joints ask for", func(_ *rig.World, j *joint.Joint) { j.Collide = true }},
	} {
		w := rig.New(t)
		_, joints := chain(w, 0, 0)
		w.Run(1)
		c.corrupt(w, &w.Joints.Rows[joints[1]])
		if err := w.Joints.Check(); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("Check says %v, want %q", err, c.want)
		}
	}
}

func TestARowFillsWholeCacheLines(t *testing.T) {
	if size := unsafe.Sizeof(joint.Joint{}); size%64 != 0 {
		t.Errorf("a joint takes %d bytes, and needs padding", size)
	}
}
