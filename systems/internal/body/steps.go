package body

// The bodies that the solver moves in sub-steps.

import (
	"math"
	"sync/atomic"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Steps is the solver's working copy of the bodies. Its columns are by ID, and
// stay empty until a world first needs the solver. Only the rows of [World] and
// of the bodies that are InSolver mean anything.
type Steps struct {
	Now    []kernel.Body
	Before []kernel.Body // as the present sub-step found them
	Drives []kernel.Drive
	// Active lists the bodies that are InSolver.
	Active []ID
	// Joining lists the bodies that enter the solver when the next sub-step begins.
	Joining []ID
	// Refining says that some contact of the world may have no friction, so that [Store.Refine] may be needed.
	Refining bool

	bend      atomic.Uint32 // the bits of Bend, which sort as it does
	deflected []ID
	fast      []byte // 1 for each body that has an entrance
	entrances []entrance
}

// Bend returns the farthest that the path of any Active body strays from a straight line in a sub-step.
func (s *Steps) Bend() float32 { return math.Float32frombits(s.bend.Load()) }

// Clear empties the solver, once its bodies have left.
func (s *Steps) Clear() {
	s.Active, s.Joining = s.Active[:0], s.Joining[:0]
	s.bend.Store(0)
}

// Support has the solver move a body from the next sub-step on, if it is dynamic.
func (s *Store) Support(id ID) {
	if status := &s.Status[id]; status.Kind == Dynamic && status.Mode != Supported {
		status.Mode = Supported
		s.Steps.Joining = append(s.Steps.Joining, id)
	}
}

// BeginSteps makes sure that every body has a row in the solver's columns.
func (s *Store) BeginSteps() {
	steps := &s.Steps
	table.Extend(&steps.Now, s.Rows())
	table.Extend(&steps.Before, s.Rows())
	table.Extend(&steps.Drives, s.Rows())
	table.Reserve(&steps.Active, s.Rows())
	table.Reserve(&steps.deflected, len(s.Moving)/4)
	if steps.Refining {
		table.Extend(&steps.fast, s.Rows())
		table.Extend(&steps.entrances, s.Rows())
	}
	steps.Now[World] = kernel.Body{} // an overflow may have reached it
}

// Include has an immovable body take part in the solver from now on, unless it is static or does already.
func (s *Store) Include(id ID, l *tuning.Lengths) {
	if status := &s.Status[id]; status.Kind == Kinematic && !status.Is(InSolver) {
		s.Steps.Active = append(s.Steps.Active, id)
		s.Enter([]ID{id}, l)
	}
}

// Enter fills the solver's rows of these bodies, for the sub-step that is
// beginning. Workers may call it at once.
func (s *Store) Enter(ids []ID, l *tuning.Lengths) {
	for _, id := range ids {
		m, p, row := &s.Motion[id], s.Of(id), &s.Steps.Now[id]
		path := &m.Path
		if s.Clock.From != m.Since {
			path = &physics.Motion{}
			s.PathAt(path, id, s.Clock.From)
		}
		s.setRow(id, path)
		s.noteEntrance(id, path, l)
		row.InvMass, row.InvInertia = float32(p.InvMass), float32(p.InvInertia)
		m.step = s.Clock.Step
		if s.Status[id].Is(Jointed) { // for Gained
			s.Steps.Before[id] = *row
		}
		s.Status[id].Flags |= InSolver
		s.SetGain(id)
		s.SetRoom(id, l)
	}
}

func (s *Store) setRow(id ID, path *physics.Motion) {
	row, origin := &s.Steps.Now[id], &s.Motion[id].Origin
	row.VX, row.VY, row.W = float32(path.Velocity.X), float32(path.Velocity.Y), float32(path.AngularVelocity)
	row.DX, row.DY = float32(path.Position.X-origin.Center.X), float32(path.Position.Y-origin.Center.Y)
	row.DA = float32(path.Angle - origin.Angle)
}

// SetGain gives the solver a body's Acceleration. A jointed body moves by h·v, as its group chooses v for that.
func (s *Store) SetGain(id ID) {
	m, drive, h := &s.Motion[id], &s.Steps.Drives[id], s.Clock.H
	drive.SetGain(m.Acceleration.X*h, m.Acceleration.Y*h, m.AngularAcceleration*h, !s.Status[id].Is(Jointed))
	bend := math.Float32bits(drive.Curve[0] * float32(h/4))
	for old := s.Steps.bend.Load(); old < bend && !s.Steps.bend.CompareAndSwap(old, bend); {
		old = s.Steps.bend.Load()
	}
}

// SetRoom tells the solver how far a body may go before the broadphase must search again.
func (s *Store) SetRoom(id ID, l *tuning.Lengths) {
	const endless = math.MaxFloat32
	m, p, drive := &s.Motion[id], s.Of(id), &s.Steps.Drives[id]
	if p.Radius == 0 || p.InvMass == 0 {
		drive.Low, drive.High = [4]float32{-endless, -endless, -endless}, [4]float32{endless, endless, endless}
		return
	}
	spare, turn := float32(tuning.SpareShare*l.Pad), float32(endless)
	if p.TurnRadius != 0 {
		spare = float32(spare / 2)
		turn = m.turned + spare/float32(p.TurnRadius)
	}
	drive.Low[0], drive.Low[1], drive.Low[2] = m.travel[0]-spare, m.travel[1]-spare, -turn
	drive.High[0], drive.High[1], drive.High[2] = m.travel[2]+spare, m.travel[3]+spare, turn
}

// SolvedPose returns the pose that a row of the solver gives a body.
func (s *Store) SolvedPose(id ID, row *kernel.Body) Pose {
	origin := &s.Motion[id].Origin
	return Pose{Center: origin.Center.Add(vector(row.DX, row.DY)), Angle: origin.Angle + float64(row.DA)}
}

// Gained returns by how much the solver has changed the velocities of a body that is InSolver in this sub-step.
func (s *Store) Gained(id ID) (linear physics.Vec2, angular float64) {
	before, now := &s.Steps.Before[id], &s.Steps.Now[id]
	return vector(now.VX-before.VX, now.VY-before.VY), float64(now.W - before.W)
}

// followSolver makes a body's Path the parabola along which the solver moves it in this sub-step.
func (s *Store) followSolver(id ID) {
	before, now, m := &s.Steps.Before[id], &s.Steps.Now[id], &s.Motion[id]
	x, y, spin := s.Steps.Drives[id].Gradual(before, now)
	start, gradual, path := s.SolvedPose(id, before), vector(x, y), &m.Path
	path.Position, path.Angle = start.Center, start.Angle
	path.Velocity, path.AngularVelocity = vector(now.VX, now.VY).Sub(gradual), float64(now.W)-float64(spin)
	path.Acceleration, path.AngularAcceleration = gradual.Scale(1/s.Clock.H), float64(spin)/s.Clock.H
	m.Since = s.Clock.From
	m.step = s.Clock.Step
}

// FreeStep sets rows to how far a body that is not InSolver has moved as the present sub-step begins and
// ends. It returns how far any point of the body may be from where a straight line between those puts it.
func (s *Store) FreeStep(id ID, rows *[2]kernel.Body) (bend float32) {
	if !s.Status[id].Moves() {
		*rows = [2]kernel.Body{}
		return 0
	}
	m, clock := &s.Motion[id], &s.Clock
	for i, t := range [2]float64{clock.From, clock.Until} {
		center, _ := m.CenterAt(t)
		angle, _ := along(m.Path.Angle, m.Path.AngularVelocity, m.Path.AngularAcceleration, t-m.Since)
		rows[i].DX, rows[i].DY, rows[i].DA = float32(center.X-m.Origin.Center.X), float32(center.Y-m.Origin.Center.Y), float32(angle-m.Origin.Angle)
	}
	acceleration := math.Abs(m.Path.Acceleration.X) + math.Abs(m.Path.Acceleration.Y) + float64(math.Abs(m.Path.AngularAcceleration)*s.Of(id).TurnRadius)
	rounding := float64(tuning.StepRounding * (math.Abs(float64(rows[1].DX)) + math.Abs(float64(rows[1].DY))))
	return float32(float64(acceleration*clock.H*clock.H/8) + rounding)
}

// ReturnDeflected tells the solver where impacts have left its bodies as the sub-step ends, and reports whether there were any.
func (s *Store) ReturnDeflected() (some bool) {
	some = len(s.Steps.deflected) > 0
	for _, id := range s.Steps.deflected {
		var path physics.Motion
		s.PathAt(&path, id, s.Clock.Until)
		s.setRow(id, &path)
		s.Status[id].Flags &^= Deflected
	}
	s.Steps.deflected = s.Steps.deflected[:0]
	return some
}

// Leave takes these bodies out of the solver as the tick ends, and sets the
// State of the dynamic ones. Workers may call it at once.
func (s *Store) Leave(ids []ID) {
	for _, id := range ids {
		status, row := &s.Status[id], &s.Steps.Now[id]
		status.Flags &^= InSolver
		if status.Kind == Dynamic {
			// Adding 0 turns -0 into 0, which the vector lanes do not tell apart.
			s.SetState(id, s.SolvedPose(id, row), vector(row.VX+0, row.VY+0), float64(row.W+0))
		}
	}
}
