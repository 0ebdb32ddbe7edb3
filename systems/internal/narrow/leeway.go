package narrow

// Passing over the sensors' contacts that can neither begin nor end. Most shapes in or near a
// sensor are far from its outline, so a contact is followed only once its bodies may have used up
// its leeway. One that has enough for all that the broadphase has searched is left alone for the
// tick. Any other is pending, and is compared in each sub-step with how far its bodies have really gone.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/spatial"
	"github.com/tendon2d/tendon/systems/internal/table"
)

type leeways struct {
	pending     []pendingSensor
	watched     []body.ID // the bodies of the contacts that were pending as the tick began
	inStep      []float64 // by body: the reach of each of those in this sub-step
	reaches     []reach   // by body
	reachStamp  uint64    // of the reaches that are up to date
	sensorTests int
}

// pendingSensor is a contact that is not followed yet, and the leeway that it had as the tick began.
type pendingSensor struct {
	id     contact.ID
	bodies [2]body.ID
	left   float64
}

// reach is how far any point of a body may be from where it began the tick. It is worked out once for all its contacts.
type reach struct {
	stamp                uint64
	distance, turnRadius float64
	origin               body.Pose
	watched              bool
}

// SensorTests returns how often the shapes of a sensor's contact have ever been tested against each other.
func (p *Phase) SensorTests() int { return p.sensorTests }

// setLeeway notes how deep a contact's shapes overlap at the start of two paths, and whether they count as touching.
func (p *Phase) setLeeway(id contact.ID, paths *contact.Paths, depth float64, inside bool) {
	if !inside {
		depth = -depth
	}
	p.in.Contacts.Leeway(id).Set(paths.Poses(), depth-p.in.Lengths.Touch)
}

// reviewSensors is the review of the sensors' contacts.
func (p *Phase) reviewSensors(w *worker) {
	contacts, flags, bounds := p.in.Contacts, p.in.Colliders.Flags, p.in.Colliders.Bounds
	list := contacts.Lists[contact.SweptSensors]
	p.pending, p.watched = p.pending[:0], p.watched[:0]
	if len(list) == 0 {
		return
	}
	table.Reserve(&p.pending, cap(list))
	table.Reserve(&p.watched, p.in.Bodies.Rows())
	table.Extend(&p.inStep, p.in.Bodies.Rows())
	p.forgetReaches()
	for i := range list {
		entry, leeway := &list[i], &contacts.Leeways[i]
		either := flags[entry.Colliders[0]] | flags[entry.Colliders[1]]
		if either&collider.Teleported != 0 { // its outline may have changed
			*leeway = contact.Leeway{}
		}
		a, b := p.searchedReach(entry.Bodies[0]), p.searchedReach(entry.Bodies[1])
		left, needed := leeway.Left(&a.origin, &b.origin), a.distance+b.distance
		if a.turnRadius+b.turnRadius != 0 {
			left -= leeway.Turned(&a.origin, &b.origin, a.turnRadius, b.turnRadius)
		}
		if left > needed && either&collider.Busy != 0 && spatial.Overlap(&bounds[entry.Colliders[0]], &bounds[entry.Colliders[1]]) {
			continue
		}
		switch quick := p.quickOutcome(entry.Colliders); {
		case quick != undecided:
			w.verdicts = append(w.verdicts, verdict{id: entry.ID, outcome: quick})
		case !(left > 0):
			w.verdicts = append(w.verdicts, verdict{id: entry.ID, outcome: senses})
		case !(left > needed):
			p.pending = append(p.pending, pendingSensor{entry.ID, entry.Bodies, left})
			p.watch(entry.Bodies[0])
			p.watch(entry.Bodies[1])
		}
	}
}

func (p *Phase) watch(id body.ID) {
	if r := &p.reaches[id]; !r.watched {
		r.watched = true
		p.watched = append(p.watched, id)
	}
}

func (p *Phase) forgetReaches() {
	table.Extend(&p.reaches, p.in.Bodies.Rows())
	p.reachStamp++
}

// searchedReach returns a body's reach while it keeps to what the broadphase has searched.
func (p *Phase) searchedReach(id body.ID) *reach {
	r := &p.reaches[id]
	if r.stamp != p.reachStamp {
		p.setSearchedReach(id)
	}
	return r
}

func (p *Phase) setSearchedReach(id body.ID) {
	m, r := &p.in.Bodies.Motion[id], &p.reaches[id]
	*r = reach{stamp: p.reachStamp, turnRadius: p.in.Bodies.Of(id).TurnRadius, origin: m.Origin}
	if id != body.World {
		// The travel holds the origin. A body strays from it by less than Pad along each axis before it is searched for again.
		travel := m.Travel().Size()
		r.distance = travel.Length() + float64(math.Sqrt2*p.in.Lengths.Pad) + float64(r.turnRadius*m.Turned())
	}
}

// followPending follows the pending contacts whose bodies may use up their leeway in this sub-step.
func (p *Phase) followPending() {
	if len(p.pending) == 0 {
		return
	}
	for _, id := range p.watched {
		p.inStep[id] = p.reachInStep(id)
	}
	pending, inStep := p.pending, p.inStep
	for i := len(pending) - 1; i >= 0; i-- {
		if sensor := &pending[i]; !(inStep[sensor.bodies[0]]+inStep[sensor.bodies[1]] < sensor.left) {
			p.follow(sensor.id)
			*sensor = table.Pop(&pending)
		}
	}
	p.pending = pending
}

// reachInStep returns a body's reach on its present path, up to the end of the sub-step.
func (p *Phase) reachInStep(id body.ID) float64 {
	bodies := p.in.Bodies
	if !bodies.Status[id].Moves() {
		return 0
	}
	if status := &bodies.Status[id]; status.Kind == body.Dynamic && status.Flags&(body.InSolver|body.Deflected) == body.InSolver {
		// The solver's rows are both ends of the path, and are far quicker to read.
		before, now := &bodies.Steps.Before[id], &bodies.Steps.Now[id]
		moved := kernel.Larger(before.DX, now.DX) + kernel.Larger(before.DY, now.DY)
		return float64(moved) + float64(2*float64(bodies.Steps.Bend())) + float64(bodies.Of(id).TurnRadius*float64(kernel.Larger(before.DA, now.DA)))
	}
	var path physics.Motion
	bodies.PeekPath(&path, id, bodies.Clock.From)
	origin, seconds := &bodies.Motion[id].Origin, bodies.Clock.Until-bodies.Clock.From
	return farthest(path.Position.X-origin.Center.X, path.Velocity.X, path.Acceleration.X, seconds) +
		farthest(path.Position.Y-origin.Center.Y, path.Velocity.Y, path.Acceleration.Y, seconds) +
		float64(bodies.Of(id).TurnRadius*farthest(path.Angle-origin.Angle, path.AngularVelocity, path.AngularAcceleration, seconds))
}

// farthest bounds how far from 0 a coordinate gets within some seconds.
func farthest(start, speed, acceleration, seconds float64) float64 {
	return math.Abs(start) + float64((math.Abs(speed)+float64(math.Abs(acceleration)*seconds/2))*seconds)
}

// followNear follows those of a body's sensor contacts whose leeway does not cover all that has been searched.
func (p *Phase) followNear(of body.ID) {
	contacts := p.in.Contacts
	if len(contacts.Leeways) == 0 {
		return
	}
	p.forgetReaches()
	for id := range contacts.OfBody(of) {
		if c := &contacts.Rows[id]; c.Sensor() && c.Set == contact.Swept && !contacts.Tick(id).Sensed {
			a, b, leeway := p.searchedReach(c.Bodies[0]), p.searchedReach(c.Bodies[1]), contacts.Leeway(id)
			if !(leeway.Left(&a.origin, &b.origin)-leeway.Turned(&a.origin, &b.origin, a.turnRadius, b.turnRadius) > a.distance+b.distance) {
				p.follow(id)
			}
		}
	}
}

// followDisabled follows the sensor contacts of two colliders that have just been disabled, so that they end.
func (p *Phase) followDisabled(a, b collider.ID) {
	for id := range p.in.Contacts.OfPair(a, b) {
		if c := &p.in.Contacts.Rows[id]; c.Sensor() && c.Set == contact.Swept {
			p.follow(id)
		}
	}
}

// staysAsItIs reports whether a followed contact surely neither begins nor ends in the first seconds of two paths.
func (p *Phase) staysAsItIs(id contact.ID, paths *contact.Paths, seconds float64) bool {
	c, at := &p.in.Contacts.Rows[id], paths.Poses()
	a, b := &paths[0], &paths[1]
	turnA, turnB := p.in.Bodies.Of(c.Bodies[0]).TurnRadius, p.in.Bodies.Of(c.Bodies[1]).TurnRadius
	velocity, acceleration := b.Velocity.Sub(a.Velocity), b.Acceleration.Sub(a.Acceleration)
	needed := farthest(0, velocity.X, acceleration.X, seconds) + farthest(0, velocity.Y, acceleration.Y, seconds) +
		float64(turnA*farthest(0, a.AngularVelocity, a.AngularAcceleration, seconds)) + float64(turnB*farthest(0, b.AngularVelocity, b.AngularAcceleration, seconds))
	leeway := p.in.Contacts.Leeway(id)
	return !c.Disabled && needed < leeway.Left(&at[0], &at[1])-leeway.Turned(&at[0], &at[1], turnA, turnB)
}
