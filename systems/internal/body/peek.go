package body

// Looking at a path without leaving a trace.

import "github.com/tendon2d/tendon/physics"

// PeekPath is PathAt for a caller that may or may not ask, depending on what it has cached. PathAt keeps
// the path that it works out from the solver, and a later result could depend on whether it has.
// PeekPath also returns when the path began, which for a body that does not move is 0.
func (s *Store) PeekPath(path *physics.Motion, id ID, t float64) (since float64) {
	status, m := &s.Status[id], &s.Motion[id]
	if status.Is(InSolver) && m.step != s.Clock.Step {
		kept := *m
		s.PathAt(path, id, t)
		since = m.Since
		*m = kept
		return since
	}
	s.PathAt(path, id, t)
	if !status.Moves() {
		return 0
	}
	return m.Since
}
