// Package ccd is continuous collision detection. It predicts when each swept
// contact closes, keeps those times in a queue, and solves each impact at its true
// time, after which it predicts again what the impact has changed. Work is
// budgeted by counts, and never by a clock.
package ccd

// The queue of impacts, and changing a body's path.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/impact"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/narrow"
	"github.com/tendon2d/tendon/systems/internal/parallel"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Stores is what the phase works on. It writes the bodies' paths and the joints'
// outputs, and changes contacts only through the narrowphase and [contact.Store.SetTouching].
type Stores struct {
	Bodies    *body.Store
	Colliders *collider.Store
	Contacts  *contact.Store
	Joints    *joint.Store
	Narrow    *narrow.Phase
	Lengths   *tuning.Lengths
	Workers   *parallel.Pool
}

// Hit is an impact that is about to be solved, as one of its bodies meets it.
type Hit struct {
	Contact       contact.ID
	Side          int // of the body in the contact
	Time          float64
	Paths         *contact.Paths // from Time on
	Point, Normal physics.Vec2   // the normal is toward the body
	Bounces       bool
}

// Listener is told of each impact on a body with the trait [body.Exact]. It may
// change that body's path in Paths, and must then call [Phase.Deflect].
type Listener interface{ BeforeImpact(Hit) }

// Phase is the continuous collision detection of one world.
type Phase struct {
	in       Stores
	Listener Listener
	// Impacts and Parked count, for the present tick, the impacts and how often a body has run out of them.
	Impacts, Parked int

	queue   impact.Queue
	work    int     // contacts looked at in this sub-step
	tallies []tally // by body
	parked  []parked
	spent   []contact.ID  // those with that mark
	paths   contact.Paths // of the impact that is being solved
	members []body.ID     // the bodies that it has reached
	cluster
	screening
	touches []touch
	strains []strain
}

// tally is what the phase knows of a body.
type tally struct {
	step uint32 // the sub-step that the next three are for
	// drift is by how much impacts have changed its speed since all its contacts were last predicted.
	drift float32
	hits  uint8
	// hub says that it is supported and has so many contacts that going through them at each impact would cost their square.
	hub    bool
	parked bool
	member int32 // its place, from 1, in the list that is being made
}

// New returns the phase for these stores.
func New(in Stores) *Phase {
	p := &Phase{in: in}
	p.screenJob = p.screen
	return p
}

// beginTick empties the queue, and makes room for a tick with a few more impacts than the last.
func (p *Phase) beginTick() {
	room := p.in.Colliders.Spare(16) + len(p.in.Contacts.Lists[contact.Swept]) + len(p.in.Bodies.Moving)/32
	p.queue.Clear(room)
	p.Impacts, p.Parked, p.work = 0, 0, 0
	table.Extend(&p.tallies, p.in.Bodies.Rows())
	table.Reserve(&p.near, room)
	table.Reserve(&p.parked, p.in.Colliders.Spare(4))
	p.spent = p.spent[:0]
}

// BeginStep starts the budget of a sub-step afresh.
func (p *Phase) BeginStep() {
	p.in.Bodies.Clock.Step++
	p.work = 0
	for _, id := range p.spent {
		p.in.Contacts.Tick(id).Spent = false
	}
	p.spent = p.spent[:0]
}

// SolveUntil solves the impacts up to time t, in order.
func (p *Phase) SolveUntil(t float64) {
	for next, ok := p.queue.Pop(t); ok; next, ok = p.queue.Pop(t) {
		if after := p.queue.Next(); after != 0 {
			p.in.Contacts.Prefetch(after)
		}
		if next.Version == p.in.Contacts.Tick(next.Contact).Version {
			p.solve(next.Contact, next.Time)
		}
	}
	p.unpark(t)
}

// ClassifyNew is [narrow.Phase.ClassifyNew], and predicts the contacts that this brings up.
func (p *Phase) ClassifyNew(t float64) {
	for _, id := range p.in.Narrow.ClassifyNew(t) {
		p.Watch(id, t)
	}
}

// SearchForJoining gives the bodies that are about to enter the solver the contacts
// that they went without, as they will now leave their paths. That may support more.
func (p *Phase) SearchForJoining() {
	bodies := p.in.Bodies
	for done := 0; done < len(bodies.Steps.Joining); {
		for ; done < len(bodies.Steps.Joining); done++ {
			if id := bodies.Steps.Joining[done]; bodies.Status[id].Is(body.Bypassed) {
				p.in.Narrow.SearchAlongPath(id, bodies.Clock.From, true)
			}
		}
		p.ClassifyNew(bodies.Clock.From)
	}
}

// Deflect gives a dynamic body a new path from time t on.
func (p *Phase) Deflect(id body.ID, t float64, path *physics.Motion) {
	p.in.Narrow.SenseBody(id, t)
	p.in.Bodies.SetPath(id, t, path)
}

// predictAgain finds what the new paths of these bodies run into after time t.
func (p *Phase) predictAgain(t float64, ids ...body.ID) {
	for _, id := range ids {
		if p.dynamic(id) {
			p.in.Narrow.SearchAlongPath(id, t, false)
		}
	}
	p.ClassifyNew(t)
	for _, of := range ids {
		if !p.dynamic(of) {
			continue
		}
		tally, count := p.tally(of), 0
		slight := tally.hub && float64(tally.drift)*p.in.Bodies.Clock.H < p.in.Lengths.Pad
		gentle := p.nudgedInCrowd(of, t)
		for id := range p.in.Contacts.Near(of, slight) {
			if c := &p.in.Contacts.Rows[id]; !c.Sensor() && (!gentle || !p.in.Contacts.InCrowd(c)) {
				count++
				p.predict(id, t, 0)
			}
		}
		p.work += count
		if !slight && !gentle {
			tally.hub, tally.drift = count > tuning.HubContacts && p.supported(of), 0
		}
	}
}

// nudgedInCrowd reports whether a body of a crowd has been deflected too little to get deep into
// a neighbour between time t and the next sub-step, which predicts those contacts anyway.
func (p *Phase) nudgedInCrowd(id body.ID, t float64) bool {
	bodies, tally := p.in.Bodies, p.tally(id)
	return bodies.Status[id].Is(body.InCrowd) && p.supported(id) && bodies.Status[id].Resting <= tuning.HubContacts && !tally.parked &&
		float64(tally.drift)*(bodies.Clock.Until-t) < bodies.Of(id).Thickness/2
}

func (p *Phase) dynamic(id body.ID) bool   { return p.in.Bodies.Status[id].Kind == body.Dynamic }
func (p *Phase) supported(id body.ID) bool { return p.in.Bodies.Status[id].Mode == body.Supported }

// tally returns that of a body for this sub-step.
func (p *Phase) tally(id body.ID) *tally {
	t := &p.tallies[id]
	if t.step != p.in.Bodies.Clock.Step {
		t.step = p.in.Bodies.Clock.Step
		t.hits, t.hub, t.drift = 0, false, 0
	}
	return t
}
