package snapshot

// The list of the components that a snapshot holds.

import (
	"fmt"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/catalog"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// firstSlots is how many slots for Tendon's components every snapshot has. It says how many more it has, and its kept components follow those.
const firstSlots = 32

// forms is a catalog that also knows how the values in the snapshot at hand are read.
type forms struct {
	*catalog.Catalog
	stored []storedForm // by slot
	// storedOwn is how many slots that snapshot has for Tendon's components.
	storedOwn int
}

type storedForm struct {
	codec *wire.Codec // nil if the values have fields that this release lacks
	of    *wire.Codec // the present codec of the kept component that codec was compiled for
}

func (c *forms) appendTo(dst []byte) []byte {
	dst = wire.AppendCount(c.appendFieldCounts(dst, 0, firstSlots), len(c.Slots)-catalog.FirstKept)
	for _, k := range c.Slots[catalog.FirstKept:] {
		dst = wire.AppendString(wire.AppendString(dst, k.Name), k.Codec.Form)
	}
	return c.appendFieldCounts(wire.AppendCount(dst, catalog.FirstKept-firstSlots), firstSlots, catalog.FirstKept)
}

// read gives slots to the offered components that the snapshot holds.
// It returns an error if the snapshot is sound but does not suit them.
func (c *forms) read(r *wire.Reader, version uint32) error {
	c.DropKept()
	c.stored = bridge.Resize(c.stored, catalog.FirstKept+len(c.Offered))
	c.readFieldCounts(r, version)
	for range r.Index(catalog.MaxSlots - catalog.FirstKept + 1) {
		name, form := r.Text(), r.Text()
		i := slices.IndexFunc(c.Offered, func(k catalog.Kept) bool { return k.Name == string(name) })
		switch {
		case r.Err() != nil:
		case i < 0:
			return fmt.Errorf("the snapshot holds the component %.80q, which is not among the kept ones", name)
		case c.Slot(c.Offered[i].Component) >= 0:
			r.Fail("%q is listed twice", name)
		case !c.stored[len(c.Slots)].expect(&c.Offered[i], form):
			return fmt.Errorf("the component %q was saved as %.200q, but its type is now %q; a struct may only gain fields at its end", name, form, c.Offered[i].Codec.Form)
		default:
			c.Add(c.Offered[i])
		}
	}
	c.readFurtherFieldCounts(r, version)
	return nil
}

// expect chooses the codec for a kept component's values of some form, and reports whether there is one.
func (s *storedForm) expect(k *catalog.Kept, form []byte) bool {
	switch {
	case k.Codec.Form == string(form):
		s.codec = k.Codec
	case s.of != k.Codec || s.codec == nil || s.codec.Form != string(form):
		s.codec, _ = wire.CompileStored(k.Component.Typ(), string(form), catalog.ReferenceTypes())
	}
	s.of = k.Codec
	return s.codec != nil
}
