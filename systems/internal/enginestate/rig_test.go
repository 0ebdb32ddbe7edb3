package enginestate

// A world with something for every section, and the means to save and open it without the ECS.

import (
	"fmt"
	"math"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/character"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/edit"
	rig "github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/report"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

type vec = physics.Vec2

const maxOwners, extent = 64, 1e9

// inlineNames stores an owner as itself and a shape where it is used. It has no tiles.
type inlineNames struct{}

func (inlineNames) AppendOwner(dst []byte, owner uint64) []byte {
	return wire.AppendCount(dst, int(owner))
}
func (inlineNames) ReadOwner(r *wire.Reader) uint64                 { return uint64(r.Index(maxOwners)) }
func (inlineNames) AppendTiles(dst []byte, _ collider.Tiles) []byte { return append(dst, 0) }

func (inlineNames) ReadTiles(r *wire.Reader) collider.Tiles {
	r.Index(1)
	return nil
}

func (inlineNames) AppendShape(dst []byte, shape physics.Shape) []byte {
	data, _ := shape.MarshalBinary() // the zero Shape gives no bytes
	return wire.AppendString(dst, string(data))
}

func (inlineNames) ReadShape(r *wire.Reader) (shape physics.Shape) {
	if data := r.Text(); len(data) > 0 {
		if err := shape.UnmarshalBinary(data); err != nil {
			r.Fail("%w", err)
		}
	}
	return shape
}

func newWorld(t *testing.T) *rig.World {
	w := rig.New(t)
	w.Settings.Steering = true
	return w
}

// newScene returns a world after some ticks. From tick 40 or so, one of its stacks sleeps and the rest is awake.
func newScene(t *testing.T, ticks int) *rig.World {
	w := newWorld(t)
	w.Floor()
	crate := rig.Dynamic(physics.Box(20, 20))
	w.Spawn(crate, rig.At(0, -10))
	w.Spawn(crate, rig.At(0, -30))
	zone := rig.Static(physics.Circle(4))
	zone.Sensor = true
	w.Spawn(zone, rig.At(0, -40))

	// A stack with a heavy top rides a platform, which keeps it awake.
	platform := rig.Static(physics.Box(200, 10))
	platform.Kind = body.Kinematic
	drift := vec{X: 5}
	w.Spawn(platform, body.State{Position: vec{X: 300, Y: -95}, Velocity: drift})
	for i, mass := range []float64{1, 1, 30} {
		crate.Mass = mass
		w.Spawn(crate, body.State{Position: vec{X: 300, Y: -110 - 20*float64(i)}, Velocity: drift})
	}
	corner, err := physics.Outline(vec{}, vec{Y: -20}, vec{X: 10, Y: -20}, vec{X: 10, Y: -10}, vec{X: 30, Y: -10}, vec{X: 30})
	if err != nil {
		t.Fatal(err)
	}
	w.Spawn(rig.Dynamic(corner), body.State{Position: vec{X: 340, Y: -100}, Velocity: drift})

	shapeless := rig.Dynamic(physics.Shape{})
	shapeless.ColliderDef, shapeless.Turns, shapeless.LinearDamping = collider.Def{}, false, 0.5
	w.Spawn(shapeless, rig.At(-500, -500))

	// One pendulum swings, and the other lies on its limit.
	for i, limited := range []bool{false, true} {
		pivot := vec{X: -200 * float64(i+1), Y: -200}
		bob := w.Spawn(rig.Dynamic(physics.Circle(5)), rig.At(pivot.X+50, pivot.Y))
		def := joint.Def{Settings: jointsolver.Settings{Kind: jointsolver.Hinge, AnchorA: pivot, AnchorB: vec{X: -50}, Limited: limited, Max: 0.5}}
		w.SetJoint(0, w.LastSerial+1, [2]body.ID{body.World, bob.Body}, &def)
	}

	driven := w.Spawn(rig.Dynamic(physics.Circle(5)), rig.At(-800, -200))
	w.SetJoint(0, w.LastSerial+1, [2]body.ID{body.World, driven.Body}, &joint.Def{Settings: jointsolver.Settings{
		Kind: jointsolver.Motor, AnchorA: vec{X: -780, Y: -200}, LinearFrequency: 1, LinearDampingRatio: 0.1, Speed: 50, MaxTorque: 100,
	}})

	runner := rig.Dynamic(physics.Capsule(12, 24))
	runner.Turns, runner.Material = false, physics.Material{}
	w.Control(w.Spawn(runner, rig.At(1000, -12)), &character.Controls{Move: 1, Speed: 100, RunUp: 50, SlopeCosine: 0.7, MaxFall: math.Inf(1)})
	w.Run(ticks)
	w.Log = nil
	return w
}

func save(w *rig.World) []byte { return new(State).Save(nil, w.World, inlineNames{}, true) }

// open makes w what data says, unless that is refused.
func open(w *rig.World, data []byte) error {
	var s State
	r := wire.NewReader(data)
	s.Read(&r, 2, inlineNames{}, extent)
	if err := r.Close(); err != nil {
		return err
	}
	owners := make([]uint64, maxOwners)
	for i := range owners {
		owners[i] = uint64(i)
	}
	s.Restore(w.World, owners)
	return nil
}

func mustOpen(t *testing.T, w *rig.World, data []byte) *rig.World {
	t.Helper()
	if err := open(w, data); err != nil {
		t.Fatal(err)
	}
	return w
}

type section struct {
	tag  int
	data []byte
}

func split(data []byte) (sections []section) {
	for r := wire.NewReader(data); r.Left() > 0; {
		sections = append(sections, section{r.Index(math.MaxInt32), r.Block()})
	}
	return sections
}

func join(sections ...section) (data []byte) {
	for _, s := range sections {
		data = append(wire.AppendUint32(wire.AppendCount(data, s.tag), uint32(len(s.data))), s.data...)
	}
	return data
}

// objects returns a world's objects in order of creation.
func objects(w *rig.World) (all []edit.Object) {
	var s State
	s.rank(w.World)
	for o := range s.Objects {
		all = append(all, o)
	}
	return all
}

// describe lists what a game can see of a world, but for the points and depths of its contacts.
func describe(w *rig.World) (lines []string) {
	add := func(values ...any) { lines = append(lines, fmt.Sprintf("%+v", values)) }
	add(w.Bodies.Clock.Tick, w.Counts)
	for _, o := range objects(w) {
		add(w.IdentityOf(o), w.DefOf(o), w.StateOf(o), w.Bodies.Status[o.Body].Sleep)
		w.Report.Touching(o.Collider, false, func(c report.Contact) { add(c.A, c.B, c.Sensor, c.Force) })
	}
	for _, id := range w.Joints.All() {
		j := &w.Joints.Rows[id]
		add(j.Identity, j.Settings, j.Options, j.Force, j.Torque, j.Travel)
	}
	for _, ch := range w.Characters.Rows {
		add(ch.Controls, ch.Memory, ch.GroundOwner)
	}
	return lines
}
