package narrow

// Building a contact's manifold, through the surface rules.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/surface"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Measure builds a contact's manifold with its bodies at the start of two paths,
// and sets m to it in full precision. A separated contact becomes swept.
func (p *Phase) Measure(id contact.ID, paths *contact.Paths, m *manifold.Manifold) {
	contacts := p.in.Contacts
	c := &contacts.Rows[id]
	if c.Set == contact.Separated {
		contacts.Move(id, contact.Swept)
	}
	contacts.Load(id, m)
	p.build(&p.workers[0], id, paths, m)
	contacts.Save(id, m)
	if c.Set == contact.Resting && c.Ruling == contact.Ghost {
		p.ReclassifyLater(id)
	}
}

// MeasureAtEnd is Measure for the bodies as their State has them.
func (p *Phase) MeasureAtEnd(id contact.ID, m *manifold.Manifold) {
	c := &p.in.Contacts.Rows[id]
	paths := contact.Paths{p.in.Bodies.StatePath(c.Bodies[0]), p.in.Bodies.StatePath(c.Bodies[1])}
	p.Measure(id, &paths, m)
}

// lasts reports whether a manifold is as good as a new one, as its bodies have barely moved since it
// was built. That is so only among many bodies that the solver moves, where no contact is exact anyway.
func (p *Phase) lasts(c *contact.Contact, m *manifold.Manifold, paths *contact.Paths) bool {
	bodies := p.in.Bodies
	if len(bodies.Moving) < tuning.CrowdBodies || !c.Measured || c.Circles || c.OneWay || c.Allowance != 0 ||
		p.traits(c)&body.Exact != 0 || p.flags(c)&collider.Edited != 0 {
		return false
	}
	for _, id := range c.Bodies {
		if status := &bodies.Status[id]; status.Kind == body.Dynamic && !status.Is(body.WasSupported) {
			return false
		}
	}
	most := p.in.Lengths.Flush
	if c.Ruling != contact.Ghost && p.in.Contacts.InCrowd(c) {
		most = max(most, float64(tuning.CrowdSlide*float64(c.Thickness)))
	}
	return m.Within(manifold.PoseOf(&paths[0]), manifold.PoseOf(&paths[1]), most)
}

// build replaces the manifold m by one for the start of two paths, and carries its forces over.
func (p *Phase) build(w *worker, id contact.ID, paths *contact.Paths, m *manifold.Manifold) {
	colliders, c := p.in.Colliders, &p.in.Contacts.Rows[id]
	a, b := manifold.PoseOf(&paths[0]), manifold.PoseOf(&paths[1])
	normal, count := m.Normal, m.Count
	if c.Circles && p.in.Contacts.BuildCircles(c, a, b, m) {
		c.Ruling = contact.Nearest
	} else {
		var parts [2]surface.Part
		p.in.Contacts.SetPart(&parts[0], id, 0, a)
		p.in.Contacts.SetPart(&parts[1], id, 1, b)
		found := physics.Nearest(parts[0].Shape, parts[0].Pose, parts[1].Shape, parts[1].Pose, p.secondPointGap(c))
		nearest := found.Normal
		p.widenCorner(c, &found, &parts)
		c.Ruling = p.applyRules(w, id, &found, &parts, paths, m)
		m.SetReference(a, b, p.in.Bodies.Of(c.Bodies[0]).TurnRadius, p.in.Bodies.Of(c.Bodies[1]).TurnRadius)
		m.SetPoints(&found, colliders.Center(c.Colliders[0], a), colliders.Center(c.Colliders[1], b))
		m.Distance = m.Gap
		if c.Ruling == contact.Adjusted || found.Normal != nearest {
			m.Distance = -surface.Along(&parts[0], &parts[1], found.Normal, found.Points[0].Position).Depth
		}
	}
	c.Measured = true

	switch load := m.Load(); {
	case c.Ruling == contact.Ghost || m.Normal.Dot(normal) < tuning.SameNormal || m.Gap > p.in.Lengths.Slop:
		m.Forces = manifold.Forces{}
	case count != m.Count:
		m.NormalForce = [2]float64{}
		m.NormalForce[m.Nearest()] = load
	}
}

// secondPointGap returns the widest gap at which a contact's manifold gets a second point. Wherever its bodies could
// come to be in a crowd, that allows for each of them to swing both ends of a face as far as a crowd lets a manifold last.
func (p *Phase) secondPointGap(c *contact.Contact) float64 {
	if c.Fixed || len(p.in.Bodies.Moving) < tuning.CrowdBodies {
		return p.in.Lengths.Margin
	}
	return max(p.in.Lengths.Margin, float64(4*tuning.CrowdSlide*float64(c.Thickness)))
}

// widenCorner replaces a manifold between two corners in a crowd by one between their sides, if those face each
// other. Two boxes that are nearly in line have their corners nearest, and their far ends close as soon as either turns.
func (p *Phase) widenCorner(c *contact.Contact, found *physics.Manifold, parts *[2]surface.Part) {
	if found.Count != 1 || c.Curved || found.Depth > 0 || -found.Depth > p.in.Lengths.Margin || !p.in.Contacts.InCrowd(c) ||
		parts[0].HasFace(found.Normal) || parts[1].HasFace(found.Normal.Neg()) {
		return
	}
	sides := p.in.Rules.AlongFace(&parts[0], &parts[1], found.Normal, found.Points[0].Position)
	if sides.Count == 2 && -min(sides.Points[0].Depth, sides.Points[1].Depth) <= p.secondPointGap(c) {
		*found = sides
	}
}

// applyRules changes found, the manifold of a contact's two parts, as the surface rules say. The contact's last manifold is old.
func (p *Phase) applyRules(w *worker, id contact.ID, found *physics.Manifold, parts *[2]surface.Part, paths *contact.Paths, old *manifold.Manifold) contact.Ruling {
	c, l, rules := &p.in.Contacts.Rows[id], p.in.Lengths, p.in.Rules
	if found.Count == 0 { // a pose is not finite, and its body will be reported and skipped
		*found = physics.Manifold{Count: 1, Depth: -physics.MaxSize, Points: [2]physics.ContactPoint{{Depth: -physics.MaxSize}}}
		return contact.Ghost
	}
	if -found.Depth > l.Margin {
		return contact.Nearest
	}
	nearest, continues := found.Normal, c.Ruling != contact.Ghost && !p.teleported(c)
	standing := continues && c.Rests()
	if standing && c.Allowance == 0 && found.Depth > 0 {
		kinematic := c.Fixed && p.flags(c)&collider.Static == 0
		if cosine := nearest.Dot(old.Normal); kinematic && found.Depth > l.Slop && cosine < tuning.SameNormal && !p.whirls(old, paths) {
			// A body that is being crushed must not find a shorter way out through the press.
			*found = surface.Along(&parts[0], &parts[1], old.Normal, p.in.Contacts.Middle(id, old, paths.Poses(), l.Margin))
			return contact.Adjusted
		} else if cosine < tuning.ReversedNormal { // thin shapes that have sunk half way go back the way that they came
			*found = rules.AlongFace(&parts[0], &parts[1], old.Normal, found.Points[0].Position)
		}
	}
	p.graze(c, found, parts, paths)
	solid := true
	if p.in.Colliders.Is(c.Colliders[0], collider.Seamed) {
		solid = rules.CorrectSeam(found, &parts[0], &parts[1], p.sameSurface(w, id, 0, &parts[0], manifold.PoseOf(&paths[0])))
	}
	if solid && p.in.Colliders.Is(c.Colliders[1], collider.Seamed) {
		surface.Flip(found)
		solid = rules.CorrectSeam(found, &parts[1], &parts[0], p.sameSurface(w, id, 1, &parts[1], manifold.PoseOf(&paths[1])))
		surface.Flip(found)
	}
	landed := continues && c.Measured && old.Gap <= l.Touch // though it may be rocking or bouncing
	switch {
	case !solid || c.OneWay && !p.stops(id, found, parts, paths, standing || landed):
		return contact.Ghost
	case found.Normal != nearest:
		return contact.Adjusted
	}
	return contact.Nearest
}

// whirls reports whether an outline turns so fast that an earlier normal says nothing of where it is now.
func (p *Phase) whirls(m *manifold.Manifold, paths *contact.Paths) bool {
	most := tuning.WhirlAngle / p.in.Bodies.Clock.H
	return m.TurnRadiusA != 0 && math.Abs(paths[0].AngularVelocity) > most || m.TurnRadiusB != 0 && math.Abs(paths[1].AngularVelocity) > most
}

// graze lets two corners or curves that barely overlap slide past each other.
func (p *Phase) graze(c *contact.Contact, found *physics.Manifold, parts *[2]surface.Part, paths *contact.Paths) {
	bodies, l, a, b := p.in.Bodies, p.in.Lengths, &paths[0], &paths[1]
	restedA, restedB := bodies.Status[c.Bodies[0]].Is(body.WasSupported), bodies.Status[c.Bodies[1]].Is(body.WasSupported)
	if inPile := restedA && restedB; inPile && c.Curved || !inPile && -found.Depth > l.Touch { // in a pile, curves roll round each other
		return
	}
	velocity, tolerance := b.Velocity.Sub(a.Velocity), min(l.Slop, float64(c.Thickness)/8)
	switch traits := p.traits(c); {
	case !restedA && !restedB:
		velocity = velocity.AddScaled(b.Acceleration.Sub(a.Acceleration), bodies.Clock.Duration)
		solved := bodies.Status[c.Bodies[0]].Mode == body.Supported || bodies.Status[c.Bodies[1]].Mode == body.Supported
		if traits&body.Exact == 0 && !solved { // float32 cannot keep to so fine a tolerance
			tolerance = l.Graze
		}
	case traits&body.Airborne != 0: // it slides down a wall and past a gap, without catching
		velocity = velocity.AddScaled(bodies.Motion[c.Bodies[1]].Acceleration.Sub(bodies.Motion[c.Bodies[0]].Acceleration), bodies.Clock.Duration)
	}
	point := found.Points[0].Position
	velocity = velocity.Add(p.swing(c.Bodies[1], b, point)).Sub(p.swing(c.Bodies[0], a, point))
	p.in.Rules.Graze(found, &parts[0], &parts[1], velocity, tolerance)
}

// swing returns the velocity that turning gives a body's outline at a point. The spin of a circle gives none.
func (p *Phase) swing(id body.ID, path *physics.Motion, point physics.Vec2) physics.Vec2 {
	if p.in.Bodies.Of(id).TurnRadius == 0 {
		return physics.Vec2{}
	}
	return physics.ScalarCross(path.AngularVelocity, point.Sub(path.Position))
}
