package body

import "github.com/tendon2d/tendon/systems/internal/kernel"

// Crowding returns how the body stands to a crowd, for [kernel.Limits.InCrowd].
func (s *Status) Crowding() float32 {
	switch {
	case s.Kind != Dynamic || !s.Moves() || s.keepsApart():
	case s.Is(InCrowd):
		return kernel.Within
	case s.Is(WasSupported):
		return kernel.Beside
	}
	return kernel.Outside
}

// keepsApart reports whether the body's traits keep it out of any crowd.
func (s *Status) keepsApart() bool { return s.Traits&(Exact|Packed) == Exact }
