package replay

// Playing a recording in a world of its own, and seeking in it.

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/catalog"
	"github.com/tendon2d/tendon/systems/internal/snapshot"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// Player plays one recording.
type Player struct {
	// Complete says that the recording was closed, and not cut short.
	Complete bool
	// Tick is how many ticks have been played.
	Tick int
	// Diverged is the first tick that has not gone as it was recorded, or -1.
	Diverged int

	edits     editReader
	records   []record
	ends      []int // by tick: the first record after it
	snapshots []int // the records that begin with one
	next      int   // the record to play next, or -1 after an error
	reader    wire.Reader
}

// Open checks a recording's frame, and puts a new world in its first state.
func Open(data []byte, newError func(bridge.Fault) error) (*Player, error) {
	records, complete, err := split(data)
	if err != nil {
		return nil, err
	}
	if len(records) < 2 && !complete {
		return nil, fmt.Errorf("the recording is cut short after %d bytes, before its start", len(data))
	}
	p := &Player{Complete: complete, Diverged: -1, records: records, next: -1}
	for i := 1; i < len(records); i++ {
		if records[i].kind == tickRecord {
			p.ends = append(p.ends, i)
		}
		if contents := records[i].contents; len(contents) > 0 && operation(contents[0]) == opSnapshot {
			p.snapshots = append(p.snapshots, i)
		}
	}
	p.ends = append(p.ends, len(records))
	if len(p.snapshots) == 0 || p.snapshots[0] != 1 || records[1].kind != moreRecord {
		return nil, errors.New("the recording is damaged: it does not begin with a snapshot")
	}
	first := wire.NewReader(records[1].contents[1:])
	cfg, err := snapshot.ConfigFor(first.Block())
	if err != nil {
		return nil, err
	}
	w := bridge.Configure(donburi.NewWorld(), cfg, newError)
	p.edits = editReader{world: w, catalog: catalog.New(w), rule: p.answer, combinations: map[catalog.Combination]bool{}}
	forms := wire.NewReader(records[0].contents)
	p.edits.readForms(&forms)
	if err := forms.Close(); err != nil {
		return nil, fmt.Errorf("the recording is damaged, in its list of components: %w", err)
	}
	return p, p.Seek(0)
}

// World returns the world that is played in.
func (p *Player) World() donburi.World { return p.edits.world.Donburi }

// Ticks returns how many the recording has.
func (p *Player) Ticks() int { return len(p.ends) - 1 }

// Step plays the next tick.
func (p *Player) Step() error {
	switch {
	case p.Tick < p.Ticks():
		return p.Seek(p.Tick + 1)
	case p.Complete:
		return io.EOF
	}
	return fmt.Errorf("the recording is cut short after tick %d: %w", p.Tick, io.ErrUnexpectedEOF)
}

// Seek plays on to the end of a tick, from the last snapshot before that unless the world is nearer.
func (p *Player) Seek(tick int) error {
	if tick < 0 || tick > p.Ticks() {
		return fmt.Errorf("there is no tick %d in a recording of %d", tick, p.Ticks())
	}
	end := p.ends[tick]
	after, _ := slices.BinarySearch(p.snapshots, end)
	if start := p.snapshots[after-1]; p.next > end || p.next < 0 || p.next < start && tick > p.Tick+1 {
		p.edits.world.FinishTick()
		p.next = start
	}
	for p.next < end {
		playing, _ := slices.BinarySearch(p.ends, p.next+1)
		if err := p.play(playing); err != nil {
			p.next = -1
			return fmt.Errorf("the recording is damaged, in tick %d: %w", playing, err)
		}
		p.Tick = playing
	}
	return nil
}

// play carries out the next record, which belongs to this tick.
func (p *Player) play(tick int) error {
	w, r := p.edits.world, &p.reader
	*r = wire.NewReader(p.records[p.next].contents)
	p.next++
	was := p.Tick
	p.Tick = tick
	defer func() { p.Tick = was }()
	for r.Left() > 0 {
		switch op := operation(r.Byte()); op {
		case opCall:
			if call := bridge.Call(r.Byte()); r.Err() == nil && !w.Repeat(call) {
				r.Fail("the call %d is unknown or out of order", call)
			}
		case opDisable:
			a, b := p.edits.readEntity(r), p.edits.readEntity(r)
			if !w.MayDisable() {
				r.Fail("a contact is disabled outside Narrowphase")
				break
			}
			w.DisableContact(a, b)
		case opAnswer: // the rule has not been asked this
			p.diverge()
			p.edits.readEntity(r)
			p.edits.readEntity(r)
			p.readAnswer(&bridge.Collision{})
		case opHash:
			if r.Uint64() != snapshot.Hash(w.Donburi) {
				p.diverge()
			}
		default:
			p.edits.apply(op, r)
		}
	}
	return r.Err()
}

func (p *Player) diverge() {
	if p.reader.Err() == nil && (p.Diverged < 0 || p.Tick < p.Diverged) {
		p.Diverged = p.Tick
	}
}

// answer is the contact rule. It gives the recorded answer, if the next one is about the same two entities.
func (p *Player) answer(c *bridge.Collision) {
	ahead := p.reader
	if operation(ahead.Byte()) != opAnswer || p.edits.readEntity(&ahead) != c.A || p.edits.readEntity(&ahead) != c.B {
		p.diverge()
		return
	}
	p.reader = ahead
	p.readAnswer(c)
}

func (p *Player) readAnswer(c *bridge.Collision) {
	r := &p.reader
	flags := r.Byte()
	c.Skip = flags&skipFlag != 0
	for i, value := range answerValues(c) {
		if flags&(1<<i) != 0 {
			var stored [1]float64
			r.Floats(stored[:])
			*value = stored[0]
		}
	}
	edits := wire.NewReader(r.Block())
	for edits.Left() > 0 {
		switch op := operation(edits.Byte()); op {
		case opRemove, opGrid, opCells, opTileEdits:
			p.edits.apply(op, &edits)
		default:
			edits.Fail("a contact rule cannot do the operation %d", op)
		}
	}
	if err := edits.Err(); err != nil {
		r.Fail("%w", err)
	}
}
