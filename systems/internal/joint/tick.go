package joint

// The joints' part in the sub-steps.

import (
	"slices"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/solver"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Phase solves the joints that move. It writes their state and outputs, and the bodies' Steps.
type Phase struct {
	*Store
	solver  *solver.Solver
	events  *event.Queue
	lengths *tuning.Lengths

	set             jointsolver.Set
	solving         bool         // set has this tick's joints
	touching        bool         // a jointed body has a constraint in the contact solver
	dynamicContacts []contact.ID // the contacts of jointed bodies with other dynamic ones, in order of key
	broken          []ID
}

// NewPhase returns the phase for the joints of a store.
func NewPhase(joints *Store, constraints *solver.Solver, events *event.Queue, l *tuning.Lengths) *Phase {
	return &Phase{Store: joints, solver: constraints, events: events, lengths: l}
}

// moves reports whether j has a body that it can move now.
func (p *Phase) moves(j *Joint) bool {
	a, b := &p.bodies.Status[j.Bodies[0]], &p.bodies.Status[j.Bodies[1]]
	return a.Kind == body.Dynamic && a.Moves() || b.Kind == body.Dynamic && b.Moves()
}

// Admit hands the joints that move to the joint solver, if any of the bodies that have just entered the solver has one.
func (p *Phase) Admit(entered []body.ID) {
	jointed := func(id body.ID) bool { return p.bodies.Status[id].Is(body.Jointed) }
	if len(p.order) == 0 || !slices.ContainsFunc(entered, jointed) {
		return
	}
	p.finishSet()
	p.set.Begin(p.bodies.Clock.H, p.lengths.Meter)
	p.solving = true
	for _, id := range p.All() {
		j := &p.Rows[id]
		if !p.moves(j) {
			continue
		}
		p.StartOutputs(id)
		var frames [2]jointsolver.Frame
		rows := j.Bodies
		for side, of := range j.Bodies {
			if p.set.Has(of) {
				continue
			}
			p.bodies.Include(of, p.lengths)
			frames[side] = p.frameAt(of, p.bodies.Motion[of].Origin)
			if p.bodies.Status[of].Kind == body.Static {
				rows[side] = body.World
			}
		}
		p.set.Add(&j.Joint, rows[0], rows[1], &frames[0], &frames[1])
	}
	p.set.Prepare(p.bodies.Steps.Now)
}

// FindContacts notes the constraints of jointed bodies. It follows each [solver.Solver.Prepare].
func (p *Phase) FindContacts() {
	if !p.solving {
		return
	}
	p.dynamicContacts = p.solver.JointedContacts(p.dynamicContacts[:0])
	p.touching = len(p.dynamicContacts) > 0
	p.dynamicContacts = slices.DeleteFunc(p.dynamicContacts, func(id contact.ID) bool {
		c := &p.contacts.Rows[id]
		p.set.MarkTouching(c.Bodies[0])
		p.set.MarkTouching(c.Bodies[1])
		return c.Fixed
	})
	p.contacts.Sort(p.dynamicContacts)
}

// Solve comes between the contacts' warm start and their solve.
func (p *Phase) Solve() {
	if !p.solving {
		return
	}
	p.set.Solve(p.bodies.Steps.Now)
	for round := 0; round < tuning.JointRounds && p.touching; round++ {
		p.solver.SolveJointed()
		p.set.SolveAgain(p.bodies.Steps.Now)
	}
	p.limitPenetration()
}

// Relax comes after the bodies have moved, and leaves them with velocities that neither open nor close a joint.
func (p *Phase) Relax() {
	if p.solving {
		p.set.Relax(p.bodies.Steps.Now)
	}
}

func (p *Phase) finishSet() {
	if p.solving {
		p.set.Finish(p.bodies.Steps.Now, p.bodies.Clock.Duration)
	}
	p.solving = false
}

// Finish completes the joints' outputs as the tick ends, and breaks those that carried too much.
func (p *Phase) Finish() {
	p.finishSet()
	if len(p.Loaded) < len(p.All()) {
		for _, id := range p.order {
			// One between immovable bodies carries nothing, but its travel may change.
			if j := &p.Rows[id]; p.bodies.Status[j.Bodies[0]].Kind != body.Dynamic && p.bodies.Status[j.Bodies[1]].Kind != body.Dynamic {
				p.StartOutputs(id)
				j.Travel = j.Measure(p.Frame(j.Bodies[0]), p.Frame(j.Bodies[1]))
			}
		}
	}
	p.breakOverloaded()
}
