package systems

// Fixed ticks from frames of any length, and poses for the frames between them.

import (
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// Clock runs a game at Config.TickRate, whatever its frame rate. The zero value works.
type Clock struct {
	// MaxTicks is the most ticks that one Advance runs. Time beyond that is
	// dropped, so a slow machine slows the game and never falls further behind.
	// The default is a tenth of a second's worth, and at least 2.
	MaxTicks int

	fraction float64
}

// Advance lets some seconds of real time pass. It calls game.Update once for
// each tick that falls due, also while the game is paused, and returns how often.
// A time that is negative or not finite is reported to OnError, and none passes.
func (c *Clock) Advance(game *ecs.ECS, seconds float64) (ticks int) {
	s := stateOf(game.World)
	if !s.argumentsOf("Clock.Advance").number("the seconds", seconds, 0, math.MaxFloat64) {
		return 0
	}
	most := float64(c.MaxTicks)
	if most <= 0 {
		most = max(2, math.Ceil(s.config.TickRate/10))
	}
	const early = 1e-9 // of a tick, so that rounding never makes a frame of exactly one tick run none
	owed := c.fraction + float64(min(seconds, 1e9)*s.config.TickRate)
	due := math.Floor(owed + early)
	c.fraction, ticks = max(owed-due, 0), int(min(due, most, math.MaxInt32))
	for range ticks {
		game.Update()
	}
	return ticks
}

// Fraction returns how much of the next tick has passed, from 0 to 1. Give it to [DrawPose].
func (c *Clock) Fraction() float64 { return c.fraction }

// DrawPose returns where to draw an entity: a fraction of the way from where
// the last tick began to where it ended. So motion is smooth at any frame rate,
// and shown one tick late.
//
// An entity that the game has spawned or moved since is drawn where it is, so a
// teleport is never smeared, and so is everything in a pause. The fraction is held between 0 and 1.
func DrawPose(entry *donburi.Entry, fraction float64) physics.Pose {
	now := PoseOf(entry)
	if entry == nil || !entry.Valid() || !(fraction < 1) {
		return now
	}
	s := findState(entry.World)
	if s == nil || s.paused {
		return now
	}
	b := s.bodyOf(entry.Entity())
	if b == nil || b.Position != now.Position || b.Angle != valueOr(entry, components.Rotation) {
		return now
	}
	return b.Between(max(fraction, 0))
}
