package contact

// The invariants of the store.

import (
	"errors"
	"fmt"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/kernel"
)

// Check returns the first invariant that does not hold, or nil. It belongs after a stage of the tick.
func (s *Store) Check() error {
	resting, inLists := make([]int32, s.bodies.Rows()), make([]int, len(s.Rows))
	for of := range collider.ID(s.colliders.Rows()) {
		fixed := true
		for id := range s.OfCollider(of) {
			c := &s.Rows[id]
			other := c.Colliders[1-c.Side(of)]
			if c.Colliders[c.Side(of)] != of || !fixed && !s.colliders.Is(other, collider.Dynamic) {
				return fmt.Errorf("contact %d is out of place in the list of collider %d", id, of)
			}
			fixed = !s.colliders.Is(other, collider.Dynamic)
			inLists[id]++
		}
	}
	count := 0
	for id := range ID(len(s.Rows)) {
		c := &s.Rows[id]
		if c.Colliders[0] == 0 {
			continue
		}
		count++
		if inLists[id] != 2 {
			return fmt.Errorf("contact %d is in %d lists of colliders", id, inLists[id])
		}
		if err := s.checkOne(id); err != nil {
			return fmt.Errorf("contact %d is %+v: %w", id, *c, err)
		}
		if c.Set == Resting {
			resting[c.Bodies[0]]++
			resting[c.Bodies[1]]++
		}
	}
	stored := s.solver.Len()
	for set := range s.Lists {
		stored += len(s.Lists[set])
	}
	if count != s.Len() || count != stored {
		return fmt.Errorf("%d contacts have %d ids and %d manifolds", count, s.Len(), stored)
	}
	for id, want := range resting {
		if got := s.bodies.Status[id].Resting; got != want {
			return fmt.Errorf("body %d counts %d resting contacts, but has %d", id, got, want)
		}
	}
	return nil
}

func (s *Store) checkOne(id ID) error {
	c := &s.Rows[id]
	a, b := c.Colliders[0], c.Colliders[1]
	first, _ := s.colliders.Ordered(a, b)
	found := false
	for other := range s.OfPair(a, b) {
		found = found || other == id
	}
	for _, invariant := range []struct {
		holds bool
		fault string
	}{
		{first == a && s.colliders.CanCollide(a, b), "its colliders are out of order, or cannot collide"},
		{c.Bodies[0] == s.colliders.Carrier(a) && c.Bodies[1] == s.colliders.Carrier(b), "its bodies are not those of its colliders"},
		{found && (c.sibling == 0 || s.Rows[c.sibling].Children > c.Children), "it is out of place in its pair"},
		{c.Constraint() == s.solver.Has(id) && (!c.Constraint() || c.Set == Resting), "it has a constraint, or lacks one"},
		{c.Constraint() || s.entry(c).ID == id && s.entry(c).slot == c.slot, "it is not in its set's list"},
		{c.Constraint() || c.listIndex() > Separated || s.gapBodies(c) == c.Bodies, "its lane has other bodies"},
		{s.Find(b, c.Child(1), a, c.Child(0)) == id, "it cannot be found by its child shapes"},
		{!c.Sensor() || c.Set == Swept || c.Set == Sleeping, "a sensor must be swept or sleeping"},
		{c.Disabled == (c.Skipped() || s.PairDisabled(c)) && (!c.Skipped() || !c.Decided()), "it is disabled for no reason, or skipped and not disabled"},
		{!c.is(watched) || s.Watched[s.watchedAt[id]] == id, "it is not in the list of watched contacts"},
		{c.Set != Separated || c.MaySeparate(), "a separated contact must be measured, solid and apart"},
		{c.Set != Sleeping || !s.colliders.Is(a, collider.Moving) && !s.colliders.Is(b, collider.Moving), "it sleeps, but a body moves"},
	} {
		if !invariant.holds {
			return errors.New(invariant.fault)
		}
	}
	return nil
}

func (s *Store) gapBodies(c *Contact) [2]body.ID {
	index := s.places[c.slot]
	gaps := &s.Gaps[c.Set][index/kernel.Lanes]
	return [2]body.ID{gaps.A[index%kernel.Lanes], gaps.B[index%kernel.Lanes]}
}
