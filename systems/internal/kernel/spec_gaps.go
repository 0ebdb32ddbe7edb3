//go:build spec

package kernel

// The kernels that show most contacts to stay apart, so that only a few need a manifold or a time of impact.

// gapRounding is the most that float32 adds to a clearance, as a share of the lengths that make it up.
const gapRounding = 8.0 / (1 << 24)

// reviewGapsLane is manifold.Manifold.LeastClearance for a whole tick.
//
//kernel:wide
func reviewGapsLane(g *Gaps, paths []Path, t *Limits, i uint) {
	pathA, pathB := &paths[g.A[i]], &paths[g.B[i]]
	b, a := *pathB, *pathA
	x, y := float32(b.x-a.x-g.lineX[i]), float32(b.y-a.y-g.lineY[i])
	turnA, turnB := abs(float32(-a.angle-g.backA[i])), abs(float32(b.angle-g.angleB[i]))
	swung := g.turnRadiusA[i]*turnA + g.turnRadiusB[i]*turnB
	clearance := g.distance[i] + (g.nx[i]*x + g.ny[i]*y) - swung - gapRounding*(abs(g.distance[i])+abs(x)+abs(y))
	g.clearance[i] = clearance

	vx, vy := float32(a.vx-b.vx), float32(a.vy-b.vy)
	acceleration := g.nx[i]*float32(a.ax-b.ax) + g.ny[i]*float32(a.ay-b.ay)
	speed := positive(g.nx[i]*vx+g.ny[i]*vy+0.5*t.dt*positive(acceleration)) + gapRounding*(abs(vx)+abs(vy))
	swingA := g.turnRadiusA[i] * (abs(float32(a.spin)) + t.dt*abs(float32(a.spinUp)))
	swingB := g.turnRadiusB[i] * (abs(float32(b.spin)) + t.dt*abs(float32(b.spinUp)))
	setBit(&g.Flagged, i, !(clearance-(speed+swingA+swingB)*t.dt > t.margin))
}

//kernel:wide
func screenGapsLane(g *Gaps, before, now []Body, s *Screen, i uint) {
	rowA0, rowA1, rowB0, rowB1 := &before[g.A[i]], &now[g.A[i]], &before[g.B[i]], &now[g.B[i]]
	a0, a1, b0, b1 := *rowA0, *rowA1, *rowB0, *rowB1
	setBit(&g.Flagged, i, g.MayClose(i, &a0, &a1, &b0, &b1, s))
}
