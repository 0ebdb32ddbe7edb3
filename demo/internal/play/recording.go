package play

// Recording the run of a scene, and scrubbing through a recording.

import (
	"bytes"
	"fmt"
	"io"
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/systems"
)

// timeline is where the bar of a recording is drawn, and takes clicks.
var timeline = scene.Area(16, paint.Height-48, paint.Width-16, paint.Height-32)

// recording is one that is being made.
type recording struct {
	*systems.Recorder
	data bytes.Buffer
}

// StartRecording records the present scene until it ends or the Record command is given. If file is not nil, it gets a copy.
func (s *Session) StartRecording(file io.Writer) (err error) {
	r := &recording{}
	var out io.Writer = &r.data
	if file != nil {
		out = io.MultiWriter(out, file)
	}
	r.Recorder, err = systems.Record(s.Stage.World, out)
	if err == nil {
		s.recording = r
	}
	return err
}

// StopRecording ends the recording, if there is one.
func (s *Session) StopRecording() error {
	r := s.recording
	if r == nil {
		return nil
	}
	s.recording = nil
	return r.Close()
}

// toggleRecording goes from playing to recording, from that to watching the result, and from that back to the scene.
func (s *Session) toggleRecording() error {
	r := s.recording
	switch {
	case s.Playback != nil:
		return s.Open(s.current)
	case r == nil:
		return s.StartRecording(nil)
	}
	if err := s.StopRecording(); err != nil {
		return err
	}
	return s.Watch(s.Stage.Scene.Name, r.data.Bytes())
}

// Watch shows a recording in place of the scene. If that cannot be opened, nothing changes.
func (s *Session) Watch(name string, data []byte) error {
	playback, err := scene.Watch(name, data)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if err := s.show(playback.Stage); err != nil {
		return err
	}
	s.Playback, s.paused, s.menu = playback, false, false
	return s.report()
}

// Refuse shows why a file that was dropped on the window could not be opened, until the next command.
func (s *Session) Refuse(err error) { s.refusal = err }

// scrub is passTime for a recording.
func (s *Session) scrub(controls Controls, seconds float64) error {
	const fast = 4 // times the speed of play
	p, before := s.Playback, s.Stage.Ticks
	pressed := controls.Buttons &^ s.last.Buttons
	s.dragging = controls.Buttons&scene.Click != 0 && (s.dragging || pressed&scene.Click != 0 && timeline.Inflate(6).Contains(controls.Pointer))
	stride := max(1, int(math.Round(seconds*systems.Settings(p.World).TickRate)))
	p.Fraction = 1
	switch {
	case s.dragging:
		p.Seek(int(math.Round((controls.Pointer.X - timeline.Min.X) / timeline.Size().X * float64(p.Replay.Len()))))
	case controls.Commands&Step != 0, s.paused && pressed&scene.Right != 0:
		p.Seek(before + 1)
	case s.paused && pressed&scene.Left != 0:
		p.Seek(before - 1)
	case s.rewinding:
		p.Seek(before - stride)
	case s.paused:
	case controls.Buttons&scene.Left != 0:
		p.Seek(before - fast*stride)
	case controls.Buttons&scene.Right != 0:
		p.Seek(before + fast*stride)
	case before < p.Replay.Len():
		s.clock.Advance(p.ECS, seconds)
		p.Fraction = s.clock.Fraction()
	}
	s.aimAtSelection(controls, seconds)
	if p.Ticks == before {
		return nil
	}
	return s.report()
}

// aimAtSelection zooms, and keeps the inspector's body in the middle, since a recording has no camera of its own.
func (s *Session) aimAtSelection(controls Controls, seconds float64) {
	camera := &s.Stage.Camera
	if controls.Buttons&scene.Up != 0 {
		camera.Zoom *= math.Pow(4, seconds)
	}
	if controls.Buttons&scene.Down != 0 {
		camera.Zoom /= math.Pow(4, seconds)
	}
	camera.Target, camera.Lag = donburi.Null, 0.3
	if s.Stage.World.Valid(s.Inspector.Selected) && scene.Dynamic(s.Stage.World.Entry(s.Inspector.Selected)) {
		camera.Target = s.Inspector.Selected
	}
	camera.Follow(s.Stage.World, s.Stage.Fraction, seconds)
}

// drawTimeline paints the recording's bar and keys, in place of the scene's.
func (s *Session) drawTimeline(c *paint.Canvas) {
	c.Rect(scene.Area(0, timeline.Min.Y-6, paint.Width, paint.Height), 0, paint.Night.Fade(0.8))
	c.Rect(timeline, 4, paint.Slate)
	played := timeline
	played.Max.X = played.Min.X + timeline.Size().X*float64(s.Stage.Ticks)/float64(max(1, s.Playback.Replay.Len()))
	c.Rect(played, 4, paint.Gold)
	drawKeys(c, paint.Height-15, paint.Mist, []scene.Key{
		{Name: "← →", Does: "scrub"}, {Name: "P", Does: "pause"}, {Name: "N", Does: "step"}, {Name: "R", Does: "restart"},
		{Name: "↑ ↓", Does: "zoom"}, {Name: "O", Does: "inspect, follow"}, {Name: "E", Does: "energy"}, {Name: "C", Does: "leave"},
	})
}
