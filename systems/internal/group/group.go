// Package group takes the joints, and the contacts that package overload has chosen, through the
// sub-steps. Those that share bodies make a group, which package direct solves at once, in turn with the
// passes of the contact solver. Joints that are too densely connected for that make the mesh, which is iterated.
// So are rag dolls and loose chains where they are many or lie in a heap: see articulation.go.
//
// A group's sub-step is RATTLE (Andersen, 1983): half of the forces act, a solve finds the velocities
// that keep the constraints while the bodies move, the other half act, and a second solve leaves velocities that
// neither open nor close a constraint. That keeps a pendulum's energy, and is exact in free fall.
// A calm group needs fewer solves: see stride.go, and canSkipRelaxing in step.go.
package group

// The bodies and joints of a tick.

import (
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/parallel"
	"github.com/tendon2d/tendon/systems/internal/solver"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Phase writes the bodies' Steps, the joints' state and outputs, and the forces of the Direct contacts.
type Phase struct {
	bodies   *body.Store
	contacts *contact.Store
	joints   *joint.Store
	solver   *solver.Solver
	lengths  *tuning.Lengths

	// The members are the bodies that take part, numbered as they first appear.
	memberOf []int32   // by body: 1 + its number, or 0
	ids      []body.ID // by member, like the next three
	members  []member
	poses    []jointsolver.Body
	solved   []direct.Body

	moving []joint.ID // the joints that have a body to move, in order of creation
	edges  []edge     // one for each of those
	listed listing
	*layout
	constraints []jointsolver.Constraint // one for each of layout.order
	*lanes
	forming
	jobs
	flights []flight // by body
	flown   []bool   // for each of layout.loose: it has kept to its parabola
}

// member is what a group knows of one of its bodies, beside its pose and velocity.
type member struct {
	group int32 // 1 + its group, or 0
	alone bool  // it has just one joint
	// mass and inertia are its own. The inertia is 0 if it cannot turn.
	mass, inertia float64
	share         float64   // that inertia, as a share of the one with which it is solved
	origin        body.Pose // where it began the tick
	// needed is the inertia that the geometric stiffness of its joints asks for.
	needed float64
	// outside is the impulse on it in this sub-step from what may do work: motors, springs and whatever is not in its group.
	outside direct.Vec
	// correction is the velocity that it moves with only to correct positions, and written what its row in the contact solver was last given.
	correction direct.Vec
	written    [3]float32
	stride
}

// New returns the phase for these stores.
func New(bodies *body.Store, contacts *contact.Store, joints *joint.Store, constraints *solver.Solver, l *tuning.Lengths) *Phase {
	p := &Phase{bodies: bodies, contacts: contacts, joints: joints, solver: constraints, lengths: l}
	p.groupsJob, p.blocksJob, p.placeJob = p.runGroups, p.runBlocks, p.placeAll
	p.predictJob, p.flightsJob = p.predictEntered, p.correctFlights
	return p
}

// Admit takes in the joints that move, if any of the bodies that have just entered
// the solver has one. It reports whether it did, and then Form must follow.
func (p *Phase) Admit(entered []body.ID, workers *parallel.Pool) bool {
	p.workers = workers
	jointed := func(id body.ID) bool { return p.bodies.Status[id].Is(body.Jointed) }
	if len(p.joints.All()) == 0 || !slices.ContainsFunc(entered, jointed) {
		return false
	}
	for i := range p.groups {
		p.breakStride(&p.groups[i])
	}
	p.Finish()
	p.makeRoom()
	kept := p.keepJoints(entered)
	if !kept {
		p.listJoints()
	}
	for _, id := range p.moving {
		p.joints.MarkLoaded(id)
	}
	p.growColumns()
	if !kept && !slices.Equal(p.edges, p.builtFrom) {
		for n := range p.ids {
			p.setMass(int32(n))
		}
		p.build(p.edges, p.solved)
		p.formed = -1
	}
	for _, n := range p.posed {
		p.setMass(n)
		pose, own := &p.poses[n], p.bodies.Of(p.ids[n])
		pose.Inverse[0], pose.Inverse[1], pose.Inverse[2] = own.InvMass, own.InvMass, own.InvInertia
		pose.Centroid = own.Pivot
		p.members[n].origin = p.bodies.Motion[p.ids[n]].Origin
		p.members[n].alone = p.degree[n] == 1
		p.place(n, p.now(n))
	}
	p.constraints = table.Resize(p.constraints, len(p.order))
	for i, at := range p.order {
		c, e := &p.constraints[i], &p.edges[at]
		c.A, c.B = e.a, e.b
		p.joints.ClearOutputs(p.moving[at])
		c.Start(&p.joints.Rows[p.moving[at]].Joint, &p.poses[e.a], &p.poses[e.b], p.bodies.Clock.H)
	}
	p.startRevolutes(kept)
	p.predictFlights(entered)
	return true
}

// makeRoom makes the parts that a world does without until it has a group.
func (p *Phase) makeRoom() {
	if p.layout == nil {
		p.layout, p.lanes = &layout{}, &lanes{}
	}
}

// InGroup reports whether a body has a joint that is solved directly, and is in no heap.
func (p *Phase) InGroup(id body.ID) bool {
	return p.bodies.Status[id].Is(body.Jointed) && p.setOf[p.memberOf[id]-1] != 0 && !p.inHeap[p.memberOf[id]-1]
}

// Braced reports whether a body's joints may make it act as if it were far heavier. Those of an articulation in a heap do not.
func (p *Phase) Braced(id body.ID) bool {
	if !p.bodies.Status[id].Is(body.Jointed) {
		return false
	}
	asleep := int(id) >= len(p.memberOf) || p.memberOf[id] == 0
	return asleep || !p.inHeap[p.memberOf[id]-1]
}

// number returns a body's number as a member, which it becomes now if need be. growColumns must follow.
func (p *Phase) number(id body.ID) int32 {
	table.Extend(&p.memberOf, p.bodies.Rows())
	if p.memberOf[id] == 0 {
		p.bodies.Include(id, p.lengths)
		p.ids = append(p.ids, id)
		p.memberOf[id] = int32(len(p.ids))
	}
	return p.memberOf[id] - 1
}

func (p *Phase) growColumns() {
	p.members = table.Resize(p.members, len(p.ids))
	if len(p.ids) > len(p.poses) {
		table.Extend(&p.poses, len(p.ids))
		table.Extend(&p.solved, len(p.ids))
	}
}

// row returns a member's row in the contact solver's columns.
func (p *Phase) row(n int32) body.ID {
	if id := p.ids[n]; p.bodies.Status[id].Kind != body.Static {
		return id
	}
	return body.World
}

func (p *Phase) now(n int32) *kernel.Body { return &p.bodies.Steps.Now[p.row(n)] }

func (p *Phase) setMass(n int32) {
	mass, m, own := &p.solved[n].Mass, &p.members[n], p.bodies.Of(p.ids[n])
	if own.InvMass == 0 {
		*mass = direct.Immovable()
		return
	}
	mass[0], mass[1], mass[2] = own.Mass, own.Mass, 1/own.InvInertia
	m.mass, m.inertia = own.Mass, 0
	if own.InvInertia != 0 {
		m.inertia = mass[2]
	}
}

// place puts a member's pose where its row in the contact solver has moved it.
func (p *Phase) place(n int32, row *kernel.Body) {
	pose, origin := &p.poses[n], &p.members[n].origin
	pose.Center = origin.Center.Add(physics.Vec2{X: float64(row.DX), Y: float64(row.DY)})
	pose.Angle = origin.Angle + float64(row.DA)
	pose.Rotation = p.bodies.Turn(p.ids[n], pose.Angle)
}

// Finish writes the joints' state and outputs, and lets go of them. The bodies' Steps must still be those of the last sub-step.
func (p *Phase) Finish() {
	clock := &p.bodies.Clock
	if len(p.moving) > 0 {
		for i := range p.constraints {
			c := &p.constraints[i]
			c.Finish(p.now(c.A), p.now(c.B), clock.Duration)
		}
		p.finishMesh()
		p.finishRevolutes()
		p.reviewArticulations()
	}
	p.releaseMembers()
	p.moving, p.edges = p.moving[:0], p.edges[:0]
	p.groups, p.touches, p.immovable = p.groups[:0], p.touches[:0], p.immovable[:0]
}
