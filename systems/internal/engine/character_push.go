package engine

// What a character does to the things in its way.

// nominalGravity, in pixels, gives a weightless character a weight to push with.
const nominalGravity = 1800

// shoulder returns what becomes of the character b's run along its Heading, given
// what is in the way. It does not drive into a wall, which would carry it up a
// steep one, and pushes a dynamic body with a force that its Strength limits.
func (w *World) shoulder(b *Body, run pace, speed, rate, wind float64) pace {
	ch, dt := b.Character, w.dt
	if rate == 0 {
		return run
	}
	gain, wish := (run.end(dt)-speed)/dt-wind, sign(ch.Controls.Move)
	if blocked, heft, most := w.burden(b, wish); !blocked && heft > 1 {
		// It asks for enough to speed the load up with itself, and for what went into friction last time.
		if push := float64(gain*wish*heft) + ch.Resistance; push > 0 {
			ch.push, ch.heft, ch.pace = float64(wish*min(push, most)), heft, b.Velocity.Dot(ch.Heading)
			return pace{speed, ch.push + wind}
		}
	}
	switch blocked, heft, most := w.burden(b, sign(gain)); {
	case blocked:
		return pace{speed, wind}
	case heft > 1:
		return pace{speed, max(-most, min(gain, most)) + wind}
	}
	return run
}

// burden says what the character b would drive into along toward times its
// Heading: something that it cannot move, or else how many times its own mass
// there is to move, and the hardest that it may push that, as an acceleration.
func (w *World) burden(b *Body, toward float64) (blocked bool, heft, most float64) {
	ch, l := b.Character, &w.Lengths
	weight := ch.weight
	if weight == 0 {
		weight = float64(nominalGravity * l.Pixel)
	}
	heft, most = 1, float64(ch.Controls.Strength*weight)
	for i := range w.touches {
		t := &w.touches[i]
		against, lift := -t.normal.Dot(ch.Heading)*toward, t.normal.Dot(ch.up)
		switch {
		case against < upright || ch.walkable(t.normal) && ch.weight > 0:
		case ch.weight == 0 && against < 1-upright && t.fixed(): // it slides along
		case t.fixed() || lift > upright && !ch.walking && ch.weight > 0:
			// What leans would wedge it off its feet, so it stops driving a little sooner.
			near := t.gap <= 2*l.Touch || ch.walking && against < 1-upright
			blocked = blocked || near && (!ch.overhead(t.normal) || ch.walking && against > glancing)
		default:
			if heft += float64(t.body.Def.Mass * b.invMass); lift > upright && ch.walking {
				most = min(most, weight*against/lift/2) // any more would lift it off its feet
			}
		}
	}
	return blocked, heft, most
}
