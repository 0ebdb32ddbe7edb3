package solver

// Moving residents between lanes, so that a hall has no gaps.

import "slices"

// extend adds an empty lane to a hall.
func (s *Solver) extend(number int) Lane {
	h := &s.halls[number]
	if h.size%lanes == 0 {
		h.bundles, h.ledgers, h.marks = append(h.bundles, bundle{}), append(h.ledgers, ledger{}), append(h.marks, Marks{})
	}
	h.bundles[h.size/lanes].count++
	h.size++
	return ResidentLane(number, h.size-1)
}

// fill moves h's last lane to lane i of its k-th bundle.
func (h *hall) fill(k, i uint) {
	h.size--
	last, j := uint(h.size)/lanes, uint(h.size)%lanes
	h.take(k, i, h, last, j)
	if h.bundles[last].count--; j == 0 {
		h.bundles, h.ledgers, h.marks = h.bundles[:last], h.ledgers[:last], h.marks[:last]
	}
}

// take moves lane j of a bundle of some hall to lane i of h's k-th.
func (h *hall) take(k, i uint, from *hall, bundle, j uint) {
	h.bundles[k].take(i, &from.bundles[bundle], j)
	h.ledgers[k].take(i, &from.ledgers[bundle], j)
	h.marks[k].take(i, &from.marks[bundle], j)
}

// shift moves one value, and leaves zero where it was.
func shift[T any](to, from *T) {
	var zero T
	*to = *from
	*from = zero
}

func (c *bundle) take(i uint, from *bundle, j uint) {
	i, j = i%lanes, j%lanes
	shift(&c.a[i], &from.a[j])
	shift(&c.b[i], &from.b[j])
	to, source := c.numbers(), from.numbers()
	for field := range to {
		shift(&to[field][i], &source[field][j])
	}
	c.paired = c.paired&^(1<<i) | from.paired>>j&1<<i
	from.paired &^= 1 << j
}

func (l *ledger) take(i uint, from *ledger, j uint) {
	i, j = i%lanes, j%lanes
	shift(&l.a[i], &from.a[j])
	shift(&l.b[i], &from.b[j])
	shift(&l.built[i], &from.built[j])
	shift(&l.gap1[i], &from.gap1[j])
	shift(&l.gap2[i], &from.gap2[j])
	shift(&l.radius[i], &from.radius[j])
	shift(&l.slide[i], &from.slide[j])
	shift(&l.turnLoaded[i], &from.turnLoaded[j])
	shift(&l.turnIdle[i], &from.turnIdle[j])
	shift(&l.thickness[i], &from.thickness[j])
	shift(&l.bounce[i], &from.bounce[j])
	shift(&l.rest[i], &from.rest[j])
	shift(&l.closing[i], &from.closing[j])
}

func (m *Marks) take(i uint, from *Marks, j uint) {
	move := func(to, from *uint8) {
		*to = *to&^(1<<i) | *from>>j&1<<i
		*from &^= 1 << j
	}
	move(&m.Used, &from.Used)
	move(&m.Touching, &from.Touching)
	move(&m.Loaded, &from.Loaded)
	move(&m.Firm, &from.Firm)
	move(&m.Attended, &from.Attended)
	move(&m.Odd, &from.Odd)
	move(&m.counted, &from.counted)
	m.stale, m.unseated = m.stale || from.stale, m.unseated || from.unseated
}

// MakeRoom gives all halls of a large world room to spare at once, so that they
// need not allocate one by one. It returns for how many residents each has room.
func (s *Solver) MakeRoom() int {
	const least = 4 * lanes
	share := s.residents / max(len(s.wings)*palette, 1)
	if share < least {
		return 0
	}
	if s.hallRoom < share*5/4+least || s.hallRoom > 4*share+2*least { // the second, for halls that are yet to come
		s.hallRoom = share*7/4 + 2*least
	}
	for number := range len(s.wings) * palette {
		h := &s.halls[number]
		more := max(s.hallRoom/lanes-len(h.bundles), 0)
		h.bundles, h.ledgers, h.marks = slices.Grow(h.bundles, more), slices.Grow(h.ledgers, more), slices.Grow(h.marks, more)
	}
	return s.hallRoom
}
