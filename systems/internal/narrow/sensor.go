package narrow

// Sensors, tested along each stretch of the true paths.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
)

// startSensing begins to follow a sensor's contact at time t. A body that was put there has entered.
func (p *Phase) startSensing(id contact.ID, t float64) {
	p.follow(id)
	p.in.Contacts.Tick(id).Due = t
	var paths contact.Paths
	p.peekPaths(&paths, id, t)
	if p.staysAsItIs(id, &paths, 0) {
		return
	}
	if m, inside := p.inside(id, &paths); inside != p.in.Contacts.Rows[id].Touches() {
		p.in.Contacts.SetTouching(id, inside, contact.Moment{Time: t, Point: m.Points[0].Position, Normal: m.Normal})
	}
}

// follow has a sensor's contact tested along the paths for the rest of the tick.
func (p *Phase) follow(id contact.ID) {
	if tick := p.in.Contacts.Tick(id); !tick.Sensed {
		tick.Sensed = true
		p.sensors = append(p.sensors, id)
	}
}

// inside reports whether a contact's shapes overlap at the start of two paths. One that is inside stays
// so until it is clearly out. The caller must bring the contact's Touching into line with the answer.
func (p *Phase) inside(id contact.ID, paths *contact.Paths) (physics.Manifold, bool) {
	p.sensorTests++
	c, m := &p.in.Contacts.Rows[id], p.in.Contacts.Nearest(id, paths.Poses(), 0)
	inside := !c.Disabled && (m.Depth >= 0 || c.Touches() && -m.Depth <= p.in.Lengths.Touch)
	p.setLeeway(id, paths, m.Depth, inside)
	return m, inside
}

// SenseBody follows a body's sensor contacts up to time t. It must come before any change to the body's path.
func (p *Phase) SenseBody(of body.ID, t float64) {
	p.followNear(of)
	if len(p.sensors) == 0 {
		return
	}
	for id := range p.in.Contacts.OfBody(of) {
		if p.in.Contacts.Rows[id].Sensor() && p.in.Contacts.Tick(id).Sensed {
			p.sense(id, t)
		}
	}
}

// Sense follows to the end of the sub-step the sensor contacts of supported bodies, or in the last sub-step all.
func (p *Phase) Sense() {
	p.followPending()
	clock, status := &p.in.Bodies.Clock, p.in.Bodies.Status
	for _, id := range p.sensors {
		if c := &p.in.Contacts.Rows[id]; clock.Until == clock.Duration || status[c.Bodies[0]].Mode == body.Supported || status[c.Bodies[1]].Mode == body.Supported {
			p.sense(id, clock.Until)
		}
	}
}

// peekPaths sets paths to those of a contact's bodies from time t on, and returns when the newer of them began.
func (p *Phase) peekPaths(paths *contact.Paths, id contact.ID, t float64) (since float64) {
	pair := p.in.Contacts.Rows[id].Bodies
	return max(p.in.Bodies.PeekPath(&paths[0], pair[0], t), p.in.Bodies.PeekPath(&paths[1], pair[1], t))
}

// sense follows a contact up to a time. Neither body's path may have changed since it was last followed.
func (p *Phase) sense(id contact.ID, until float64) {
	contacts := p.in.Contacts
	c, from := &contacts.Rows[id], contacts.Tick(id).Due
	if until <= from {
		return
	}
	contacts.Tick(id).Due = until
	var paths contact.Paths
	// A contact that was passed over starts with its newer path, so that the bits of its events do not depend on its leeway.
	if since := p.peekPaths(&paths, id, from); since > from {
		from = min(since, until)
		p.peekPaths(&paths, id, from)
	}
	if p.staysAsItIs(id, &paths, until-from) {
		return
	}
	if !c.Touches() {
		p.sensorTests++
		entry, hit := contacts.TimeToGap(id, &paths, 0, until-from)
		if !hit || c.Disabled {
			p.setLeeway(id, &paths, contacts.Nearest(id, paths.Poses(), 0).Depth, false)
			return
		}
		from += entry.Time
		speed := paths[0].After(entry.Time).VelocityAt(entry.Point).Sub(paths[1].After(entry.Time).VelocityAt(entry.Point)).Dot(entry.Normal)
		contacts.SetTouching(id, true, contact.Moment{Time: from, Point: entry.Point, Normal: entry.Normal, Speed: speed})
	}
	p.peekPaths(&paths, id, until)
	m, inside := p.inside(id, &paths)
	if inside {
		return
	}
	// The exit is the first touch when time runs backward.
	for i := range paths {
		paths[i].Velocity, paths[i].AngularVelocity = paths[i].Velocity.Neg(), -paths[i].AngularVelocity
	}
	at := contact.Moment{Time: from, Point: m.Points[0].Position, Normal: m.Normal}
	if exit, hit := contacts.TimeToGap(id, &paths, 0, until-from); hit {
		at = contact.Moment{Time: max(until-exit.Time, from), Point: exit.Point, Normal: exit.Normal}
	}
	contacts.SetTouching(id, false, at)
}
