// Package replay records all that a game does to a world, and plays it back with no game code. A recording is a series of
// records, and each holds operations: the edits that the game made, its calls of the systems, and its rule's answers.
// The recorder finds the edits by comparing the world with a copy. The manual gives the byte form.
package replay

// The frame of a recording: its header and its records.

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/tendon2d/tendon/systems/internal/wire"
)

// MaxSize is the most bytes that a recording may have.
const MaxSize = 1 << 30

const (
	magic      = "\x89Replay\n"
	version    = 1
	headerSize = len(magic) + 4
	// A record begins with its kind, its length, the checksum of its contents, and the checksum of those three.
	recordHeaderSize = 1 + 4 + 4 + 4
)

// recordKind says what a record holds.
type recordKind uint8

const (
	formsRecord recordKind = iota + 1 // the form of each of Tendon's components; it comes first
	tickRecord                        // the operations up to the end of one tick
	moreRecord                        // further operations that belong to the same tick or, before any, the start
	endRecord                         // nothing: the recorder was closed
)

// operation is the first byte of each thing in a record.
type operation uint8

const (
	opSnapshot operation = iota + 1
	opSettings
	opRemove
	opComponents
	opValue
	opGrid
	opCells
	opTileEdits
	opForces
	opFeature
	opCall
	opDisable
	opAnswer
	opHash
)

// seal fills in the header for which a record has left room.
func seal(record []byte, kind recordKind) []byte {
	contents := record[recordHeaderSize:]
	header := wire.AppendUint32(wire.AppendUint32(append(record[:0], byte(kind)), uint32(len(contents))), wire.Checksum(contents))
	wire.AppendUint32(header, wire.Checksum(header))
	return record
}

// record is one that has been read.
type record struct {
	kind     recordKind
	contents []byte
}

// split checks a recording's frame, and returns its whole records. complete says that it ends as a closed recorder leaves it.
func split(data []byte) (records []record, complete bool, err error) {
	if err := checkHeader(data); err != nil {
		return nil, false, err
	}
	for at := headerSize; len(data)-at >= recordHeaderSize; {
		r := wire.NewReader(data[at:])
		kind, length, sum := recordKind(r.Byte()), int64(r.Uint32()), r.Uint32()
		if r.Uint32() != wire.Checksum(data[at:at+recordHeaderSize-4]) {
			return nil, false, fmt.Errorf("the recording is damaged: the record at byte %d has a wrong checksum", at)
		}
		if int64(at)+length > MaxSize {
			return nil, false, fmt.Errorf("the record at byte %d says that it is %d bytes, and the limit for a recording is %d", at, length, MaxSize)
		}
		if length > int64(r.Left()) {
			break
		}
		contents := r.Bytes(int(length))
		switch {
		case sum != wire.Checksum(contents):
			return nil, false, fmt.Errorf("the recording is damaged: the record at byte %d has a wrong checksum", at)
		case kind < formsRecord || kind > endRecord || (kind == formsRecord) != (len(records) == 0):
			return nil, false, fmt.Errorf("the recording is damaged: the record at byte %d is of the kind %d", at, kind)
		case kind == endRecord && r.Left() > 0:
			return nil, false, fmt.Errorf("the recording is damaged: %d bytes follow its end", r.Left())
		case kind == endRecord:
			return records, true, nil
		}
		records = append(records, record{kind, contents})
		at = len(data) - r.Left()
	}
	return records, false, nil
}

func checkHeader(data []byte) error {
	known := min(len(data), len(magic))
	switch {
	case len(data) > MaxSize:
		return fmt.Errorf("the recording is %d bytes, and the limit is %d", len(data), MaxSize)
	case string(data[:known]) != magic[:known]:
		return errors.New("the data is not a recording")
	case len(data) < headerSize:
		return fmt.Errorf("the recording is cut short after %d bytes, before its start", len(data))
	}
	switch stored := binary.LittleEndian.Uint32(data[len(magic):]); {
	case stored > version:
		return fmt.Errorf("the recording is of version %d, which is newer than this Tendon's %d", stored, version)
	case stored == 0:
		return errors.New("the recording is damaged: its version is 0")
	}
	return nil
}
