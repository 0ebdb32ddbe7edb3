package enginestate

// The byte form of an event.

import (
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

func eventFields(e *event.Event) []*float64 {
	return []*float64{&e.Time, &e.Point.X, &e.Point.Y, &e.Normal.X, &e.Normal.Y, &e.Speed, &e.Impulse}
}

// AppendEvent appends one event.
func AppendEvent(dst []byte, e event.Event, names Names) []byte {
	dst = appendTile(names.AppendOwner(names.AppendOwner(append(dst, byte(e.Kind)), e.A), e.B), e.Tile)
	dst = appendFields(dst, eventFields(&e))
	return wire.AppendUint64(wire.AppendUint64(wire.AppendUint64(dst, e.Key.A), e.Key.B), e.Key.Children)
}

func appendPending(dst []byte, events *event.Queue, names Names, withKeys bool) []byte {
	dst = wire.AppendCount(dst, events.Len())
	for pending := range events.All {
		e := *pending
		if !withKeys {
			e.Key = event.Key{}
		}
		dst = AppendEvent(dst, e, names)
	}
	return dst
}

// ReadEvents reads a count, and appends that many events. Their owners are as [Names] reads them.
func ReadEvents(r *wire.Reader, dst []event.Event, names Names) []event.Event {
	const leastEventSize = 95
	for range r.Count(leastEventSize) {
		e := event.Event{Kind: event.Kind(r.Byte()), A: names.ReadOwner(r), B: names.ReadOwner(r), Tile: readTile(r)}
		readFields(r, eventFields(&e))
		e.Key = event.Key{A: r.Uint64(), B: r.Uint64(), Children: r.Uint64()}
		if e.Kind < event.ContactBegan || e.Kind > event.Broke {
			r.Fail("an event is of the unknown kind %d", e.Kind)
		}
		dst = append(dst, e)
	}
	return dst
}

// perCellBit is added to a tile's column, which is far smaller.
const perCellBit = 1 << 31

func appendTile(dst []byte, t event.Tile) []byte {
	column := uint32(t.Column) | perCellBit*uint32(table.Bit(t.PerCell))
	return wire.AppendUint32(wire.AppendUint32(wire.AppendUint32(dst, column), uint32(t.Row)), uint32(t.Kind))
}

func readTile(r *wire.Reader) event.Tile {
	column := r.Uint32()
	return event.Tile{Column: int32(column &^ perCellBit), Row: int32(r.Uint32()), Kind: int32(r.Uint32()), PerCell: column&perCellBit != 0}
}
