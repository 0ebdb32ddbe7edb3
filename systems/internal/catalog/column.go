package catalog

// The copy of one component of one archetype.

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/deepcopy"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// layout says how the values of one component are copied.
type layout struct {
	typ   reflect.Type
	size  uintptr
	codec *wire.Codec
	// plain says that a value is copied as it lies in memory. Otherwise it is encoded, as it has memory that the game may change.
	plain           bool
	pointers        bool      // a plain value has some, which the collector must see being written
	entities, grids []uintptr // the offsets of those in a plain value
}

func layoutOf(t reflect.Type, codec *wire.Codec) *layout {
	l := &layout{typ: t, codec: codec, plain: t != nil && codec.Plain() && len(codec.Offsets(EntryReference)) == 0}
	if l.plain {
		l.size, l.pointers = t.Size(), deepcopy.HasPointers(t)
		l.entities, l.grids = codec.Offsets(EntityReference), codec.Offsets(GridReference)
	}
	return l
}

// Column holds one component's values, by row.
type Column struct {
	Slot   int
	layout *layout
	absent []int32 // the rows whose component has no data, in order

	values unsafe.Pointer // of a plain component
	room   int
	data   []byte // of any other, one value after another
	ends   []int
}

// Live returns donburi's own list of where the component's values are.
func (c *Column) Live(in *Catalog, archetype int) []unsafe.Pointer {
	return bridge.Stored(in.World.Donburi, in.Slots[c.Slot].Component, archetype)
}

func (c *Column) at(row int) unsafe.Pointer { return unsafe.Add(c.values, uintptr(row)*c.layout.size) }

func (c *Column) encoded(row int) []byte { return c.data[c.ends[row]:c.ends[row+1]] }

func (c *Column) isAbsent(row int) bool {
	_, found := slices.BinarySearch(c.absent, int32(row))
	return found
}

func (c *Column) save(live []unsafe.Pointer, references *names) {
	c.absent = c.absent[:0]
	if !c.layout.plain {
		c.encode(live, references)
		return
	}
	if len(live) > c.room {
		c.room = len(live) + len(live)/4
		c.values = reflect.MakeSlice(reflect.SliceOf(c.layout.typ), c.room, c.room).UnsafePointer()
	}
	for row := c.take(live, 0); row < len(live); row = c.take(live, row+1) {
		if live[row] == nil {
			c.absent = append(c.absent, int32(row))
		} else {
			c.assign(c.at(row), live[row])
		}
	}
}

func (c *Column) encode(live []unsafe.Pointer, references *names) {
	c.data, c.ends = c.data[:0], append(c.ends[:0], 0)
	for row, value := range live {
		if value == nil {
			c.absent = append(c.absent, int32(row))
		} else {
			c.data = c.layout.codec.Append(c.data, value, references)
		}
		c.ends = append(c.ends, len(c.data))
	}
}

// take brings the copy up to date from a row on, and returns the first row that needs more than a quick loop can do.
func (c *Column) take(live []unsafe.Pointer, from int) int {
	switch {
	case c.layout.pointers:
	case c.layout.size == 8:
		return gather(live, unsafe.Slice((*[8]byte)(c.values), len(live)), from)
	case c.layout.size == 16:
		return gather(live, unsafe.Slice((*[16]byte)(c.values), len(live)), from)
	}
	return c.nextOther(live, from)
}

func gather[T [8]byte | [16]byte](live []unsafe.Pointer, values []T, from int) int {
	for ; from < len(live) && live[from] != nil; from++ {
		values[from] = *(*T)(live[from])
	}
	return from
}

func scatter[T [8]byte | [16]byte](live []unsafe.Pointer, values []T) {
	for row, value := range live {
		if value != nil {
			*(*T)(value) = values[row]
		}
	}
}

// nextOther returns the first row, from this one on, whose live value has no data or other bytes than the plain copy.
func (c *Column) nextOther(live []unsafe.Pointer, from int) int {
	return from + bridge.SameValues(live[from:], c.at(min(from, max(c.room-1, 0))), c.layout.size)
}

func (c *Column) nextChange(live []unsafe.Pointer, from int, references *names) int {
	for ; from < len(live); from++ {
		if c.layout.plain && len(c.absent) == 0 {
			return c.nextOther(live, from)
		}
		if !c.holds(from, live[from], references) {
			break
		}
	}
	return from
}

// holds reports whether a row's copy is this value.
func (c *Column) holds(row int, value unsafe.Pointer, references *names) bool {
	switch {
	case value == nil || c.isAbsent(row):
		return value == nil && c.isAbsent(row)
	case c.layout.plain:
		return bridge.SameValues([]unsafe.Pointer{value}, c.at(row), c.layout.size) == 1
	}
	return bytes.Equal(references.compare(c.layout.codec, value), c.encoded(row))
}

func (c *Column) assign(to, from unsafe.Pointer) {
	if c.layout.pointers {
		reflect.NewAt(c.layout.typ, to).Elem().Set(reflect.NewAt(c.layout.typ, from).Elem())
	} else {
		copy(unsafe.Slice((*byte)(to), c.layout.size), unsafe.Slice((*byte)(from), c.layout.size))
	}
}

// restore writes each value that has a place, with its entities replaced by those that now stand for them.
func (c *Column) restore(live []unsafe.Pointer, references *names) error {
	switch {
	case !c.layout.plain:
		return c.decode(live, references)
	case !c.layout.pointers && c.layout.size == 8:
		scatter(live, unsafe.Slice((*[8]byte)(c.values), len(live)))
	case !c.layout.pointers && c.layout.size == 16:
		scatter(live, unsafe.Slice((*[16]byte)(c.values), len(live)))
	default:
		for row := c.nextOther(live, 0); row < len(live); row = c.nextOther(live, row+1) {
			if live[row] != nil {
				c.assign(live[row], c.at(row))
			}
		}
	}
	if len(references.restored.Moved) > 0 {
		c.follow(live, references.restored)
	}
	return nil
}

func (c *Column) follow(live []unsafe.Pointer, restored *Restored) {
	for _, offset := range c.layout.entities {
		for _, value := range live {
			if value != nil {
				entity := (*donburi.Entity)(unsafe.Add(value, offset))
				*entity = restored.Follow(*entity)
			}
		}
	}
}

// decode leaves a value that has not changed, because reading one allocates.
func (c *Column) decode(live []unsafe.Pointer, references *names) (err error) {
	for row, value := range live {
		if value == nil || len(references.restored.Moved) == 0 && c.holds(row, value, references) {
			continue
		}
		references.reader = wire.NewReader(c.encoded(row))
		c.layout.codec.Read(&references.reader, value, references)
		if failure := references.reader.Err(); failure != nil {
			err = cmp.Or(err, fmt.Errorf("the component %q: %w", references.catalog.Slots[c.Slot].Name, failure))
		}
	}
	return err
}
