package ccd

// Predicting when a contact next closes.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/impact"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Watch predicts a swept contact that has just been classified at time t.
func (p *Phase) Watch(id contact.ID, t float64) {
	c, l := &p.in.Contacts.Rows[id], p.in.Lengths
	if c.Set != contact.Swept || c.Sensor() || c.Disabled {
		return
	}
	var buffer manifold.Manifold
	m := p.in.Contacts.Open(id, &buffer)
	touches, betweenSteps := m.Gap <= l.Touch, p.in.Bodies.Clock.Until == t
	switch {
	case touches && c.Ruling == contact.Ghost:
		p.in.Narrow.ReclassifyLater(id)
		if !p.emerging(id) {
			return
		}
	case betweenSteps && touches && m.Closing > l.Creep: // it strikes before the solver can feel it
		p.expect(id, t)
		return
	case betweenSteps && !touches && (p.supported(c.Bodies[0]) || p.supported(c.Bodies[1])):
		return // the next sub-step predicts it
	}
	p.predict(id, t, 0)
}

// predict queues a contact's next impact after time t, in place of any earlier
// prediction. One that is not resting strikes when its gap falls to target.
func (p *Phase) predict(id contact.ID, t, target float64) {
	contacts, clock, l := p.in.Contacts, &p.in.Bodies.Clock, p.in.Lengths
	c, tick := &contacts.Rows[id], contacts.Tick(id)
	tick.Version++
	if c.Skipped() {
		p.in.Narrow.EndSkip(id, t)
	}
	if c.Disabled || tick.Spent || c.Allowance > 0 && c.Set == contact.Resting { // the solver holds that one, and its overlap is no impact
		return
	}
	resting, crowd := c.Set == contact.Resting, contacts.InCrowd(c)
	if resting && crowd {
		return
	}
	var buffer manifold.Manifold
	m := contacts.Open(id, &buffer)
	if resting && !c.Fixed && contacts.Crowded(id) && math.Abs(m.Closing)*clock.H < float64(c.Thickness) {
		return
	}
	supported, until := p.supported(c.Bodies[0]) || p.supported(c.Bodies[1]), clock.Duration
	if supported {
		until = clock.Until
	}
	var paths contact.Paths
	contacts.PathsAt(&paths, id, t)
	if least := m.LeastClearance(&paths[0], &paths[1], until-t); crowd && supported && least > -p.room(c) {
		// The solver takes it from the next sub-step on, if it closes in this one or is about to in that.
		if least-m.Approach(&paths[0], &paths[1], min(clock.H, clock.Duration-until)) <= l.Touch {
			p.in.Narrow.ReclassifyLater(id)
		}
		return
	}
	if c.Ruling == contact.Ghost && tick.Reclassify {
		m = &buffer
		p.in.Narrow.Measure(id, &paths, m)
		if c.Ruling == contact.Ghost && m.Gap <= l.Touch {
			if !p.emerging(id) {
				return
			}
			target = p.overlapGap(id, m, &paths) - l.Slop
		}
	}
	if resting && c.Ruling != contact.Ghost {
		p.in.Narrow.CheckSteady(id, m, &paths)
		gap := m.GapAt(manifold.PoseOf(&paths[0]), manifold.PoseOf(&paths[1]))
		if p.bouncesNow(c, gap, m, &paths) {
			p.expect(id, t)
			return
		}
		target = p.sunkenGap(id, gap)
	} else if target == 0 && p.slidesPast(c, m, &paths) {
		p.in.Narrow.ReclassifyLater(id)
		target = p.overlapGap(id, m, &paths) - float64(l.Slop/2)
	} else if target == 0 && c.Restitution == 0 && c.Fixed && supported {
		target = l.Touch / 4 // a body that slides a hair above the ground must still find the next tile
	}
	if span, hit := p.timeToGap(id, m, &paths, target, until-t); hit {
		p.expect(id, min(t+span, until))
	}
}

// overlapGap returns the gap, at most 0, below which a search for the next impact must aim if it is to get anywhere.
// The search goes by the whole shapes, which may overlap by more than the face that the surface rules have chosen.
func (p *Phase) overlapGap(id contact.ID, m *manifold.Manifold, paths *contact.Paths) float64 {
	if p.in.Contacts.Rows[id].Ruling == contact.Nearest {
		return min(m.Gap, 0)
	}
	return min(m.Gap, -p.in.Contacts.Nearest(id, paths.Poses(), 0).Depth, 0)
}

// slidesPast reports whether a bouncy body slides along an immovable one, or past a corner, and neither
// closes nor parts but for rounding. Between two walls it would strike again and again at one instant.
func (p *Phase) slidesPast(c *contact.Contact, m *manifold.Manifold, paths *contact.Paths) bool {
	l := p.in.Lengths
	return c.Restitution > 0 && (c.Fixed || c.Ruling == contact.Adjusted) && c.Blocks() && m.Gap <= l.Touch &&
		math.Abs(m.ClosingSpeed(&paths[0], &paths[1], l.Touch)) <= l.Dead
}

// bouncesNow reports whether a resting contact with this gap closes fast enough to bounce.
func (p *Phase) bouncesNow(c *contact.Contact, gap float64, m *manifold.Manifold, paths *contact.Paths) bool {
	l := p.in.Lengths
	return c.Restitution > 0 && gap <= l.Touch && gap >= -l.Slop &&
		m.ClosingSpeed(&paths[0], &paths[1], l.Touch+max(-gap, 0))*c.Restitution > p.in.Narrow.RestSpeed(p.in.Narrow.Pressing(c, m, paths, false))
}

// sunkenGap returns the gap at which a resting contact has sunk too far to be left to the solver, and strikes.
func (p *Phase) sunkenGap(id contact.ID, gap float64) float64 {
	c, l := &p.in.Contacts.Rows[id], p.in.Lengths
	// Half way through each other, thin shapes would find the far side nearer.
	thickness := p.in.Colliders.Of(c.Colliders[0]).Thickness + p.in.Colliders.Of(c.Colliders[1]).Thickness
	slop := max(min(l.Slop, float64(thickness/2)), l.Touch)
	depth := slop
	if p.in.Contacts.InPile(id) && len(p.in.Bodies.Moving) >= tuning.CrowdBodies { // among so many, impacts at slop would cost too much
		depth = max(depth, float64(c.Thickness)/2)
	}
	// Each further hit allows less, so that a jam does not end in overlap.
	hits := float64(1 + p.hits(c))
	return min(gap-slop/(2*hits*hits), -depth)
}

func (p *Phase) expect(id contact.ID, t float64) {
	p.queue.Push(impact.Prediction{Time: t, Key: p.in.Contacts.Key(id), Contact: id, Version: p.in.Contacts.Tick(id).Version})
}

// timeToGap returns how long a contact's shapes take to come within a gap on two paths, if that is within some seconds.
func (p *Phase) timeToGap(id contact.ID, m *manifold.Manifold, paths *contact.Paths, gap, seconds float64) (float64, bool) {
	c, a, b := &p.in.Contacts.Rows[id], &paths[0], &paths[1]
	if c.Circles && a.Acceleration == b.Acceleration {
		radiusA, radiusB := p.in.Colliders.Of(c.Colliders[0]).Radius, p.in.Colliders.Of(c.Colliders[1]).Radius
		t, hit := physics.SweepCircles(b.Position.Sub(a.Position), b.Velocity.Sub(a.Velocity), radiusA+gap, radiusB)
		return t, hit && t <= seconds
	}
	if m.LeastClearance(a, b, seconds) > gap+p.in.Lengths.Touch {
		return 0, false
	}
	found, hit := p.in.Contacts.TimeToGap(id, paths, gap, seconds)
	return found.Time, hit
}

// emerging reports whether a ghost contact may turn solid and go deep within one sub-step. A child of a turning compound that is
// hidden at one corner may swing in with another, and a fast body that passes a seam may meet a face that rises just behind it.
func (p *Phase) emerging(id contact.ID) bool {
	c, colliders := &p.in.Contacts.Rows[id], p.in.Colliders
	if c.OneWay && !colliders.Of(c.Colliders[0]).OneSided && !colliders.Of(c.Colliders[1]).OneSided {
		return false
	}
	turns := func(side int) bool {
		return colliders.Is(c.Colliders[side], collider.Composite) && p.dynamic(c.Bodies[side]) && p.in.Bodies.Of(c.Bodies[side]).TurnRadius != 0
	}
	if turns(0) || turns(1) {
		return true
	}
	if !c.Fixed {
		return false
	}
	var paths contact.Paths
	clock := &p.in.Bodies.Clock
	p.in.Contacts.PathsAt(&paths, id, clock.From)
	return paths[0].Velocity.Distance(paths[1].Velocity)*clock.H > float64(c.Thickness)/2
}
