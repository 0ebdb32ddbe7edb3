package ccd

// The first predictions of a tick, and pulling the bodies back to them.

import (
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// touch is when a body first meets something.
type touch struct {
	body body.ID
	time float64
}

// Start predicts each swept contact as the tick begins.
func (p *Phase) Start() {
	p.beginTick()
	for _, entry := range p.in.Contacts.Lists[contact.Swept] {
		p.Watch(entry.ID, 0)
	}
}

// PullBack follows Start. It moves the State of each flying dynamic body back to its first touch, and marks it as Changed. It changes no path.
func (p *Phase) PullBack() {
	bodies, list := p.in.Bodies, p.in.Contacts.Lists[contact.Swept]
	p.touches = p.touches[:0]
	table.Reserve(&p.touches, 2*p.in.Colliders.Spare(16)+2*cap(list))
	for _, next := range p.queue.All() {
		pair := p.in.Contacts.Rows[next.Contact].Bodies
		p.touches = append(p.touches, touch{pair[0], next.Time}, touch{pair[1], next.Time})
	}
	for i := range list {
		if t, hit := p.meetsSupported(list[i].ID, p.in.Contacts.Manifold(&list[i])); hit {
			p.touches = append(p.touches, touch{list[i].Bodies[0], t}, touch{list[i].Bodies[1], t})
		}
	}
	for i, first := range p.touches {
		tally := &p.tallies[first.body]
		if !p.dynamic(first.body) || bodies.Status[first.body].Mode != body.Flying || tally.member != 0 && p.touches[tally.member-1].time <= first.time {
			continue
		}
		tally.member = int32(i + 1)
		then := bodies.Motion[first.body].Path.After(first.time)
		bodies.SetState(first.body, manifold.PoseOf(&then), then.Velocity, then.AngularVelocity)
		bodies.MarkChanged(first.body)
	}
	for _, first := range p.touches {
		p.tallies[first.body].member = 0
	}
}

// meetsSupported returns when a free body would meet a supported one. The solver
// is yet to say where that goes, so it is taken to stay where it is.
func (p *Phase) meetsSupported(id contact.ID, m *manifold.Manifold) (t float64, hit bool) {
	c := &p.in.Contacts.Rows[id]
	if c.Fixed || !c.Blocks() || p.supported(c.Bodies[0]) == p.supported(c.Bodies[1]) {
		return 0, false
	}
	var paths contact.Paths
	p.in.Contacts.PathsAt(&paths, id, 0)
	still := &paths[table.Bit(p.supported(c.Bodies[1]))]
	*still = body.Stopped(still)
	return p.timeToGap(id, m, &paths, 0, p.in.Bodies.Clock.Duration)
}
