package solver

// Residents: contacts that keep their lanes, colours and impulses from tick to
// tick. Which lane of its colour a resident has changes no result.

import "math/bits"

// Colors is how many colours residents may have.
const Colors = palette

// hall holds the residents of one colour and wing, with no lane free before the last.
type hall struct {
	size    int
	bundles []bundle
	ledgers []ledger
	marks   []Marks
}

// ledger is what the lanes of a bundle need only as a tick begins.
type ledger struct {
	a, b                 [lanes]int32      // the bodies' IDs
	built                [lanes][4]float64 // the line between them, -angleA and angleB, when the manifold was built
	gap1, gap2           wide              // then
	radius               wide              // of a, if the two are circles; otherwise 0
	slide                wide              // the square of how far the line may change
	turnLoaded, turnIdle wide              // how far either body may turn
	thickness            wide
	bounce, rest         wide // as in Terms
	closing              wide // as this tick began
}

// Marks has a bit for each lane of a bundle of residents.
type Marks struct {
	Used     uint8
	Touching uint8 // as the caller last said
	Loaded   uint8 // it carried force when the last tick ended
	Firm     uint8 // it rests, and is not merely near
	Attended uint8 // the caller looks after it for the rest of this tick
	Odd      uint8 // the last kernel leaves it to the caller
	counted  uint8 // Firm, as lodgings has it
	stale    bool  // the bundle must be weighed
	unseated bool  // a lane is new
}

// lodging has a bit for each colour in which a body has a resident, and a firm one.
type lodging struct{ all, firm uint16 }

// Terms say how long a resident's manifold lasts.
type Terms struct {
	LineX, LineY, AngleA, AngleB float64    // where the bodies stood when it was built
	Gap                          [2]float32 // then
	// RadiusA and RadiusB, if set, make it one of two circles, which is built anew in each tick.
	RadiusA, RadiusB float32
	// Slide and the turns are how far the bodies may stray from there, with a load and without.
	Slide, TurnLoaded, TurnIdle float32
	Thickness                   float32 // of the thinner body
	// Bounce is the restitution. If there is any, the contact rests only while the
	// square of its rebound is less than Rest times its impulse.
	Bounce, Rest           float32
	Closing                float32
	Touching, Loaded, Firm bool
}

// hallBits is how many bits of a resident's Lane number its hall: enough for mostWings*palette.
const hallBits = 10

// ResidentLane returns the lane that is at an index among those of a hall.
func ResidentLane(hall, index int) Lane { return ^Lane(index<<hallBits | hall) }

// Resident reports whether l outlasts the tick.
func (l Lane) Resident() bool { return l < 0 }

// Address undoes [ResidentLane].
func (l Lane) Address() (hall, index int) { return int(^l & (1<<hallBits - 1)), int(^l >> hallBits) }

func (s *Solver) room(l Lane) (h *hall, bundle, lane uint) {
	number, index := l.Address()
	return &s.halls[number], uint(index) / lanes, uint(index) % lanes
}

// Expect makes room for the bodies whose IDs are below count.
func (s *Solver) Expect(count int) {
	for len(s.lodgings) < count {
		s.lodgings, s.Stances = append(s.lodgings, lodging{}), append(s.Stances, Stance{})
	}
}

// Residents returns how many a body has.
func (s *Solver) Residents(id int32) int { return bits.OnesCount16(s.lodgings[id].all) }

// Rests reports whether a body has a firm resident.
func (s *Solver) Rests(id int32) bool { return s.lodgings[id].firm != 0 }

// Lodge gives a resident lane to two bodies, named by their IDs, in the first
// colour from start on that neither has. The caller must Rewrite it.
func (s *Solver) Lodge(a, b int32, start int) (lane Lane, ok bool) {
	color, ok := freeColor(s.lodgings[a].all|s.lodgings[b].all, uint32(start))
	if !ok {
		return 0, false
	}
	s.lodgings[a].all |= 1 << color
	s.lodgings[b].all |= 1 << color
	s.residents++
	lane = s.extend(s.hallFor(a, b, int(color)))
	h, k, i := s.room(lane)
	h.ledgers[k].a[i], h.ledgers[k].b[i] = a, b
	m := &h.marks[k]
	m.Used, m.Attended, m.unseated = m.Used|1<<i, m.Attended|1<<i, true
	return lane, true
}

// Entrust leaves a resident to the solver, on these terms.
func (s *Solver) Entrust(lane Lane, t *Terms) {
	h, k, i := s.room(lane)
	l, m := &h.ledgers[k], &h.marks[k]
	if l.radius[i] = t.RadiusA; t.RadiusA != 0 {
		l.built[i], l.gap1[i], l.gap2[i], l.slide[i] = [4]float64{}, -t.RadiusA-t.RadiusB, Far, Far
	} else {
		l.built[i], l.gap1[i], l.gap2[i], l.slide[i] = [4]float64{t.LineX, t.LineY, -t.AngleA, t.AngleB}, t.Gap[0], t.Gap[1], t.Slide*t.Slide
	}
	l.turnLoaded[i], l.turnIdle[i], l.thickness[i], l.closing[i] = t.TurnLoaded, t.TurnIdle, t.Thickness, t.Closing
	l.bounce[i], l.rest[i] = t.Bounce, t.Rest
	setBit(&m.Touching, i, t.Touching)
	setBit(&m.Loaded, i, t.Loaded)
	setBit(&m.Firm, i, t.Firm)
	m.Attended, m.Odd = m.Attended&^(1<<i), m.Odd&^(1<<i)
}

func setBit(mask *uint8, i uint, value bool) {
	if *mask &^= 1 << i; value {
		*mask |= 1 << i
	}
}

// Attend takes a resident back from the solver until it is entrusted again. It keeps its lane.
func (s *Solver) Attend(lane Lane) {
	h, k, i := s.room(lane)
	h.marks[k].Attended |= 1 << i
	h.marks[k].stale = true
}

// Touch says whether a resident touches.
func (s *Solver) Touch(lane Lane, touching bool) {
	h, k, i := s.room(lane)
	setBit(&h.marks[k].Touching, i, touching)
}

// Standing returns what the solver last found of a resident.
func (s *Solver) Standing(lane Lane) (loaded, firm bool, closing float32) {
	h, k, i := s.room(lane)
	return h.marks[k].Loaded>>i&1 != 0, h.marks[k].Firm>>i&1 != 0, h.ledgers[k].closing[i]
}

// Built returns a resident's normal and the first four of its Terms, which may have turned with its bodies.
func (s *Solver) Built(lane Lane) (nx, ny float32, lineX, lineY, angleA, angleB float64) {
	h, k, i := s.room(lane)
	built := &h.ledgers[k].built[i]
	return h.bundles[k].nx[i], h.bundles[k].ny[i], built[0], built[1], -built[2], built[3]
}

// Ends returns the IDs of a resident's bodies.
func (s *Solver) Ends(lane Lane) (a, b int32) {
	h, k, i := s.room(lane)
	return h.ledgers[k].a[i], h.ledgers[k].b[i]
}

// Marks returns those of a hall's bundles, for reading. Bit i of the k-th is for the index 8k + i.
func (s *Solver) Marks(hall int) []Marks { return s.halls[hall].marks }

// AllResidents returns how many there are.
func (s *Solver) AllResidents() int { return s.residents }

// Evict frees a resident's lane. The last of its hall moves there.
func (s *Solver) Evict(lane Lane) {
	number, _ := lane.Address()
	h, k, i := s.room(lane)
	for _, id := range [2]int32{h.ledgers[k].a[i], h.ledgers[k].b[i]} {
		s.lodgings[id].all &^= 1 << (number % palette)
		s.lodgings[id].firm &^= 1 << (number % palette)
	}
	s.residents--
	h.fill(k, i)
}

// EvictAll frees every resident's lane.
func (s *Solver) EvictAll() {
	clear(s.lodgings)
	s.residents = 0
	for number, w := range s.wings {
		s.wings[number] = newWing(w.wall)
	}
	for number := range s.halls {
		h := &s.halls[number]
		h.size, h.bundles, h.ledgers, h.marks = 0, h.bundles[:0], h.ledgers[:0], h.marks[:0]
	}
}
