package body

// A body's path through one tick.

import (
	"math"
	"unsafe"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Clock is the time of the present tick. Times are in seconds since it began.
type Clock struct {
	Tick     uint64  // how many ticks have begun
	Duration float64 // of the tick
	// From and Until bound the present sub-step. Both are 0 before the first.
	From, Until float64
	H           float64 // the length of a sub-step
	// Step counts sub-steps for ever, so that a value can be marked as good for one.
	Step uint32
}

// BeginTick begins a tick of some seconds.
func (c *Clock) BeginTick(seconds float64) {
	c.Tick++
	c.Step++
	c.Duration = seconds
	c.From, c.Until = 0, 0
	c.H = seconds / float64(c.SubSteps())
}

// BeginStep begins the k-th sub-step, counted from 1.
func (c *Clock) BeginStep(k int) {
	c.From = c.Until
	c.Until = float64(float64(k) * c.H)
	if k == c.SubSteps() {
		c.Until = c.Duration
	}
}

// SubSteps returns how many sub-steps the tick has.
func (c *Clock) SubSteps() int {
	return max(1, int(math.Ceil(float64(c.Duration*tuning.StepRate)-1e-9)))
}

// Motion is a body's way through the tick.
type Motion struct {
	// Path is its parabola from the time Since on. Read it through [Store.PathAt] once the solver has begun.
	Path  physics.Motion
	Since float64
	// Origin is where it began the tick.
	Origin Pose
	// Acceleration and AngularAcceleration are all that acts on it in this tick, but for contacts and joints.
	Acceleration        physics.Vec2
	AngularAcceleration float64

	rotation  physics.Rotation // of Origin.Angle, unless round
	travel    [4]float32       // see Travel
	turned    float32
	step      uint32 // the sub-step that Path describes, if it is InSolver
	offCenter bool   // its centre of mass is not at its origin
	round     bool   // it turns, but that does not move its outline
}

// Paths returns the column Motion as a kernel takes it.
func (s *Store) Paths() []kernel.Path {
	_ = [1]struct{}{}[unsafe.Sizeof(kernel.Path{})-unsafe.Sizeof(Motion{})] // this fails to compile unless the two are of one size
	return unsafe.Slice((*kernel.Path)(unsafe.Pointer(unsafe.SliceData(s.Motion))), len(s.Motion))
}

// CenterAt returns the position and the velocity of the centre of mass at time t on Path.
func (m *Motion) CenterAt(t float64) (position, velocity physics.Vec2) {
	position.X, velocity.X = along(m.Path.Position.X, m.Path.Velocity.X, m.Path.Acceleration.X, t-m.Since)
	position.Y, velocity.Y = along(m.Path.Position.Y, m.Path.Velocity.Y, m.Path.Acceleration.Y, t-m.Since)
	return position, velocity
}

// along returns one coordinate and its speed after some seconds of constant acceleration.
func along(start, speed, acceleration, seconds float64) (end, endSpeed float64) {
	gain := float64(acceleration * seconds)
	return start + float64((speed+float64(gain*0.5))*seconds), speed + gain
}

// Travel returns a box that holds the displacement of the body's centre from Origin, all through the tick.
func (m *Motion) Travel() physics.Bounds {
	return physics.Bounds{Min: vector(m.travel[0], m.travel[1]), Max: vector(m.travel[2], m.travel[3])}
}

// Turns reports whether Path may turn the body's outline.
func (m *Motion) Turns() bool {
	return !m.round && (m.Path.AngularVelocity != 0 || m.Path.AngularAcceleration != 0)
}

// Turned returns the most that the body's outline turns from Origin in the tick.
func (m *Motion) Turned() float64 { return float64(m.turned) }

// SetTravel sets those two. The box must hold the zero vector.
func (m *Motion) SetTravel(box physics.Bounds, turned float64) {
	const outward = 1 + 1e-6 // more than float32 rounds away
	m.travel[0], m.travel[1] = float32(box.Min.X*outward), float32(box.Min.Y*outward)
	m.travel[2], m.travel[3] = float32(box.Max.X*outward), float32(box.Max.Y*outward)
	m.turned = float32(turned * outward)
}

// Turning returns the most that a path takes the body from its angle at Origin in the next seconds.
func (m *Motion) Turning(path *physics.Motion, seconds float64) float64 {
	turn := physics.Motion{Velocity: physics.Vec2{X: path.AngularVelocity}, Acceleration: physics.Vec2{X: path.AngularAcceleration}}.Travel(seconds)
	already := path.Angle - m.Origin.Angle
	return max(math.Abs(already+turn.Min.X), math.Abs(already+turn.Max.X))
}

func vector(x, y float32) physics.Vec2 { return physics.Vec2{X: float64(x), Y: float64(y)} }

// ListMoving lists the bodies that move in the tick that has just begun, and makes them Flying. It calls
// changed for each that did not move in the last, and for each that no longer does.
// The caller must Place those.
func (s *Store) ListMoving(changed func(id ID, moves bool)) {
	s.ClearChanged()
	table.Reserve(&s.Moving, s.Rows())
	moving := s.Moving[:0]
	all := s.Status
	for i := range all {
		id, status := ID(i), &all[i]
		status.Flags &^= Bypassed | InCrowd
		switch moves := status.Kind == Dynamic && status.Sleep == Awake || status.Kind == Kinematic && s.HasSpeed(id); {
		case moves && status.Moves():
			table.SetBits(&status.Flags, WasSupported, status.Mode == Supported)
			status.Mode = Flying
			moving = append(moving, id)
		case moves:
			status.Mode = Flying
			changed(id, true)
			moving = append(moving, id)
		case status.Moves():
			status.Mode = Still
			changed(id, false)
		}
	}
	s.Moving = moving
	s.MarkCrowd(moving)
}

// MarkCrowd sets the flag InCrowd of these bodies, which are beginning to move.
func (s *Store) MarkCrowd(ids []ID) {
	if len(s.Moving) < tuning.CrowdBodies {
		return
	}
	for _, id := range ids {
		status := &s.Status[id]
		table.SetBits(&status.Flags, InCrowd, status.Resting >= tuning.CrowdContacts && status.Kind == Dynamic && !status.keepsApart())
	}
}

// HasSpeed reports whether a body would move by its own velocities and acceleration.
func (s *Store) HasSpeed(id ID) bool {
	state := &s.State[id]
	return state.Velocity != physics.Vec2{} || state.Spin != 0 || s.Settings(id).OwnAcceleration != physics.Vec2{}
}

// Place gives a body a path that stands still where its State puts it.
func (s *Store) Place(id ID) {
	s.PlaceAt(id, s.Center(id))
}

// PlaceAt gives a body a path that stands still at a pose.
func (s *Store) PlaceAt(id ID, at Pose) {
	p, m := s.Of(id), &s.Motion[id]
	*m = Motion{Origin: at, Path: physics.Motion{Position: at.Center, Angle: at.Angle, Pivot: p.Pivot}, round: s.Settings(id).Turns && p.TurnRadius == 0}
	m.offCenter = p.Pivot != physics.Vec2{}
	if !m.round {
		m.rotation = physics.Turn(at.Angle)
	}
}

// Launch starts the paths of these Flying bodies at time t, from their State. The caller then sets their accelerations.
func (s *Store) Launch(ids []ID, t float64) {
	states, motions := s.State, s.Motion[:len(s.State)]
	for _, id := range ids {
		state, m := &states[id], &motions[id]
		at := Pose{Center: state.Position, Angle: state.Angle}
		m.Since = t
		m.Path.Velocity, m.Path.AngularVelocity = state.Velocity, state.Spin
		m.Path.Position, m.Path.Angle = at.Center, at.Angle
		if m.offCenter || !m.round && at.Angle != m.Origin.Angle {
			s.turnOrigin(id)
		} else {
			m.Origin = at
		}
	}
}

// turnOrigin is the rest of Launch for a body whose rotation is needed.
func (s *Store) turnOrigin(id ID) {
	m, angle := &s.Motion[id], s.State[id].Angle
	if !m.round && angle != m.Origin.Angle {
		m.rotation = physics.Turn(angle)
	}
	m.Origin.Angle = angle
	m.Origin = s.Center(id)
	m.Path.Position = m.Origin.Center
}

// Advance moves the State of these bodies along their paths to the end of the tick.
func (s *Store) Advance(ids []ID) {
	states, motions, end := s.State, s.Motion[:len(s.State)], s.Clock.Duration
	for _, id := range ids {
		state, m := &states[id], &motions[id]
		path, seconds := &m.Path, end-m.Since
		state.Position.X, state.Velocity.X = along(path.Position.X, path.Velocity.X, path.Acceleration.X, seconds)
		state.Position.Y, state.Velocity.Y = along(path.Position.Y, path.Velocity.Y, path.Acceleration.Y, seconds)
		state.Angle, state.Spin = along(path.Angle, path.AngularVelocity, path.AngularAcceleration, seconds)
		if m.offCenter {
			s.SetState(id, Pose{Center: state.Position, Angle: state.Angle}, state.Velocity, state.Spin)
		}
	}
}

// PathAt sets path to a body's from time t on. For a body in the solver it holds for the present sub-step.
func (s *Store) PathAt(path *physics.Motion, id ID, t float64) {
	status, m := &s.Status[id], &s.Motion[id]
	if status.Is(InSolver) && status.Kind == Dynamic && m.step != s.Clock.Step {
		s.followSolver(id)
	}
	// Field by field, as a wide copy would wait for the stores that have just been made.
	from := &m.Path
	path.Acceleration, path.AngularAcceleration, path.Pivot = from.Acceleration, from.AngularAcceleration, from.Pivot
	if t != m.Since && status.Moves() {
		path.Position, path.Velocity = m.CenterAt(t)
		path.Angle, path.AngularVelocity = along(from.Angle, from.AngularVelocity, from.AngularAcceleration, t-m.Since)
		return
	}
	path.Position, path.Velocity = from.Position, from.Velocity
	path.Angle, path.AngularVelocity = from.Angle, from.AngularVelocity
}

// PoseAt returns where a body is at time t.
func (s *Store) PoseAt(id ID, t float64) Pose {
	var path physics.Motion
	s.PathAt(&path, id, t)
	return Pose{Center: path.Position, Angle: path.Angle}
}

// SetPath gives a dynamic body a new path from time t on.
func (s *Store) SetPath(id ID, t float64, path *physics.Motion) {
	m, status := &s.Motion[id], &s.Status[id]
	m.Path = *path
	m.Since = t
	if !status.Is(InSolver) {
		s.MarkChanged(id)
	} else if !status.Is(Deflected) {
		status.Flags |= Deflected
		s.Steps.deflected = append(s.Steps.deflected, id)
	}
}

// Stopped returns a path that stays where another starts.
func Stopped(path *physics.Motion) physics.Motion {
	return physics.Motion{Position: path.Position, Angle: path.Angle, Pivot: path.Pivot}
}
