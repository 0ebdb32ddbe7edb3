package replay

// Following a world as its tap, and writing the records.

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/catalog"
	"github.com/tendon2d/tendon/systems/internal/snapshot"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

const (
	// hashEvery is the most ticks between two hashes. A hash costs several ticks.
	hashEvery = 60
	// snapshotEvery is the least ticks between two snapshots, from which a seek starts. Large ones
	// are further apart, so that they add no more than snapshotShare bytes to each tick.
	snapshotEvery = 300
	snapshotShare = 4 << 10
)

// Recorder writes what happens to one world.
type Recorder struct {
	world *bridge.World
	out   io.Writer
	size  int
	err   error // the first, which has stopped the recording

	edits  editWriter // its data is the record that is being made
	ticked bool       // that record has begun a tick
	ended  bool       // and has resolved it
	paused bool       // the last tick to begin is

	untilHash, untilSnapshot int // in ticks

	ruled   bool             // the contact rule has run since the last Yield
	removed []donburi.Entity // since the last Resume or answer
}

// Record starts to record a world.
func Record(world donburi.World, out io.Writer) (*Recorder, error) {
	w, err := bridge.BetweenTicks(world)
	if err == nil && out == nil {
		err = errors.New("the writer is nil")
	}
	if err != nil {
		return nil, fmt.Errorf("tendon: Record: %w", err)
	}
	r := &Recorder{world: w, out: out, edits: newEditWriter(w), untilHash: hashEvery}
	if !w.SetTap(r) {
		return nil, errors.New("tendon: Record: this world is being recorded already; close that Recorder first")
	}
	r.write(wire.AppendUint32([]byte(magic), version))
	r.edits.data = wire.AppendCount(r.edits.data, catalog.FirstKept)
	for _, k := range r.edits.catalog.Slots {
		form := ""
		if k.Component != nil {
			form = k.Codec.Form
		}
		r.edits.data = wire.AppendString(r.edits.data, form)
	}
	r.flush(formsRecord)
	r.Resume()
	r.flush(moreRecord)
	r.Yield()
	if r.err != nil {
		return nil, fmt.Errorf("tendon: Record: %w", r.err)
	}
	world.OnRemove(r.noteRemoval)
	return r, nil
}

func (r *Recorder) noteRemoval(_ donburi.World, entity donburi.Entity) {
	if r.out != nil && r.world.InTick() {
		r.removed = append(r.removed, entity)
	}
}

// Close ends the recording, and returns the first error that it met.
func (r *Recorder) Close() error {
	if r.out != nil {
		if r.ticked {
			r.flush(tickRecord)
		}
		r.edits.data = r.edits.data[:recordHeaderSize]
		r.flush(endRecord)
		r.stop(nil)
	}
	r.edits = editWriter{} // the world keeps the recorder for ever, through OnRemove
	if r.err != nil {
		return fmt.Errorf("tendon: the recording has stopped: %w", r.err)
	}
	return nil
}

// stop lets go of the world, which goes on without the recorder.
func (r *Recorder) stop(err error) {
	if r.out != nil {
		r.world.SetTap(nil)
	}
	r.out, r.err = nil, cmp.Or(r.err, err)
}

func (r *Recorder) write(data []byte) {
	if r.out == nil {
		return
	}
	r.size += len(data)
	if r.size > MaxSize {
		r.stop(fmt.Errorf("it has reached the limit of %d bytes", MaxSize))
	} else if _, err := r.out.Write(data); err != nil {
		r.stop(err)
	}
}

// flush writes the operations so far as a record.
func (r *Recorder) flush(kind recordKind) {
	r.write(seal(r.edits.data, kind))
	r.edits.data, r.ticked, r.ended = r.edits.data[:recordHeaderSize], false, false
}

// Resume writes what the game has changed.
func (r *Recorder) Resume() {
	r.removed = r.removed[:0]
	if r.world.InTick() {
		r.edits.writeAll(false)
		return
	}
	if r.ticked { // the game does not list Resolve
		r.flush(tickRecord)
	}
	if r.untilSnapshot > 0 {
		r.edits.writeAll(false)
		return
	}
	// A snapshot makes the operations that wait needless, and so it is always the first in its record.
	data, start := wire.BeginBlock(append(r.edits.data[:recordHeaderSize], byte(opSnapshot)))
	data, err := snapshot.Save(r.world.Donburi, data, nil)
	if err != nil {
		r.stop(err)
	}
	wire.EndBlock(data, start)
	r.untilSnapshot = max(snapshotEvery, len(data)/snapshotShare)
	r.edits.data = data
	r.edits.startAfresh()
}

// Yield notes the world as the engine leaves it, and writes the tick if that is over.
func (r *Recorder) Yield() {
	if r.ruled {
		r.edits.writeAll(true)
	}
	r.ruled = false
	r.edits.noteWorld()
	if !r.ended {
		return
	}
	if r.untilHash <= 0 {
		hash, _ := snapshot.HashKept(r.world.Donburi, nil) // it cannot fail between ticks
		r.edits.writeAll(false)
		r.writeHash(hash)
	}
	r.flush(tickRecord)
}

// Called writes a call.
func (r *Recorder) Called(call bridge.Call) {
	switch call {
	case bridge.CallIntegrate, bridge.CallPausedIntegrate:
		if r.ticked {
			r.flush(tickRecord)
		}
		r.paused = call == bridge.CallPausedIntegrate || r.world.TickDuration() == 0
		r.ticked, r.ended = true, r.paused
		r.untilHash--
		r.untilSnapshot--
	case bridge.CallBroadphase, bridge.CallNarrowphase, bridge.CallRewind, bridge.CallResolve:
		if r.paused { // they do nothing, and the game may save or restore between them
			return
		}
		r.ended = call == bridge.CallResolve
	}
	r.edits.data = append(r.edits.data, byte(opCall), byte(call))
}

// Disabled writes a call of DisableContact.
func (r *Recorder) Disabled(a, b donburi.Entity) {
	r.edits.data = appendEntity(appendEntity(append(r.edits.data, byte(opDisable)), a), b)
}

// The flags of an answer. The others say that the value of that number follows.
const skipFlag = 1 << 3

// Answered writes the rule's answer, and those of its edits that the rest of the tick can see.
func (r *Recorder) Answered(offered, answer bridge.Collision) {
	r.ruled = true
	e := &r.edits
	e.data = appendEntity(appendEntity(append(e.data, byte(opAnswer)), offered.A), offered.B)
	flags := len(e.data)
	e.data = append(e.data, byte(wire.Bit(answer.Skip))*skipFlag)
	before := answerValues(&offered)
	for i, value := range answerValues(&answer) {
		if math.Float64bits(*value) != math.Float64bits(*before[i]) {
			e.data[flags] |= 1 << i
			e.data = wire.AppendFloats(e.data, *value)
		}
	}
	var start int
	e.data, start = wire.BeginBlock(e.data)
	for _, entity := range r.removed {
		e.data = appendEntity(append(e.data, byte(opRemove)), entity)
	}
	r.removed = r.removed[:0]
	e.writeGrids()
	wire.EndBlock(e.data, start)
}

func answerValues(c *bridge.Collision) [3]*float64 {
	return [3]*float64{&c.Friction, &c.Restitution, &c.SurfaceSpeed}
}

// Restored has the next record begin with a snapshot.
func (r *Recorder) Restored() { r.untilSnapshot = 0 }

// Hashed ends the last tick here, so that the replay shows the same hash for it.
func (r *Recorder) Hashed(hash uint64) {
	r.Resume()
	r.writeHash(hash)
	r.flush(moreRecord)
	r.Yield()
}

func (r *Recorder) writeHash(hash uint64) {
	r.edits.data = wire.AppendUint64(append(r.edits.data, byte(opHash)), hash)
	r.untilHash = hashEvery
}
