package solver

// Moving the bodies through a sub-step.

// Drive is what moves a body, and how far it may go.
type Drive struct {
	// X, Y and Spin are the velocity that its acceleration adds in a sub-step.
	X, Y, Spin float32
	// Curve and SpinCurve are the largest change of velocity in a sub-step that
	// counts as gradual. Any more is taken to happen at its start.
	Curve, SpinCurve float32
	Room             Room
}

// Room is the part of space that the broadphase has searched for a body: its
// centre within the box, turned by at most Turn, and Spare to use on either.
type Room struct{ MinX, MinY, MaxX, MaxY, Turn, Reach, Spare float32 }

// Accelerate begins a sub-step.
func (s *Solver) Accelerate() {
	copy(s.Before, s.Bodies)
	drives := s.Drives[:len(s.Bodies)]
	for i := range s.Bodies {
		b, d := &s.Bodies[i], &drives[i]
		b.VX, b.VY, b.W = b.VX+d.X, b.VY+d.Y, b.W+d.Spin
	}
}

// Gradual returns the part of a body's change of velocity in this sub-step
// that is spread over it, and so bends its path.
func (s *Solver) Gradual(i int32) (x, y, spin float32) {
	b, before, d := &s.Bodies[i], &s.Before[i], &s.Drives[i]
	return clamp(b.VX-before.VX, d.Curve), clamp(b.VY-before.VY, d.Curve), clamp(b.W-before.W, d.SpinCurve)
}

// Move takes each body to the end of the sub-step, by h·(v - gradual/2), which
// keeps a falling one on its parabola. It returns those that left their Room.
func (s *Solver) Move() (strays []int32) {
	strays, h := s.strays[:0], s.h
	before, drives := s.Before[:len(s.Bodies)], s.Drives[:len(s.Bodies)]
	for i := range s.Bodies {
		b, old, d := &s.Bodies[i], &before[i], &drives[i]
		b.DX += float32(h * (b.VX - float32(0.5*clamp(b.VX-old.VX, d.Curve))))
		b.DY += float32(h * (b.VY - float32(0.5*clamp(b.VY-old.VY, d.Curve))))
		b.DA += float32(h * (b.W - float32(0.5*clamp(b.W-old.W, d.SpinCurve))))
		room := &d.Room
		spare := room.Spare
		if over := abs(b.DA) - room.Turn; over > 0 {
			spare -= float32(over * room.Reach)
		}
		if b.DX < room.MinX-spare || b.DX > room.MaxX+spare || b.DY < room.MinY-spare || b.DY > room.MaxY+spare || spare < 0 {
			strays = append(strays, int32(i))
		}
	}
	s.strays = strays
	return strays
}

func clamp(x, limit float32) float32 {
	if x > limit {
		return limit
	}
	if x < -limit {
		return -limit
	}
	return x
}

func abs(x float32) float32 { return max(x, -x) }
