package solver

// The residents' tick: a review as it begins, seats for their bodies, and a look as it ends.
// The kernels here are the reference for those of review_amd64.s.

import (
	"math"
	"math/bits"

	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Stance is where a body with residents stands as a tick begins, and how it
// moves. Angle and Spin are 0 if turning does not move its outline. A NaN for X
// leaves all of its residents to the caller.
type Stance struct {
	X, Y, Angle  float64
	_            float64
	VX, VY, Spin float32
	Swing        float32 // the speed that Spin gives its farthest point
}

// limits are the tolerances of a review.
type limits struct {
	dt, h                          float32
	touch, slop, margin, pad, away float32 // away is the speed of parting that counts, negated
	stray                          float32
}

// BeginReview readies [Solver.Review] for a tick of dt in sub-steps of h.
func (s *Solver) BeginReview(dt, h float64, l *tuning.Lengths) {
	s.limits = limits{
		dt: float32(dt), h: float32(h), touch: float32(l.Touch), slop: float32(l.Slop), margin: float32(l.Margin), pad: float32(l.Pad),
		away: float32(-l.Creep), stray: float32(l.Swerve),
	}
}

// Stretch is some of one hall's bundles.
type Stretch struct{ Hall, From, To int }

// Review brings residents to where their bodies' Stances are. It marks as Odd
// those that may need a new manifold, or may not belong in the solver. The
// caller must Rewrite and Entrust each of those, or Evict it.
func (s *Solver) Review(at Stretch) {
	h := &s.halls[at.Hall]
	review(h.bundles[at.From:at.To], h.ledgers[at.From:at.To], h.marks[at.From:at.To], s.Stances, &s.limits)
	for k := at.From; k < at.To; k++ {
		carried := false
		for odd := h.marks[k].Odd; odd != 0; odd &= odd - 1 {
			carried = carry(&h.bundles[k], &h.ledgers[k], uint(bits.TrailingZeros8(odd))%lanes, s.Stances) || carried
		}
		if carried {
			review(h.bundles[k:k+1], h.ledgers[k:k+1], h.marks[k:k+1], s.Stances, &s.limits)
		}
	}
}

// carry turns a lane's manifold with its bodies, if they have turned as one, and reports whether it did.
func carry(c *bundle, l *ledger, i uint, stances []Stance) bool {
	a, b, built := &stances[l.a[i]], &stances[l.b[i]], &l.built[i]
	turnA, turnB, limit := a.Angle+built[2], b.Angle-built[3], l.turnIdle[i]
	if c.push1[i]+c.push2[i] > 0 {
		limit = l.turnLoaded[i]
	}
	common := float64((turnA + turnB) / 2)
	if a.Swing == 0 || b.Swing == 0 || !(math.Abs(turnA-turnB) < float64(limit) && math.Abs(common) <= tuning.RestlessAngle) {
		return false
	}
	// At such angles these series are right to float32.
	square := float64(common * common)
	sin, cos := float64(common*(1-float64(square*(1./6)))), 1-float64(square*(0.5-float64(square*(1./24))))
	turn := func(x, y float64) (float64, float64) {
		return float64(cos*x) - float64(sin*y), float64(sin*x) + float64(cos*y)
	}
	x, y := turn(built[0], built[1])
	if slideX, slideY := b.X-a.X-x, b.Y-a.Y-y; !(float64(slideX*slideX)+float64(slideY*slideY) < float64(l.slide[i])) {
		return false
	}
	nx, ny := turn(float64(c.nx[i]), float64(c.ny[i]))
	unit := 1.5 - float64(0.5*(float64(nx*nx)+float64(ny*ny))) // or rounding would add up
	c.nx[i], c.ny[i], *built = float32(nx*unit), float32(ny*unit), [4]float64{x, y, built[2] - common, built[3] + common}
	return true
}

// reviewPlain keeps a lane if its manifold is fresh, its bodies are calm, and it either rests or may close in this tick.
func reviewPlain(bundles []bundle, ledgers []ledger, marks []Marks, stances []Stance, t *limits) {
	for k := range bundles {
		c, l, m := &bundles[k], &ledgers[k], &marks[k]
		m.Firm, m.Odd, c.total = 0, 0, wide{}
		for i := range min(uint(c.count), lanes) {
			a, b, built := &stances[l.a[i]], &stances[l.b[i]], &l.built[i]
			x, y := float32(b.X-a.X-built[0]), float32(b.Y-a.Y-built[1])
			backA, turnB := float32(-a.Angle-built[2]), float32(b.Angle-built[3])
			nx, ny, at, bt, square := c.nx[i], c.ny[i], c.at[i], c.bt[i], float32(x*x)+float32(y*y)
			moved := float32(nx*x) + float32(ny*y)
			if l.radius[i] != 0 {
				moved = float32(math.Sqrt(float64(square)))
				nx, ny, at = x/moved, y/moved, l.radius[i]+float32(0.5*(l.gap1[i]+moved))
				bt, m.stale = at-moved, true
			}
			gap1 := l.gap1[i] + moved + (float32(c.b1[i]*turnB) + float32(c.a1[i]*backA))
			gap2 := l.gap2[i] + moved + (float32(c.b2[i]*turnB) + float32(c.a2[i]*backA))

			load := c.push1[i] + c.push2[i]
			loaded := bit(load > 0)
			turn := [2]float32{l.turnIdle[i], l.turnLoaded[i]}[loaded]
			fresh := square < l.slide[i] && abs(backA) < turn && abs(turnB) < turn

			vx, vy := a.VX-b.VX, a.VY-b.VY
			along := float32(nx*vx) + float32(ny*vy)
			closing := along + (float32(c.a1[i]*a.Spin) - float32(c.b1[i]*b.Spin))
			if second := along + (float32(c.a2[i]*a.Spin) - float32(c.b2[i]*b.Spin)); gap1 > gap2+t.slop {
				closing = second
			} else if gap2 <= gap1+t.slop {
				closing = max(closing, second)
			}
			gap, dead := min(gap1, gap2), l.bounce[i] == 0
			firm := gap <= t.slop && loaded|bit(closing >= t.away) != 0 && (dead || rests(closing, l.bounce[i], l.rest[i]*load)) || gap < -t.slop
			kept := firm || dead && loaded == 0 && gap < t.margin+float32(positive(closing)*t.dt) && abs(closing)*t.h < l.thickness[i]

			slide, most := (abs(float32(nx*vy)-float32(ny*vx))+(a.Swing+b.Swing))*t.dt, greater(0.5*l.thickness[i], t.pad)
			calm := slide <= most && Larger(a.Spin, b.Spin)*(slide*t.dt) <= t.stray && Larger(a.Swing, b.Swing)*t.dt <= t.pad &&
				Larger(float32(a.VX*a.VX)+float32(a.VY*a.VY), float32(b.VX*b.VX)+float32(b.VY*b.VY))*(t.h*t.h) <= most*most

			if !fresh || !calm || !kept {
				m.Odd |= 1 << i
				continue
			}
			c.nx[i], c.ny[i], c.at[i], c.bt[i], c.gap1[i], c.gap2[i], l.closing[i] = nx, ny, at, bt, gap1, gap2, closing
			m.Firm |= bit(firm) << i
		}
	}
}

// rests reports whether the square of a bouncy contact's rebound is below a limit.
func rests(closing, bounce, limit float32) bool {
	rebound := greater(bounce*closing, -closing)
	return rebound*rebound < limit
}

// EndReview brings [Solver.Rests] up to date.
func (s *Solver) EndReview() {
	for number := range s.halls {
		h, color := &s.halls[number], number%palette
		for k := range h.marks {
			m := &h.marks[k]
			for changed := m.Firm ^ m.counted; changed != 0; changed &= changed - 1 {
				i := bits.TrailingZeros8(changed) % lanes
				s.lodgings[h.ledgers[k].a[i]].firm ^= 1 << color
				s.lodgings[h.ledgers[k].b[i]].firm ^= 1 << color
			}
			m.counted = m.Firm
		}
	}
}

// MarkAdrift marks as Odd, in some wings, the residents that are not firm and have a body that does not rest.
func (s *Solver) MarkAdrift(from, to int) {
	for number, end := s.HallsOf(from, to); number < end; number++ {
		h := &s.halls[number]
		for k := range h.marks {
			m, l := &h.marks[k], &h.ledgers[k]
			m.Odd = 0
			for near := m.Used &^ m.Firm; near != 0; near &= near - 1 {
				if i := bits.TrailingZeros8(near) % lanes; !s.Rests(l.a[i]) || !s.Rests(l.b[i]) {
					m.Odd |= 1 << i
				}
			}
		}
	}
}

// Seat tells the residents where their bodies are in Bodies, given by ID. It comes before the
// first sub-step. Unless they have moved, each is where it was at the last call.
func (s *Solver) Seat(slots []int32, moved bool) {
	s.slots, s.moved, s.seated = slots, moved, true
	s.crew.Split(s.Wings(), 1, s.jobs.seat)
}

func (s *Solver) seatSome(from, to int) {
	slots := s.slots
	for number, end := s.HallsOf(from, to); number < end; number++ {
		h := &s.halls[number]
		for k := range h.bundles {
			c, l, m := &h.bundles[k], &h.ledgers[k], &h.marks[k]
			if s.moved || m.unseated {
				for i := range min(uint(c.count), lanes) {
					c.a[i], c.b[i] = uint32(slots[l.a[i]])*bodySize, uint32(slots[l.b[i]])*bodySize
				}
			}
			if m.stale {
				weigh(h.bundles[k:k+1], s.Bodies)
			}
			m.stale, m.unseated = false, false
		}
	}
}

// Conclude marks which residents are Loaded as the tick ends, and as Odd those
// that may have begun or ceased to touch. It passes over the Attended.
func (s *Solver) Conclude() { s.crew.Split(s.Wings(), 1, s.jobs.conclude) }

func (s *Solver) concludeSome(from, to int) {
	for number, end := s.HallsOf(from, to); number < end; number++ {
		conclude(s.halls[number].bundles, s.halls[number].marks, s.Bodies, &s.limits)
	}
}

func concludePlain(bundles []bundle, marks []Marks, bodies []Body, t *limits) {
	for k := range bundles {
		c, m := &bundles[k], &marks[k]
		var loaded, begins, parts uint8
		for i := range min(uint(c.count), lanes) {
			if c.push1[i]+c.push2[i] > 0 {
				loaded |= 1 << i
				continue
			}
			a, b := c.ends(i, bodies)
			moved := float32(c.nx[i]*(b.DX-a.DX)) + float32(c.ny[i]*(b.DY-a.DY))
			gap := c.gap1[i] + moved + (float32(c.b1[i]*b.DA) - float32(c.a1[i]*a.DA))
			if second := c.gap2[i] + moved + (float32(c.b2[i]*b.DA) - float32(c.a2[i]*a.DA)); c.mass2[i] != 0 && second < gap {
				gap = second
			}
			if gap <= t.touch || c.total[i] > 0 {
				begins |= 1 << i
			}
			if gap > t.slop {
				parts |= 1 << i
			}
		}
		m.Loaded, m.Odd = loaded, (m.Touching&parts|^m.Touching&(begins|loaded))&^m.Attended
	}
}
