// Package kernel is the arithmetic of the contact solver, in float32. It lays
// constraints out eight to a wide constraint, a field at a time, and has the
// kernels that work on them. Each kernel is described once, in a spec_*.go file,
// from which ./generate writes plain Go and assembly for AVX2, NEON and wasm SIMD.
// The rules that classify a contact are here too, so that the kernels and the narrowphase share them.
//
// A kernel's result for one lane never depends on the other lanes, but for the sign of a zero.
package kernel

// The layout of constraints in memory.

import "unsafe"

//go:generate go -C generate run .

// Lanes is how many constraints a kernel takes at once.
const Lanes = 8

// Blocks returns how many blocks of Lanes it takes to hold so many items.
func Blocks(items int) int { return (items + Lanes - 1) / Lanes }

type vector = [Lanes]float32

// wide is the part of eight contact constraints that every pass reads. An unused
// lane is all zero, and does nothing. The gap at a point is
//
//	gap + normal·(displacement of b - that of a) + armB·(turn of b) - armA·(turn of a)
//
// for the bodies' movement since the tick began.
type wide struct {
	a, b              [Lanes]uint32 // the bodies, as offsets in bytes
	nx, ny            vector
	a1, b1, a2, b2    vector // each point's arm × normal, on each body
	sideA, sideB      vector // arm × tangent
	gap1, gap2        vector // with both bodies where the tick began
	mass1, mass2, k12 vector // 1/K₁₁, 1/K₂₂ and K₁₂, where K is the response of the points' speeds to their impulses
	tangentMass       vector
	friction          vector
	surfaceSpeed      vector // the slip that the surfaces ask for
	rate, compliance  vector // see Softness

	impulse1, impulse2, tangentImpulse vector // of a sub-step
	total                              vector // impulse1 + impulse2, summed over the tick

	count  uint32 // of lanes in use
	paired uint8  // a bit for each lane with two independent points
	_      [27]uint8
}

// cache is the rest of those constraints, which the passes of a sub-step do not read.
type cache struct {
	// These four are from when the manifold was built.
	lineX, lineY  [Lanes]float64 // between the bodies
	backA, angleB [Lanes]float64 // the angle of a, negated, and that of b

	a, b                     [Lanes]int32 // the ids of the bodies
	gap1, gap2               vector       // when the manifold was built
	closing                  vector       // as this tick began
	radius                   vector       // of a, if the kernel builds the manifold of two circles; otherwise 0
	slide                    vector       // the square of how far the line may change
	turnLoaded, turnUnloaded vector       // how far either body may turn
	thickness, bounce, rest  vector       // as in Terms
	turnInCrowd              vector       // the turn that swings the larger outline by CrowdSlide of the thickness

	// The review reads none of the rest, so it stands apart, where it is not fetched.
	contact                  [Lanes]int32
	gap, distance            vector // when the manifold was built
	turnRadiusA, turnRadiusB vector
	rolling, rollingImpulse  vector
}

func (l *cache) setReference(i uint, lineX, lineY, backA, angleB float64) {
	l.lineX[i], l.lineY[i] = lineX, lineY
	l.backA[i], l.angleB[i] = backA, angleB
}

// Marks has a bit for each lane of a wide constraint.
type Marks struct {
	Used     uint8
	Touching uint8 // as the caller last said
	Loaded   uint8 // it carried force when the last tick ended
	Firm     uint8 // it rests, and is not merely speculative
	Flagged  uint8 // the caller must look closer: after Review at its set and manifold, and after Conclude at whether it touches
	Outdated uint8 // the last review found that its manifold must be built again
	Rolling  uint8 // it resists rolling
	Unequal  uint8 // a body far outweighs the other, or has joints and so may act as if it did

	twoPoints   uint8
	staleMasses bool // the effective masses of some lane are out of date
}

const bodySize = uint32(unsafe.Sizeof(Body{}))

// ends returns the bodies of a lane.
func (c *wide) ends(i uint, bodies []Body) (a, b *Body) {
	return &bodies[c.a[i]/bodySize], &bodies[c.b[i]/bodySize]
}

// column is any field of eight 32-bit values.
type column = [Lanes]uint32

const (
	wideColumns  = unsafe.Offsetof(wide{}.count) / unsafe.Sizeof(column{})
	cacheColumns = (unsafe.Sizeof(cache{}) - unsafe.Offsetof(cache{}.a)) / unsafe.Sizeof(column{})
	markMasks    = unsafe.Offsetof(Marks{}.staleMasses)
)

func (c *wide) columns() []column  { return (*[wideColumns]column)(unsafe.Pointer(c))[:] }
func (l *cache) columns() []column { return (*[cacheColumns]column)(unsafe.Pointer(&l.a))[:] }
func (m *Marks) masks() []uint8    { return (*[markMasks]uint8)(unsafe.Pointer(m))[:] }

// moveColumns moves lane j of each column to lane i of another, and leaves zero where it was.
func moveColumns(to []column, i uint, from []column, j uint) {
	from = from[:len(to)]
	for k := range to {
		to[k][i%Lanes] = from[k][j%Lanes]
		from[k][j%Lanes] = 0
	}
}

// moveBit is moveColumns for a mask.
func moveBit(to *uint8, i uint, from *uint8, j uint) {
	*to = *to&^(1<<i) | *from>>j&1<<i
	*from &^= 1 << j
}
