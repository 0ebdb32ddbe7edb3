package ccd

// Solving one time-of-impact event.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// solve applies the impact that was predicted for a contact at time t.
func (p *Phase) solve(id contact.ID, t float64) {
	contacts, l := p.in.Contacts, p.in.Lengths
	var m manifold.Manifold
	if !p.confirm(id, t, &m) {
		return
	}
	if m.Gap <= l.Touch && p.skips(id, &m, t) { // before the budget, as a bullet may pierce any number of things
		return
	}
	pair, effort := contacts.Rows[id].Bodies, p.budget(&contacts.Rows[id], &m, t)
	switch {
	case effort == parking:
		p.park(pair, t)
		return
	case m.Gap > l.Touch && effort == exactly: // the search stopped short
		p.predict(id, t, 0)
		return
	case p.skips(id, &m, t):
		return
	}
	if status := p.in.Bodies.Status; status[pair[0]].Sleep != body.Awake || status[pair[1]].Sleep != body.Awake {
		p.in.Bodies.Wake(pair[0])
		p.in.Bodies.Wake(pair[1])
		p.ClassifyNew(t)
		contacts.PathsAt(&p.paths, id, t)
	}
	point, speed := contacts.Middle(id, &m, p.paths.Poses(), l.Touch), max(m.Closing, 0)
	var impulse float64
	if contacts.AnyFragile() {
		impulse = p.breakWeakest(id, &m, t, effort)
		if contacts.Rows[id].Skipped() {
			p.passThrough(id, contact.Moment{Time: t, Point: point, Normal: m.Normal, Speed: speed, Impulse: impulse})
			return
		}
	}
	restitution := p.restitution(id, &m)
	if effort != exactly {
		restitution = 0
		contacts.Tick(id).Spent = true
		p.spent = append(p.spent, id)
	}
	for side, normal := range [2]physics.Vec2{m.Normal.Neg(), m.Normal} {
		if p.in.Bodies.Status[pair[side]].Traits&body.Exact != 0 {
			p.Listener.BeforeImpact(Hit{id, side, t, &p.paths, point, normal, restitution > 0})
		}
	}

	p.members = p.members[:0]
	if m.Closing > 0 && effort != handOver {
		p.Impacts++
		if p.needsCluster(pair, &m) {
			impulse += p.solveCluster(id, &m, t, restitution, effort)
		} else {
			impulse += p.solvePair(id, &m, t, restitution)
		}
		if restitution > 1 {
			p.limitSpeeds(pair, t)
		}
	}
	if !contacts.Rows[id].Touches() {
		contacts.SetTouching(id, true, contact.Moment{Time: t, Point: point, Normal: m.Normal, Speed: speed, Impulse: impulse})
	}
	if restitution > 0 {
		contacts.SetTouching(id, false, contact.Moment{Time: t, Point: point, Normal: m.Normal})
		contacts.Tick(id).Due = t
		if contacts.Rows[id].Decided() {
			p.in.Narrow.EndDecision(id)
		}
	} else if contacts.Rows[id].Set != contact.Resting {
		if effort == exactly {
			p.cancelPressing(id, &m, t)
		}
		contacts.Save(id, &m)
		p.in.Narrow.Rest(id, t)
	}
	if len(p.members) == 0 { // nothing was deflected, but the contact's prediction is used up
		p.predict(id, t, 0)
	}
	p.predictAgain(t, p.members...)
}

// needsCluster reports whether an impact is more than two free bodies that meet at one point.
func (p *Phase) needsCluster(pair [2]body.ID, m *manifold.Manifold) bool {
	turns := p.in.Bodies.Of(pair[0]).InvInertia+p.in.Bodies.Of(pair[1]).InvInertia > 0
	return p.supported(pair[0]) || p.supported(pair[1]) || m.Count == 2 && turns && max(m.Gaps[0], m.Gaps[1]) <= m.Gap+p.touchingDepth(m)
}

// touchingDepth returns how much wider than the least a point's gap may be, for the point to touch too.
func (p *Phase) touchingDepth(m *manifold.Manifold) float64 {
	return p.in.Lengths.Touch + max(-m.Gap, 0)
}

// confirm measures a contact at time t, into m and p.paths, and reports whether
// there is an impact to solve. If not, it has arranged for what happens instead.
func (p *Phase) confirm(id contact.ID, t float64, m *manifold.Manifold) bool {
	contacts, l := p.in.Contacts, p.in.Lengths
	c := &contacts.Rows[id]
	contacts.Tick(id).Version++
	p.work++
	contacts.PathsAt(&p.paths, id, t)
	p.in.Narrow.Measure(id, &p.paths, m)
	m.Closing = m.ClosingSpeed(&p.paths[0], &p.paths[1], p.touchingDepth(m))
	touches := m.Gap <= l.Touch
	switch {
	case c.Ruling == contact.Ghost || !touches && c.Ruling == contact.Adjusted:
		p.in.Narrow.ReclassifyLater(id)
		if touches && m.Gap > -l.Slop/2 && p.emerging(id) && !p.exhausted() {
			p.predict(id, t, 0)
		}
		return false
	case touches && m.Closing <= 0 && c.Restitution > 0 && c.Set != contact.Resting:
		// Only a buried face was closing. The shapes slide on.
		p.in.Narrow.ReclassifyLater(id)
		if !p.exhausted() {
			p.predict(id, t, p.overlapGap(id, m, &p.paths)-float64(l.Slop/2))
		}
		return false
	}
	return true
}

// restitution returns that of a contact for this impact: 0 if the bounce would be too small to follow, or would never end.
func (p *Phase) restitution(id contact.ID, m *manifold.Manifold) float64 {
	c := &p.in.Contacts.Rows[id]
	pressing := p.in.Narrow.Pressing(c, m, &p.paths, p.in.Bodies.Clock.Until == 0)
	small := c.Restitution*m.Closing < p.in.Narrow.RestSpeed(pressing) && (pressing > 0 || c.Restitution < 1 || p.supported(c.Bodies[0]) || p.supported(c.Bodies[1]))
	inCrowd := p.in.Bodies.Status[c.Bodies[0]].Is(body.InCrowd) || p.in.Bodies.Status[c.Bodies[1]].Is(body.InCrowd)
	nearlyDead := c.Restitution <= tuning.CrowdRestitution && inCrowd && (c.Fixed || p.supported(c.Bodies[0]) && p.supported(c.Bodies[1]))
	if p.collapsed(c) || small || m.Gap < -p.in.Lengths.Slop || p.in.Contacts.Crowded(id) || nearlyDead {
		return 0
	}
	if c.Restitution > 1 {
		return max(1, min(c.Restitution, tuning.FastestRebound/m.Closing))
	}
	return c.Restitution
}

// collapsed reports whether a contact's bounces have come so often that they count as inelastic. Elastic ones
// may go on until a body is parked, unless the other body would not wait for it.
func (p *Phase) collapsed(c *contact.Contact) bool {
	if p.hits(c) <= tuning.CollapseHits {
		return false
	}
	status := p.in.Bodies.Status
	return c.Restitution < 1 || status[c.Bodies[0]].Kind == body.Kinematic || status[c.Bodies[1]].Kind == body.Kinematic || p.outweighs(c, 0) || p.outweighs(c, 1)
}

// solvePair is the closed form for two bodies that touch nothing else, at one point. It returns the impulse along the normal.
func (p *Phase) solvePair(id contact.ID, m *manifold.Manifold, t, restitution float64) float64 {
	c, paths, point := &p.in.Contacts.Rows[id], &p.paths, m.Nearest()
	defs := [2]*body.Properties{p.in.Bodies.Of(c.Bodies[0]), p.in.Bodies.Of(c.Bodies[1])}
	if m.Count == 2 && defs[0].InvInertia+defs[1].InvInertia == 0 && m.Gaps[1] <= m.Gap+p.in.Lengths.Touch &&
		m.PointSpeed(1, &paths[0], &paths[1]) > m.PointSpeed(0, &paths[0], &paths[1]) {
		point = 1
	}
	// The point is the origin, so that precision does not depend on where they are.
	tangent := m.Normal.Perp()
	mechanics := func(side int, along, arm float64) physics.Body {
		b := physics.Body{Center: tangent.Scale(arm).AddScaled(m.Normal, -along), Velocity: paths[side].Velocity, AngularVelocity: paths[side].AngularVelocity, Mass: defs[side].Mass}
		if defs[side].InvInertia != 0 {
			b.Inertia = 1 / defs[side].InvInertia
		}
		return b
	}
	a, b := mechanics(0, m.SideA, m.ArmA[point]), mechanics(1, m.SideB, m.ArmB[point])
	surface := a
	surface.Velocity = a.Velocity.AddScaled(tangent, p.in.Contacts.SurfaceSpeed(c))
	impulse := physics.Impulse(surface, b, physics.Vec2{}, m.Normal, physics.Material{Friction: c.Friction, Restitution: restitution})
	for side, after := range [2]physics.Body{a.AfterImpulse(impulse.Neg(), physics.Vec2{}), b.AfterImpulse(impulse, physics.Vec2{})} {
		p.setVelocity(c.Bodies[side], t, &paths[side], after.Velocity, after.AngularVelocity)
	}
	p.members = append(p.members, c.Bodies[0], c.Bodies[1])
	p.in.Contacts.NoteBlow(id, impulse.Dot(m.Normal))
	return impulse.Dot(m.Normal)
}

// setVelocity deflects a body, whose path from time t on is path, if it is dynamic.
func (p *Phase) setVelocity(id body.ID, t float64, path *physics.Motion, velocity physics.Vec2, spin float64) {
	if p.dynamic(id) {
		if tally := p.tally(id); tally.hub || p.in.Bodies.Status[id].Is(body.InCrowd) {
			tally.drift += float32(velocity.Distance(path.Velocity) + float64(math.Abs(spin-path.AngularVelocity)*p.in.Bodies.Of(id).TurnRadius))
		}
		path.Velocity, path.AngularVelocity = velocity, spin
		p.Deflect(id, t, path)
	}
}

// cancelPressing takes out of the paths of a contact's bodies the acceleration that presses
// them together, so that they do not sink before the solver takes over. In the last
// sub-step it also gives a bouncy contact's manifold m the force that this takes.
func (p *Phase) cancelPressing(id contact.ID, m *manifold.Manifold, t float64) {
	c, paths, clock := &p.in.Contacts.Rows[id], &p.paths, &p.in.Bodies.Clock
	p.in.Contacts.PathsAt(paths, id, t)
	yields := [2]float64{p.in.Bodies.Of(c.Bodies[0]).InvMass, p.in.Bodies.Of(c.Bodies[1]).InvMass}
	if c.Restitution > 0 && clock.Until == clock.Duration {
		// No sub-step is left to load it, and unloaded the next tick would let it go.
		m.NormalForce = [2]float64{}
		m.NormalForce[m.Nearest()] = p.in.Narrow.Pressing(c, m, paths, false) / (yields[0] + yields[1])
	}
	pressing := m.Normal.Dot(paths[0].Acceleration.Sub(paths[1].Acceleration))
	if pressing <= 0 || -m.Closing > pressing*clock.Duration { // shapes that are parting fast do not sink, and must stay on their arcs
		return
	}
	if !c.Fixed && p.supported(c.Bodies[0]) != p.supported(c.Bodies[1]) { // the supported one is held up already
		yields[table.Bit(p.supported(c.Bodies[1]))] = 0
	}
	share := pressing / (yields[0] + yields[1])
	for side, sign := range [2]float64{-1, 1} {
		if yields[side] != 0 {
			paths[side].Acceleration = paths[side].Acceleration.AddScaled(m.Normal, sign*share*yields[side])
			p.Deflect(c.Bodies[side], t, &paths[side])
		}
	}
	if len(p.members) == 0 {
		p.members = append(p.members, c.Bodies[0], c.Bodies[1])
	}
}
