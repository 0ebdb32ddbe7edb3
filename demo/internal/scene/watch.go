package scene

// A stage that plays a recording in place of a scene.

import (
	"fmt"
	"io/fs"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// Playback is a stage whose every Update plays one tick of a recording.
type Playback struct {
	*Stage
	Replay *systems.Replay
	// Err says why the last tick that was asked for could not be reached.
	Err error
}

// ReadRecording reads a file, unless it is too large to be a recording.
func ReadRecording(files fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(files, name)
	if err != nil {
		return nil, err
	}
	if info.Size() > systems.MaxReplaySize {
		return nil, fmt.Errorf("%s is %d bytes, and the limit for a recording is %d", name, info.Size(), systems.MaxReplaySize)
	}
	return fs.ReadFile(files, name)
}

// Watch opens a recording at its start, with all of its world in view.
func Watch(name string, data []byte) (*Playback, error) {
	replay, err := systems.OpenReplay(data)
	if err != nil {
		return nil, err
	}
	p := &Playback{Replay: replay, Stage: newStage(Scene{Name: "replay", About: name, Shared: true}, replay.World())}
	p.AddSystem(p.playTick)
	if area, found := p.extent(); found {
		size := area.Size()
		p.Camera = paint.Fit(area.Inflate(0.05 * max(size.X, size.Y)))
	}
	return p, nil
}

func (p *Playback) playTick(*ecs.ECS) { p.Seek(p.Ticks + 1) }

// Seek goes to a tick, or to the nearer end of the recording.
func (p *Playback) Seek(tick int) {
	tick = max(0, min(tick, p.Replay.Len()))
	if tick == p.Ticks || p.Err != nil && tick > p.Ticks {
		return
	}
	p.Err = p.Replay.Seek(tick)
	p.Time += float64(p.Replay.Tick()-p.Ticks) * systems.TickDuration(p.World)
	p.Ticks = p.Replay.Tick()
}

// Problem says what is wrong with the recording at its present tick, if anything.
func (p *Playback) Problem() error {
	tick, diverged := p.Replay.Diverged()
	switch {
	case p.Err != nil:
		return p.Err
	case diverged && p.Ticks >= tick:
		return fmt.Errorf("from tick %d, the replay does not go as it was recorded", tick)
	case p.Replay.CutShort() && p.Ticks == p.Replay.Len():
		return fmt.Errorf("the recording is cut short after tick %d", p.Ticks)
	}
	return nil
}

// extent returns the bounds of every shape and tile map.
func (s *Stage) extent() (area physics.Bounds, found bool) {
	add := func(entry *donburi.Entry, local physics.Bounds) {
		box := local.ToWorld(systems.PoseOf(entry))
		switch size := box.Size().Length(); {
		case !(size > 0 && size < systems.MaxCoordinate): // a bad value, which the engine skips too
		case found:
			area = area.Union(box)
		default:
			area, found = box, true
		}
	}
	for entry := range s.All(components.Shape) {
		add(entry, components.Shape.GetValue(entry).Bounds(physics.Pose{}))
	}
	for entry := range s.All(components.TileMap) {
		grid := components.TileMap.Get(entry)
		columns, rows := grid.Size()
		add(entry, Area(0, 0, float64(columns)*grid.CellSize().X, float64(rows)*grid.CellSize().Y))
	}
	return area, found
}
