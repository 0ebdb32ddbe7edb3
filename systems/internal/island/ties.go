package island

// Bodies that lean on each other through something that the engine does not simulate.

import "github.com/tendon2d/tendon/systems/internal/body"

// Tie has two bodies fall asleep together, as a loaded contact would. One may be [body.World].
// Whoever ties them also has to wake one when the other wakes.
type Tie [2]body.ID

func (p *Phase) connectTies() {
	for _, tie := range p.Ties {
		p.connect(tie[0], tie[1], true)
	}
}
