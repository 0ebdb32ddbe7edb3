package joint

// The joints' part in the end of a tick.

import (
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/event"
)

// Phase completes the joints' outputs, and breaks joints.
type Phase struct {
	*Store
	events *event.Queue
	broken []ID
}

// NewPhase returns the phase for the joints of a store.
func NewPhase(joints *Store, events *event.Queue) *Phase {
	return &Phase{Store: joints, events: events}
}

// Finish follows the last sub-step. It measures the joints that no solver had, and breaks those that carried too much.
func (p *Phase) Finish() {
	if len(p.Loaded) < len(p.All()) {
		for _, id := range p.order {
			// One between immovable bodies carries nothing, but its travel may change.
			if j := &p.Rows[id]; p.bodies.Status[j.Bodies[0]].Kind != body.Dynamic && p.bodies.Status[j.Bodies[1]].Kind != body.Dynamic {
				p.StartOutputs(id)
				j.Travel = j.Measure(p.Frame(j.Bodies[0]), p.Frame(j.Bodies[1]))
			}
		}
	}
	p.SomeBroke = false
	if p.breakable > 0 {
		p.breakOverloaded()
	}
}
