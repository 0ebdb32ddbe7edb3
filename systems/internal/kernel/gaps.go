package kernel

// Bounding the gaps of contacts that do not rest, eight at a time. The kernels are in spec_gaps.go.

import (
	"unsafe"

	"github.com/tendon2d/tendon/systems/internal/manifold"
)

// Gaps has, for eight contacts, what [manifold.Manifold.Clearance] needs of their manifolds. An unused lane is all zero.
type Gaps struct {
	// These are from when the manifold was built, as in cache.
	lineX, lineY  [Lanes]float64
	backA, angleB [Lanes]float64
	distance      vector

	A, B                     [Lanes]int32 // the ids of the bodies
	nx, ny                   vector
	turnRadiusA, turnRadiusB vector
	clearance                vector // with the bodies where the tick began

	// Flagged has a bit for each lane that the last kernel could not show to stay apart.
	Flagged uint8
}

// Write sets a lane to a manifold between two bodies, whose clearance as the tick began is given.
func (g *Gaps) Write(lane int, a, b int32, m *manifold.Manifold, clearance float64) {
	i := uint(lane) % Lanes
	g.lineX[i], g.lineY[i] = m.Line.X, m.Line.Y
	g.backA[i], g.angleB[i] = -m.AngleA, m.AngleB
	g.A[i], g.B[i] = a, b
	g.nx[i], g.ny[i] = float32(m.Normal.X), float32(m.Normal.Y)
	g.turnRadiusA[i], g.turnRadiusB[i] = m.TurnRadiusA, m.TurnRadiusB
	g.distance[i], g.clearance[i] = float32(m.Distance), float32(clearance)
}

// Take moves a lane of some Gaps to a lane of these, and leaves the old one unused.
func (g *Gaps) Take(lane int, from *Gaps, source int) {
	i, j := uint(lane)%Lanes, uint(source)%Lanes
	g.lineX[i], g.lineY[i] = from.lineX[j], from.lineY[j]
	g.backA[i], g.angleB[i] = from.backA[j], from.angleB[j]
	moveColumns(g.columns(), i, from.columns(), j)
}

func (g *Gaps) columns() []column {
	const count = (unsafe.Offsetof(Gaps{}.Flagged) - unsafe.Offsetof(Gaps{}.distance)) / unsafe.Sizeof(column{})
	return (*[count]column)(unsafe.Pointer(&g.distance))[:]
}

// Path is a body.Motion, which begins with a physics.Motion, as a kernel takes it.
type Path struct {
	x, y, vx, vy, ax, ay float64
	angle, spin, spinUp  float64
	_                    [15]float64
}

// ReviewGaps brings some gaps to where their bodies begin the tick. It flags those that may come within a margin on the bodies' paths.
func ReviewGaps(gaps []Gaps, paths []Path, t *Limits) { reviewGaps(gaps, paths, t) }

// Screen says how near the contacts of a sub-step may come without being flagged.
type Screen struct {
	Least float32 // the gap
	Ahead float32 // 1 if they must keep it for another sub-step at the same speed, and otherwise 0
}

// ScreenGaps flags the gaps that may close while their bodies move from before to now.
func ScreenGaps(gaps []Gaps, before, now []Body, s *Screen) { screenGaps(gaps, before, now, s) }

// MayClose is ScreenGaps for one lane, whose bodies move from a0 and b0 to a1 and b1. A kernel uses it too.
func (g *Gaps) MayClose(i uint, a0, a1, b0, b1 *Body, s *Screen) bool {
	start := float32(g.nx[i]*(b0.DX-a0.DX)) + float32(g.ny[i]*(b0.DY-a0.DY))
	end := float32(g.nx[i]*(b1.DX-a1.DX)) + float32(g.ny[i]*(b1.DY-a1.DY))
	room := g.clearance[i] - s.Least - float32(g.turnRadiusA[i]*Larger(a0.DA, a1.DA)) - float32(g.turnRadiusB[i]*Larger(b0.DA, b1.DA))
	return !(room+start > 0 && room+end > 0 && room+end+float32(s.Ahead*(end-start)) > 0)
}
