package dynamics

// Solving a cord's links and contacts all at once, which holds at any ratio of masses.
//
// Each link, and each contact's normal and friction, gives an impulse that is linear in the velocities of two
// neighbouring nodes for as long as it is taut, closed or stuck. With those states guessed, the nodes' new velocities
// solve a block-tridiagonal system. The guess is then revised until it agrees with them. Iterating the
// contacts apart from the links does not work: a node weighs next to nothing beside the tension in it.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/table"
)

// spring gives the impulse base - stiffness·u, where u is the speed of its point of the cord along its direction.
type spring struct{ base, stiffness float64 }

func (s spring) impulse(speed float64) float64 { return s.base - float64(s.stiffness*speed) }

// linkRow is a link's part in one step.
type linkRow struct {
	direction Vec2
	length    float64
	taut      bool
	across    float64 // the stiffness against its turning, in the last system
	brake     float64 // the impulse against its turning for each unit of speed, beyond what its tension gives
	// Its impulse is on the later node, and so the opposite of its tension's.
	spring
}

// contactRow is that of a contact.
type contactRow struct {
	pushes, grips spring
	closed, stuck bool
	// pushed and gripped are the impulses that the last sweep has led to.
	pushed, gripped float64
	// surfaceSpeed is that of the other side along the tangent, and slip that of the cord over it before the solve.
	surfaceSpeed, slip float64
	least              float64 // the cord's speed along the normal
	portions           float64 // into which the mass of the other side is divided
}

// followEnds puts each tied end on its Point.
func (b *Body) followEnds() {
	for i, n := range b.endNodes() {
		n.invMass = 1 / n.Mass
		if end := &b.Ends[i]; end.Tied {
			n.Position, n.Velocity, n.invMass = end.Position().Add(end.lag), end.velocity().Add(end.catchUp), 0
		}
	}
}

func (b *Body) endNodes() [2]*Node { return [2]*Node{&b.Nodes[0], &b.Nodes[len(b.Nodes)-1]} }

func (b *Body) endLinks() [2]*Link { return [2]*Link{&b.Links[0], &b.Links[len(b.Links)-1]} }

// measureLinks prepares the links for a step of h.
func (b *Body) measureLinks(h float64) {
	b.followEnds()
	for i := range b.Links {
		l := &b.Links[i]
		l.direction, l.length = direction(b.Nodes[i+1].Position.Sub(b.Nodes[i].Position))
	}
	b.dampBending(h)
}

// dampBending slows the bending at each node, with impulses that keep the momentum.
func (b *Body) dampBending(h float64) {
	share := min(bendDamping*h, 1)
	for i := 1; i < len(b.Links); i++ {
		before, after := &b.Links[i-1], &b.Links[i]
		if before.Cut || after.Cut {
			continue
		}
		n0, n1, n2 := &b.Nodes[i-1], &b.Nodes[i], &b.Nodes[i+1]
		g0, g2 := before.direction.Perp().Scale(1/before.Length), after.direction.Perp().Scale(1/after.Length)
		g1 := g0.Add(g2).Neg()
		impulse := -share * (g0.Dot(n0.Velocity) + g1.Dot(n1.Velocity) + g2.Dot(n2.Velocity)) / weighted(n0, n1, n2, g0, g1, g2)
		n0.Velocity = n0.Velocity.AddScaled(g0, impulse*n0.invMass)
		n1.Velocity = n1.Velocity.AddScaled(g1, impulse*n1.invMass)
		n2.Velocity = n2.Velocity.AddScaled(g2, impulse*n2.invMass)
	}
}

// pullOn returns the force of the cord's tension on an end.
func (b *Body) pullOn(end int) Vec2 {
	l := b.endLinks()[end]
	return l.direction.Scale(l.Tension * float64(1-2*end))
}

// warmEnds applies that force for a step of h. On a soft body it gives the point no more than a speed.
func (b *Body) warmEnds(h, speed float64) {
	for i := range b.Ends {
		if end := &b.Ends[i]; end.Tied {
			end.warmth = end.limit(b.pullOn(i).Scale(h), speed)
			end.push(end.warmth)
		}
	}
}

// solveCord gives the nodes their velocities for a step of h, and corrects the forces on what the cord touches or is tied to.
func (s *Solver) solveCord(b *Body, h float64) {
	for i := range b.Ends {
		if end := &b.Ends[i]; end.Tied {
			end.push(end.warmth.Neg())
		}
	}
	b.followEnds()
	stiffness := float64(cordStiffness * s.Meter * b.Mass * cordLead * h * h) // times the length of a link
	b.prepareLinks(h, stiffness, recoverySpeed*s.Meter)
	b.prepareContacts(h, s.PushOut)
	for round := 1; ; round++ {
		b.fillChain(&s.chain, h)
		s.chain.solve()
		if !b.revise(s.chain, h, round < activeRounds) {
			break
		}
	}
	for i := range b.Nodes {
		b.Nodes[i].Velocity = s.chain[i].velocity
	}
	for i, link := range [2]int{0, len(b.Links) - 1} {
		if l, end := &b.Links[link], &b.Ends[i]; end.Tied && l.taut {
			// Without its share of the spring across the link, a light body on a taut cord would be shaken ever harder.
			across := l.direction.Perp()
			impulse := across.Scale(l.across * b.Nodes[link+1].Velocity.Sub(b.Nodes[link].Velocity).Dot(across) * float64(1-2*i))
			end.push(impulse.AddScaled(b.pullOn(i), h))
			end.Impulse = end.Impulse.Add(impulse)
		}
	}
	for i := range b.contacts {
		if c := &b.contacts[i]; c.state == active {
			c.pushOther(c.normal.Scale(c.pushed-float64(c.Normal*h)).AddScaled(c.normal.Perp(), c.gripped-float64(c.Tangent*h)))
			c.Normal, c.Tangent = c.pushed/h, c.gripped/h
		}
	}
	b.followEnds()
}

// prepareLinks sets each link's spring for a step of h, and guesses whether it is taut. Any stretch beyond
// what its tension explains, as after a teleport, is undone at no more than a speed for the whole cord.
func (b *Body) prepareLinks(h, stiffness, speed float64) {
	lead, excess := float64(cordLead*h), 0.0
	elastic := func(l *Link) float64 { return min(l.length-l.Length, l.Tension*h*lead*l.Length/stiffness) }
	for i := range b.Links {
		if l := &b.Links[i]; !l.Cut {
			excess += l.length - l.Length - elastic(l)
		}
	}
	undone := min(speed*lead/excess, 1)
	for i := range b.Links {
		l := &b.Links[i]
		if l.Cut {
			continue
		}
		// A tied end stands still in the system, so its link is softer by as much as the end gives.
		gives := b.endResponse(l, l.direction)
		allowed := (l.Length - l.length) / h // the speed at which it may grow
		if allowed < 0 {
			beyond := max(l.length-l.Length-elastic(l)-float64(sagSteps*l.Tension*h*h*gives), 0)
			allowed = -(elastic(l) + float64(undone*beyond)) / lead
		}
		if i == 0 {
			allowed += b.reelSpeed
		}
		l.brake, l.across = 0, 0
		l.stiffness = 1 / (l.Length/stiffness + gives)
		l.base = float64(l.stiffness * allowed)
		// A link that is nearly taut is taken to be so. A pull then reaches the far end in one round, and not one link in each.
		l.taut = l.Tension > 0 || l.length > nearlyTaut*l.Length
	}
}

// endResponse returns the speed that a unit impulse along a direction gives what a link is tied to. It is 0 for any other link.
func (b *Body) endResponse(l *Link, direction Vec2) (response float64) {
	for k, last := range b.endLinks() {
		if l == last && b.Ends[k].Tied {
			response = b.Ends[k].response(direction)
		}
	}
	if b.Ends[0].Tied && b.Ends[1].Tied && b.Ends[0].Rigid == b.Ends[1].Rigid {
		response *= 2 // the system leaves out that the two ends move each other
	}
	return response
}

// prepareContacts is prepareLinks for the contacts. An overlap is undone at no more than a speed.
func (b *Body) prepareContacts(h, speed float64) {
	for i := range b.contacts {
		*b.contacts[i].sharers() = 0
	}
	for i := range b.contacts {
		c := &b.contacts[i]
		c.closed = c.state == active && (c.Normal > 0 || c.velocity().Dot(c.normal) < c.leastSpeed(h, float64(slop*b.Radius), speed))
		*c.sharers() += int32(table.Bit(c.closed))
	}
	for i := range b.contacts {
		c := &b.contacts[i]
		// The system leaves out that the contacts on one body move each other, so each gets a share of its mass.
		c.portions = float64(*c.sharers() + int32(1-table.Bit(c.closed)))
		tangent, other := c.normal.Perp(), c.otherVelocity()
		c.least = c.leastSpeed(h, float64(slop*b.Radius), speed) + other.Dot(c.normal)
		c.surfaceSpeed, c.slip = c.belt()+other.Dot(tangent), c.velocity().Dot(tangent)-c.belt()
		c.pushed, c.gripped = float64(c.Normal*h), float64(c.Tangent*h)
		c.stuck = c.friction > 0 && math.Abs(c.slip) < stuckSpeed*b.Spacing
	}
}

// fillChain sets up the system for the present guess.
func (b *Body) fillChain(system *chain, h float64) {
	*system = table.Resize(*system, len(b.Nodes))
	rows := *system
	for i := range b.Nodes {
		n, mass := &b.Nodes[i], b.Nodes[i].Mass
		if n.invMass == 0 {
			mass *= tiedMass
		}
		rows[i] = chainRow{own: symmetric{xx: mass, yy: mass}, velocity: n.Velocity.Scale(mass)}
	}
	for i := range b.Links {
		if l := &b.Links[i]; l.taut && !l.Cut {
			rows.add(i, -1, 1, l.direction, l.spring)
			// The tension also turns with the link, like a stiff spring across it. Unless that is implicit, a taut cord zigzags.
			l.across = l.turningStiffness(h)
			l.across /= 1 + float64(l.across*b.endResponse(l, l.direction.Perp()))
			rows.add(i, -1, 1, l.direction.Perp(), spring{stiffness: l.across})
		}
	}
	for i := range b.contacts {
		c := &b.contacts[i]
		if c.state != active {
			continue
		}
		node, first, second := b.placeOf(c)
		c.setSprings(b, h, b.Links[node].Tension)
		if c.closed {
			rows.add(node, first, second, c.normal, c.pushes)
			rows.add(node, first, second, c.normal.Perp(), c.grips)
		}
	}
}

func (l *Link) turningStiffness(h float64) float64 {
	return h*h*l.Tension/max(l.length, l.Length) + l.brake
}

// placeOf returns a contact's point of the cord as the weights of a node and of the next.
func (b *Body) placeOf(c *contact) (node int, first, second float64) {
	switch {
	case c.Feature != wholeShape:
		return int(b.Edges[c.Own].A), 1 - c.share, c.share
	case c.Own == 0:
		return 0, 1, 0
	}
	return int(c.Own) - 1, 0, 1
}

// revise takes the impulses from a solved system, guesses again, and reports whether the guess has changed.
//
// Guesses can go round in a circle, so after a while it is no longer adding, and only lets go. That ends with
// impulses that are all allowed. What it then leaves out is caught by the guard, or by the next step.
func (b *Body) revise(rows chain, h float64, adding bool) (changed bool) {
	for i := range b.Links {
		l := &b.Links[i]
		if l.Cut {
			continue
		}
		parting := rows[i+1].velocity.Sub(rows[i].velocity)
		tension := max(-l.impulse(parting.Dot(l.direction))/h, 0)
		taut := tension > 0 && (l.taut || adding)
		// A much larger tension needs its own spring across the link.
		changed = changed || l.taut != taut || adding && h*h*(tension-float64(2*l.Tension)) > b.Nodes[i].Mass*l.Length/8
		// A link grows with the square of its turn, which the system leaves out. That matters when a cord cracks like a whip.
		if excess := math.Abs(parting.Cross(l.direction)) * h / (mostTurn * l.Length); excess > 1 && taut && adding {
			l.brake += float64(2 * excess * (l.turningStiffness(h) + b.Nodes[i].Mass))
			changed = true
		}
		l.Tension, l.taut = tension*float64(table.Bit(l.taut)), taut
	}
	for i := range b.contacts {
		c := &b.contacts[i]
		if c.state != active {
			continue
		}
		node, first, second := b.placeOf(c)
		velocity := rows[node].velocity.Scale(first).AddScaled(rows[node+1].velocity, second)
		pushed, sideways := max(c.pushes.impulse(velocity.Dot(c.normal)), 0), velocity.Dot(c.normal.Perp())
		c.gripped = c.grips.impulse(sideways) * float64(table.Bit(c.closed))
		c.pushed = pushed * float64(table.Bit(c.closed))
		closed, stuck := pushed > 0 && (c.closed || adding), c.stuck && math.Abs(c.gripped) <= c.friction*c.pushed
		changed = changed || c.closed != closed || closed && c.stuck != stuck
		if c.stuck && !stuck {
			c.slip = math.Copysign(c.slip, -c.gripped)
		}
		c.closed, c.stuck = closed, stuck
	}
	return changed
}

// setSprings gives a closed or open contact of a cord its springs for a step of h, given the tension there.
//
// They are only as stiff as that tension needs. A cord that lies along a surface has as many constraints as it
// has freedoms, and rigid ones would be all but singular. Each step starts from the last force, so no error stays.
func (c *contact) setSprings(b *Body, h, tension float64) {
	gives, tangent := 1/(contactTautness*h*h*tension/b.Spacing+float64(contactMass*c.a.Mass)), c.normal.Perp()
	c.pushes.stiffness = 1 / (gives + float64(c.portions*c.otherResponse(c.normal)))
	c.pushes.base = float64(c.Normal*h) + float64(c.pushes.stiffness*c.least)
	c.grips.stiffness = 1 / (gives + float64(2*c.portions*c.otherResponse(tangent)))
	c.grips.base = float64(c.Tangent*h) + float64(c.grips.stiffness*c.surfaceSpeed)
	if !c.stuck {
		// It gives the full force at the speed that it had, and less at a lower one. A
		// constant force would fire the node off if the guess were wrong.
		most := float64(c.friction * c.pushed)
		c.grips.stiffness = min(most/max(math.Abs(c.slip), stuckSpeed*b.Spacing), c.grips.stiffness)
		c.grips.base = float64(c.grips.stiffness*(c.surfaceSpeed+c.slip)) - math.Copysign(most, c.slip)
	}
}

// finishLinks ends a step of h, in a tick of some seconds.
func (b *Body) finishLinks(h, seconds float64) {
	b.Links[0].Length += float64(b.reelSpeed * h)
	for i := range b.Links {
		b.Links[i].load += b.Links[i].Tension * h / seconds
	}
	for i := range b.Ends {
		b.Ends[i].Impulse = b.Ends[i].Impulse.AddScaled(b.pullOn(i), h)
		b.Ends[i].lag = b.Ends[i].lag.AddScaled(b.Ends[i].catchUp, h)
	}
	b.followEnds()
}
