package island

// Finding the islands that have stayed still, by union-find.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/force"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// node is a body's place in the search. Only a root's facts count.
type node struct {
	parent body.ID
	facts  facts
}

// facts are what is true of some member of an island.
type facts uint8

const (
	moving   facts = 1 << iota // it moves, or is being moved
	drifting                   // it would go on moving if nothing held it
	anchored                   // it leans on something immovable, or floats
)

// Sleep comes last in a tick. It stops each island that has stayed still for long
// enough, marks its bodies as Asleep and Changed, and returns how many those are.
func (p *Phase) Sleep() (count int) {
	bodies := p.bodies
	table.Extend(&p.nodes, bodies.Rows())
	table.Reserve(&bodies.Waking, len(bodies.Moving))
	if !p.timeStillness() || len(bodies.Moving) >= tuning.ManyAwake && bodies.Clock.Tick%tuning.IslandsEvery != 0 {
		return 0
	}
	for _, id := range bodies.Moving {
		n := &p.nodes[id]
		n.parent = id
		n.facts |= moving * facts(table.Bit(bodies.Settings(id).NeverSleeps))
		var ambient force.Ambient
		if p.forces.Areas != nil {
			ambient = *p.forces.Areas.Ambient(id)
		}
		table.SetBits(&n.facts, drifting, p.drifts(id, ambient.Linear))
		table.SetBits(&n.facts, anchored, ambient.Afloat)
	}
	p.connectContacts()
	p.connectJoints()
	p.connectTies()
	for _, id := range bodies.Moving {
		if all := p.nodes[p.root(id)].facts; all&moving == 0 && all&(drifting|anchored) != drifting {
			status, state := &bodies.Status[id], &bodies.State[id]
			status.Sleep = body.Asleep
			table.SetBits(&status.Flags, body.WasSupported, status.Mode == body.Supported)
			state.Velocity, state.Spin = physics.Vec2{}, 0
			bodies.MarkChanged(id)
			count++
		}
	}
	return count
}

// timeStillness counts how long each moving body has stayed in one place or only crawled, and gives its node
// the fact moving unless that is long enough. It reports whether it is for any.
func (p *Phase) timeStillness() (someStill bool) {
	l := p.lengths
	for _, id := range p.bodies.Moving {
		now, still, radius := p.bodies.Center(id), &p.bodies.Stillness[id], p.bodies.Of(id).Radius
		distance, needed := now.Center.Distance(still.Anchor.Center)+float64(radius*math.Abs(now.Angle-still.Anchor.Angle)), tuning.SleepTime
		if distance > l.Still {
			state := &p.bodies.State[id]
			speed := state.Velocity.Length() + float64(radius*math.Abs(state.Spin))
			if speed > l.Crawl || distance > l.Still+float64(l.Crawl*min(still.Seconds, tuning.CrawlTime)) {
				*still = body.Stillness{Anchor: now}
				p.nodes[id].facts = moving
				continue
			}
			if speed*tuning.SleepTime > l.Still {
				needed = tuning.CrawlTime
			}
		}
		still.Seconds += p.bodies.Clock.Duration
		rests := still.Seconds >= needed && p.bodies.Status[id].Kind == body.Dynamic
		p.nodes[id].facts = moving * facts(table.Bit(!rests))
		someStill = someStill || rests
	}
	return someStill
}

// drifts reports whether a body would go on moving, however slowly, if left alone with what areas add to its acceleration.
func (p *Phase) drifts(id body.ID, ambient physics.Vec2) bool {
	def, state, imperceptible := p.bodies.Settings(id), &p.bodies.State[id], p.lengths.Graze
	return def.Free(p.forces.Steady(def).Add(ambient)) != physics.Vec2{} || def.OwnAngularAcceleration != 0 ||
		def.LinearDamping == 0 && state.Velocity.Length() > imperceptible ||
		def.AngularDamping == 0 && math.Abs(state.Spin)*max(p.bodies.Of(id).Radius, p.lengths.Pixel) > imperceptible
}

func (p *Phase) connectContacts() {
	for _, set := range [...]contact.Set{contact.Swept, contact.Resting} {
		for _, entry := range p.contacts.Lists[set] {
			if c := &p.contacts.Rows[entry.ID]; c.Touches() && !c.Sensor() {
				p.connect(c.Bodies[0], c.Bodies[1], p.contacts.Manifold(&entry).Load() > 0)
			}
		}
	}
	for batch, index := range p.solver.Each(func(m *kernel.Marks) uint8 { return m.Touching }) {
		a, b := batch.Bodies(index)
		p.connect(a, b, batch.Marks[index/kernel.Lanes].Loaded>>(index%kernel.Lanes)&1 != 0)
	}
}

func (p *Phase) connectJoints() {
	for _, id := range p.joints.Loaded {
		j := &p.joints.Rows[id]
		if j.Life != joint.Attached {
			continue
		}
		loaded := j.Force != physics.Vec2{} || j.Torque != 0
		if all := p.connect(j.Bodies[0], j.Bodies[1], loaded); all != nil && j.Driving {
			*all |= moving
		} else if all != nil && loaded && j.Kind == jointsolver.Pulley {
			*all |= anchored
		}
	}
}

// connect makes one island of two bodies and returns its facts, or nil if neither is a dynamic body
// that moves. A body that does not move is part of no island, but anchors the other if that leans on
// it.
func (p *Phase) connect(a, b body.ID, leans bool) *facts {
	member := func(id body.ID) bool { return p.bodies.Status[id].Kind == body.Dynamic && p.bodies.Status[id].Moves() }
	if !member(a) {
		a, b = b, a
	}
	if !member(a) {
		return nil
	}
	root := p.root(a)
	all := &p.nodes[root].facts
	switch {
	case member(b):
		joined := &p.nodes[p.root(b)]
		joined.parent = root
		*all |= joined.facts
	case p.bodies.Status[b].Moves():
		*all |= moving
	case leans:
		*all |= anchored
	}
	return all
}

func (p *Phase) root(id body.ID) body.ID {
	for n := &p.nodes[id]; n.parent != id; n = &p.nodes[id] {
		n.parent = p.nodes[n.parent].parent
		id = n.parent
	}
	return id
}
