package ccd

// Gathering the bodies that an impact reaches through resting contacts and joints.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/impact"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

type cluster struct {
	problem  impact.Cluster
	reached  []contact.ID
	gathered []contact.ID // those of them that are in problem, in its order
	joints   []jointsolver.Constraint
	jointIDs []joint.ID
	unsolved impact.Cluster // a copy of problem, for another try
	needed   []float64      // the inertia that each member needs
	bounces  bool           // otherwise it does not pass through a crowd, whose solver takes it from there
	dead     bool           // its bounces have collapsed, so it also passes through contacts that could bounce
	places   int            // for how many more dynamic bodies
}

// solveCluster solves the impact of a contact over what its bodies lean on or are
// jointed to. It leaves those bodies in p.members, and returns the impulse along the normal.
func (p *Phase) solveCluster(struck contact.ID, m *manifold.Manifold, t, restitution float64, effort effort) float64 {
	most := tuning.InelasticBodies
	accuracy := impact.Accuracy{Passes: tuning.InelasticPasses, Refinements: 1, Tolerance: tuning.InelasticTolerance, Enough: tuning.UnconvergedShare}
	if restitution > 0 {
		most = tuning.BouncyBodies
		accuracy = impact.Accuracy{Passes: tuning.BouncyPasses, Refinements: tuning.BouncyRefinements, Tolerance: tuning.BouncyTolerance, Enough: tuning.BouncyTolerance}
	}
	if c := &p.in.Contacts.Rows[struck]; p.keepsItsWeight(c, 0) || p.keepsItsWeight(c, 1) {
		most = max(most, tuning.HeavyBodies)
	}
	problem := &p.problem
	p.gatherCluster(struck, m, t, most, restitution > 0, effort == exactly)
	if restitution == 0 && len(problem.Contacts) <= tuning.ShortChain && len(p.joints) == 0 && m.Closing > float64(tuning.HardBlow*p.in.Lengths.Meter) {
		accuracy.Passes, accuracy.Enough = tuning.ShortChainPasses, accuracy.Tolerance
	}
	accuracy.Passes = min(accuracy.Passes, 1+tuning.ImpactWork/len(problem.Contacts))
	accuracy.Tolerance *= m.Closing
	accuracy.Enough *= m.Closing
	var impulse float64
	if len(p.joints) > 0 {
		impulse = p.solveJointed(t, restitution, accuracy)
	} else {
		impulse = problem.Solve(restitution, accuracy)
		p.work += problem.Work
	}
	p.leaveCluster()
	p.applyCluster(t, 1)
	return impulse
}

// leaveCluster clears the marks of the cluster's contacts and bodies.
func (p *Phase) leaveCluster() {
	for _, id := range p.reached {
		p.in.Contacts.Tick(id).InCluster = false
	}
	for _, id := range p.members {
		p.tallies[id].member = 0
	}
}

// applyCluster gives the members of the solved cluster a share of its impulses at time t.
func (p *Phase) applyCluster(t, share float64) {
	for i, id := range p.members {
		var path physics.Motion
		p.in.Bodies.PathAt(&path, id, t)
		velocity, spin := p.problem.Bodies[i].Velocity, p.problem.Bodies[i].Spin
		if share != 1 {
			velocity, spin = path.Velocity.AddScaled(velocity.Sub(path.Velocity), share), path.AngularVelocity+float64((spin-path.AngularVelocity)*share)
		}
		p.setVelocity(id, t, &path, velocity, spin)
	}
	for i := 0; i < len(p.gathered) && len(p.in.Contacts.Watched) > 0; i++ {
		p.in.Contacts.NoteBlow(p.gathered[i], float64(share*p.problem.Contacts[i].Impulse()))
	}
}

// gatherCluster makes p.problem the impact of a contact, with at most so many dynamic bodies. It follows their joints and, with neighbours, their contacts.
func (p *Phase) gatherCluster(struck contact.ID, m *manifold.Manifold, t float64, most int, bounces, neighbours bool) {
	problem := &p.problem
	problem.Clear()
	problem.Meter = p.in.Lengths.Meter
	p.members, p.gathered = p.members[:0], p.gathered[:0]
	p.places = most
	p.bounces = bounces
	p.dead = p.collapsed(&p.in.Contacts.Rows[struck])
	p.reached = append(p.reached[:0], struck)
	p.in.Contacts.Tick(struck).InCluster = true
	p.gather(struck, m, t)
	for i := 0; i < len(p.members); i++ {
		if p.dynamic(p.members[i]) {
			p.gatherJoints(p.members[i], t)
			if neighbours {
				p.gatherContacts(p.members[i], t)
			}
		}
	}
}

// keepsItsWeight reports whether one body of an impact must be stopped by the ground under a pile, and not only by its top:
// it alone is steered or it far outweighs the other, and is not ploughing through a crowd. Soft contacts would throw it back.
func (p *Phase) keepsItsWeight(c *contact.Contact, side int) bool {
	of, status := c.Bodies[side], p.in.Bodies.Status
	steered := status[of].Traits&^status[c.Other(of)].Traits&body.Exact != 0
	return (steered || p.outweighs(c, side)) && !p.tally(of).hub && p.tally(of).hits < tuning.SpentHits && status[of].Resting < tuning.PileContacts
}

// fits reports whether a body is in the cluster, or may join it.
func (p *Phase) fits(id body.ID) bool {
	return p.places > 0 || !p.dynamic(id) || p.tallies[id].member != 0
}

// gatherContacts adds, in order of key, the contacts of a member that pass the impact on.
func (p *Phase) gatherContacts(of body.ID, t float64) {
	contacts, first := p.in.Contacts, len(p.reached)
	var m manifold.Manifold
	for id := range p.in.Contacts.Near(of, p.tally(of).hub) {
		p.work++
		if contacts.Rows[id].Blocks() && !contacts.Tick(id).InCluster && p.transmits(id, &m, t) {
			contacts.Tick(id).InCluster = true
			p.reached = append(p.reached, id)
		}
	}
	contacts.Sort(p.reached[first:])
	for _, id := range p.reached[first:] {
		if p.fits(contacts.Rows[id].Other(of)) {
			contacts.Load(id, &m)
			p.gather(id, &m, t)
		}
	}
}

// transmits reports whether an impact at time t passes through a contact that blocks. It uses m.
func (p *Phase) transmits(id contact.ID, m *manifold.Manifold, t float64) bool {
	contacts, touch := p.in.Contacts, p.in.Lengths.Touch
	c := &contacts.Rows[id]
	if !c.Fixed && (c.Set != contact.Resting || contacts.Crowded(id) || contacts.InCrowd(c) && !p.bounces) || c.Restitution > 0 && c.Allowance == 0 && !p.dead ||
		p.tallies[c.Bodies[0]].parked || p.tallies[c.Bodies[1]].parked || c.Set != contact.Resting && contacts.Undecided(c) { // the rule is asked at its own impact
		return false
	}
	var paths contact.Paths
	contacts.PathsAt(&paths, id, t)
	contacts.Load(id, m)
	at := paths.Poses()
	if c.Set == contact.Resting {
		return m.GapAt(at[0], at[1]) <= 2*touch
	}
	if m.Clearance(at[0], at[1]) > touch {
		return false
	}
	p.in.Narrow.Measure(id, &paths, m)
	return c.Blocks() && m.Gap <= touch
}

// gather adds a contact to the cluster, with the points at which it touches, and its bodies.
func (p *Phase) gather(id contact.ID, m *manifold.Manifold, t float64) {
	c := &p.in.Contacts.Rows[id]
	row := impact.Contact{
		A: p.member(c.Bodies[0], t), B: p.member(c.Bodies[1], t), Normal: m.Normal,
		SideA: m.SideA, SideB: m.SideB, Friction: c.Friction, SurfaceSpeed: p.in.Contacts.SurfaceSpeed(c),
	}
	a, b := &p.problem.Bodies[row.A], &p.problem.Bodies[row.B]
	var gaps [2]float64
	gaps[0], gaps[1] = m.GapsAt(body.Pose{Center: a.Center, Angle: a.Angle}, body.Pose{Center: b.Center, Angle: b.Angle})
	for i := range m.Count {
		if gaps[i] <= max(min(gaps[0], gaps[1]), 0)+p.in.Lengths.Touch {
			row.ArmA[row.Count], row.ArmB[row.Count] = m.ArmA[i], m.ArmB[i]
			row.Count++
		}
	}
	if !m.Turns() {
		row.Count = 1
	}
	p.problem.Contacts = append(p.problem.Contacts, row)
	p.gathered = append(p.gathered, id)
}

// member returns a body's index in the cluster, which it joins now if need be.
func (p *Phase) member(id body.ID, t float64) int {
	tally := &p.tallies[id]
	if tally.member == 0 {
		p.problem.Bodies = append(p.problem.Bodies, p.bodyAt(id, t))
		p.members = append(p.members, id)
		p.places -= int(table.Bit(p.dynamic(id)))
		tally.member = int32(len(p.members))
	}
	return int(tally.member - 1)
}

func (p *Phase) bodyAt(id body.ID, t float64) impact.Body {
	var path physics.Motion
	p.in.Bodies.PathAt(&path, id, t)
	def := p.in.Bodies.Of(id)
	return impact.Body{Center: path.Position, Velocity: path.Velocity, Angle: path.Angle, Spin: path.AngularVelocity, InvMass: def.InvMass, InvInertia: def.InvInertia}
}
