package narrow

// Passing over the sensors' contacts that can neither begin nor end. Most shapes in or
// near a sensor are far from its outline, so their contacts need no test for many ticks.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
)

// SensorTests returns how often the shapes of a sensor's contact have ever been tested against each other.
func (p *Phase) SensorTests() int { return p.sensorTests }

// setLeeway notes how deep a contact's shapes overlap at the start of two paths, and whether they count as touching.
func (p *Phase) setLeeway(id contact.ID, paths *contact.Paths, depth float64, inside bool) {
	if !inside {
		depth = -depth
	}
	p.in.Contacts.Leeway(id).Set(paths.Poses(), depth-p.in.Lengths.Touch)
}

// reviewSensors is the review of the sensors' contacts. Only those that may begin or end in this tick are followed.
func (p *Phase) reviewSensors(w *worker) {
	contacts, flags := p.in.Contacts, p.in.Colliders.Flags
	list := contacts.Lists[contact.SweptSensors]
	for i := range list {
		entry, leeway := &list[i], &contacts.Leeways[i]
		if (flags[entry.Colliders[0]]|flags[entry.Colliders[1]])&collider.Teleported != 0 { // its outline may have changed
			*leeway = contact.Leeway{}
		}
		if quick := p.quickOutcome(entry.Colliders); quick != undecided {
			w.verdicts = append(w.verdicts, verdict{id: entry.ID, outcome: quick})
		} else if !p.lastsTheTick(leeway, entry.Bodies) {
			w.verdicts = append(w.verdicts, verdict{id: entry.ID, outcome: senses})
		}
	}
}

// lastsTheTick reports whether two bodies stay within a leeway for as long as they keep to what the broadphase has searched.
func (p *Phase) lastsTheTick(leeway *contact.Leeway, pair [2]body.ID) bool {
	var turnRadii [2]float64
	var reach float64
	bodies := p.in.Bodies
	for side, id := range pair {
		if id == body.World {
			continue
		}
		m := &bodies.Motion[id]
		travel := m.Travel().Size() // which holds the origin
		turnRadii[side] = bodies.Of(id).TurnRadius
		// A body may stray by less than Pad along each axis before it is searched for again.
		reach += travel.X + travel.Y + float64(math.Sqrt2*p.in.Lengths.Pad) + float64(turnRadii[side]*m.Turned())
	}
	return reach < leeway.Left(&bodies.Motion[pair[0]].Origin, &bodies.Motion[pair[1]].Origin, turnRadii[0], turnRadii[1])
}

// staysAsItIs reports whether a sensor's contact surely neither begins nor ends in the first seconds of two paths.
func (p *Phase) staysAsItIs(id contact.ID, paths *contact.Paths, seconds float64) bool {
	c, at := &p.in.Contacts.Rows[id], paths.Poses()
	a, b := &paths[0], &paths[1]
	turnA, turnB := p.in.Bodies.Of(c.Bodies[0]).TurnRadius, p.in.Bodies.Of(c.Bodies[1]).TurnRadius
	farthest := func(speed, acceleration float64) float64 {
		return float64((math.Abs(speed) + float64(math.Abs(acceleration)*seconds/2)) * seconds)
	}
	velocity, acceleration := b.Velocity.Sub(a.Velocity), b.Acceleration.Sub(a.Acceleration)
	reach := farthest(velocity.X, acceleration.X) + farthest(velocity.Y, acceleration.Y) +
		float64(turnA*farthest(a.AngularVelocity, a.AngularAcceleration)) + float64(turnB*farthest(b.AngularVelocity, b.AngularAcceleration))
	return !c.Disabled && reach < p.in.Contacts.Leeway(id).Left(&at[0], &at[1], turnA, turnB)
}

// senseFurther follows, from time t on, those of a body's sensor contacts that its widened bounds may let begin or end.
func (p *Phase) senseFurther(of body.ID, t float64) {
	contacts := p.in.Contacts
	if len(contacts.Leeways) == 0 {
		return
	}
	for id := range contacts.OfBody(of) {
		if c := &contacts.Rows[id]; c.Sensor() && c.Set == contact.Swept && !contacts.Tick(id).Sensed && !p.lastsTheTick(contacts.Leeway(id), c.Bodies) {
			p.follow(id, t)
		}
	}
}

// senseDisabled follows the sensor contacts of two colliders that have just been disabled, so that they end.
func (p *Phase) senseDisabled(a, b collider.ID) {
	for id := range p.in.Contacts.OfPair(a, b) {
		if c := &p.in.Contacts.Rows[id]; c.Sensor() && c.Set == contact.Swept {
			p.follow(id, 0)
		}
	}
}
