package group

// The passive hinges that are iterated, in vector lanes: those of the mesh, and those of articulations.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// lanes is the revolutes' part of a tick.
type lanes struct {
	wide                   kernel.Revolutes
	revoluteRows           []body.ID // of revoluteMembers
	starts                 []start   // by member; set only for those
	soft, untallied, rigid kernel.RevolutePass
}

// start is where a body began the tick.
type start struct {
	jointsolver.Frame
	rotation physics.Rotation
	row      body.ID
	touching bool // it is in an articulation that has a resting contact
}

// startRevolutes fills the lanes.
func (p *Phase) startRevolutes() {
	if len(p.revolutes) == 0 {
		return
	}
	p.wide.Reset(int(p.blocks[0].plain.End), int(p.wides), len(p.bodies.Steps.Now))
	p.revoluteRows = table.Resize(p.revoluteRows, len(p.revoluteMembers))
	p.starts = table.Resize(p.starts, len(p.ids))
	for _, n := range p.revoluteMembers[:p.blocks[0].members.end] {
		p.starts[n].touching = false
	}
	p.markTouching()

	soft := p.meshSoftness()
	p.rigid = kernel.RevolutePass{Kept: 1, Tally: 1, PerH: float32(1 / p.bodies.Clock.H)}
	p.untallied = kernel.RevolutePass{Kept: 1, PerH: p.rigid.PerH}
	p.soft = kernel.RevolutePass{
		Rate: soft.Rate, LimitRate: soft.Rate * tuning.LimitRecoveryShare, Most: float32(tuning.ClosingSpeed * p.lengths.Meter), MostSpin: tuning.ClosingSpin,
		Kept: 1 - soft.Compliance, PerH: p.rigid.PerH, PerSettlingSpin: 1 / tuning.SettlingSpin,
	}
	p.eachBlock((*Phase).startBlock)
}

func (p *Phase) startBlock(b *block) {
	for i := b.members.first; i < b.members.end; i++ {
		n := p.revoluteMembers[i]
		s := &p.starts[n]
		origin := &p.bodies.Motion[p.ids[n]].Origin
		s.Center, s.Angle, s.row = origin.Center, origin.Angle, p.row(n)
		s.Centroid = p.bodies.Motion[p.ids[n]].Path.Pivot
		s.rotation = p.bodies.Turn(p.ids[n], s.Angle)
		p.revoluteRows[i] = s.row
	}
	p.wide.Clear(b.plain)
	p.wide.Clear(b.angular)
	rows, step := p.bodies.Steps.Now, p.meshStep()
	var hinge kernel.Revolute
	var angular kernel.Angular
	revolutes := p.revolutes[b.revolutes.first:b.revolutes.end]
	for i, r := range revolutes {
		p.prefetchJoint(revolutes, i)
		j, e := &p.joints.Rows[p.moving[r.joint]], &p.edges[r.joint]
		first, second := &p.starts[e.a], &p.starts[e.b]
		if j.Regime[0].Holds() { // the direct solver had it, whose loads may be more than iteration could take back
			j.Load, j.Regime = [3]float64{}, [3]direct.Regime{}
		}
		hinge.A, hinge.B, hinge.Line = first.row, second.row, second.Center.Sub(first.Center)
		hinge.ArmA, hinge.ArmB = first.rotation.Apply(j.AnchorA.Sub(first.Centroid)), second.rotation.Apply(j.AnchorB.Sub(second.Centroid))
		hinge.Impulse = physics.Vec2{X: j.Load[0], Y: j.Load[1]}.Scale(step.H)
		// The arm of the world may be too long for float32, and never turns.
		if hinge.A == body.World {
			hinge.Line, hinge.ArmA = hinge.Line.Sub(hinge.ArmA), physics.Vec2{}
		} else if hinge.B == body.World {
			hinge.Line, hinge.ArmB = hinge.Line.Add(hinge.ArmB), physics.Vec2{}
		}
		p.wide.Set(r.lane, &hinge, rows)
		if r.lane >= b.angular.First*kernel.Lanes {
			step.Touching = first.touching
			j.SetAngular(&angular, &step, second.Angle-first.Angle, &hinge)
			p.wide.SetAngular(r.lane, &angular)
		}
	}
	p.measureBlock(b)
}

// prefetchJoint asks for the row of a joint that a loop over some revolutes will soon reach.
func (p *Phase) prefetchJoint(revolutes []revolute, i int) {
	if i += jointsAhead; i < len(revolutes) && len(p.moving) > tuning.CachedJoints {
		p.prefetchRow(p.moving[revolutes[i].joint], !p.edges[revolutes[i].joint].plain)
	}
}

func (p *Phase) measureBlock(b *block) {
	p.wide.Follow(p.bodies.Steps.Now, p.revoluteRows[b.members.first:b.members.end])
	p.wide.Measure(b.plain)
	p.wide.Measure(b.angular)
}

// warmStartBlock applies the last sub-step's impulses.
func (p *Phase) warmStartBlock(b *block) {
	steps := &p.bodies.Steps
	p.wide.WarmStart(b.plain, steps.Now, steps.Before, &p.soft)
	p.wide.WarmStart(b.angular, steps.Now, steps.Before, &p.soft)
}

// solveBlock makes the soft pass that comes before the bodies move.
func (p *Phase) solveBlock(b *block) {
	p.wide.Solve(b.plain, p.bodies.Steps.Now, &p.soft)
	p.wide.Solve(b.angular, p.bodies.Steps.Now, &p.soft)
}

// relaxBlock makes the rigid one that comes after. Angles get two: iteration is slower to spread
// bending than tension, and with one a chain that lies bent against its limits would flutter.
func (p *Phase) relaxBlock(b *block) {
	p.measureBlock(b)
	p.wide.Solve(b.plain, p.bodies.Steps.Now, &p.rigid)
	p.wide.Solve(b.angular, p.bodies.Steps.Now, &p.untallied)
	p.wide.Solve(b.angular, p.bodies.Steps.Now, &p.rigid)
}

// finishBlock writes the joints' state and outputs, and marks those that iteration no longer holds.
func (p *Phase) finishBlock(b *block) {
	rows, perH, perTick := p.bodies.Steps.Now, 1/p.bodies.Clock.H, 1/p.bodies.Clock.Duration
	angle := func(n int32) float64 { return p.starts[n].Angle + float64(rows[p.starts[n].row].DA) }
	revolutes := p.revolutes[b.revolutes.first:b.revolutes.end]
	for i, r := range revolutes {
		p.prefetchJoint(revolutes, i)
		j, e := &p.joints.Rows[p.moving[r.joint]], &p.edges[r.joint]
		last, total := p.wide.Result(r.lane)
		lastTorque, totalTorque := p.wide.AngularResult(r.lane)
		j.Force = j.Force.AddScaled(total, perTick)
		j.Torque += float64(totalTorque * perTick)
		j.Driving = false
		if p.wide.Strained(r.lane, p.tolerances[r.joint]) {
			j.Strained, j.Heaped = true, b != &p.blocks[0]
		}
		j.Travel = angle(e.b) - angle(e.a) - j.Angle
		j.Load[0], j.Load[1], j.Load[2] = last.X*perH, last.Y*perH, lastTorque*perH
	}
}
