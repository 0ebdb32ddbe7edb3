package ecsstore

// Trying each assumption on a small world.

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

const module, tested = "github.com/yohamta/donburi", "v1.15.7 and v1.15.8"

// errUnsuitable is found as the program starts, because NewWorld is not safe for use from two goroutines.
var errUnsuitable = check(donburi.NewWorld())

// Require panics, with a message that says what to do, if this version of donburi would corrupt a world.
func Require() {
	if errUnsuitable != nil {
		panic(errUnsuitable.Error())
	}
}

// check tries the assumptions on an empty world.
func check(world donburi.World) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("using its storage panics (%v)", cause)
		}
		if err != nil {
			err = fmt.Errorf("tendon cannot use this version of donburi (%s): %w. It is tested with %s; run: go get %s@v1.15.8",
				version(), err, tested, module)
		}
	}()
	// The rows are reached in each of the ways that a game can: by a move, by Create and by a removal.
	position, mass := components.Position, components.Mass
	world.Create(position)
	moved := world.Entry(world.Create(position))
	moved.AddComponent(mass)
	archetype := slices.Index(world.StorageAccessor().Archetypes, moved.Archetype())
	if archetype < 0 {
		return errors.New("its list of archetypes lacks one that is in use")
	}
	MendCounter(world.StorageAccessor(), archetype)
	MendCounter(world.StorageAccessor(), archetype) // which must not change a counter that is right
	removed := world.Create(position, mass)
	world.Create(position, mass)
	world.Create(position, mass)
	if err := checkRows(world); err != nil {
		return fmt.Errorf("after its row counter is corrected, %w", err)
	}
	before := position.Get(moved)
	world.Remove(removed)
	if position.Get(moved) != before {
		return errors.New("a component moves in memory when another entity is removed")
	}
	return checkRows(world)
}

// checkRows compares the rows of each archetype, as Tendon reads them, with what Get returns.
func checkRows(world donburi.World) error {
	storage := world.StorageAccessor()
	store := storage.Components.Storage(components.Position)
	var seen []*physics.Vec2
	for index, archetype := range storage.Archetypes {
		if world.Archetypes()[index] != archetype {
			return errors.New("its two lists of archetypes differ")
		}
		if !archetype.Layout().HasComponent(components.Position) {
			continue
		}
		for row, entity := range archetype.Entities() {
			want := components.Position.Get(world.Entry(entity))
			switch {
			case slices.Contains(seen, want):
				return errors.New("two entities share one component")
			case at(store.Component, index, row) != unsafe.Pointer(want):
				return errors.New("an archetype's components are not in the order of its entities")
			case !isListOfLists(store) || (*(*[][]*physics.Vec2)(unsafe.Pointer(store)))[index][row] != want:
				return errors.New("a component's store is not indexed by archetype and then by row")
			}
			seen = append(seen, want)
		}
	}
	if len(seen) < 4 {
		return errors.New("its archetypes do not list all of their entities")
	}
	return nil
}

func at[Archetype, Row ~int](component func(Archetype, Row) unsafe.Pointer, archetype, row int) unsafe.Pointer {
	return component(Archetype(archetype), Row(row))
}

func version() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, dependency := range build.Deps {
			if dependency.Path == module && dependency.Replace != nil {
				return "replaced by " + dependency.Replace.Path
			} else if dependency.Path == module {
				return dependency.Version
			}
		}
	}
	return "unknown"
}
