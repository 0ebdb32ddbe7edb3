package group

// The mesh: the joints that are too densely connected to factor, as in a net or a cloth.
// Its passive hinges are in revolutes.go, and its other joints are solved here, one at a time.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// finishMesh marks the joints of the mesh that iteration no longer holds.
func (p *Phase) finishMesh() {
	for i := p.firstMesh; i < len(p.constraints); i++ {
		if c := &p.constraints[i]; c.Strained(float64(p.tolerances[p.order[i]]), &p.poses[c.A], &p.poses[c.B]) {
			p.joints.Rearranged = p.joints.Rearranged || !c.Joint.Strained
			c.Joint.Strained = true
		}
	}
}

func (p *Phase) meshSoftness() kernel.Softness {
	return kernel.Soften(tuning.MeshHertz, tuning.MeshDamping, p.bodies.Clock.H)
}

func (p *Phase) meshStep() jointsolver.Step {
	h := p.bodies.Clock.H
	return jointsolver.Step{
		H: h, PerH: 1 / h, Meter: p.lengths.Meter, Kick: 1, Recovery: float64(p.meshSoftness().Rate),
		Rigidity: direct.Rigidity{Linear: math.Inf(1), Angular: math.Inf(1)},
	}
}

// warmStartMesh sets the laws of the mesh, and applies the last sub-step's impulses.
func (p *Phase) warmStartMesh() {
	step := p.meshStep()
	for i := p.firstMesh; i < len(p.constraints); i++ {
		c := &p.constraints[i]
		c.SetLaws(&step, &p.poses[c.A], &p.poses[c.B])
		c.Correct(&step)
		c.WarmStart(p.now(c.A), p.now(c.B), &p.poses[c.A], &p.poses[c.B])
	}
}

// solveMesh makes the one soft pass that comes before the bodies move.
func (p *Phase) solveMesh() {
	soft := p.meshSoftness()
	for i := p.firstMesh; i < len(p.constraints); i++ {
		c := &p.constraints[i]
		c.Iterate(p.now(c.A), p.now(c.B), &p.poses[c.A], &p.poses[c.B], float64(soft.Compliance)/float64(1-soft.Compliance))
	}
}

// relaxMesh makes the one that comes after.
func (p *Phase) relaxMesh() {
	step := p.meshStep()
	for i := p.firstMesh; i < len(p.constraints); i++ {
		c := &p.constraints[i]
		a, b := jointsolver.Velocity(p.now(c.A)), jointsolver.Velocity(p.now(c.B))
		c.Relax(&step, &p.poses[c.A], &p.poses[c.B], &a, &b)
		c.Iterate(p.now(c.A), p.now(c.B), &p.poses[c.A], &p.poses[c.B], 0)
	}
}
