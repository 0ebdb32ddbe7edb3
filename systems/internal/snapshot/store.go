package snapshot

// The working memory of one world's snapshots, and saving.

import (
	"errors"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// store is the memory that Save, Restore and Hash use again, so that they need not allocate.
type store struct {
	world      *bridge.World
	catalogue  catalogue
	external   []externalEntity
	grids      gridList
	simulation simulation
	extensions extensionStates
	shapeList
	listing
	parsed

	hashing   bool // leave out what differs between worlds that behave alike
	restoring bool // Restore is changing the world, and may be running the game's callbacks
	hashed    []byte
}

func storeOf(w *bridge.World) *store {
	if w.Snapshots == nil {
		w.Snapshots = &store{world: w, catalogue: newCatalogue(w.Donburi)}
	}
	return w.Snapshots.(*store)
}

// betweenTicks returns a world's store, prepared for these components, or says
// why the world cannot be saved or restored now.
func betweenTicks(world donburi.World, kept []Kept) (*store, error) {
	if world == nil {
		return nil, errors.New("the world is nil")
	}
	w := bridge.Find(world)
	switch {
	case w == nil:
		return nil, errors.New("this world is not set up; call systems.Install or systems.Configure first")
	case !w.Saved().BetweenTicks():
		return nil, errors.New("a tick is under way; call it outside Update, or from a system before the first of Tendon's or after the last")
	case storeOf(w).restoring:
		return nil, errors.New("it was called from a callback during Restore")
	}
	return storeOf(w), storeOf(w).catalogue.offer(kept)
}

// Save appends a snapshot of the world. On an error it returns dst as it was.
func Save(world donburi.World, dst []byte, kept []Kept) ([]byte, error) {
	s, err := betweenTicks(world, kept)
	if err != nil {
		return dst, fmt.Errorf("tendon: Save: %w", err)
	}
	data := s.appendSections(appendHeader(dst), false)
	size := len(data) - len(dst) + checksumSize
	switch {
	case size > MaxSize:
		return dst, fmt.Errorf("tendon: Save: the snapshot would be %d bytes, and the limit is %d", size, MaxSize)
	case s.combinations() > maxCombinations:
		return dst, fmt.Errorf("tendon: Save: the entities have more than %d combinations of saved components and render layers", maxCombinations)
	}
	return seal(data, len(dst)), nil
}

// appendSections appends all the sections. The last three list what the others referred to.
func (s *store) appendSections(dst []byte, hashing bool) []byte {
	s.hashing = hashing
	s.listEntities()
	for section := range sectionCount {
		var start int
		dst, start = wire.BeginBlock(dst)
		switch section {
		case settingsSection:
			c := &s.world.Config
			dst = wire.AppendFloats(dst, c.UnitsPerMeter, c.TickRate, s.world.Saved().TimeScale(), c.Gravity.X, c.Gravity.Y)
			dst = append(dst, byte(wire.Bit(c.NoSleep)))
		case catalogueSection:
			if !hashing { // so that a new component changes no hash
				dst = s.catalogue.appendTo(dst)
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
