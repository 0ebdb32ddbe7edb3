package gallery

import (
	"math"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
)

// playOut runs the table until it is still, and checks every ball on every tick.
func playOut(t *testing.T, b *billiards) {
	t.Helper()
	energy := math.Inf(1)
	for from := b.Time; !b.still(); {
		if b.Time-from > 10 {
			t.Fatal("the balls still roll after 10 s")
		}
		var before [16]physics.Vec2
		for number, ball := range b.balls {
			before[number] = position(ball)
		}
		hold(b.Stage, 0, 1)
		sum := 0.0
		for number, ball := range b.balls {
			at := position(ball)
			sum += velocity(ball).LengthSquared()
			if potted(ball) {
				at = before[number]
			}
			near := func(reach float64) bool {
				return slices.ContainsFunc(b.pockets, func(pocket physics.Vec2) bool { return pocket.Distance(at) < reach })
			}
			if potted(ball) {
				if at.Y != trayLevel && !near(pocketRadius+hardestShot/60) {
					t.Fatalf("tick %d: ball %d was potted from %v", b.Ticks, number, at)
				}
				continue
			}
			onCloth := math.Abs(at.X) < 400.5-poolRadius && math.Abs(at.Y) < 200.5-poolRadius
			if !onCloth && !near(45) || near(pocketRadius-0.5) {
				t.Fatalf("tick %d: ball %d is at %v", b.Ticks, number, at)
			}
			for _, other := range b.balls[:number] {
				if gap := at.Distance(position(other)) - 2*poolRadius; gap < -0.5 {
					t.Fatalf("tick %d: ball %d overlaps another by %g", b.Ticks, number, -gap)
				}
			}
		}
		if sum > energy {
			t.Fatalf("tick %d: the energy rose from %g to %g", b.Ticks, energy, sum)
		}
		energy = sum
	}
}

func TestBreakKeepsEveryBallOnTheTableAndComesToRest(t *testing.T) {
	for shot := range 20 {
		b := startWith(t, billiardsScene(), newBilliards)
		if shot > 0 {
			components.Velocity.SetValue(b.balls[0], heading(0.002*float64(shot-10)).Scale(hardestShot))
		}
		playOut(t, b)
		scattered := 0
		for _, ball := range b.balls[1:] {
			if position(ball).Distance(xy(250, 0)) > 70 {
				scattered++
			}
		}
		if scattered < 8 {
			t.Errorf("break %d moved only %d balls out of the rack", shot, scattered)
		}
	}
}

func TestEveryPocketTakesTheCueBallAndItComesBack(t *testing.T) {
	for i := range 6 {
		b := startWith(t, billiardsScene(), newBilliards)
		b.rack()
		place(b.balls[0], b.pockets[i].Sub(xy(clamp(b.pockets[i].X, -80, 80), clamp(b.pockets[i].Y, -80, 80))))
		place(b.balls[1], xy(headSpot, 0))
		b.Input.Pointer = b.pockets[i]
		hold(b.Stage, scene.Click, 30)
		hold(b.Stage, 0, 1)
		if playOut(t, b); !potted(b.balls[0]) {
			t.Fatalf("the pocket at %v left the ball at %v", b.pockets[i], position(b.balls[0]))
		}
		hold(b.Stage, 0, 1)
		if at := position(b.balls[0]); at.Y != 0 || at.Distance(position(b.balls[1])) < 2*poolRadius {
			t.Errorf("the cue ball came back at %v", at)
		}
	}
}
