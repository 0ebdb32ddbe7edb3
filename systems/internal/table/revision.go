package table

// Telling whether a container and a copy of it still hold the same.

// Revision names the contents of the struct that it is a field of, so that a checkpoint need not
// copy them again. Whatever changes the struct calls Change. The zero value is like no other.
type Revision struct{ number uint64 }

// Change notes that the contents are no longer those of any copy.
func (r *Revision) Change() { r.number = 0 }

// Same reports whether a copy has these contents. If not, the caller copies them, and the revision with them.
// Numbers come from a clock and not from counting changes, because after a rollback other changes would reach the same count.
func (r *Revision) Same(copied *Revision, clock *uint64) bool {
	if r.number == 0 {
		*clock++
		r.number = *clock
	}
	return *r == *copied
}
