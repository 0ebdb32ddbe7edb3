package contact

// Where a contact's shapes and points are in the world.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/surface"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Poses are where a contact's two bodies are.
type Poses = [2]body.Pose

// Paths are the paths of a contact's two bodies from some time on.
type Paths [2]physics.Motion

// Poses returns where the paths start.
func (p *Paths) Poses() Poses { return Poses{manifold.PoseOf(&p[0]), manifold.PoseOf(&p[1])} }

// PathsAt sets paths to those of a contact's bodies from time t on.
func (s *Store) PathsAt(paths *Paths, id ID, t float64) {
	c := &s.Rows[id]
	s.bodies.PathAt(&paths[0], c.Bodies[0], t)
	s.bodies.PathAt(&paths[1], c.Bodies[1], t)
}

// Origins returns where a contact's bodies began the tick.
func (s *Store) Origins(id ID) Poses {
	c := &s.Rows[id]
	return Poses{s.bodies.Motion[c.Bodies[0]].Origin, s.bodies.Motion[c.Bodies[1]].Origin}
}

// Centers returns where their State has them.
func (s *Store) Centers(id ID) Poses {
	c := &s.Rows[id]
	return Poses{s.bodies.Center(c.Bodies[0]), s.bodies.Center(c.Bodies[1])}
}

// Cell returns the tile, the offset and the solid side of one side's child shape.
func (s *Store) Cell(id ID, side int) collider.Cell {
	if def := s.colliders.Of(s.Rows[id].Colliders[side]); def.Tiles == nil {
		return collider.Cell{Side: def.SideOf(s.Shapes[id][side])}
	}
	return *s.cells.Get(id)
}

// OneWay reports whether one side's child shape is one-way.
func (s *Store) OneWay(id ID, side int) bool {
	return s.Rows[id].OneWay && s.Cell(id, side).Side != physics.Vec2{}
}

func (s *Store) offset(id ID, side int) physics.Vec2 {
	if side == 1 || !s.Rows[id].is(tiled) {
		return physics.Vec2{}
	}
	return s.cells.Get(id).Offset
}

// SetPart sets part to one side's shape, with its carrier at a pose.
func (s *Store) SetPart(part *surface.Part, id ID, side int, at body.Pose) {
	part.Shape = s.Shapes[id][side]
	part.Pose = s.colliders.FrameAt(s.Rows[id].Colliders[side], at)
	if offset := s.offset(id, side); offset != (physics.Vec2{}) {
		part.Pose.Position = part.Pose.ToWorld(offset)
	}
}

// Nearest returns the manifold of a contact's shapes without the surface rules.
func (s *Store) Nearest(id ID, at Poses, margin float64) physics.Manifold {
	var a, b surface.Part
	s.SetPart(&a, id, 0, at[0])
	s.SetPart(&b, id, 1, at[1])
	return physics.Nearest(a.Shape, a.Pose, b.Shape, b.Pose, margin)
}

// TimeToGap returns when a contact's shapes first come within a gap of each other, if they do within some seconds.
func (s *Store) TimeToGap(id ID, paths *Paths, gap, seconds float64) (physics.Impact, bool) {
	c, shapes := &s.Rows[id], &s.Shapes[id]
	a, b := s.colliders.ChildPath(c.Colliders[0], s.offset(id, 0), &paths[0]), s.colliders.ChildPath(c.Colliders[1], physics.Vec2{}, &paths[1])
	return physics.TimeToGap(shapes[0], a, shapes[1], b, gap, seconds)
}

// Point returns where a point of a contact's manifold is. It goes with the smaller collider, as the other may be a whole level.
func (s *Store) Point(id ID, m *manifold.Manifold, i int, at Poses) physics.Vec2 {
	c := &s.Rows[id]
	center, side, arm := s.colliders.Center(c.Colliders[1], at[1]), m.SideB, m.ArmB[i]
	if s.colliders.Of(c.Colliders[0]).Radius < s.colliders.Of(c.Colliders[1]).Radius {
		center, side, arm = s.colliders.Center(c.Colliders[0], at[0]), m.SideA, m.ArmA[i]
	}
	return center.AddScaled(m.Normal, side).AddScaled(m.Normal.Perp(), -arm)
}

// Middle returns the middle of the points whose gaps are within some depth of the least.
func (s *Store) Middle(id ID, m *manifold.Manifold, at Poses, depth float64) physics.Vec2 {
	switch first, second := m.GapsAt(at[0], at[1]); {
	case second > first+depth:
		return s.Point(id, m, 0, at)
	case first > second+depth:
		return s.Point(id, m, 1, at)
	}
	return s.Point(id, m, 0, at).Lerp(s.Point(id, m, 1, at), 0.5)
}

// InPile reports whether a contact is between two bodies of a pile.
func (s *Store) InPile(id ID) bool {
	c := &s.Rows[id]
	a, b := &s.bodies.Status[c.Bodies[0]], &s.bodies.Status[c.Bodies[1]]
	return !c.Fixed && a.Resting+b.Resting >= tuning.PileContacts && a.Is(body.WasSupported) && b.Is(body.WasSupported)
}

// InCrowd reports whether a contact is within a crowd, and nearly dead. The solver then holds its bodies apart along one
// normal for the whole tick, at any speed, so that they cannot pass through each other. It has no impacts, and no bounce.
func (s *Store) InCrowd(c *Contact) bool {
	a, b := &s.bodies.Status[c.Bodies[0]], &s.bodies.Status[c.Bodies[1]]
	return (a.Flags|b.Flags)&body.InCrowd != 0 && !s.MustStrike(c) && s.solver.Limits.InCrowd(a.Crowding(), b.Crowding(), float32(c.Restitution))
}

// Crowded reports whether each dynamic body of a contact has more resting contacts
// than shapes that lie side by side can have. Then it is left to the solver, and does not bounce.
func (s *Store) Crowded(id ID) bool {
	crowded := func(b *body.Status) bool { return b.Resting > tuning.CrowdedContacts || b.Kind != body.Dynamic }
	c := &s.Rows[id]
	return crowded(&s.bodies.Status[c.Bodies[0]]) && crowded(&s.bodies.Status[c.Bodies[1]])
}

// BuildCircles sets the points of m for a contact of two Circles at two poses. It reports false, and does nothing, if those are the same.
func (s *Store) BuildCircles(c *Contact, a, b body.Pose, m *manifold.Manifold) bool {
	line := b.Center.Sub(a.Center)
	distance := math.Sqrt(line.LengthSquared())
	if !(distance > 0) {
		return false
	}
	m.SetCircles(line, distance, s.colliders.Of(c.Colliders[0]).Radius, s.colliders.Of(c.Colliders[1]).Radius)
	m.Distance = m.Gap
	m.SetReference(a, b, 0, 0)
	return true
}
