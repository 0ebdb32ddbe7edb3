package engine

// Contacts that the game switches off for a tick.

// Disable switches off the contacts of two bodies for the rest of this tick.
// It belongs between Narrowphase and Rewind.
func (w *World) Disable(a, b *Body) {
	if a.kind != Dynamic {
		a, b = b, a
	}
	l := w.between(a, b)
	if l == nil {
		if a == b || !meet(a, b) {
			return
		}
		l = w.join(a, b)
	}
	l.off, w.switchedOff = true, append(w.switchedOff, [2]int32{a.ID, b.ID})
	for c := l.contacts; c != nil; c = c.next {
		w.disturb(c)
		for c.resident && len(w.idling) > 0 { // their bodies may be about to lose their support
			w.evict(w.idling[0])
		}
		w.evict(c)
		c.off = true
	}
	w.enlist(0, false)
}

// switchOn ends what Disable did in the last tick.
func (w *World) switchOn() {
	for _, ids := range w.switchedOff {
		if l := w.links.Get(ids[0], ids[1]); l != nil {
			l.off = false
			w.prune(l)
		}
	}
	w.switchedOff = w.switchedOff[:0]
}

// dropDisabled lets go of the contacts that the game switched off, and of the bodies that only they supported.
func (w *World) dropDisabled() {
	held := w.held
	w.heldPairs = w.heldPairs[:0]
	supported := w.supported
	w.held, w.supported, w.restless = w.held[:0], w.supported[:0], w.restless[:0]
	for _, b := range supported {
		if b.supported, b.holds = false, uint32(w.solver.Residents(b.ID)); b.holds > 0 {
			w.support(b)
		}
	}
	w.supportJointed(w.awake)
	for _, c := range held {
		if c.held, c.restless = false, false; !c.off {
			w.hold(c, 0)
		}
	}
}
