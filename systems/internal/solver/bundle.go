package solver

// Contacts as the kernels see them.

import "unsafe"

const lanes = 8

type wide = [lanes]float32

// bundle is eight contacts, a field at a time. An unused lane is all zero, and does nothing.
type bundle struct {
	a, b               [lanes]uint32 // the bodies, as offsets in bytes
	nx, ny             wide
	a1, b1, a2, b2     wide // each point's arm × normal, on each body
	at, bt             wide // arm × tangent
	gap1, gap2         wide // with both bodies where the tick began
	mass1, mass2, k12  wide // 1/K₁₁, 1/K₂₂ and K₁₂, where K is the response of the points' speeds to their impulses
	massT              wide
	friction, belt     wide
	rate, give         wide
	push1, push2, drag wide   // the impulses of a sub-step
	total              wide   // push1 + push2, summed over the tick
	count              uint32 // of lanes in use
	paired             uint32 // a bit for each lane with two points
	_                  [6]uint32
}

const bodySize = uint32(unsafe.Sizeof(Body{}))

// ends returns the bodies of a lane.
func (c *bundle) ends(i uint, bodies []Body) (a, b *Body) {
	return &bodies[c.a[i]/bodySize], &bodies[c.b[i]/bodySize]
}

// numbers returns the fields from nx to total.
func (c *bundle) numbers() *[numberFields]wide { return (*[numberFields]wide)(unsafe.Pointer(&c.nx)) }

const numberFields = (unsafe.Offsetof(bundle{}.count) - unsafe.Offsetof(bundle{}.nx)) / unsafe.Sizeof(wide{})

// Lane is a contact's place in the solver.
type Lane int32

// Row is a contact of one or two points. Its gap at a point is
//
//	Gap + normal·(DB - DA) + ArmB·angleB - ArmA·angleA
//
// for the bodies' movement since the tick began.
type Row struct {
	NX, NY  float32
	Two     bool
	Footing Footing
	// Rate, if set, is the speed asked for each unit of overlap, with no give. It is
	// for surfaces that turn as they slide, and sink faster than a soft contact pushes out.
	Rate           float32
	ArmA, ArmB     [2]float32 // arm × normal
	Gap            [2]float32
	SideA, SideB   float32 // arm × tangent
	Friction, Belt float32 // Belt is the slip that the surfaces ask for
	Impulses               // to start from
}

// Footing says how soft a contact is.
type Footing uint8

// The footings.
const (
	Between Footing = iota // two dynamic bodies
	Fixed                  // one is immovable
	Jointed                // and the other has joints
	footings
)

// Impulses are what a contact applies in one sub-step.
type Impulses struct {
	Push [2]float32
	Drag float32
}

// Far is a gap that never closes.
const Far = 1e9

func (s *Solver) lane(l Lane) (*bundle, uint) {
	if l.Resident() {
		h, k, i := s.room(l)
		return &h.bundles[k], i
	}
	return &s.bundles[uint(l)/lanes], uint(l) % lanes
}

// Set gives a contact that has just been placed its bodies, its geometry and
// its impulses to start from. It takes effect at the next [Solver.Weigh].
func (s *Solver) Set(l Lane, pair *Pair, row *Row) {
	c, i := s.lane(l)
	if c.a[i], c.b[i], c.total[i] = uint32(pair.A)*bodySize, uint32(pair.B)*bodySize, 0; i == lanes-1 {
		c.count = lanes
	}
	s.fill(c, i, row)
}

func (s *Solver) fill(c *bundle, i uint, row *Row) {
	i %= lanes
	c.nx[i], c.ny[i], c.at[i], c.bt[i] = row.NX, row.NY, row.SideA, row.SideB
	c.a1[i], c.b1[i], c.gap1[i] = row.ArmA[0], row.ArmB[0], row.Gap[0]
	c.friction[i], c.belt[i], c.push1[i], c.drag[i] = row.Friction, row.Belt, row.Push[0], row.Drag
	if row.Two {
		c.a2[i], c.b2[i], c.gap2[i], c.push2[i], c.mass2[i] = row.ArmA[1], row.ArmB[1], row.Gap[1], row.Push[1], 1
	} else {
		c.a2[i], c.b2[i], c.gap2[i], c.push2[i], c.mass2[i], c.k12[i] = 0, 0, 0, 0, 0, 0
	}
	soft := s.softness[row.Footing]
	if row.Rate != 0 {
		soft = softness{rate: row.Rate}
	}
	c.rate[i], c.give[i] = soft.rate, soft.give
}

// Weigh finishes the contacts that were Set since Place.
func (s *Solver) Weigh() {
	s.span = s.bundles[s.firstPlaced:]
	s.crew.Run(len(s.span), 4*bundleGrain, s.jobs.weigh)
}

// Change is Set for one contact that is already in use, and takes effect at once.
func (s *Solver) Change(l Lane, row *Row) {
	c, i := s.lane(l)
	if s.fill(c, i, row); s.seated || !l.Resident() {
		weigh(unsafe.Slice(c, 1), s.Bodies)
	}
}

// Rewrite is Set for a resident. It takes effect at the next [Solver.Seat].
func (s *Solver) Rewrite(l Lane, row *Row) {
	h, k, i := s.room(l)
	s.fill(&h.bundles[k], i, row)
	h.marks[k].stale = true
}

// Silence makes a contact do nothing until it is Set again.
func (s *Solver) Silence(l Lane) {
	c, i := s.lane(l)
	c.gap1[i], c.gap2[i], c.push1[i], c.push2[i], c.drag[i] = Far, Far, 0, 0, 0
}

// Result returns a contact's last impulses, and the sum over the
// tick of those along its normal.
func (s *Solver) Result(l Lane) (last Impulses, total float32) {
	c, i := s.lane(l)
	return Impulses{Push: [2]float32{c.push1[i], c.push2[i]}, Drag: c.drag[i]}, c.total[i]
}
