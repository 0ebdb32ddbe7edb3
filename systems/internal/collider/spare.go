package collider

// How much spare room a tick's lists need.

// Spare returns usual, or less in a world too small to ever have that many contacts.
// A server may hold thousands of such worlds, and spare room would be most of their memory.
func (s *Store) Spare(usual int) int {
	if s.hadComposite {
		return usual
	}
	count := min(s.ids.InUse(), usual)
	return min(usual, count*(count-1)/2)
}
