package systems

// Saving a world, and the frame round a snapshot. docs/rollback.md gives the byte form.

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// MaxSnapshotSize is the most bytes that [Save] writes and [Restore] reads.
const MaxSnapshotSize = 1 << 30

const (
	snapshotMagic   = "\x89Tendon\n"
	snapshotVersion = 1
	headerSize      = len(snapshotMagic) + 4 + 4
	checksumSize    = 4
)

// snapshots is the memory that [Save], [Restore] and [Hash] use again.
type snapshots struct {
	*state
	catalogue
	census
	references
	restoring

	image   engine.Snapshot
	hashing bool // leave out what differs between worlds that behave alike
	busy    bool // Restore is changing the world
	hashed  []byte
}

func (s *state) snapshots() *snapshots {
	if s.saver == nil {
		s.saver = &snapshots{state: s, catalogue: newCatalogue(s.world)}
	}
	return s.saver
}

// betweenTicks returns a world's snapshots, or says why it cannot be saved or restored now.
func betweenTicks(world donburi.World) (*snapshots, error) {
	if world == nil {
		return nil, errors.New("the world is nil")
	}
	switch s := findState(world); {
	case s == nil:
		return nil, errors.New("this world is not set up; call systems.Install or systems.Configure first")
	case s.midTick() || s.gravityRan || s.steering:
		return nil, errors.New("a tick is under way; call it outside Update, or from a system before the first of Tendon's or after the last")
	case s.snapshots().busy:
		return nil, errors.New("it was called from a callback during Restore")
	default:
		return s.saver, nil
	}
}

// Save appends a snapshot of the world to dst. It holds the whole simulation,
// the settings but for Workers and OnError, the last tick's [Events], and
// every entity that has one of Tendon's components or of the kept ones. Edits
// that no tick has yet taken in are saved as such.
//
// Save changes nothing, and into a buffer that is used again it allocates
// nothing. Call it between ticks. On an error it returns dst as it was.
func Save(world donburi.World, dst []byte, kept ...Kept) ([]byte, error) {
	s, err := betweenTicks(world)
	if err == nil {
		err = s.offer(kept)
	}
	if err != nil {
		return dst, fmt.Errorf("tendon: Save: %w", err)
	}
	start := len(dst)
	data := wire.AppendUint32(wire.AppendUint32(append(dst, snapshotMagic...), snapshotVersion), 0)
	data = s.encode(data, false)
	size := len(data) - start + checksumSize
	switch {
	case size > MaxSnapshotSize:
		return dst, fmt.Errorf("tendon: Save: the snapshot would be %d bytes, and the limit is %d", size, MaxSnapshotSize)
	case s.combinations() > maxCombinations:
		return dst, fmt.Errorf("tendon: Save: the entities have more than %d combinations of saved components and render layers", maxCombinations)
	}
	binary.LittleEndian.PutUint32(data[start+headerSize-4:], uint32(size))
	return wire.AppendUint32(data, checksum(data[start:])), nil
}

func checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

// The sections of a snapshot, in their order.
const (
	settingsSection = iota
	catalogueSection
	entitiesSection
	engineSection
	inputsSection
	strangersSection
	shapesSection
	gridsSection
	sectionCount
)

func sectionName(section int) string {
	return [...]string{"settings", "components", "entities", "simulation", "inputs and events", "references", "shapes", "tile grids"}[section]
}

// encode appends the sections. The last three list what the others referred to.
func (s *snapshots) encode(dst []byte, hashing bool) []byte {
	s.hashing = hashing
	s.count()
	for section := range sectionCount {
		var start int
		switch dst, start = wire.BeginBlock(dst); section {
		case settingsSection:
			c := &s.config
			dst = append(wire.AppendFloats(dst, c.UnitsPerMeter, c.TickRate, s.timeScale, c.Gravity.X, c.Gravity.Y), byte(wire.Bit(c.NoSleep)))
		case catalogueSection:
			dst = s.appendCatalogue(dst)
		case entitiesSection:
			dst = s.appendEntities(dst)
		case engineSection:
			dst = s.engine.Save(dst, &s.image, s, !hashing)
		case inputsSection:
			dst = s.appendInputs(dst)
		case strangersSection:
			dst = s.appendStrangers(dst)
		case shapesSection:
			dst = s.appendShapes(dst)
		case gridsSection:
			dst = s.appendGrids(dst)
		}
		wire.EndBlock(dst, start)
	}
	s.forgetReferences()
	return dst
}

// appendInputs appends what waits outside the engine for the next tick, and the last tick's events.
func (s *snapshots) appendInputs(dst []byte) []byte {
	for b := range s.image.Ranked {
		if source, ok := b.Def.Tiles.(tileSource); ok {
			dst = append(dst, byte(wire.Bit(s.bodyOf(entityOf(b)) == b && s.record(entityOf(b)).revision != source.grid.Revision())))
		}
	}
	dst = wire.AppendCount(s.appendJointBodies(dst), len(s.pushes))
	for _, p := range s.pushes {
		dst = wire.AppendFloats(s.AppendOwner(dst, uint64(p.entity)), p.force.X, p.force.Y, p.torque)
	}
	dst = wire.AppendCount(dst, len(s.events))
	for _, e := range s.events {
		dst = engine.AppendEvent(dst, &engine.Event{
			Kind: engine.EventKind(e.Kind), A: uint64(e.A), B: uint64(e.B), Time: e.Time, Point: e.Point, Normal: e.Normal,
			Speed: e.Speed, Impulse: e.Impulse, Tile: engine.Tile{Column: int32(e.Cell.Column), Row: int32(e.Cell.Row), Label: e.TileKind},
		}, s)
	}
	return dst
}

// unframe checks a snapshot's header and checksum, and returns its sections.
func unframe(data []byte) (sections [sectionCount][]byte, err error) {
	if known := min(len(data), len(snapshotMagic)); string(data[:known]) != snapshotMagic[:known] {
		return sections, errors.New("the data is not a snapshot")
	}
	if len(data) < headerSize+checksumSize {
		return sections, fmt.Errorf("the snapshot is cut off after %d bytes", len(data))
	}
	r := wire.NewReader(data[len(snapshotMagic) : len(data)-checksumSize])
	version, size := r.Uint32(), int64(r.Uint32())
	switch {
	case version > snapshotVersion:
		return sections, fmt.Errorf("the snapshot is of version %d, which is newer than this Tendon's %d", version, snapshotVersion)
	case size > MaxSnapshotSize:
		return sections, fmt.Errorf("the snapshot says that it is %d bytes, and the limit is %d", size, MaxSnapshotSize)
	case size > int64(len(data)):
		return sections, fmt.Errorf("the snapshot is cut off after %d of %d bytes", len(data), size)
	case size < int64(len(data)):
		return sections, fmt.Errorf("the snapshot is damaged: it says that it is %d bytes, but the data is %d", size, len(data))
	case version == 0 || checksum(data[:size-checksumSize]) != binary.LittleEndian.Uint32(data[size-checksumSize:]):
		return sections, errors.New("the snapshot is damaged: its checksum or version is wrong")
	}
	for i := range sections {
		sections[i] = r.Block()
	}
	if err := r.Close(); err != nil {
		return sections, fmt.Errorf("the snapshot is damaged: %w", err)
	}
	return sections, nil
}
