package kernel

// The review of a batch as a tick begins, and its conclusion as the tick ends.
// Their kernels are in spec_review.go.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Stance is where a body stands as a tick begins, and how it moves. Angle and
// Spin are 0 if turning does not move its outline.
type Stance struct {
	X, Y, Angle  float64
	_            float32
	Crowding     float32 // Outside, Beside or Within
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
			turned = turnWithBodies(&b.wides[k], &b.caches[k], uint(i)%Lanes, stances, t) || turned
		}
		if turned {
			review(b.wides[k:k+1], b.caches[k:k+1], b.Marks[k:k+1], stances, t)
		}
	}
}

// turnWithBodies turns a lane's manifold with its bodies, if they have turned as one, and reports whether it did.
func turnWithBodies(c *wide, l *cache, i uint, stances []Stance, t *Limits) bool {
	a, b := &stances[l.a[i]], &stances[l.b[i]]
	turnA, turnB := a.Angle+l.backA[i], b.Angle-l.angleB[i]
	limit := l.turnUnloaded[i]
	if c.impulse1[i]+c.impulse2[i] > 0 {
		limit = l.turnLoaded[i]
	}
	if t.InCrowd(a.Crowding, b.Crowding, l.bounce[i]) {
		limit = t.turnInCrowd(limit, l.turnInCrowd[i])
	}
	common := float64((turnA + turnB) / 2)
	if a.Swing == 0 || b.Swing == 0 || !(math.Abs(turnA-turnB) < float64(limit) && math.Abs(common) <= 2*tuning.CrowdTurn) {
		return false
	}
	// At such angles these series are right to float32.
	square := float64(common * common)
	sin := float64(common * (1 - float64(square*(1./6-float64(square*(1./120))))))
	cos := 1 - float64(square*(0.5-float64(square*(1./24-float64(square*(1./720))))))
	turn := func(x, y float64) (float64, float64) {
		return float64(cos*x) - float64(sin*y), float64(sin*x) + float64(cos*y)
	}
	x, y := turn(l.lineX[i], l.lineY[i])
	if slideX, slideY := b.X-a.X-x, b.Y-a.Y-y; !(float64(slideX*slideX)+float64(slideY*slideY) < float64(l.slide[i])) {
		return false
	}
	nx, ny := turn(float64(c.nx[i]), float64(c.ny[i]))
	unit := 1.5 - float64(0.5*(float64(nx*nx)+float64(ny*ny))) // or rounding would add up
	c.nx[i], c.ny[i] = float32(nx*unit), float32(ny*unit)
	l.setReference(i, x, y, l.backA[i]-common, l.angleB[i]+common)
	return true
}

// Conclude marks which constraints are Loaded as the tick ends, and as Flagged those that may have begun or ceased to touch.
func (b *Batch) Conclude(bodies []Body, t *Limits) { conclude(b.wides, b.Marks, bodies, t) }
