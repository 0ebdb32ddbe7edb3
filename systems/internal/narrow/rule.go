package narrow

// Asking the game's rule about each new touch. While there is a rule, a contact never rests or has an impact before
// it is decided. Rule is called only from loops that go in order of time and key, so its order is fixed.

import (
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Meeting is a touch that is about to begin.
type Meeting struct {
	A, B uint64 // the owners
	Tile event.Tile
	contact.Moment

	// The rule may change these, to valid values. Values are as in [contact.Decision].
	Skip   bool
	Values [3]float64
}

type ruling struct {
	// Rule is the game's, or nil. It must not change the stores, and may be replaced between ticks.
	Rule    func(*Meeting)
	meeting Meeting
	// doubtful lists the decided contacts that may not touch as the tick ends.
	doubtful []contact.ID
}

// Decide asks the rule about an undecided contact whose manifold at time t is m. A contact that only carries
// on a touch of the same two colliders, as at the next tile of a floor, takes over the decision of that.
func (p *Phase) Decide(id contact.ID, m *manifold.Manifold, paths *contact.Paths, t float64) {
	contacts := p.in.Contacts
	p.doubtful = append(p.doubtful, id)
	if p.takeOver(id, m, paths) {
		return
	}
	c, identity := &contacts.Rows[id], p.in.Colliders.Identity
	offered := [3]float64{c.Friction, c.Restitution, contacts.SurfaceSpeed(c)}
	p.meeting = Meeting{
		A: identity[c.Colliders[0]].Owner, B: identity[c.Colliders[1]].Owner, Tile: contacts.Cell(id, 0).Tile, Values: offered,
		Moment: contact.Moment{Time: t, Point: contacts.Middle(id, m, paths.Poses(), p.in.Lengths.Touch), Normal: m.Normal, Speed: max(m.Closing, 0)},
	}
	p.Rule(&p.meeting)
	if p.meeting.Skip {
		contacts.Skip(id)
		return
	}
	var d contact.Decision
	for i, value := range p.meeting.Values {
		if value != offered[i] {
			d.Sets[i], d.Values[i] = true, value
		}
	}
	contacts.Decide(id, d)
}

// takeOver gives a contact the decision of another of its pair that has the same normal, or else the skip of one that still overlaps. It reports whether it did.
func (p *Phase) takeOver(id contact.ID, m *manifold.Manifold, paths *contact.Paths) bool {
	var buffer manifold.Manifold
	contacts := p.in.Contacts
	pair, tile, passing := contacts.Rows[id].Colliders, contacts.Cell(id, 0).Tile, false
	for other := range contacts.OfPair(pair[0], pair[1]) {
		switch c := &contacts.Rows[other]; {
		case !c.Decided() && !c.Skipped() || !contacts.Cell(other, 0).Tile.SharesTouch(tile):
		case c.Skipped():
			passing = passing || !contacts.Broken(other) && !p.apart(other, paths)
		case contacts.Open(other, &buffer).Normal.Dot(m.Normal) > tuning.SameNormal:
			contacts.Decide(id, *contacts.DecisionOf(other))
			return true
		}
	}
	if passing {
		contacts.Skip(id)
	}
	return passing
}

func (p *Phase) apart(id contact.ID, paths *contact.Paths) bool {
	return -p.in.Contacts.Nearest(id, paths.Poses(), 0).Depth > p.in.Lengths.Slop
}

// EndSkip switches a skipped contact on again if its shapes have parted by time t, unless one has just broken.
func (p *Phase) EndSkip(id contact.ID, t float64) {
	var paths contact.Paths
	p.peekPaths(&paths, id, t)
	if !p.in.Contacts.Broken(id) && p.apart(id, &paths) {
		p.in.Contacts.Forget(id)
	}
}

// classifyInTurn is classify for a loop that goes in order of key, where the rule may be asked.
func (p *Phase) classifyInTurn(id contact.ID, t float64) verdict {
	contacts := p.in.Contacts
	if contacts.Rows[id].Skipped() {
		p.EndSkip(id, t)
	}
	v := p.classify(&p.workers[0], id, t, false)
	if v.outcome == asks {
		var paths contact.Paths
		var m manifold.Manifold
		contacts.PathsAt(&paths, id, t)
		contacts.Load(id, &m)
		p.Decide(id, &m, &paths, t)
		v = p.classify(&p.workers[0], id, t, false)
	}
	return v
}

// EndDecision follows a bounce, which ends a touch. A resting contact keeps its decision until its next impact or the tick's end, as the solver may still use it.
func (p *Phase) EndDecision(id contact.ID) {
	if p.in.Contacts.Rows[id].Set == contact.Resting {
		p.in.Contacts.Tick(id).Bounced = true
		p.doubtful = append(p.doubtful, id)
	} else {
		p.in.Contacts.Forget(id)
	}
}

// ForgetDecisions comes last in a tick. Afterwards only a contact that touches has a decision, and any other that had one is swept.
func (p *Phase) ForgetDecisions() {
	contacts := p.in.Contacts
	for _, id := range p.doubtful {
		if c := &contacts.Rows[id]; c.Decided() && !c.Touches() {
			if c.Set == contact.Resting {
				contacts.Move(id, contact.Swept)
			}
			contacts.Forget(id)
		}
	}
	p.doubtful = p.doubtful[:0]
}
