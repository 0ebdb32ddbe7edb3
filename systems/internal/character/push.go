package character

// What a character does to the things in its way.

import "github.com/tendon2d/tendon/systems/internal/tuning"

// limitRun returns what becomes of the character's run along its Heading, given
// what is in the way. It does not drive into a wall, which would carry it up a
// steep one, and pushes a dynamic body with a force that its Strength limits.
func (c *controller) limitRun(run ramp, speed, rate, external float64) ramp {
	dt := c.dt
	if rate == 0 {
		return run
	}
	gain, wish := (run.end(dt)-speed)/dt-external, sign(c.move)
	if blocked, loadRatio, most := c.obstruction(wish); !blocked && loadRatio > 1 {
		// It pushes hard enough to accelerate the load with itself, and to make up for what friction took in
		// the last tick.
		if push := float64(gain*wish*loadRatio) + c.Resistance; push > 0 {
			c.push = float64(wish * min(push, most))
			c.loadRatio = loadRatio
			c.startSpeed = c.Velocity.Dot(c.Heading)
			return ramp{speed, c.push + external}
		}
	}
	switch blocked, loadRatio, most := c.obstruction(sign(gain)); {
	case blocked:
		return ramp{speed, external}
	case loadRatio > 1:
		return ramp{speed, max(-most, min(gain, most)) + external}
	}
	return run
}

// obstruction says what the character would run into along toward times its Heading: either something
// that it cannot move, or else how many times its own mass there is to move, and the hardest that it
// may push that, as an acceleration.
func (c *controller) obstruction(toward float64) (blocked bool, loadRatio, most float64) {
	l := c.lengths
	weight := c.weight
	if weight == 0 {
		weight = float64(tuning.NominalGravity * l.Pixel)
	}
	loadRatio = 1
	most = float64(c.Controls.Strength * weight)
	for i := range c.touches {
		t := &c.touches[i]
		against, lift := -t.normal.Dot(c.Heading)*toward, t.normal.Dot(c.up)
		switch {
		case against < tuning.UprightSine || c.walkable(t.normal) && c.weight > 0:
		case c.weight == 0 && against < 1-tuning.UprightSine && t.fixed: // it slides along
		case t.fixed || lift > tuning.UprightSine && !c.walking && c.weight > 0:
			// A sloping surface would wedge it off its feet, so it stops a little sooner at one.
			near := t.gap <= 2*l.Touch || c.walking && against < 1-tuning.UprightSine
			blocked = blocked || near && (!c.overhead(t.normal) || c.walking && against > tuning.GlancingSine)
		default:
			loadRatio += float64(c.bodies.Of(t.body).Mass * c.bodies.Of(c.Body).InvMass)
			if lift > tuning.UprightSine && c.walking {
				most = min(most, weight*against/lift/2) // any more would lift it off its feet
			}
		}
	}
	return blocked, loadRatio, most
}
