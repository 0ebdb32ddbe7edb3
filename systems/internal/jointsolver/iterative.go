package jointsolver

// Gauss-Seidel iteration over the joints that are too densely connected to factor, as in a net or a cloth.

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// color sorts the dense joints by graph colour, so that joints which follow each other share no body.
// The plain hinges among them become revolute constraints, which are solved in vector lanes.
func (y *layout) color(bodies int) {
	y.colors = resize(y.colors, bodies)
	y.sorted = y.sorted[:0]
	y.revolutes = y.revolutes[:0]
	clear(y.colors)
	slices.Sort(y.dense)
	for _, j := range y.dense {
		e := y.builtFrom[j]
		color := bits.TrailingZeros64(^(y.colors[e.a] | y.colors[e.b]))
		if e.movesA {
			y.colors[e.a] |= 1 << color
		}
		if e.movesB {
			y.colors[e.b] |= 1 << color
		}
		y.sorted = append(y.sorted, uint64(color)<<32|uint64(j))
	}
	slices.Sort(y.sorted)
	y.lanes = 0
	var last uint64
	for _, key := range y.sorted {
		j, color := int32(key&math.MaxInt32), key>>32
		if !y.builtFrom[j].plain {
			y.order = append(y.order, j)
			continue
		}
		if color != last || color == noColor {
			y.lanes += -y.lanes & (kernel.Lanes - 1) // round up, to start a new wide constraint
		}
		y.revolutes = append(y.revolutes, revolute{j, y.lanes})
		y.lanes = y.lanes + 1
		last = color
	}
	slices.SortFunc(y.revolutes, func(a, b revolute) int { return int(a.joint - b.joint) })

	y.scalarBodies, y.revoluteBodies = y.scalarBodies[:0], y.revoluteBodies[:0]
	list := func(bodies *[]int32, j int32) {
		for _, n := range [2]int32{y.builtFrom[j].a, y.builtFrom[j].b} {
			if !y.seen[n] {
				y.seen[n] = true
				*bodies = append(*bodies, n)
			}
		}
	}
	clear(y.seen)
	for _, j := range y.order {
		list(&y.scalarBodies, j)
	}
	clear(y.seen)
	for _, p := range y.revolutes {
		list(&y.revoluteBodies, p.joint)
	}
}

// noColor is the colour of a joint whose bodies have used up all 64. It shares a wide constraint with no other.
const noColor = 64

// revolute is a plain hinge among the dense joints, and its lane.
type revolute struct{ joint, lane int32 }

// prepareRevolutes fills the lanes of the revolute constraints.
func (s *Set) prepareRevolutes(bodies []kernel.Body) {
	s.revoluteSource = s.revoluteSource[:0]
	for _, n := range s.revoluteBodies {
		s.revoluteSource = append(s.revoluteSource, s.source[n])
		s.rotations[n] = physics.Turn(s.frames[n].Angle)
	}
	s.wide.Reset(int(s.lanes))
	for _, p := range s.revolutes {
		j, e := s.incoming[p.joint], &s.edges[p.joint]
		a, b := &s.frames[e.a], &s.frames[e.b]
		hinge := kernel.Revolute{
			A: s.source[e.a], B: s.source[e.b], Line: b.Center.Sub(a.Center), Impulse: physics.Vec2{X: j.Load[0], Y: j.Load[1]}.Scale(s.h),
			ArmA: s.rotations[e.a].Apply(j.AnchorA.Sub(a.Centroid)), ArmB: s.rotations[e.b].Apply(j.AnchorB.Sub(b.Centroid)),
		}
		// The arm of the world may be too long for float32, and never turns.
		if hinge.A == 0 {
			hinge.Line, hinge.ArmA = hinge.Line.Sub(hinge.ArmA), physics.Vec2{}
		} else if hinge.B == 0 {
			hinge.Line, hinge.ArmB = hinge.Line.Add(hinge.ArmB), physics.Vec2{}
		}
		s.wide.Set(p.lane, &hinge, bodies)
	}
	s.wide.Measure(bodies, s.revoluteSource)
}

// finishRevolutes is Finish for the revolute constraints.
func (s *Set) finishRevolutes(perTick float64, bodies []kernel.Body) {
	angle := func(n int32) float64 { return s.frames[n].Angle + float64(bodies[s.source[n]].DA) }
	for _, p := range s.revolutes {
		j, e := s.incoming[p.joint], &s.edges[p.joint]
		last, total := s.wide.Result(p.lane)
		j.Force = j.Force.AddScaled(total, perTick)
		j.Driving = false
		j.Travel = angle(e.b) - angle(e.a) - j.Angle
		j.Load = [3]float64{last.X * s.perH, last.Y * s.perH}
	}
}

// iterateRevolutes makes one pass over the revolute constraints. They work on the solver's bodies, so
// s.motions is written there first and read back afterwards.
func (s *Set) iterateRevolutes(bodies []kernel.Body, pass kernel.RevolutePass) {
	if len(s.revolutes) > 0 {
		s.write(bodies)
		s.wide.Solve(bodies, &pass)
		s.read(bodies)
	}
}

// warmStartIterative applies the last sub-step's impulses to the dense joints that are not revolute constraints.
func (s *Set) warmStartIterative() {
	motions := s.motions
	for i := s.grouped; i < len(s.constraints); i++ {
		c := &s.constraints[i]
		for k := range c.count {
			if x := &c.axes[k]; x.iterated() {
				x.applyImpulse(&motions[c.a], &motions[c.b], x.impulse)
			} else {
				x.impulse = 0
			}
		}
	}
}

// iterated reports whether iteration solves the axis. Only a direct solve adds mass across a distance joint.
func (x *axis) iterated() bool { return x.role != unused && x.role != transverse }

// solveIterative makes the one soft pass over the dense joints that comes before the bodies move.
func (s *Set) solveIterative(bodies []kernel.Body) {
	s.iterateRevolutes(bodies, kernel.RevolutePass{Rate: float32(tuning.IterativeRecovery * s.perH), Most: float32(tuning.ClosingSpeed * s.meter), Kept: 1 / (1 + tuning.IterativeCompliance)})
	motions := s.motions
	for i := s.grouped; i < len(s.constraints); i++ {
		c := &s.constraints[i]
		a, b := &motions[c.a], &motions[c.b]
		for k := range c.count {
			if x := &c.axes[k]; x.iterated() {
				x.compliance += float64(tuning.IterativeCompliance * x.response(x, a, b))
				x.solveAlone(a, b)
			}
		}
	}
}

// relaxIterative makes the one that comes after.
func (s *Set) relaxIterative(bodies []kernel.Body) {
	s.wide.Measure(bodies, s.revoluteSource)
	s.iterateRevolutes(bodies, kernel.RevolutePass{Kept: 1, Tally: 1})
	motions := s.motions
	for i := s.grouped; i < len(s.constraints); i++ {
		c := &s.constraints[i]
		for k := range c.count {
			if x := &c.axes[k]; x.iterated() {
				x.solveAlone(&motions[c.a], &motions[c.b])
			}
		}
	}
}
