package character_test

// A character's moves against their closed forms.

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/character"
	"github.com/tendon2d/tendon/systems/internal/edit"
	rig "github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/event"
)

type vec = physics.Vec2

// hero is a box 12 wide and 24 high, in a world of its own.
type hero struct {
	*rig.World
	character.Controls
	object edit.Object
}

// newHero puts one with its feet at the origin.
func newHero(t *testing.T) *hero {
	h := &hero{World: rig.New(t), Controls: character.Controls{
		Speed: 180, RunUp: math.Inf(1), AirControl: 1, SlopeCosine: math.Cos(0.8), Step: 6, Snap: 6, Strength: 3,
		JumpHeight: 64, JumpCut: 0.5, MaxFall: math.Inf(1),
	}}
	h.Settings.Steering = true
	def := rig.Dynamic(physics.Box(12, 24))
	def.Turns, def.Material = false, physics.Material{}
	h.object = h.Spawn(def, rig.At(0, -12))
	return h
}

// play runs some ticks with the present controls, and returns the greatest height of the feet.
func (h *hero) play(ticks int) (highest float64) {
	highest = math.Inf(-1)
	for range ticks {
		h.Control(h.object, &h.Controls)
		h.Run(1)
		highest = max(highest, -h.feet().Y)
	}
	return highest
}

func (h *hero) feet() vec                    { return h.StateOf(h.object).Position.Add(vec{Y: 12}) }
func (h *hero) velocity() vec                { return h.StateOf(h.object).Velocity }
func (h *hero) memory() *character.Character { return h.Characters.Of(h.object.Body) }

func (h *hero) count(kind event.Kind) (count float64) {
	for _, e := range h.Log {
		if e.Kind == kind {
			count++
		}
	}
	return count
}

// block adds ground between two corners.
func (h *hero) block(left, top, right, bottom float64) {
	h.Spawn(rig.Static(physics.Box(right-left, bottom-top)), rig.At((left+right)/2, (top+bottom)/2))
}

func TestARunCoversTheSameGroundAtAnyTickRate(t *testing.T) {
	for _, rate := range []int{30, 60, 144} {
		h := newHero(t)
		h.Floor()
		h.Settings.Duration = 1 / float64(rate)
		h.Move, h.RunUp = 1, 1000
		h.play(rate)
		rig.Near(t, "the distance", h.feet().X, 180-180*180/(2*1000.0), 0.01)
		rig.Near(t, "the speed", h.velocity().X, 180, 1e-3)
	}
}

func TestAJumpReachesItsHeightUnlessItIsCutShort(t *testing.T) {
	const tenth = 0.1
	speed := math.Sqrt(2*rig.Gravity*64) - rig.Gravity*tenth
	cut := 64 - (1-0.5*0.5)*speed*speed/(2*rig.Gravity)
	for held, want := range map[bool]float64{true: 64, false: cut} {
		h := newHero(t)
		h.Floor()
		h.play(2)
		h.Jump = true
		h.play(6)
		h.Jump = held
		rig.Near(t, "the height", h.play(60), want, 0.05)
		rig.Near(t, "the number of jumps", h.count(event.Jumped), 1, 0)
		rig.Near(t, "the number of landings", h.count(event.Landed), 1, 0)
	}
}

func TestAJumpOffTheGroundNeedsCoyoteTimeABufferOrAnAirJump(t *testing.T) {
	// It leaves a ledge in the third tick, and lands 49 lower in the 22nd.
	for name, c := range map[string]struct {
		coyote, buffer float64
		airJumps       int64
		press          int
		want           float64
	}{
		"no help": {0, 0, 0, 6, 0}, "coyote time": {0.1, 0, 0, 6, 1}, "after coyote time": {0.1, 0, 0, 12, 0},
		"buffer": {0, 0.1, 0, 19, 1}, "before the buffer": {0, 0.1, 0, 12, 0}, "air jump": {0, 0, 1, 12, 1},
	} {
		h := newHero(t)
		h.block(-50, 0, 1, 10)
		h.block(-50, 49, 500, 60)
		h.Move, h.CoyoteTime, h.JumpBuffer, h.AirJumps = 1, c.coyote, c.buffer, c.airJumps
		h.play(c.press)
		h.Jump = true
		h.play(30)
		rig.Near(t, name+": the number of jumps", h.count(event.Jumped), c.want, 0)
	}
}

func TestItClimbsAStepOnlyUpToItsStepHeight(t *testing.T) {
	for height, want := range map[float64]vec{5.5: {X: 90, Y: -5.5}, 6.5: {X: 24}} {
		h := newHero(t)
		h.Floor()
		h.block(30, -height, 500, 0)
		h.Move = 1
		h.play(30)
		rig.Near(t, "the error in its place", h.feet().Distance(want), 0, 0.1)
	}
}

func TestItStandsAndRunsAtFullSpeedOnAWalkableSlopeAndSlidesDownASteepOne(t *testing.T) {
	for _, c := range []struct{ angle, move, want float64 }{{0.5, 0, 0}, {0.5, 1, 90}, {0.5, -1, -90}, {1, 0, rig.Gravity * math.Sin(1) / 8}} {
		h := newHero(t)
		corner, downhill := vec{X: -6}, vec{X: 1}.Rotate(c.angle)
		h.Spawn(rig.Static(physics.Box(2000, 20)), body.State{Position: corner.AddScaled(downhill.Perp(), 10), Angle: c.angle})
		h.Move, h.AirControl = c.move, 0
		h.play(30)
		rig.Near(t, "the error in its place", h.feet().Distance(downhill.Scale(c.want)), 0, 0.02*math.Abs(c.want)+0.05)
	}
}

func TestItRidesAPlatformAndKeepsThatVelocityInAJump(t *testing.T) {
	h := newHero(t)
	def := rig.Static(physics.Box(100, 10))
	def.Kind = body.Kinematic
	lift := h.Spawn(def, body.State{Position: vec{Y: 5}, Velocity: vec{X: 40, Y: -20}})
	h.play(10)
	offset := func() vec { return h.feet().Sub(h.StateOf(lift).Position) }
	before := offset()
	h.play(30)
	rig.Near(t, "its drift on the platform", offset().Distance(before), 0, 0.01)
	h.Jump = true
	h.play(1)
	rig.Near(t, "the error in its velocity", h.velocity().Distance(vec{X: 40, Y: -20 - math.Sqrt(2*rig.Gravity*64) + rig.Gravity*rig.Duration}), 0, 0.05)
}

func TestAFallIsLimitedInTheAirAndAlongAWall(t *testing.T) {
	for move, want := range map[float64]float64{0: 300, 1: 50} {
		h := newHero(t)
		h.block(6, -100, 20, 1000)
		h.Move, h.MaxFall, h.WallSlideSpeed = move, 300, 50
		h.play(40)
		rig.Near(t, "its speed", h.velocity().Y, want, 1e-3)
		rig.Near(t, "the side of the wall", float64(h.memory().Wall), 1, 0)
	}
}

func TestAJumpPassesACornerOnlyWithinTheCorrection(t *testing.T) {
	for overlap, want := range map[float64]float64{3: 64, 5: 16} {
		h := newHero(t)
		h.Floor()
		h.block(6-overlap, -60, 100, -40)
		h.Corner = 4
		h.play(2)
		h.Jump = true
		rig.Near(t, "the height", h.play(30), want, 1)
	}
}

func TestOneTickOfDropTakesItThroughAOneWayPlatform(t *testing.T) {
	h := newHero(t)
	def := rig.Static(physics.Box(100, 4))
	def.Side = vec{Y: -1}
	h.Spawn(def, rig.At(0, 2))
	h.block(-50, 60, 50, 70)
	rig.Near(t, "its height on the platform", h.play(10), 0, 0.05)
	h.Drop = true
	h.play(1)
	h.Drop = false
	h.play(40)
	rig.Near(t, "its depth below the platform", h.feet().Y, 60, 0.05)
}

// Its Strength of 3 weights moves a crate whose friction, at 0.6, is less than that.
func TestItPushesOnlyWhatItsStrengthCanMove(t *testing.T) {
	for mass, want := range map[float64]float64{2: 180, 6: 0} {
		h := newHero(t)
		h.Floor()
		def := rig.Dynamic(physics.Box(40, 20))
		def.Mass = mass
		crate := h.Spawn(def, rig.At(26, -10))
		h.Move, h.RunUp = 1, 1800
		h.play(90)
		rig.Near(t, "the crate's speed", h.StateOf(crate).Velocity.X, want, 2)
	}
}

func TestAKinematicBodyCrushesItOnlyAgainstSomething(t *testing.T) {
	for wall, want := range map[float64]float64{10: 1, 500: 0} {
		h := newHero(t)
		h.Floor()
		h.block(wall, -100, wall+50, 0)
		def := rig.Static(physics.Box(40, 40))
		def.Kind = body.Kinematic
		h.Spawn(def, body.State{Position: vec{X: -30, Y: -21}, Velocity: vec{X: 30}})
		h.play(24)
		rig.Near(t, "the number of crushes", h.count(event.Crushed), want, 0)
	}
}
