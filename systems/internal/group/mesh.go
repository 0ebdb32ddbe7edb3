package group

// The mesh: the joints that are too densely connected to factor, as in a net or a cloth.
// Its plain hinges are revolute constraints, which are solved in vector lanes.

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// coloring is the mesh's part of the layout.
type coloring struct {
	firstMesh       int        // of the constraints
	revolutes       []revolute // in the order of their joints
	lanes           int32      // how many lanes those take, with padding
	revoluteMembers []int32
	colors, sorted  []uint64
}

// revolute is a plain hinge of the mesh, and its lane.
type revolute struct{ joint, lane int32 }

// noColor is the colour of a joint whose bodies have used up all 64. It shares a wide constraint with no other.
const noColor = 64

// color sorts the mesh's joints by graph colour, so that joints which follow each other share no body.
func (y *layout) color(members int) {
	y.firstMesh = len(y.order)
	y.colors = cleared(y.colors, members)
	y.sorted, y.revolutes = y.sorted[:0], y.revolutes[:0]
	slices.Sort(y.dense)
	for _, j := range y.dense {
		e := y.builtFrom[j]
		color := bits.TrailingZeros64(^(y.colors[e.a] | y.colors[e.b]))
		y.colors[e.a] |= uint64(table.Bit(e.movesA)) << color
		y.colors[e.b] |= uint64(table.Bit(e.movesB)) << color
		y.sorted = append(y.sorted, uint64(color)<<32|uint64(j))
	}
	slices.Sort(y.sorted)

	y.lanes = 0
	y.rest = y.rest[:0]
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
		y.rest = append(y.rest, j)
		y.lanes++
		last = color
	}
	slices.SortFunc(y.revolutes, func(a, b revolute) int { return int(a.joint - b.joint) })
	y.revoluteMembers = y.appendEnds(y.revoluteMembers[:0], y.rest)
}

// mesh is the mesh's part of a tick.
type mesh struct {
	wide         kernel.Revolutes
	revoluteRows []body.ID // of revoluteMembers
	starts       []start   // by member; set only for those
}

// start is where a body began the tick.
type start struct {
	jointsolver.Frame
	rotation physics.Rotation
	row      body.ID
}

// startRevolutes fills the lanes of the revolute constraints.
func (p *Phase) startRevolutes() {
	p.wide.Reset(int(p.lanes))
	if len(p.revolutes) == 0 {
		return
	}
	rows := p.bodies.Steps.Now
	p.revoluteRows = p.revoluteRows[:0]
	p.starts = table.Resize(p.starts, len(p.ids))
	for _, n := range p.revoluteMembers {
		s := &p.starts[n]
		s.Frame, s.row = p.frame(n), p.row(n)
		s.rotation = p.bodies.Turn(p.ids[n], s.Angle)
		p.revoluteRows = append(p.revoluteRows, s.row)
	}
	for _, r := range p.revolutes {
		j, e := &p.joints.Rows[p.moving[r.joint]], &p.edges[r.joint]
		a, b := &p.starts[e.a], &p.starts[e.b]
		hinge := kernel.Revolute{
			A: a.row, B: b.row, Line: b.Center.Sub(a.Center), Impulse: physics.Vec2{X: j.Load[0], Y: j.Load[1]}.Scale(p.bodies.Clock.H),
			ArmA: a.rotation.Apply(j.AnchorA.Sub(a.Centroid)), ArmB: b.rotation.Apply(j.AnchorB.Sub(b.Centroid)),
		}
		// The arm of the world may be too long for float32, and never turns.
		if hinge.A == body.World {
			hinge.Line, hinge.ArmA = hinge.Line.Sub(hinge.ArmA), physics.Vec2{}
		} else if hinge.B == body.World {
			hinge.Line, hinge.ArmB = hinge.Line.Add(hinge.ArmB), physics.Vec2{}
		}
		p.wide.Set(r.lane, &hinge, rows)
	}
	p.wide.Measure(rows, p.revoluteRows)
}

// finishMesh writes the revolutes' state and outputs, and marks the joints of the mesh that iteration no longer holds.
func (p *Phase) finishMesh() {
	for i := p.firstMesh; i < len(p.constraints); i++ {
		if c := &p.constraints[i]; c.Strained(float64(p.tolerances[p.order[i]]), &p.poses[c.A], &p.poses[c.B]) {
			c.Joint.Strained = true
		}
	}
	rows, perH, perTick := p.bodies.Steps.Now, 1/p.bodies.Clock.H, 1/p.bodies.Clock.Duration
	angle := func(n int32) float64 { return p.starts[n].Angle + float64(rows[p.starts[n].row].DA) }
	for _, r := range p.revolutes {
		j, e := &p.joints.Rows[p.moving[r.joint]], &p.edges[r.joint]
		last, total := p.wide.Result(r.lane)
		j.Force = j.Force.AddScaled(total, perTick)
		j.Driving = false
		if p.wide.Strained(r.lane, p.tolerances[r.joint]) {
			j.Strained = true
		}
		j.Travel = angle(e.b) - angle(e.a) - j.Angle
		j.Load = [3]float64{last.X * perH, last.Y * perH}
	}
}

func (p *Phase) meshSoftness() kernel.Softness {
	return kernel.Soften(tuning.MeshHertz, tuning.MeshDamping, p.bodies.Clock.H)
}

func (p *Phase) meshStep() jointsolver.Step {
	step := p.newStep(1, direct.Rigidity{Linear: math.Inf(1), Angular: math.Inf(1)})
	step.Recovery = float64(p.meshSoftness().Rate)
	return step
}

// warmStartMesh sets the laws of the mesh, and applies the last sub-step's impulses.
func (p *Phase) warmStartMesh() {
	p.wide.WarmStart(p.bodies.Steps.Now)
	step := p.meshStep()
	for i := p.firstMesh; i < len(p.constraints); i++ {
		c := &p.constraints[i]
		c.SetLaws(&step, &p.poses[c.A], &p.poses[c.B])
		c.Correct(&step, 1)
		c.WarmStart(p.now(c.A), p.now(c.B), &p.poses[c.A], &p.poses[c.B])
	}
}

// solveMesh makes the one soft pass that comes before the bodies move.
func (p *Phase) solveMesh() {
	soft := p.meshSoftness()
	pass := kernel.RevolutePass{Rate: soft.Rate, Most: float32(tuning.ClosingSpeed * p.lengths.Meter), Kept: 1 - soft.Compliance}
	p.wide.Solve(p.bodies.Steps.Now, &pass)
	for i := p.firstMesh; i < len(p.constraints); i++ {
		c := &p.constraints[i]
		c.Iterate(p.now(c.A), p.now(c.B), &p.poses[c.A], &p.poses[c.B], float64(soft.Compliance)/float64(pass.Kept))
	}
}

// relaxMesh makes the one that comes after.
func (p *Phase) relaxMesh() {
	p.wide.Measure(p.bodies.Steps.Now, p.revoluteRows)
	p.wide.Solve(p.bodies.Steps.Now, &kernel.RevolutePass{Kept: 1, Tally: 1})
	step := p.meshStep()
	for i := p.firstMesh; i < len(p.constraints); i++ {
		c := &p.constraints[i]
		a, b := jointsolver.Velocity(p.now(c.A)), jointsolver.Velocity(p.now(c.B))
		c.Relax(&step, &p.poses[c.A], &p.poses[c.B], &a, &b)
		c.Iterate(p.now(c.A), p.now(c.B), &p.poses[c.A], &p.poses[c.B], 0)
	}
}
