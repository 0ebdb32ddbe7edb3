package engine

// Room in the lists that a tick fills, so that the first tick with a few more
// impacts or doubts than ever before allocates no more than any other.

// makeRoom gives the lists room in proportion to the awake bodies.
func (w *World) makeRoom() {
	count := len(w.awake)
	if count <= w.roomFor {
		return
	}
	w.roomFor = count + count/2
	some := 32 + w.roomFor/4
	for _, list := range [...]*[]*contact{&w.fresh, &w.batch, &w.unsure, &w.again, &w.restless, &w.candidates, &w.stuck} {
		reserve(list, 2*some)
	}
	for _, list := range [...]*[]*Body{&w.members, &w.deflected, &w.waking, &w.shoved, &w.changed} {
		reserve(list, w.roomFor)
	}
	reserve(&w.refitted, w.roomFor)
	reserve(&w.outcomes, w.roomFor)
	reserve(&w.near, some)
	reserve(&w.ids, 256+w.roomFor)
	for i := range w.finders {
		reserve(&w.finders[i].ids, min(w.roomFor, 256))
	}
	reserve(&w.piecesA, 16)
	reserve(&w.neighbours, 16)
	reserve(&w.order, some)
	reserve(&w.touched, some)
	reserve(&w.transitions, some)
	reserve(&w.pending, some)
	reserve(&w.events, some)
	reserve(&w.parked, 16)
}

// makeRoomFor gives the lists of contacts room for at least half as many again as there are.
func (w *World) makeRoomFor(contacts int) {
	if contacts <= w.roomForContacts {
		return
	}
	w.roomForContacts = 2 * contacts
	room := 3 * contacts
	for _, list := range [...]*[]*contact{&w.active, &w.judging, &w.held, &w.watched} {
		reserve(list, room)
	}
	reserve(&w.verdicts, 2*contacts)
	reserve(&w.keys, contacts)
	reserve(&w.near, contacts/2)
	reserve(&w.heldPairs, room)
	reserve(&w.lanes, room)
}

// makeRoomToReside gives the residents, and the idle contacts, room in proportion to the first.
func (w *World) makeRoomToReside() {
	room := w.solver.MakeRoom()
	for hall := range w.residents {
		reserve(&w.residents[hall], room)
	}
	if count := w.solver.AllResidents(); 4*cap(w.idlers) < 3*count {
		reserve(&w.idlers, count)
		reserve(&w.idling, count)
	}
}

func reserve[T any](list *[]T, capacity int) {
	if cap(*list) < capacity {
		*list = append(make([]T, 0, capacity), *list...)
	}
}

// resized returns s at length n, with any contents.
func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/2)
	}
	return s[:n]
}
