package scene

// Running time backwards, by restoring snapshots.

import (
	"slices"

	"github.com/tendon2d/tendon/systems"
)

// The most of the past that a History holds.
const (
	historySeconds = 60
	historyBytes   = 128 << 20
)

// History is the recent past of one stage. The zero value is empty.
type History struct {
	moments []moment // oldest first
	bytes   int
	scratch []byte
}

type moment struct {
	ticks int
	time  float64
	epoch epoch
	held  Buttons
	world []byte
}

func (s *Stage) kept() []systems.Kept {
	return append([]systems.Kept{
		systems.Keep("scene.name", Name), systems.Keep("scene.tint", Tint),
		systems.Keep("scene.trailed", trailed), systems.Keep("scene.grip", grip),
	}, s.Scene.Keep...)
}

// Record adds the stage's present state.
func (h *History) Record(s *Stage) (err error) {
	if s.Scene.Shared {
		return nil
	}
	if h.scratch, err = systems.Save(s.World, h.scratch[:0], s.kept()...); err != nil {
		return err
	}
	h.moments = append(h.moments, moment{s.Ticks, s.Time, s.epoch, s.wasHeld, slices.Clone(h.scratch)})
	h.bytes += len(h.scratch)
	for len(h.moments) > 1 && (h.bytes > historyBytes || h.moments[0].time < s.Time-historySeconds) {
		h.bytes -= len(h.moments[0].world)
		h.moments[0] = moment{}
		h.moments = h.moments[1:]
	}
	return nil
}

// Rewind takes the stage back to the last recorded moment no later than time,
// or else the oldest, and forgets what came after.
func (h *History) Rewind(s *Stage, time float64) error {
	last := len(h.moments) - 1
	for ; last > 0 && h.moments[last].time > time; last-- {
		h.bytes -= len(h.moments[last].world)
	}
	h.moments = slices.Delete(h.moments, last+1, len(h.moments))
	if last < 0 || h.moments[last].ticks == s.Ticks {
		return nil
	}
	past := h.moments[last]
	if _, err := systems.Restore(s.World, past.world, s.kept()...); err != nil {
		return err
	}
	s.Ticks, s.Time, s.epoch, s.wasHeld = past.ticks, past.time, past.epoch, past.held
	s.extendTrails()
	return nil
}
