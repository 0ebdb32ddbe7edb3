package character

// A character's speed along one axis, through one tick.

import "math"

// ramp is a speed that changes steadily through a tick.
type ramp struct{ start, acceleration float64 }

func (p ramp) end(dt float64) float64 { return p.start + float64(p.acceleration*dt) }
func (p ramp) travel(dt float64) float64 {
	return float64((p.start + float64(p.acceleration*dt/2)) * dt)
}

// fitRamp returns the ramp with the given mean and final speeds. A path that
// bends in mid-tick is replaced by this, which ends in the same place at the
// same speed, so that the tick rate does not matter.
func fitRamp(mean, end, dt float64) ramp {
	return ramp{float64(2*mean) - end, 2 * (end - mean) / dt}
}

// approach takes speed toward target at rate, which may be infinite, and keeps it there as far as that
// rate can against the external acceleration.
func approach(speed, target, rate, external, dt float64) ramp {
	residual := external - max(-rate, min(external, rate))
	if speed == target {
		return ramp{speed, residual}
	}
	if math.IsInf(rate, 1) {
		return ramp{target, 0}
	}
	first := external + math.Copysign(rate, target-speed)
	reached := (target - speed) / first
	if !(reached >= 0 && reached < dt) {
		return ramp{speed, first}
	}
	rest := dt - reached
	gained := float64(residual * rest)
	return fitRamp(target+(float64((speed-target)*reached)+float64(gained*rest))/(2*dt), target+gained, dt)
}

// fall returns the ramp of an upward speed under an acceleration, which may not take it below -limit.
func fall(speed, acceleration, limit, dt float64) ramp {
	free := ramp{max(speed, -limit), acceleration}
	if free.end(dt) >= -limit {
		return free
	}
	return approach(free.start, -limit, -acceleration, 0, dt)
}

// stretches are ramps that follow each other within a tick.
type stretches struct {
	last            ramp
	count           int
	seconds, travel float64
	speed           float64 // at the end
}

func (s *stretches) add(next ramp, seconds float64) {
	s.last = next
	s.count++
	s.seconds += seconds
	s.travel += next.travel(seconds)
	s.speed = next.end(seconds)
}

// joined returns the one ramp that ends in the same place, at the same speed.
func (s *stretches) joined() ramp {
	if s.count == 1 {
		return s.last
	}
	return fitRamp(s.travel/s.seconds, s.speed, s.seconds)
}
