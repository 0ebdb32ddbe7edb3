package contact

// What the game's rule has decided about a touch. A decision lasts until the shapes part.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// The values that a Decision may set.
const (
	SetsFriction = iota
	SetsRestitution
	SetsSurfaceSpeed
)

// Decision is the values that the rule has changed for a touch that it lets happen. The others follow the colliders.
type Decision struct {
	Sets   [3]bool
	Values [3]float64
}

// choice is a Decision, and the material that the contact has without it.
type choice struct {
	Decision
	physics.Material
}

type decisions struct {
	// Ruled says that the game has a rule in this tick.
	Ruled bool

	choices []choice // by contact; only those of the decided ones mean anything
	skips   int      // how many contacts are skipped
}

// Undecided reports whether the rule must be asked before a contact may act.
func (s *Store) Undecided(c *Contact) bool {
	return s.Ruled && !c.is(decided) && !c.Disabled && !c.Touches() && !c.Sensor()
}

// MustStrike reports whether a contact may close only in an impact, where it can be decided or broken, and not in the solver.
func (s *Store) MustStrike(c *Contact) bool { return c.is(fragile) && !c.Touches() || s.Undecided(c) }

// DecisionOf returns that of a decided contact, for reading.
func (s *Store) DecisionOf(id ID) *Decision { return &s.choices[id].Decision }

// Material returns a contact's friction and restitution without any decision.
func (s *Store) Material(id ID) physics.Material {
	if c := &s.Rows[id]; !c.is(decided) {
		return physics.Material{Friction: c.Friction, Restitution: c.Restitution}
	}
	return s.choices[id].Material
}

// Decide gives a decision to a contact that has none.
func (s *Store) Decide(id ID, d Decision) {
	table.Extend(&s.choices, cap(s.Rows))
	s.choices[id] = choice{d, s.Material(id)}
	s.Rows[id].marks |= decided
	s.applyDecision(id)
	s.rewrite(id)
}

func (s *Store) applyDecision(id ID) {
	c, d := &s.Rows[id], s.DecisionOf(id)
	if d.Sets[SetsFriction] {
		c.Friction = d.Values[SetsFriction]
	}
	if d.Sets[SetsRestitution] {
		c.Restitution = d.Values[SetsRestitution]
	}
	if d.Sets[SetsSurfaceSpeed] {
		c.marks |= special
	}
}

// rewrite brings a constraint into line with its contact.
func (s *Store) rewrite(id ID) {
	if s.Rows[id].Constraint() {
		var m manifold.Manifold
		s.Load(id, &m)
		s.Save(id, &m)
	}
}

// Skip switches a contact off until Forget. A constraint stays in the solver, and gives no force.
func (s *Store) Skip(id ID) {
	s.Forget(id)
	c := &s.Rows[id]
	c.marks |= skipped
	c.Disabled = true
	s.skips++
	s.Tick(id).Version++ // any impact that was predicted is off
	if c.Set == Separated {
		s.Move(id, Swept)
	}
	s.DropForces(id)
}

// Forget ends a contact's decision, or its skip. The caller must rewrite or reopen a constraint.
func (s *Store) Forget(id ID) {
	c, material := &s.Rows[id], s.Material(id)
	if c.is(skipped) {
		s.skips--
		c.Disabled = s.PairDisabled(c)
	}
	c.Friction, c.Restitution = material.Friction, material.Restitution
	c.marks &^= decided | skipped
}
