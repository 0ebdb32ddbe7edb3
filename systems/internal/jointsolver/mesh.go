package jointsolver

// Sweeping the joints of a mesh that is too dense to factor, such as a net or a cloth.

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// color orders the mesh so that joints which follow each other share no body.
// Its plain hinges become pins, which are solved in vector lanes.
func (y *layout) color(bodies int) {
	y.colors, y.sorted, y.pins = resize(y.colors, bodies), y.sorted[:0], y.pins[:0]
	clear(y.colors)
	slices.Sort(y.mesh)
	for _, j := range y.mesh {
		e := y.shape[j]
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
		if !y.shape[j].plain {
			y.order = append(y.order, j)
			continue
		}
		if color != last || color == noColor {
			y.lanes += -y.lanes & (kernel.Lanes - 1)
		}
		y.pins, y.lanes, last = append(y.pins, pin{j, y.lanes}), y.lanes+1, color
	}
	slices.SortFunc(y.pins, func(a, b pin) int { return int(a.joint - b.joint) })

	y.linked, y.pinned = y.linked[:0], y.pinned[:0]
	list := func(bodies *[]int32, j int32) {
		for _, n := range [2]int32{y.shape[j].a, y.shape[j].b} {
			if !y.seen[n] {
				y.seen[n], *bodies = true, append(*bodies, n)
			}
		}
	}
	clear(y.seen)
	for _, j := range y.order {
		list(&y.linked, j)
	}
	clear(y.seen)
	for _, p := range y.pins {
		list(&y.pinned, p.joint)
	}
}

// noColor is that of a joint whose bodies have all the others.
const noColor = 64

// pin is a plain hinge of a mesh, and its lane.
type pin struct{ joint, lane int32 }

// preparePins hands the pins to their lanes.
func (s *Set) preparePins(bodies []kernel.Body) {
	s.pinnedSource = s.pinnedSource[:0]
	for _, n := range s.pinned {
		s.pinnedSource, s.turns[n] = append(s.pinnedSource, s.source[n]), physics.Turn(s.frames[n].Angle)
	}
	s.hinges.Reset(int(s.lanes))
	for _, p := range s.pins {
		j, e := s.added[p.joint], &s.ends[p.joint]
		a, b := &s.frames[e.a], &s.frames[e.b]
		hinge := kernel.Revolute{
			A: s.source[e.a], B: s.source[e.b], Line: b.Center.Sub(a.Center), Impulse: physics.Vec2{X: j.Load[0], Y: j.Load[1]}.Scale(s.h),
			ArmA: s.turns[e.a].Apply(j.AnchorA.Sub(a.Centroid)), ArmB: s.turns[e.b].Apply(j.AnchorB.Sub(b.Centroid)),
		}
		// The arm of the world may be too long for float32, and never turns.
		if hinge.A == 0 {
			hinge.Line, hinge.ArmA = hinge.Line.Sub(hinge.ArmA), physics.Vec2{}
		} else if hinge.B == 0 {
			hinge.Line, hinge.ArmB = hinge.Line.Add(hinge.ArmB), physics.Vec2{}
		}
		s.hinges.Set(p.lane, &hinge, bodies)
	}
	s.hinges.Measure(bodies, s.pinnedSource)
}

// finishPins is Finish for the pins.
func (s *Set) finishPins(perTick float64, bodies []kernel.Body) {
	angle := func(n int32) float64 { return s.frames[n].Angle + float64(bodies[s.source[n]].DA) }
	for _, p := range s.pins {
		j, e := s.added[p.joint], &s.ends[p.joint]
		last, total := s.hinges.Result(p.lane)
		j.Force, j.Driving, j.Travel = j.Force.AddScaled(total, perTick), false, angle(e.b)-angle(e.a)-j.Angle
		j.Load = [3]float64{last.X * s.perH, last.Y * s.perH}
	}
}

// sweepPins makes a pass over the pins, in the midst of work on s.motions.
func (s *Set) sweepPins(bodies []kernel.Body, pass kernel.RevolutePass) {
	if len(s.pins) > 0 {
		s.write(bodies)
		s.hinges.Solve(bodies, &pass)
		s.read(bodies)
	}
}

// warmMesh applies the last sub-step's impulses again, but for the pins'.
func (s *Set) warmMesh() {
	motions := s.motions
	for i := s.grouped; i < len(s.links); i++ {
		l := &s.links[i]
		for k := range l.count {
			if x := &l.axes[k]; x.swept() {
				x.push(&motions[l.a], &motions[l.b], x.impulse)
			} else {
				x.impulse = 0
			}
		}
	}
}

func (x *axis) swept() bool { return x.role != unused && x.role != sideway }

func (s *Set) solveMesh(bodies []kernel.Body) {
	s.sweepPins(bodies, kernel.RevolutePass{Rate: float32(tuning.MeshRecovery * s.perH), Most: float32(tuning.ClosingSpeed * s.meter), Kept: 1 / (1 + tuning.MeshCompliance)})
	motions := s.motions
	for i := s.grouped; i < len(s.links); i++ {
		l := &s.links[i]
		a, b := &motions[l.a], &motions[l.b]
		for k := range l.count {
			if x := &l.axes[k]; x.swept() {
				x.give += float64(tuning.MeshCompliance * x.response(x, a, b))
				x.sweep(a, b)
			}
		}
	}
}

func (s *Set) relaxMesh(bodies []kernel.Body) {
	s.hinges.Measure(bodies, s.pinnedSource)
	s.sweepPins(bodies, kernel.RevolutePass{Kept: 1, Tally: 1})
	motions := s.motions
	for i := s.grouped; i < len(s.links); i++ {
		l := &s.links[i]
		for k := range l.count {
			if x := &l.axes[k]; x.swept() {
				x.sweep(&motions[l.a], &motions[l.b])
			}
		}
	}
}
