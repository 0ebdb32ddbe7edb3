package soft

// The stand-ins for rigid bodies, with the contacts and joints that hold them.

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/force"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/query"
	"github.com/tendon2d/tendon/systems/internal/report"
	"github.com/tendon2d/tendon/systems/internal/soft/dynamics"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// standIn is one of the solver's rigid bodies.
type standIn struct {
	dynamics.Rigid
	id        body.ID
	start     dynamics.Wrench // its velocity as the tick began
	grounded  bool            // it touches a static shape
	added     float64         // the mass that steady has given it
	supported bool            // the solver has its rows
}

// standIns are those of this tick.
type standIns struct {
	pool   []*standIn // the first count are in use, and the very first is the world
	count  int
	byBody []*standIn
	// resolved says that the engine has had its tick.
	resolved bool
	// fast has the colliders that go too far in this tick for the engine's index to find them.
	fast []collider.ID

	queue      []*standIn
	found      []collider.ID
	children   []collider.Child
	constraint jointsolver.Constraint
	filter     query.Filter
}

func (s *world) beginStandIns() {
	all := &s.standIns
	for _, r := range all.pool[:all.count] {
		all.byBody[r.id] = nil
	}
	table.Extend(&all.byBody, s.engine.Bodies.Rows())
	all.count, all.resolved = 0, false
	s.addStandIn(body.World)
	s.listFast()
}

// centerFrame returns the frame about a body's centre of mass, as its State has it.
func (s *world) centerFrame(id body.ID) physics.Pose {
	at := s.engine.Bodies.Center(id)
	return physics.Pose{Position: at.Center}.Turned(at.Angle)
}

// standInFor returns a body's stand-in. A new one comes with those of the bodies that hold it, or lean on it.
func (s *world) standInFor(id body.ID) *dynamics.Rigid {
	all := &s.standIns
	all.queue = append(all.queue[:0], s.addStandIn(id))
	for i := 0; i < min(len(all.queue), spareStandIns) && !all.resolved; i++ {
		if r := all.queue[i]; !r.supported && r.InvMass > 0 {
			s.addContacts(r)
			s.addJoints(r)
			s.addWall(r)
			r.supported = true
		} else if i == 0 {
			break
		}
	}
	return &all.queue[0].Rigid
}

// addStandIn returns a body's stand-in, and makes it if need be.
func (s *world) addStandIn(id body.ID) *standIn {
	all, bodies := &s.standIns, s.engine.Bodies
	if bodies.Status[id].Kind == body.Static {
		id = body.World
	}
	if all.byBody[id] != nil {
		return all.byBody[id]
	}
	if all.count == len(all.pool) {
		all.pool = append(all.pool, &standIn{})
	}
	r := all.pool[all.count]
	all.count++
	all.byBody[id] = r
	s.solver.Rigids = append(s.solver.Rigids, &r.Rigid)

	at, state, p := bodies.Center(id), &bodies.State[id], bodies.Of(id)
	if all.resolved && bodies.Status[id].Moves() {
		at = bodies.Motion[id].Origin
	}
	*r = standIn{id: id, start: dynamics.Wrench{Linear: state.Velocity, Angular: state.Spin}}
	r.Rigid = dynamics.Rigid{Center: at.Center, Angle: at.Angle, Rotation: physics.Turn(at.Angle), Radius: p.Radius, Static: id == body.World}
	r.StartCenter, r.StartAngle = at.Center, at.Angle
	if all.resolved {
		s.aim(r)
		return r
	}
	r.Velocity, r.Spin = state.Velocity, state.Spin
	if p.InvMass > 0 {
		r.InvMass, r.InvInertia = p.InvMass, p.InvInertia
	}
	if id != body.World && !s.asleep(id) {
		own, a, seconds := bodies.Settings(id), s.accelerationOf(id), bodies.Clock.Duration
		r.Acceleration = a.Linear.AddScaled(r.Velocity, -own.LinearDamping).Scale(force.Fading(own.LinearDamping * seconds))
		r.AngularAcceleration = (a.Angular - float64(r.Spin*own.AngularDamping)) * force.Fading(own.AngularDamping*seconds)
	}
	r.Advance(s.solver.Elapsed)
	return r
}

// ballast makes a stand-in that lies on the ground no lighter than a share of a body that is near. The body
// would otherwise press it into the ground, and the engine would then be given a push that the real one cannot bear.
func (s *world) ballast(id body.ID, b *Body) {
	r := s.standIns.byBody[id]
	scale := r.InvMass * b.Mass * leastMassRatio
	if scale > 1 && r.grounded && r.Taken == (dynamics.Wrench{}) && r.start.Linear.Length() < lyingSpeed*s.engine.Lengths.Pixel {
		r.InvMass, r.InvInertia = r.InvMass/scale, r.InvInertia/scale
	}
}

// steady adds inertia to a stand-in with joints, if it is light beside a force that it bore in the last tick. It would otherwise give way
// in each step before its joints could answer, and a light pulley would shake its cord. pushStandIns allows for that inertia.
func (s *world) steady(id body.ID, force float64) {
	r := s.standIns.byBody[id]
	if r == nil || r.InvMass == 0 || s.solver.Elapsed > 0 || !s.engine.Bodies.Status[id].Is(body.Jointed) {
		return
	}
	if lacking := force/(steadyAcceleration*s.engine.Lengths.Pixel) - 1/r.InvMass; lacking > 0 {
		share := 1 / (1 + float64(lacking*r.InvMass))
		r.added, r.InvMass, r.Acceleration = r.added+lacking, float64(r.InvMass*share), r.Acceleration.Scale(share)
	}
}

// neighbour returns the stand-in of a body that r has a contact or a joint with, and reports whether the solver still lacks their rows.
func (s *world) neighbour(id body.ID) (other *standIn, lacking bool) {
	known := s.standIns.byBody[id] != nil
	other = s.addStandIn(id)
	if !known && other.InvMass > 0 {
		s.standIns.queue = append(s.standIns.queue, other)
	}
	return other, !other.supported
}

// addContacts gives the solver a stand-in's contacts with other rigid bodies, starting from the forces that they had.
func (s *world) addContacts(r *standIn) {
	colliders := s.engine.Colliders
	for own := range colliders.OfBody(r.id) {
		s.engine.Report.Touching(own, false, func(c report.Contact) {
			normal, owner := c.Manifold.Normal, c.A
			if c.A == colliders.Identity[own].Owner {
				normal, owner = normal.Neg(), c.B
			}
			id := s.bridge.Object(donburi.Entity(owner)).Collider
			if c.Sensor || id == 0 {
				return
			}
			other, lacking := s.neighbour(colliders.Carrier(id))
			r.grounded = r.grounded || other.Static
			friction := math.Sqrt(s.frictionOf(own, colliders.Of(own).Material) * s.frictionOf(id, colliders.Of(id).Material))
			for i := 0; i < c.Manifold.Count && lacking; i++ {
				point := c.Manifold.Points[i]
				row := dynamics.Row{Kind: dynamics.NormalRow, Gap: max(-point.Depth, 0), Friction: friction}
				if !s.asleep(r.id) {
					row.Force = c.Force / float64(c.Manifold.Count)
				}
				s.addContact(r, other, point.Position, normal, row)
			}
		})
	}
}

// frictionOf returns that of a collider's material. A controller does the work of friction for a character.
func (s *world) frictionOf(id collider.ID, material physics.Material) float64 {
	if s.engine.Characters.Of(s.engine.Colliders.Carrier(id)) != nil {
		return 0
	}
	return material.Friction
}

// addContact adds a normal row, whose normal points into r, and its friction.
func (s *world) addContact(r, other *standIn, point, normal physics.Vec2, row dynamics.Row) {
	row.A, row.B = &r.Rigid, &other.Rigid
	armA, armB := point.Sub(s.engine.Bodies.Center(r.id).Center), point.Sub(s.engine.Bodies.Center(other.id).Center)
	for _, along := range [2]physics.Vec2{normal, normal.Perp()} {
		row.OnA = dynamics.Wrench{Linear: along, Angular: armA.Cross(along)}
		row.OnB = dynamics.Wrench{Linear: along.Neg(), Angular: -armB.Cross(along)}
		s.solver.Rows = append(s.solver.Rows, row)
		row.Kind, row.Force, row.Gap = dynamics.FrictionRow, 0, 0
	}
}

// addJoints gives the solver a stand-in's joints. A rigid axis holds there too, and a motor, spring or limit keeps the force that it had.
func (s *world) addJoints(r *standIn) {
	joints, c := s.engine.Joints, &s.standIns.constraint
	for id := range joints.OfBody(r.id) {
		j := &joints.Rows[id]
		if _, lacking := s.neighbour(j.Other(r.id)); !lacking {
			continue
		}
		var ends [2]jointsolver.Body
		for side, of := range j.Bodies {
			p := s.engine.Bodies.Of(of)
			ends[side].Place(joints.Frame(of))
			ends[side].Inverse = direct.Vec{p.InvMass, p.InvMass, p.InvInertia}
		}
		*c = jointsolver.Constraint{Joint: &j.Joint}
		c.Update(&ends[0], &ends[1])
		for k, axis := range c.Used() {
			row := dynamics.Row{A: &s.addStandIn(j.Bodies[0]).Rigid, B: &s.addStandIn(j.Bodies[1]).Rigid, Kind: dynamics.SteadyRow}
			row.OnA = dynamics.Wrench{Linear: physics.V(axis.A[0], axis.A[1]), Angular: axis.A[2]}
			row.OnB = dynamics.Wrench{Linear: physics.V(axis.B[0], axis.B[1]), Angular: axis.B[2]}
			if c.Locked(k) {
				row.Kind = dynamics.LockedRow
			}
			if !s.asleep(r.id) {
				row.Force = j.Load[k]
			}
			s.solver.Rows = append(s.solver.Rows, row)
		}
	}
}

// addWall has a stand-in stop at the first immovable shape on its way. Otherwise it would hit what is behind that.
func (s *world) addWall(r *standIn) {
	colliders, by := s.engine.Colliders, r.start.Linear.Scale(s.engine.Bodies.Clock.Duration)
	id := colliders.Own(r.id)
	if id == 0 || colliders.Of(id).Sensor || by.Length() < s.engine.Lengths.Margin {
		return
	}
	s.standIns.filter = query.Filter{Filter: colliders.Of(id).Filter, Skip: colliders.Identity[id].Owner}
	unindexed := s.engine.Query.Unindexed
	s.engine.Query.Unindexed = false
	hits := s.engine.Query.Trace(colliders.Of(id).Shape, colliders.Frame(id), by, &s.standIns.filter, true)
	s.engine.Query.Unindexed = unindexed
	for i := range hits {
		if hit := &hits[i]; hit.Time > 0 && colliders.Is(hit.Collider, collider.Static) && colliders.CanCollide(id, hit.Collider) {
			gap := -by.Dot(hit.Normal) * (hit.Time - s.solver.Elapsed/s.engine.Bodies.Clock.Duration)
			s.addContact(r, s.addStandIn(body.World), s.engine.Bodies.Center(r.id).Center, hit.Normal, dynamics.Row{Kind: dynamics.NormalRow, Gap: gap})
			return
		}
	}
}

// pushStandIns gives each real body what its stand-in has taken in a tick of some seconds.
func (s *world) pushStandIns(seconds float64) {
	half := s.solver.Step / 2
	for _, r := range s.standIns.pool[:s.standIns.count] {
		if r.Taken == (dynamics.Wrench{}) {
			continue
		}
		change := dynamics.Wrench{Linear: r.Velocity, Angular: r.Spin}.AddScaled(r.start, -1)
		if r.added > 0 { // what went into the added inertia never reaches the real body
			moved := r.Center.Sub(r.StartCenter).AddScaled(r.start.Linear, -seconds)
			r.Taken.Linear, r.Moment.Linear = r.Taken.Linear.AddScaled(change.Linear, -r.added), r.Moment.Linear.AddScaled(moved, -r.added)
			r.InvMass = 1 / max(1/r.InvMass-r.added, s.engine.Bodies.Of(r.id).Mass)
		}
		// The engine would have to cancel a squeeze exactly, or a light body would be fired away. So the ground takes most of it here.
		borne := r.Borne.Linear.Length()
		if excess := min(borne, r.Taken.Linear.Length()) - mostSqueeze*s.engine.Lengths.Pixel*seconds/r.InvMass; excess > 0 {
			r.Taken, r.Moment = r.Taken.AddScaled(r.Borne, excess/borne), r.Moment.AddScaled(r.BorneMoment, excess/borne)
		}
		response := func(w dynamics.Wrench) dynamics.Wrench {
			return dynamics.Wrench{Linear: w.Linear.Scale(r.InvMass), Angular: float64(w.Angular * r.InvInertia)}
		}
		// A step changes the velocity before it moves, so it is half a step ahead of the engine's parabola.
		s.nudge(r.id)
		s.steer(r.id, response(r.Moment.AddScaled(r.Taken, -half)).AddScaled(change, half), response(r.Taken), seconds)
	}
}

// endStandIns notes how far each stand-in is from where the engine has put its body.
func (s *world) endStandIns() {
	all := &s.standIns
	all.resolved = true
	for _, r := range all.pool[1:all.count] {
		s.aim(r)
	}
	s.listFast()
}

func (s *world) aim(r *standIn) {
	at := s.engine.Bodies.Center(r.id)
	if r.Shift, r.Turn = at.Center.Sub(r.Center), at.Angle-r.Angle; !(r.Shift.LengthSquared()+math.Abs(r.Turn) <= math.MaxFloat64) {
		r.Shift, r.Turn = physics.Vec2{}, 0 // the engine reports the body that has overflowed
	}
}
