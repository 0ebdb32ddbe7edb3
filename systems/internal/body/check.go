package body

// The invariants of the store.

import (
	"cmp"
	"fmt"
)

// Check returns the first invariant that does not hold, or nil. It belongs after a stage of the tick.
func (s *Store) Check() error {
	if s.Status[World] != (Status{Resting: s.Status[World].Resting}) || s.State[World] != (State{}) || s.Motion[World] != (Motion{}) {
		return fmt.Errorf("the world's body has changed: %+v, %+v", s.Status[World], s.State[World])
	}
	marks := make([]bool, len(s.Status))
	err := cmp.Or(
		s.checkList("Moving", s.Moving, marks, (*Status).Moves),
		s.checkList("Waking", s.Waking, marks, func(b *Status) bool { return b.Sleep == Waking }),
		s.checkList("Changed", s.Changed, marks, func(b *Status) bool { return b.Is(Changed) }),
		s.checkList("Active", s.Steps.Active, marks, func(b *Status) bool { return b.Is(InSolver) }),
		s.checkList("deflected", s.Steps.deflected, marks, func(b *Status) bool { return b.Is(Deflected) }),
	)
	if err != nil {
		return err
	}
	inUse := 0
	for i := range s.Status {
		status, p := &s.Status[i], s.Of(ID(i))
		if s.Identity[i].Serial != 0 {
			inUse++
		}
		switch dynamic := status.Kind == Dynamic; {
		case status.Kind != s.Settings(ID(i)).Kind || dynamic != (p.InvMass > 0):
			return fmt.Errorf("body %d is of kind %d, but has the properties %+v", i, status.Kind, p)
		case !dynamic && (status.Sleep != Awake || status.Mode == Supported || status.Is(Overloaded|Jointed)):
			return fmt.Errorf("body %d is not dynamic, but has the status %+v", i, status)
		case status.Kind == Static && status.Moves(), status.Resting < 0:
			return fmt.Errorf("body %d has the impossible status %+v", i, status)
		}
	}
	if inUse != s.ids.InUse() {
		return fmt.Errorf("%d bodies have a serial, but %d ids are in use", inUse, s.ids.InUse())
	}
	return nil
}

// checkList fails unless a list has just the bodies that belong in it, once each. It overwrites marks, which is by body.
func (s *Store) checkList(name string, ids []ID, marks []bool, belongs func(*Status) bool) error {
	clear(marks)
	for _, id := range ids {
		if marks[id] {
			return fmt.Errorf("the list %s has body %d twice", name, id)
		}
		marks[id] = true
	}
	for id, listed := range marks {
		if listed != belongs(&s.Status[id]) {
			return fmt.Errorf("the list %s has the bodies %v, but body %d has the status %+v", name, ids, id, s.Status[id])
		}
	}
	return nil
}
