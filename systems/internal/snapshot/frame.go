package snapshot

// The frame round a snapshot: its header, its sections and its checksum. The manual gives the byte form.

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/tendon2d/tendon/systems/internal/wire"
)

// MaxSize is the most bytes that a snapshot may have.
const MaxSize = 1 << 30

const (
	magic         = "\x89Tendon\n"
	latestVersion = 2
	headerSize    = len(magic) + 4 + 4
	checksumSize  = 4
)

// The sections of a snapshot, in their order.
const (
	settingsSection = iota
	componentsSection
	entitiesSection
	simulationSection
	inputsSection
	externalSection
	shapesSection
	gridsSection
	sectionCount
)

func sectionName(section int) string {
	return [...]string{"settings", "components", "entities", "simulation", "inputs and events", "references", "shapes", "tile grids"}[section]
}

// appendHeader appends a header whose size is yet to be set.
func appendHeader(dst []byte) []byte {
	return wire.AppendUint32(wire.AppendUint32(append(dst, magic...), latestVersion), 0)
}

// seal completes the snapshot that begins at start, with its size and its checksum.
func seal(data []byte, start int) []byte {
	binary.LittleEndian.PutUint32(data[start+headerSize-4:], uint32(len(data)-start+checksumSize))
	return wire.AppendUint32(data, wire.Checksum(data[start:]))
}

// unframe checks a snapshot's header and checksum, and returns its version and its sections.
func unframe(data []byte) (version uint32, sections [sectionCount][]byte, err error) {
	known := min(len(data), len(magic))
	if string(data[:known]) != magic[:known] {
		return 0, sections, errors.New("the data is not a snapshot")
	}
	if len(data) < headerSize+checksumSize {
		return 0, sections, fmt.Errorf("the snapshot is cut off after %d bytes", len(data))
	}
	r := wire.NewReader(data[len(magic) : len(data)-checksumSize])
	version = r.Uint32()
	size := int64(r.Uint32())
	switch {
	case version > latestVersion:
		return 0, sections, fmt.Errorf("the snapshot is of version %d, which is newer than this Tendon's %d", version, latestVersion)
	case size > MaxSize:
		return 0, sections, fmt.Errorf("the snapshot says that it is %d bytes, and the limit is %d", size, MaxSize)
	case size > int64(len(data)):
		return 0, sections, fmt.Errorf("the snapshot is cut off after %d of %d bytes", len(data), size)
	case size < int64(len(data)):
		return 0, sections, fmt.Errorf("the snapshot is damaged: it says that it is %d bytes, but the data is %d", size, len(data))
	case version == 0 || wire.Checksum(data[:size-checksumSize]) != binary.LittleEndian.Uint32(data[size-checksumSize:]):
		return 0, sections, errors.New("the snapshot is damaged: its checksum or version is wrong")
	}
	for i := range sections {
		sections[i] = r.Block()
	}
	if err := r.Close(); err != nil {
		return 0, sections, fmt.Errorf("the snapshot is damaged: %w", err)
	}
	return version, sections, nil
}
