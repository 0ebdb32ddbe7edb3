package collider

// Where a collider is, and the box that holds it through a tick.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
)

// Frame returns where its body's State puts a collider.
func (s *Store) Frame(id ID) physics.Pose {
	if s.Is(id, Static) {
		return s.Placement(id).Pose
	}
	return s.onBody(id, s.bodies.Frame(s.Body[id]), s.bodies.State[s.Body[id]].Angle)
}

// onBody returns the frame of a collider that is not static, given its body's and the angle of that.
func (s *Store) onBody(id ID, frame physics.Pose, angle float64) physics.Pose {
	if !s.Of(id).Shifted {
		return frame
	}
	return s.Placement(id).On(frame, angle)
}

// On returns where a placement is that is given in a frame with some angle.
func (p *Placement) On(frame physics.Pose, angle float64) physics.Pose {
	frame.Position = frame.ToWorld(p.Position)
	if p.Angle != 0 {
		frame.Rotation = physics.Turn(angle + p.Angle)
	}
	return frame
}

// Angle returns the angle of Frame.
func (s *Store) Angle(id ID) float64 {
	if s.Is(id, Static) {
		return s.Placement(id).Angle
	}
	return s.bodies.State[s.Body[id]].Angle + s.Placement(id).Angle
}

// FrameAt returns where a collider is when its carrier is at a pose. It leaves a
// circle about the centre of mass unturned, which saves a sine and a cosine.
func (s *Store) FrameAt(id ID, at body.Pose) physics.Pose {
	if s.Is(id, Static) {
		return s.Placement(id).Pose
	}
	switch p := s.Of(id); {
	case p.Round:
		return physics.Pose{Position: at.Center.Sub(s.bodies.Motion[s.Body[id]].Path.Pivot)}
	case p.Shifted:
		return s.Placement(id).On(s.bodies.FrameAt(s.Body[id], at), at.Angle)
	}
	return s.bodies.FrameAt(s.Body[id], at)
}

// StartFrame returns where a collider began the tick.
func (s *Store) StartFrame(id ID) physics.Pose {
	return s.FrameAt(id, s.bodies.Motion[s.Carrier(id)].Origin)
}

// Center returns the point that a collider's lever arms lead from, when its carrier is at a pose.
func (s *Store) Center(id ID, at body.Pose) physics.Vec2 {
	if s.Is(id, Static) {
		return s.Placement(id).Position
	}
	return at.Center
}

// ChildPath returns the path of a child shape at an offset in its collider, given the carrier's path.
func (s *Store) ChildPath(id ID, offset physics.Vec2, carrier *physics.Motion) physics.Motion {
	if s.Is(id, Static) {
		at := s.Placement(id)
		return physics.Motion{Position: at.ToWorld(offset), Angle: at.Angle}
	}
	path := *carrier
	if s.Of(id).Shifted {
		local := s.Placement(id)
		path.Angle, path.Pivot = path.Angle+local.Angle, local.ToLocal(path.Pivot)
	}
	if path.AngularVelocity == 0 && path.AngularAcceleration == 0 && offset != (physics.Vec2{}) {
		path.Position = path.Position.Add(s.bodies.Turn(s.Body[id], path.Angle).Apply(offset))
	} else {
		path.Pivot = path.Pivot.Sub(offset)
	}
	return path
}

// Enclose sets a collider's Bounds from the travel and turning of its carrier.
func (s *Store) Enclose(id ID) {
	if s.Is(id, Static) {
		s.Bounds[id] = s.Of(id).Bounds(s.Placement(id).Pose).Inflate(s.pad)
	} else {
		s.EncloseOn(id, &s.bodies.Motion[s.Body[id]])
	}
}

// EncloseOn is Enclose for a collider that is not static, given its body's Motion. It returns the Bounds.
func (s *Store) EncloseOn(id ID, m *body.Motion) *physics.Bounds {
	p, box := s.Of(id), &s.Bounds[id]
	low, high := physics.Vec2{X: -p.Radius, Y: -p.Radius}, physics.Vec2{X: p.Radius, Y: p.Radius}
	if !p.Round {
		frame := s.bodies.FrameAt(s.Body[id], body.Pose{Angle: m.Origin.Angle})
		if p.Shifted {
			frame = s.Placement(id).On(frame, m.Origin.Angle)
		}
		outline := p.Bounds(frame)
		swing := float64(p.Radius * m.Turned())
		low.X, low.Y = max(low.X, outline.Min.X-swing), max(low.Y, outline.Min.Y-swing)
		high.X, high.Y = min(high.X, outline.Max.X+swing), min(high.Y, outline.Max.Y+swing)
	}
	travel, center := m.Travel(), m.Origin.Center
	box.Min.X, box.Min.Y = low.X+travel.Min.X-s.pad+center.X, low.Y+travel.Min.Y-s.pad+center.Y
	box.Max.X, box.Max.Y = high.X+travel.Max.X+s.pad+center.X, high.Y+travel.Max.Y+s.pad+center.Y
	return box
}

// Sweep is where a collider goes in this tick, as far as its Bounds know.
type Sweep struct {
	start  physics.Pose
	travel physics.Bounds // of its carrier
	spare  float64        // how much farther any point of it may come
}

// SweepOf returns that of a collider.
func (s *Store) SweepOf(id ID) Sweep {
	m := &s.bodies.Motion[s.Carrier(id)]
	return Sweep{s.StartFrame(id), m.Travel(), s.pad + float64(s.Of(id).Radius*min(m.Turned(), 2))}
}

// Local returns a box in the collider's frame that holds all of it which may meet a box of the world.
func (w *Sweep) Local(box *physics.Bounds) physics.Bounds {
	return physics.Bounds{Min: box.Min.Sub(w.travel.Max), Max: box.Max.Sub(w.travel.Min)}.Inflate(w.spare).ToLocal(w.start)
}

// ChildrenNear appends the children of a collider that may meet a box of the world in this tick.
func (s *Store) ChildrenNear(id ID, box physics.Bounds, dst []Child) []Child {
	if def := s.Of(id); !s.Is(id, Composite) {
		return def.appendChild(dst, 0, def.Shape)
	}
	sweep := s.SweepOf(id)
	return s.Of(id).Children(sweep.Local(&box), dst)
}

// ChildBounds returns a box that holds one child of a collider through this tick.
func (s *Store) ChildBounds(id ID, child *Child) physics.Bounds {
	sweep := s.SweepOf(id)
	part := child.Placed(sweep.start)
	box := part.Shape.Bounds(part.Pose).Inflate(sweep.spare)
	return physics.Bounds{Min: box.Min.Add(sweep.travel.Min), Max: box.Max.Add(sweep.travel.Max)}
}
