package soft

// What package liquid needs of a soft body, and what its pressure does to one.
//
// The liquid pushes the frame, and so all of the body alike. What is left to do here is the bending. The pressures
// on the outline are smoothed over time for that, since a liquid that answers a tick late would shake the body ever harder.

import (
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/soft/dynamics"
)

// Wetting is a particle of a liquid that touches a soft body.
type Wetting struct {
	Liquid        donburi.Entity
	Size, Density float64
	// Point and Normal are on the body's surface, as it would be if its centre of mass had the pose Frame.
	Frame         physics.Pose
	Point, Normal physics.Vec2
	// Velocity is that of the particle.
	Velocity physics.Vec2
	// Pressure times Area is the force, during a Share of the tick.
	Pressure, Area, Share float64
}

// liquidSerial stands for that of any liquid, which has none in the engine.
const liquidSerial = math.MaxUint64

// Wet tells the body of a particle, for the coming tick. It does not wake the body.
func (b *Body) Wet(w Wetting) { b.wettings = append(b.wettings, w) }

// AppendOutline appends the edges between the body's outer nodes.
func (b *Body) AppendOutline(dst [][2]physics.Vec2) [][2]physics.Vec2 {
	for _, e := range b.Edges {
		dst = append(dst, [2]physics.Vec2{b.Nodes[e.A].Position, b.Nodes[e.B].Position})
	}
	return dst
}

// LooseDensity returns the body's weight for each unit of area, in that of a unit of mass. It is 0 if anything holds the body.
func (b *Body) LooseDensity() float64 {
	if b.Held || b.world.held(b) {
		return 0
	}
	return b.Mass * b.world.engine.Bodies.Settings(b.Frame).GravityScale / b.area()
}

// soak brings the pressures on the nodes up to date for a tick of some seconds, and adds their bending to the accelerations.
func (s *world) soak(b *Body, seconds float64) {
	// A liquid that sleeps touches nothing, so a body that wakes in mid-tick keeps what it had.
	if !b.slept || len(b.wettings) > 0 {
		density := 0.0
		for i := range b.wettings {
			w := &b.wettings[i]
			point, normal := b.pose().ToWorld(w.Frame.ToLocal(w.Point)), b.pose().Rotation.Apply(w.Frame.Rotation.Undo(w.Normal))
			b.Sample(point, normal, w.Pressure, w.Share, wettingReach*max(w.Size, b.Spacing))
			density = max(density, w.Density)
		}
		b.Soak(seconds, density, s.engine.Forces.Gravity)
	}
	if b.Bend() {
		b.Free = false
	}
}

// touchLiquids renews a body's touches with them, as a tick of some seconds ends.
func (s *world) touchLiquids(b *Body, seconds float64) {
	if b.slept && len(b.wettings) == 0 {
		for _, old := range b.touches {
			if old.liquid() {
				s.touches = append(s.touches, old)
			}
		}
	}
	for i := range b.wettings {
		w := &b.wettings[i]
		t := touch{entity: w.Liquid, serial: liquidSerial, at: dynamics.Surface{Point: w.Point, Normal: w.Normal}}
		at := slices.IndexFunc(s.touches, t.same)
		if at < 0 {
			at = len(s.touches)
			speed := max(b.start.Velocity.Sub(w.Velocity).Dot(w.Normal), 0)
			s.renew(b, t, true, true, event.Event{Time: seconds, Point: w.Point, Normal: w.Normal, Speed: speed}, seconds)
		}
		s.touches[at].force += float64(w.Pressure * w.Area * w.Share)
	}
}

func (t *touch) liquid() bool { return t.serial == liquidSerial }
