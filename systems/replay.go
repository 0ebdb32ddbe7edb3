package systems

// Recording a run, and playing it back.

import (
	"errors"
	"fmt"
	"io"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/replay"
)

// MaxReplaySize is the largest number of bytes that [Record] writes and [OpenReplay] reads: 1 GiB.
const MaxReplaySize = replay.MaxSize

// Recorder writes all that happens to a world. Make one with [Record].
type Recorder struct{ recorder *replay.Recorder }

// Record starts to write a recording: the world as it is now, and from then on each edit to Tendon's
// components, each call of its systems and each answer of the contact rule. The game needs no other
// change, and [OpenReplay] plays the recording with none of the game's code or components.
//
// Call it between ticks. It writes once in each tick, so a recording survives a crash up to the last whole tick.
// If a write fails or the recording reaches [MaxReplaySize], it stops, the game goes on, and Close returns the error.
func Record(world donburi.World, out io.Writer) (*Recorder, error) {
	recorder, err := replay.Record(world, out)
	if err != nil {
		return nil, err
	}
	return &Recorder{recorder}, nil
}

// Close ends the recording, and returns the first error that it met. It does not close the writer.
// Defer it, so that a tick that panics is recorded too.
func (r *Recorder) Close() error { return r.recorder.Close() }

// Replay plays a recording in a world of its own. Make one with [OpenReplay].
type Replay struct{ player *replay.Player }

// OpenReplay opens a recording at its start, and keeps the data. It returns an error if the
// data is damaged, too large or of a newer version. One that is only cut short opens: see [Replay.CutShort].
func OpenReplay(data []byte) (*Replay, error) {
	player, err := replay.Open(data, newBadValue)
	if err != nil {
		return nil, fmt.Errorf("tendon: OpenReplay: %w", err)
	}
	return &Replay{player}, nil
}

// World returns the world that the recording plays in, which stays the same. Read, query
// and draw it as any other, but do not edit it or run systems on it. Its entities may change at any Step or Seek.
func (r *Replay) World() donburi.World { return r.player.World() }

// Len returns the number of ticks in the recording. It counts each Update, even one that was paused or played again after a rollback.
func (r *Replay) Len() int { return r.player.Ticks() }

// Tick returns the number of ticks that have been played, from 0 to [Replay.Len].
func (r *Replay) Tick() int { return r.player.Tick }

// Step plays the next tick. At the end it returns io.EOF or, if the recording is cut short, an error that wraps io.ErrUnexpectedEOF.
func (r *Replay) Step() error {
	err := r.player.Step()
	if err == nil || errors.Is(err, io.EOF) {
		return err
	}
	return fmt.Errorf("tendon: Replay.Step: %w", err)
}

// Seek goes forward or back to the end of a tick, or with 0 to the start. It plays from the last
// snapshot in the recording before that, which is usually at most 300 ticks away.
func (r *Replay) Seek(tick int) error {
	if err := r.player.Seek(tick); err != nil {
		return fmt.Errorf("tendon: Replay.Seek: %w", err)
	}
	return nil
}

// CutShort reports whether the recording ends before its recorder was closed. It then plays up to its last whole tick.
func (r *Replay) CutShort() bool { return !r.player.Complete }

// Diverged returns the first tick played so far whose hash or contacts were not as recorded, and reports
// whether there is one. That can happen if another release of Tendon made the recording.
func (r *Replay) Diverged() (tick int, diverged bool) {
	return max(r.player.Diverged, 0), r.player.Diverged >= 0
}
