package snapshot

// The working memory of one world's snapshots, and saving.

import (
	"cmp"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/catalog"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// store is the memory that Save, Restore and Hash use again, so that they need not allocate.
type store struct {
	world      *bridge.World
	catalog    forms
	external   []externalEntity
	grids      gridList
	simulation simulation
	extensions bridge.ExtensionStates
	shapeList
	listing
	parsed

	hashing bool  // leave out what differs between worlds that behave alike
	refused error // by a value's own encoding
	hashed  []byte
}

func storeOf(w *bridge.World) *store {
	if w.Snapshots == nil {
		w.Snapshots = &store{world: w, catalog: forms{Catalog: catalog.New(w)}}
	}
	return w.Snapshots.(*store)
}

// betweenTicks returns a world's store, prepared for these components, or says
// why the world cannot be saved or restored now.
func betweenTicks(world donburi.World, kept []catalog.Kept) (*store, error) {
	w, err := bridge.BetweenTicks(world)
	if err != nil {
		return nil, err
	}
	return storeOf(w), storeOf(w).catalog.Offer(kept)
}

// Refuse notes that a value's own encoding has failed.
func (s *store) Refuse(err error) { s.refused = cmp.Or(s.refused, err) }

// Save appends a snapshot of the world. On an error it returns dst as it was.
func Save(world donburi.World, dst []byte, kept []catalog.Kept) ([]byte, error) {
	s, err := betweenTicks(world, kept)
	if err != nil {
		return dst, fmt.Errorf("tendon: Save: %w", err)
	}
	data := s.appendSections(appendHeader(dst), false)
	size := len(data) - len(dst) + checksumSize
	switch {
	case s.refused != nil:
		return dst, fmt.Errorf("tendon: Save: %w", s.refused)
	case size > MaxSize:
		return dst, fmt.Errorf("tendon: Save: the snapshot would be %d bytes, and the limit is %d", size, MaxSize)
	case s.combinations() > catalog.MaxCombinations:
		return dst, fmt.Errorf("tendon: Save: the entities have more than %d combinations of saved components and render layers", catalog.MaxCombinations)
	}
	return seal(data, len(dst)), nil
}

// appendSections appends all the sections. The last three list what the others referred to.
func (s *store) appendSections(dst []byte, hashing bool) []byte {
	s.hashing, s.refused = hashing, nil
	s.listEntities()
	for section := range sectionCount {
		var start int
		dst, start = wire.BeginBlock(dst)
		switch section {
		case settingsSection:
			c := &s.world.Config
			dst = wire.AppendFloats(dst, c.UnitsPerMeter, c.TickRate, s.world.Saved().TimeScale(), c.Gravity.X, c.Gravity.Y)
			dst = append(dst, byte(wire.Bit(c.NoSleep)))
		case componentsSection:
			if !hashing { // so that a new component changes no hash
				dst = s.catalog.appendTo(dst)
			}
		case entitiesSection:
			dst = s.appendEntities(dst)
		case simulationSection:
			dst = s.appendSimulation(dst)
		case inputsSection:
			dst = s.appendExtensions(s.appendInputs(dst))
		case externalSection:
			dst = s.appendExternal(dst)
		case shapesSection:
			dst = s.appendShapes(dst)
		case gridsSection:
			dst = s.grids.appendTo(dst, hashing)
		}
		wire.EndBlock(dst, start)
	}
	s.forgetReferences()
	return dst
}

func (s *store) forgetReferences() {
	s.external = s.external[:0]
	s.forgetShapes()
	s.grids.forget()
}
