package catalog

// The references in values that are encoded but stay in memory.

import (
	"cmp"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// names writes and reads the references of a [Copy]. It writes an entity as itself, and a shape or grid as its place in a list.
type names struct {
	catalog  *Catalog
	restored *Restored
	shapes   numbering[physics.Shape]
	grids    numbering[*components.TileGrid]
	err      error

	comparing bool // the lists must not grow
	compared  []byte
	reader    wire.Reader
}

type numbering[T comparable] struct {
	list   []T
	places map[T]int
}

// place returns the place of a value, which is past the end if it is new and may not be added.
func (n *numbering[T]) place(value T, add bool) int {
	place, known := n.places[value]
	if known {
		return place
	}
	place = len(n.list)
	if add {
		if n.places == nil {
			n.places = map[T]int{}
		}
		n.places[value], n.list = place, append(n.list, value)
	}
	return place
}

func (n *numbering[T]) reset() {
	clear(n.places)
	n.list = bridge.Resize(n.list, 0)
}

func (n *names) reset(c *Catalog) {
	n.catalog, n.err = c, nil
	n.shapes.reset()
	n.grids.reset()
}

// compare returns the bytes of a value, which are good until the next call.
func (n *names) compare(codec *wire.Codec, value unsafe.Pointer) []byte {
	n.comparing = true
	n.compared = codec.Append(n.compared[:0], value, n)
	n.comparing = false
	return n.compared
}

func (n *names) AppendReference(dst []byte, kind int, value unsafe.Pointer) []byte {
	switch kind {
	case ShapeReference:
		return wire.AppendCount(dst, n.shapes.place(*(*physics.Shape)(value), !n.comparing))
	case GridReference:
		return wire.AppendCount(dst, n.grids.place(*(**components.TileGrid)(value), !n.comparing))
	}
	return wire.AppendUint64(dst, uint64(EntityAt(kind, value)))
}

func (n *names) ReadReference(r *wire.Reader, kind int, value unsafe.Pointer) {
	switch kind {
	case ShapeReference:
		*(*physics.Shape)(value) = n.shapes.list[r.Index(len(n.shapes.list))]
	case GridReference:
		*(**components.TileGrid)(value) = n.grids.list[r.Index(len(n.grids.list))]
	default:
		n.catalog.SetEntityAt(kind, value, n.restored.Follow(donburi.Entity(r.Uint64())))
	}
}

func (n *names) Refuse(err error) { n.err = cmp.Or(n.err, err) }
