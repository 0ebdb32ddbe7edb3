// Package play is all that a window does with the scenes, short of reading
// devices and drawing pixels: the menu, pause, step, rewind, recordings and the plot.
package play

import (
	"cmp"
	"io"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
	"github.com/tendon2d/tendon/systems/render"
)

// Commands is a set of the controls that work in every scene.
type Commands uint16

// The commands. Rewind lasts while its key is held, and the others are single presses.
const (
	Pause Commands = 1 << iota
	Step
	Restart
	Rewind
	Overlay
	Plot
	Menu
	Choose
	Previous
	Next
	Record
)

// Controls is the state of the devices in one frame.
type Controls struct {
	Commands Commands
	Buttons  scene.Buttons
	Stick    float64
	Pointer  physics.Vec2 // in points on the screen
	Wheel    float64      // how far the mouse's wheel has turned
}

// Session runs one scene at a time.
type Session struct {
	Scenes   []scene.Scene
	Stage    *scene.Stage
	Overlay  bool      // whether the debug overlay and the inspector are on
	Autoplay bool      // whether a scene that can play itself does
	Echo     io.Writer // if set, gets the trace of each frame's last tick

	// Playback is set while the Stage shows a recording, and not a scene.
	Playback *scene.Playback

	// Inspector holds the body that was last clicked while Overlay was on.
	Inspector render.Inspector

	// Reload, if set, is asked now and then whether the first scene has a new version.
	Reload func() (fresh scene.Scene, changed bool, err error)

	current, highlighted              int
	paused, rewinding, plotting, menu bool
	problem                           error   // of the last reload
	unchecked                         float64 // seconds since Reload was asked

	last    Controls
	unseen  scene.Buttons // pressed since the last tick
	ignored scene.Buttons // held since they were used in the menu or the inspector
	clock   systems.Clock
	goal    float64 // the time that a rewind has reached, which may lie between ticks
	history scene.History
	samples []sample
	trace   *scene.Trace

	recording *recording // the one that is being made, if any
	dragging  bool       // the mouse holds its timeline
	refusal   error      // why a dropped file was not opened
}

// Open starts one of the Scenes.
func (s *Session) Open(index int) error {
	s.current = (index + len(s.Scenes)) % len(s.Scenes)
	if err := s.show(s.Scenes[s.current].Start()); err != nil {
		return err
	}
	return s.record()
}

// show replaces the stage, and forgets all about the last one.
func (s *Session) show(stage *scene.Stage) error {
	s.Stage, s.Playback, s.refusal = stage, nil, nil
	s.clock, s.history, s.samples, s.goal = systems.Clock{MaxTicks: 32}, scene.History{}, nil, 0
	s.Inspector.Selected = donburi.Null
	if s.Echo != nil {
		s.trace = scene.NewTrace(s.Echo, s.Stage)
	}
	return s.StopRecording()
}

// Frame obeys the controls, and lets some seconds of real time pass.
func (s *Session) Frame(controls Controls, seconds float64) error {
	defer func() { s.last = controls }()
	if err := s.reload(seconds); err != nil {
		return err
	}
	if err := s.obey(controls); err != nil || s.menu {
		return err
	}
	s.inspect(controls)
	if s.Playback != nil {
		return s.scrub(controls, seconds)
	}
	if err := s.passTime(controls, seconds*cmp.Or(s.Stage.Scene.Pace, 1)); err != nil {
		return err
	}
	if s.Stage.Aim != nil {
		s.Stage.Aim(seconds)
	}
	return nil
}

// reload keeps the old scene running, under a message, if the new one cannot be made.
func (s *Session) reload(seconds float64) error {
	const pause = 0.25 // seconds between looks at the disk
	if s.unchecked += seconds; s.Reload == nil || s.unchecked < pause {
		return nil
	}
	s.unchecked = 0
	fresh, changed, err := s.Reload()
	if !changed {
		return nil
	}
	if s.problem = err; s.problem == nil {
		if s.Scenes[0] = fresh; s.current == 0 {
			return s.Open(0)
		}
	}
	return nil
}

func (s *Session) obey(controls Controls) error {
	given := func(c Commands) bool { return controls.Commands&c != 0 }
	s.paused = s.paused != given(Pause) || given(Step)
	s.Overlay = s.Overlay != given(Overlay)
	s.plotting = s.plotting != given(Plot)
	s.rewinding = given(Rewind) && (!s.Stage.Scene.Shared || s.Playback != nil)
	if controls.Commands != 0 {
		s.refusal = nil
	}
	switch {
	case given(Menu):
		s.menu, s.highlighted = !s.menu, s.current
	case s.menu:
		return s.browse(controls)
	case given(Record):
		return s.toggleRecording()
	case given(Restart) && s.Playback != nil:
		s.Playback.Seek(0)
	case given(Restart):
		return s.Open(s.current)
	case given(Previous):
		return s.Open(s.current - 1)
	case given(Next):
		return s.Open(s.current + 1)
	}
	return nil
}

// inspect gives the mouse to the inspector too. In a pause the scene does not get the click, so that looking changes nothing.
func (s *Session) inspect(controls Controls) {
	s.Inspector.Open, s.Stage.Inspected = s.Overlay, s.Overlay
	if !s.Overlay {
		return
	}
	s.Inspector.Scroll -= controls.Wheel
	if controls.Buttons&^s.last.Buttons&scene.Click != 0 && (s.Playback == nil || controls.Pointer.Y < timeline.Min.Y-6) {
		s.Inspector.Select(s.Stage.World, s.Stage.Camera, controls.Pointer)
		if s.paused {
			s.ignored |= scene.Click
		}
	}
}

func (s *Session) passTime(controls Controls, seconds float64) error {
	stage, before := s.Stage, s.Stage.Ticks
	s.ignored &= controls.Buttons
	held := controls.Buttons &^ s.ignored
	s.unseen |= held &^ s.last.Buttons // so that a tap between two ticks counts
	stage.Input = scene.Input{Buttons: held | s.unseen, Stick: controls.Stick, Pointer: stage.Camera.ToWorld(controls.Pointer)}
	stage.Automatic, stage.Fraction = s.Autoplay, 1
	switch {
	case s.rewinding:
		s.goal, s.unseen = s.goal-seconds, 0
		if err := s.history.Rewind(stage, s.goal); err != nil || stage.Ticks == before {
			return err
		}
		return s.report()
	case controls.Commands&Step != 0:
		stage.Update()
	case !s.paused:
		s.clock.Advance(stage.ECS, seconds)
		stage.Fraction = s.clock.Fraction()
	}
	if s.goal = stage.Time; stage.Ticks == before {
		return nil
	}
	s.unseen = 0
	if loop := stage.Scene.Loop; loop > 0 && stage.Time > loop && !s.paused && s.recording == nil {
		return s.Open(s.current)
	}
	return s.record()
}

func (s *Session) record() error {
	if err := s.history.Record(s.Stage); err != nil {
		return err
	}
	return s.report()
}

func (s *Session) report() error {
	s.addSample()
	if s.trace == nil {
		return nil
	}
	return s.trace.Write()
}
