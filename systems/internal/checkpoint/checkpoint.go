// Package checkpoint holds a copy of a world in memory, for rollback in that same world. Unlike
// a snapshot, it copies the engine's stores as they are, so the tick after a restore has nothing to rebuild.
package checkpoint

// Saving and restoring.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/catalog"
)

// Checkpoint is one state of one world. The zero value is empty.
type Checkpoint struct {
	of         *bridge.World
	full       bool
	kept       []catalog.Kept
	components catalog.Copy
	grids      gridCopies
	simulation bridge.Copy
}

// workspace is the memory that all the checkpoints of a world share.
type workspace struct {
	*catalog.Catalog
	matcher
	restored catalog.Restored
}

func workspaceOf(world donburi.World, kept []catalog.Kept) (*workspace, error) {
	w, err := bridge.BetweenTicks(world)
	if err != nil {
		return nil, err
	}
	if w.Checkpoints == nil {
		w.Checkpoints = &workspace{Catalog: catalog.New(w)}
	}
	space := w.Checkpoints.(*workspace)
	return space, space.Offer(kept)
}

// Save makes c a copy of the world. If a value's own encoding fails it is left empty, and after any other error it is unchanged.
func (c *Checkpoint) Save(world donburi.World, kept []catalog.Kept) error {
	space, err := workspaceOf(world, kept)
	if err != nil {
		return fmt.Errorf("tendon: Checkpoint.Save: %w", err)
	}
	if c.of != space.World {
		*c = Checkpoint{of: space.World}
	}
	c.full, c.kept = false, append(c.kept[:0], kept...)
	if err := c.components.Save(space.Catalog); err != nil {
		return fmt.Errorf("tendon: Checkpoint.Save: %w", err)
	}
	c.grids.save(c.of, &c.components)
	c.simulation.Save(c.of)
	c.full = true
	return nil
}

// Restore makes the world what it was.
func (c *Checkpoint) Restore(world donburi.World, kept []catalog.Kept) (catalog.Restored, error) {
	space, err := workspaceOf(world, kept)
	if err == nil {
		err = c.suits(space)
	}
	if err != nil {
		return catalog.Restored{}, fmt.Errorf("tendon: Checkpoint.Restore: %w", err)
	}
	w := c.of
	w.Restoring = true
	defer func() { w.Restoring = false }()
	surplus, matches := space.match(space.Catalog, &c.components)
	space.Rebuild(surplus, matches, &space.restored)
	c.grids.restore()
	err = c.components.Restore(space.Catalog, &space.restored)
	c.simulation.Restore(w, space.restored.Moved)
	w.NoteRestored()
	if err != nil {
		err = fmt.Errorf("tendon: Checkpoint.Restore: all else is restored, but not %w", err)
	}
	return space.restored, err
}

// suits checks that c can be restored with the components that are offered, and gives them the slots that they had.
func (c *Checkpoint) suits(space *workspace) error {
	switch {
	case !c.full:
		return errors.New("the checkpoint is empty; call Save first")
	case c.of != space.World:
		return errors.New("the checkpoint is of another world; use systems.Save and systems.Restore to move between worlds")
	}
	for i := range c.kept {
		if !slices.ContainsFunc(space.Offered, func(k catalog.Kept) bool { return k.Component == c.kept[i].Component }) {
			return fmt.Errorf("the checkpoint holds the component %q, which is not among the kept ones", c.kept[i].Name)
		}
	}
	return space.Offer(c.kept)
}
