package group

// The passive hinges that are iterated, in vector lanes: those of the mesh, and those of articulations.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/prefetch"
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
	body.Pose
	lastAngle float64 // at which it ends the tick
	row       body.ID
	touching  bool // it is in an articulation that has a resting contact
}

// startRevolutes begins a tick for the lanes, and fills them first unless their joints have been kept.
func (p *Phase) startRevolutes(kept bool) {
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
	if kept {
		p.eachBlock((*Phase).startBlock)
	} else {
		p.eachBlock((*Phase).fillBlock)
	}
}

// fillBlock gives the lanes what stays the same from tick to tick, and the joints' last impulses.
func (p *Phase) fillBlock(b *block) {
	p.wide.Clear(b.plain)
	p.wide.Clear(b.angular)
	rows, step := p.bodies.Steps.Now, p.meshStep()
	var hinge kernel.Revolute
	var angular kernel.Angular
	revolutes := p.revolutes[b.revolutes.first:b.revolutes.end]
	for i := range revolutes {
		revolutes[i].id = p.moving[revolutes[i].joint]
	}
	for i := range revolutes {
		if ahead := p.jointAhead(revolutes, i); ahead != nil {
			prefetch.Item(&ahead.Joint)
		}
		r := &revolutes[i]
		j := &p.joints.Rows[r.id]
		j.Driving = false
		if j.Regime[0].Holds() { // the direct solver had it, whose loads may be more than iteration could take back
			j.Load, j.Regime = [3]float64{}, [3]direct.Regime{}
		}
		r.angle = j.Angle
		hinge.A, hinge.B = p.row(r.a), p.row(r.b)
		hinge.ArmA, hinge.ArmB = p.arm(r.a, j.AnchorA), p.arm(r.b, j.AnchorB)
		r.allowed = float32(math.Inf(1))
		if size, share := max(hinge.ArmA.LengthSquared(), hinge.ArmB.LengthSquared()), p.tolerances[r.joint]; size > 0 {
			r.allowed = share * share * float32(size)
		}
		hinge.Impulse = physics.Vec2{X: j.Load[0], Y: j.Load[1]}.Scale(step.H)
		p.wide.Set(r.lane, &hinge, rows)
		if r.lane >= b.angular.First*kernel.Lanes {
			j.SetAngular(&angular, &step, &hinge)
			p.wide.SetAngular(r.lane, &angular)
		}
	}
	p.startBlock(b)
}

// arm returns the arm to a member's anchor in its own frame. That of a static one may be too long
// for float32 and never turns, so it is 0, and the anchor stands for the centre.
func (p *Phase) arm(n int32, anchor physics.Vec2) physics.Vec2 {
	if of := &p.listed.members[n]; of.kind != body.Static {
		return anchor.Sub(of.pivot)
	}
	return physics.Vec2{}
}

// staticAnchor returns where an anchor of a static member is in the world.
func (p *Phase) staticAnchor(n int32, anchor physics.Vec2) physics.Vec2 {
	return p.bodies.FrameAt(p.ids[n], p.starts[n].Pose).ToWorld(anchor)
}

// startBlock tells the lanes where the bodies begin the tick.
func (p *Phase) startBlock(b *block) {
	for i := b.members.first; i < b.members.end; i++ {
		n := p.revoluteMembers[i]
		s, id := &p.starts[n], p.ids[n]
		s.Pose, s.row = p.bodies.Motion[id].Origin, p.row(n)
		p.revoluteRows[i] = s.row
		p.wide.Orient(s.row, p.bodies.Turn(id, s.Angle))
	}
	revolutes := p.revolutes[b.revolutes.first:b.revolutes.end]
	for i := range revolutes {
		r := &revolutes[i]
		first, second := &p.starts[r.a], &p.starts[r.b]
		from, to := first.Center, second.Center
		if first.row == body.World {
			from = p.staticAnchor(r.a, p.joints.Rows[r.id].AnchorA)
		} else if second.row == body.World {
			to = p.staticAnchor(r.b, p.joints.Rows[r.id].AnchorB)
		}
		p.wide.Place(r.lane, to.Sub(from))
		if r.lane >= b.angular.First*kernel.Lanes {
			p.wide.PlaceAngle(r.lane, second.Angle-first.Angle-r.angle, first.touching)
		}
	}
	p.measureBlock(b)
}

// jointAhead returns the joint that a loop over some revolutes will soon reach, or nil if that needs no prefetching.
func (p *Phase) jointAhead(revolutes []revolute, i int) *joint.Joint {
	if i+jointsAhead >= len(revolutes) || len(p.moving) <= tuning.CachedJoints {
		return nil
	}
	return &p.joints.Rows[revolutes[i+jointsAhead].id]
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

// finishRevolutes writes the joints' state and outputs, and marks those that iteration no longer holds.
func (p *Phase) finishRevolutes() {
	p.eachBlock((*Phase).finishBlock)
	for i := range p.blocks {
		p.joints.Rearranged = p.joints.Rearranged || p.blocks[i].strained
	}
}

func (p *Phase) finishBlock(b *block) {
	clock := &p.bodies.Clock
	perH, perTick := 1/clock.H, 1/clock.Duration
	for _, n := range p.revoluteMembers[b.members.first:b.members.end] {
		s := &p.starts[n]
		s.lastAngle = s.Angle + float64(p.bodies.Steps.Now[s.row].DA)
	}
	b.strained = false
	revolutes := p.revolutes[b.revolutes.first:b.revolutes.end]
	for i := range revolutes {
		if ahead := p.jointAhead(revolutes, i); ahead != nil {
			prefetch.Item(&ahead.Travel)
		}
		r := &revolutes[i]
		j := &p.joints.Rows[r.id]
		last, total := p.wide.Result(r.lane)
		lastTorque, totalTorque := p.wide.AngularResult(r.lane)
		p.joints.ClearOutputs(r.id)
		j.Force = j.Force.AddScaled(total, perTick)
		j.Torque += float64(totalTorque * perTick)
		if p.wide.SquaredGap(r.lane) > r.allowed {
			j.Strained, j.Heaped = true, b != &p.blocks[0]
			b.strained = true
		}
		j.Travel = p.starts[r.b].lastAngle - p.starts[r.a].lastAngle - r.angle
		j.Load[0], j.Load[1], j.Load[2] = last.X*perH, last.Y*perH, lastTorque*perH
	}
}
