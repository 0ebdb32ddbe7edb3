package body

// The invariants of the store.

import (
	"fmt"
	"slices"
)

// Check returns the first invariant that does not hold, or nil. It belongs after a stage of the tick.
func (s *Store) Check() error {
	if s.Status[World] != (Status{Resting: s.Status[World].Resting}) || s.State[World] != (State{}) || s.Motion[World] != (Motion{}) {
		return fmt.Errorf("the world's body has changed: %+v, %+v", s.Status[World], s.State[World])
	}
	for _, list := range []struct {
		name   string
		ids    []ID
		listed func(*Status) bool
	}{
		{"Moving", s.Moving, (*Status).Moves},
		{"Waking", s.Waking, func(b *Status) bool { return b.Sleep == Waking }},
		{"Changed", s.Changed, func(b *Status) bool { return b.Is(Changed) }},
		{"Active", s.Steps.Active, func(b *Status) bool { return b.Is(InSolver) }},
		{"deflected", s.Steps.deflected, func(b *Status) bool { return b.Is(Deflected) }},
	} {
		var want []ID
		for id := range s.Status {
			if list.listed(&s.Status[id]) {
				want = append(want, ID(id))
			}
		}
		if got := slices.Sorted(slices.Values(list.ids)); !slices.Equal(got, want) {
			return fmt.Errorf("the list %s has the bodies %v, but their status gives %v", list.name, got, want)
		}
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
