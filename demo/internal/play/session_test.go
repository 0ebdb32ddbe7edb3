package play

// The controls that every scene has.

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
)

const frame = 1.0 / 60

// rig is a session whose scenes have one box of mass 2, which drifts from (100, 100) at 60 a second.
type rig struct {
	*Session
	t       *testing.T
	box     *donburi.Entry
	presses int // of Space, as the scene saw them
}

func newRig(t *testing.T) *rig {
	r := &rig{Session: &Session{}, t: t}
	for _, name := range []string{"first", "second", "third"} {
		r.Scenes = append(r.Scenes, scene.Scene{Name: name, Build: func(s *scene.Stage) {
			r.box = archetypes.Rigid(physics.Box(40, 40), archetypes.Set(components.Mass, 2),
				archetypes.Set(components.Velocity, scene.XY(60, 0))).Spawn(s.World, 100, 100)
			s.Control = func() {
				if s.Pressed(scene.Space) {
					r.presses++
				}
			}
		}})
	}
	if err := r.Open(0); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *rig) frames(count int, controls Controls) {
	r.t.Helper()
	for range count {
		if err := r.Frame(controls, frame); err != nil {
			r.t.Fatal(err)
		}
	}
}

func (r *rig) wantTicks(low, high int) {
	r.t.Helper()
	ticks, x := r.Stage.Ticks, components.Position.Get(r.box).X
	if ticks < low || ticks > high || math.Abs(x-100-float64(ticks)) > 1e-9 {
		r.t.Fatalf("at tick %d the box is at %g; want tick %d to %d", ticks, x, low, high)
	}
}

func (r *rig) shows(text string) bool {
	canvas := paint.Canvas{Measure: func(text string, size float64) float64 { return float64(len(text)) * size / 2 }}
	canvas.Reset(1)
	r.DrawCaptions(&canvas)
	return slices.ContainsFunc(canvas.Labels, func(label paint.Label) bool { return strings.Contains(label.Text, text) })
}

func TestPauseStepAndRestart(t *testing.T) {
	r := newRig(t)
	r.frames(30, Controls{})
	r.wantTicks(29, 30)
	ticks := r.Stage.Ticks
	r.frames(1, Controls{Commands: Pause})
	r.frames(10, Controls{})
	r.wantTicks(ticks, ticks)
	r.frames(1, Controls{Commands: Step})
	r.frames(10, Controls{})
	r.wantTicks(ticks+1, ticks+1)
	r.frames(1, Controls{Commands: Restart})
	r.wantTicks(0, 0)
	for _, text := range []string{"Paused", "pause", "step", "restart", "scenes"} {
		if !r.shows(text) {
			t.Errorf("the screen does not say %q", text)
		}
	}
}

func TestHoldingRewindRunsBackAtTheSamePaceAndStopsAtTheStart(t *testing.T) {
	r := newRig(t)
	r.frames(60, Controls{})
	r.frames(20, Controls{Commands: Rewind})
	r.wantTicks(38, 40)
	r.frames(100, Controls{Commands: Rewind})
	r.wantTicks(0, 0)
	r.frames(10, Controls{})
	r.wantTicks(9, 11)
}

func TestATapBetweenTwoTicksCountsOnce(t *testing.T) {
	r := newRig(t)
	for _, buttons := range []scene.Buttons{scene.Space, 0} {
		if err := r.Frame(Controls{Buttons: buttons}, frame/10); err != nil {
			t.Fatal(err)
		}
	}
	r.wantTicks(0, 0)
	if r.frames(5, Controls{}); r.presses != 1 {
		t.Errorf("the scene saw %d presses", r.presses)
	}
}

func TestTheMenuOpensASceneAndKeepsItsClickFromIt(t *testing.T) {
	r := newRig(t)
	r.frames(1, Controls{Commands: Menu})
	r.frames(3, Controls{Buttons: scene.Up})
	if r.frames(1, Controls{Commands: Choose}); r.Stage.Scene.Name != "third" {
		t.Fatalf("Up and Enter opened %s", r.Stage.Scene.Name)
	}
	r.frames(1, Controls{Commands: Menu})
	r.frames(5, Controls{Buttons: scene.Click, Pointer: r.menuRow(1).Center()})
	if bodies := len(slices.Collect(r.Stage.All(components.Shape))); r.Stage.Scene.Name != "second" || bodies != 1 {
		t.Fatalf("a click opened %s, with %d bodies", r.Stage.Scene.Name, bodies)
	}
}

func TestTheMouseDragsABodyOrDropsOne(t *testing.T) {
	r := newRig(t)
	r.frames(2, Controls{Buttons: scene.Click, Pointer: scene.XY(100, 100)})
	r.frames(120, Controls{Buttons: scene.Click, Pointer: scene.XY(400, 300)})
	if at := components.Position.Get(r.box); at.Distance(scene.XY(400, 300)) > 2 {
		t.Errorf("the dragged box is at %v", at)
	}
	r.frames(2, Controls{})
	r.frames(9, Controls{Buttons: scene.Click, Pointer: scene.XY(700, 100)})
	if bodies, joints := len(slices.Collect(r.Stage.All(components.Shape))), len(slices.Collect(r.Stage.All(components.Joint))); bodies != 2 || joints != 0 {
		t.Errorf("%d bodies and %d joints, want 2 and 0", bodies, joints)
	}
}

func TestThePlotShowsEnergyAndMomentum(t *testing.T) {
	r := newRig(t)
	r.frames(1, Controls{Commands: Plot})
	if r.frames(10, Controls{}); !r.shows("3600") || !r.shows("120") {
		t.Error("the plot does not show an energy of 3600 and a momentum of 120")
	}
}

func TestAFailedReloadKeepsTheSceneAndSaysWhy(t *testing.T) {
	r := newRig(t)
	r.Reload = func() (scene.Scene, bool, error) { return scene.Scene{}, true, errors.New("cut off") }
	r.frames(30, Controls{})
	if r.wantTicks(29, 30); !r.shows("cut off") {
		t.Error("the cause is not shown")
	}
	r.Reload = func() (scene.Scene, bool, error) { return r.Scenes[2], true, nil }
	if r.frames(30, Controls{}); r.Stage.Scene.Name != "third" || r.shows("cut off") {
		t.Error("the mended scene did not replace it")
	}
}
