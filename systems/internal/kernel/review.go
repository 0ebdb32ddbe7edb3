package kernel

// The review of a batch as a tick begins, and its conclusion as the tick ends.
// The kernels here are the reference for those of review_amd64.s.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Stance is where a body stands as a tick begins, and how it moves. Angle and
// Spin are 0 if turning does not move its outline.
type Stance struct {
	X, Y, Angle  float64
	_            float64
	VX, VY, Spin float32
	Swing        float32 // the speed that Spin gives its farthest point
}

// Review brings the wide constraints from one up to another to where their
// bodies stand, and marks as Firm those that rest. It marks as Flagged those that may
// not belong in the solver or are not steady, and as both Flagged and Outdated those
// that need a new manifold. If both bodies have turned as one, it turns the manifold with them instead.
// The caller must Write or Remove each Flagged one. No constraint has an edited body, as an edit removes them first.
func (b *Batch) Review(from, to int, stances []Stance, t *Limits) {
	review(b.wides[from:to], b.caches[from:to], b.Marks[from:to], stances, t)
	for k := from; k < to; k++ {
		turned := false
		for i := range table.Bits(b.Marks[k].Outdated) {
			turned = turnWithBodies(&b.wides[k], &b.caches[k], uint(i)%Lanes, stances) || turned
		}
		if turned {
			review(b.wides[k:k+1], b.caches[k:k+1], b.Marks[k:k+1], stances, t)
		}
	}
}

// turnWithBodies turns a lane's manifold with its bodies, if they have turned as one, and reports whether it did.
func turnWithBodies(c *wide, l *cache, i uint, stances []Stance) bool {
	a, b, reference := &stances[l.a[i]], &stances[l.b[i]], &l.reference[i]
	turnA, turnB := a.Angle+reference[2], b.Angle-reference[3]
	limit := l.turnUnloaded[i]
	if c.impulse1[i]+c.impulse2[i] > 0 {
		limit = l.turnLoaded[i]
	}
	common := float64((turnA + turnB) / 2)
	if a.Swing == 0 || b.Swing == 0 || !(math.Abs(turnA-turnB) < float64(limit) && math.Abs(common) <= tuning.UnsteadyAngle) {
		return false
	}
	// At such angles these series are right to float32.
	square := float64(common * common)
	sin, cos := float64(common*(1-float64(square*(1./6)))), 1-float64(square*(0.5-float64(square*(1./24))))
	turn := func(x, y float64) (float64, float64) {
		return float64(cos*x) - float64(sin*y), float64(sin*x) + float64(cos*y)
	}
	x, y := turn(reference[0], reference[1])
	if slideX, slideY := b.X-a.X-x, b.Y-a.Y-y; !(float64(slideX*slideX)+float64(slideY*slideY) < float64(l.slide[i])) {
		return false
	}
	nx, ny := turn(float64(c.nx[i]), float64(c.ny[i]))
	unit := 1.5 - float64(0.5*(float64(nx*nx)+float64(ny*ny))) // or rounding would add up
	c.nx[i], c.ny[i] = float32(nx*unit), float32(ny*unit)
	*reference = [4]float64{x, y, reference[2] - common, reference[3] + common}
	return true
}

// reviewPlain keeps a lane if its manifold is fresh, its bodies are steady, and it either rests or may close in this tick.
func reviewPlain(wides []wide, caches []cache, marks []Marks, stances []Stance, t *Limits) {
	for k := range wides {
		c, l, m := &wides[k], &caches[k], &marks[k]
		m.Firm, m.Flagged, m.Outdated = 0, 0, 0
		c.total = vector{}
		for i := range min(uint(c.count), Lanes) {
			a, b, reference := &stances[l.a[i]], &stances[l.b[i]], &l.reference[i]
			x, y := float32(b.X-a.X-reference[0]), float32(b.Y-a.Y-reference[1])
			backA, turnB := float32(-a.Angle-reference[2]), float32(b.Angle-reference[3])
			nx, ny, sideA, sideB := c.nx[i], c.ny[i], c.sideA[i], c.sideB[i]
			square, moved := float32(x*x)+float32(y*y), float32(nx*x)+float32(ny*y)
			if l.radius[i] != 0 {
				moved = float32(math.Sqrt(float64(square)))
				nx, ny = x/moved, y/moved
				sideA = l.radius[i] + float32(0.5*(l.gap1[i]+moved))
				sideB = sideA - moved
				m.staleMasses = true
			}
			gap1 := l.gap1[i] + moved + (float32(c.b1[i]*turnB) + float32(c.a1[i]*backA))
			gap2 := l.gap2[i] + moved + (float32(c.b2[i]*turnB) + float32(c.a2[i]*backA))

			load := c.impulse1[i] + c.impulse2[i]
			loaded := table.Bit(load > 0)
			turn := [2]float32{l.turnUnloaded[i], l.turnLoaded[i]}[loaded]
			fresh := square < l.slide[i] && abs(backA) < turn && abs(turnB) < turn

			vx, vy := a.VX-b.VX, a.VY-b.VY
			along := float32(nx*vx) + float32(ny*vy)
			closing := along + (float32(c.a1[i]*a.Spin) - float32(c.b1[i]*b.Spin))
			if second := along + (float32(c.a2[i]*a.Spin) - float32(c.b2[i]*b.Spin)); gap1 > gap2+t.slop {
				closing = second
			} else if gap2 <= gap1+t.slop {
				closing = max(closing, second)
			}
			gap := min(gap1, gap2)
			firm := t.Rests(WasUnloaded+History(loaded), gap, closing, l.bounce[i], l.rest[i]*load)
			kept := firm || l.bounce[i] == 0 && loaded == 0 && t.MayClose(gap, closing, l.thickness[i])

			// The worst is assumed of whatever a lane does not know. The caller then looks closer.
			across := abs(float32(nx*vy) - float32(ny*vx))
			speed := Larger(float32(a.VX*a.VX)+float32(a.VY*a.VY), float32(b.VX*b.VX)+float32(b.VY*b.VY))
			steady := t.Steady(Movement{across, across, a.Swing + b.Swing, Larger(a.Spin, b.Spin), Larger(a.Swing, b.Swing), speed}, l.thickness[i])

			if !fresh || !steady || !kept {
				m.Flagged |= 1 << i
				m.Outdated |= table.Bit(!fresh) << i
				continue
			}
			c.nx[i], c.ny[i] = nx, ny
			c.sideA[i], c.sideB[i] = sideA, sideB
			c.gap1[i], c.gap2[i] = gap1, gap2
			l.closing[i] = closing
			m.Firm |= table.Bit(firm) << i
		}
	}
}

// Conclude marks which constraints are Loaded as the tick ends, and as Flagged those that may have begun or ceased to touch.
func (b *Batch) Conclude(bodies []Body, t *Limits) { conclude(b.wides, b.Marks, bodies, t) }

func concludePlain(wides []wide, marks []Marks, bodies []Body, t *Limits) {
	for k := range wides {
		c, m := &wides[k], &marks[k]
		var loaded, begins, parts uint8
		for i := range min(uint(c.count), Lanes) {
			if c.impulse1[i]+c.impulse2[i] > 0 {
				loaded |= 1 << i
				continue
			}
			a, b := c.ends(i, bodies)
			moved := float32(c.nx[i]*(b.DX-a.DX)) + float32(c.ny[i]*(b.DY-a.DY))
			gap := c.gap1[i] + moved + (float32(c.b1[i]*b.DA) - float32(c.a1[i]*a.DA))
			if second := c.gap2[i] + moved + (float32(c.b2[i]*b.DA) - float32(c.a2[i]*a.DA)); c.mass2[i] != 0 && second < gap {
				gap = second
			}
			begins |= table.Bit(gap <= t.touch || c.total[i] > 0) << i
			parts |= table.Bit(gap > t.slop) << i
		}
		m.Loaded = loaded
		m.Flagged = m.Touching&parts | ^m.Touching&(begins|loaded)
	}
}
