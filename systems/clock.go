package systems

// Running fixed ticks at any frame rate, and drawing between them.

import (
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// Clock runs a game at Config.TickRate, whatever its frame rate. The zero value works.
type Clock struct {
	// MaxTicks is the largest number of ticks that one call of Advance runs. Any time
	// beyond that is dropped, so on a slow machine the game slows down and does not
	// fall ever further behind. The default is the ticks of a tenth of a second, and at least 2.
	MaxTicks int

	fraction float64
}

// Advance adds some seconds of real time to the clock. It calls game.Update once
// for each tick that is due, even while the game is paused, and returns the number
// of calls. A time that is negative or not finite is reported to OnError and ignored.
func (c *Clock) Advance(game *ecs.ECS, seconds float64) (ticks int) {
	w := bridge.Of(game.World)
	if !w.Check("Clock.Advance").Number("the seconds", seconds, 0, math.MaxFloat64) {
		return 0
	}
	most := float64(c.MaxTicks)
	if most <= 0 {
		most = max(2, math.Ceil(w.Config.TickRate/10))
	}
	const early = 1e-9 // of a tick, so that rounding never makes a frame of exactly one tick run none
	owed := c.fraction + float64(min(seconds, 1e9)*w.Config.TickRate)
	due := math.Floor(owed + early)
	c.fraction = max(owed-due, 0)
	ticks = int(min(due, most, math.MaxInt32))
	for range ticks {
		game.Update()
	}
	return ticks
}

// Fraction returns how much of the next tick has passed, from 0 to 1. Pass it to [DrawPose].
func (c *Clock) Fraction() float64 { return c.fraction }

// DrawPose returns where to draw an entity. It interpolates between the poses at
// the start and the end of the last tick, by a fraction that is clamped between
// 0 and 1. Motion is then smooth at any frame rate, and is shown one tick late.
//
// An entity that the game has spawned or moved since the last tick is drawn where
// it is now, so a teleport is never interpolated. During a pause, every entity is
// drawn where it is.
func DrawPose(entry *donburi.Entry, fraction float64) physics.Pose {
	return bridge.DrawPose(entry, fraction)
}
