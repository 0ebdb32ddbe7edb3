package character

import "github.com/tendon2d/tendon/systems/internal/tuning"

// What a character does to the things in its way.

// limitRun returns what becomes of the character's run along its Heading, given
// what is in the way. It does not drive into a wall, which would carry it up a
// steep one, and pushes a dynamic body with a force that its Strength limits.
func (a *agent) limitRun(run ramp, speed, rate, wind float64) ramp {
	dt := a.dt
	if rate == 0 {
		return run
	}
	gain, wish := (run.end(dt)-speed)/dt-wind, sign(a.Controls.Move)
	if blocked, loadRatio, most := a.resistance(wish); !blocked && loadRatio > 1 {
		// It asks for enough to speed the load up with itself, and for what went into friction last time.
		if push := float64(gain*wish*loadRatio) + a.Resistance; push > 0 {
			a.push, a.loadRatio, a.speed = float64(wish*min(push, most)), loadRatio, a.Velocity.Dot(a.Heading)
			return ramp{speed, a.push + wind}
		}
	}
	switch blocked, loadRatio, most := a.resistance(sign(gain)); {
	case blocked:
		return ramp{speed, wind}
	case loadRatio > 1:
		return ramp{speed, max(-most, min(gain, most)) + wind}
	}
	return run
}

// resistance says what the character would drive into along toward times its
// Heading: something that it cannot move, or else how many times its own mass
// there is to move, and the hardest that it may push that, as an acceleration.
func (a *agent) resistance(toward float64) (blocked bool, loadRatio, most float64) {
	l := a.lengths
	weight := a.weight
	if weight == 0 {
		weight = float64(tuning.NominalGravity * l.Pixel)
	}
	loadRatio, most = 1, float64(a.Controls.Strength*weight)
	for i := range a.touches {
		t := &a.touches[i]
		against, lift := -t.normal.Dot(a.Heading)*toward, t.normal.Dot(a.up)
		switch {
		case against < tuning.UprightSine || a.walkable(t.normal) && a.weight > 0:
		case a.weight == 0 && against < 1-tuning.UprightSine && t.fixed: // it slides along
		case t.fixed || lift > tuning.UprightSine && !a.walking && a.weight > 0:
			// What leans would wedge it off its feet, so it stops driving a little sooner.
			near := t.gap <= 2*l.Touch || a.walking && against < 1-tuning.UprightSine
			blocked = blocked || near && (!a.overhead(t.normal) || a.walking && against > tuning.GlancingSine)
		default:
			loadRatio += float64(a.bodies.Of(t.body).Mass * a.bodies.Of(a.Body).InvMass)
			if lift > tuning.UprightSine && a.walking {
				most = min(most, weight*against/lift/2) // any more would lift it off its feet
			}
		}
	}
	return blocked, loadRatio, most
}
