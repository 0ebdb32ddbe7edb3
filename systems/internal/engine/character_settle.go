package engine

// A character's footing: when it strikes something, and as the tick ends.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// footfall is told of an impact of c at time t, before it is applied, for each
// of its bodies that is a character. Having no friction, one would glance off a
// slope; this turns its path to run along walkable ground, and to stop at the
// foot of any other. The normal points toward b.
func (w *World) footfall(c *contact, b *Body, t float64, path, otherPath *physics.Motion, normal, point physics.Vec2, bounces bool) {
	ch, other := b.Character, c.other(b)
	if !w.Steering {
		return
	}
	carrier := surfaceVelocity(other, otherPath, point, normal)
	relative := path.Velocity.Sub(carrier)
	closing := -relative.Dot(normal)
	if closing <= 0 {
		return
	}
	ch.bumped = ch.bumped || ch.overhead(normal)
	if ch.walkable(normal) && !ch.stood && !ch.landed {
		ch.landed, ch.AirJumps = true, 0
		w.announce(Landed, b, &touch{obstacle: &obstacle{body: other, tile: c.tile}, normal: normal, point: point}, t, closing)
	}
	switch against := normal.Dot(ch.Heading); {
	case bounces:
		if ch.walkable(normal) {
			ch.walking, ch.stood, ch.Rising = false, false, false
		}
	case ch.weight == 0:
	case ch.walkable(normal):
		heading := ch.along(normal)
		velocity := carrier.AddScaled(heading, relative.Dot(ch.Heading)).AddScaled(normal, -closing)
		ch.walking, ch.floor, ch.Heading = true, normal, heading
		w.unweight(b, c)
		w.redirect(b, t, path, velocity, heading.Scale(ch.run).AddScaled(normal, -ch.weight*normal.Dot(ch.up)))
	case ch.walking && math.Abs(against) > glancing &&
		(other.kind == Static && math.Abs(normal.Dot(ch.floor)) > upright || other.kind == Dynamic && ch.Controls.Strength == 0):
		// Only its own speed is taken away: what comes at it still hits it.
		own := max(0, min(closing, -float64(path.Velocity.Dot(ch.Heading)*against)))
		acceleration := b.pull.AddScaled(ch.Heading, -ch.run)
		ch.run = 0
		w.redirect(b, t, path, path.Velocity.AddScaled(ch.Heading, own/against), acceleration)
	}
}

// unweight takes the load off the ground that the character b is leaving for
// that of c. The solver would take this sub-step's impulse back, and slow it.
func (w *World) unweight(b *Body, c *contact) {
	for old := range b.contacts {
		if old != c && old.placed && old.fixed() && !old.ghost && math.Abs(old.normal.Dot(b.Character.up)) >= b.Character.Controls.SlopeCosine {
			old.forces = forces{}
			w.changeLane(old)
		}
	}
}

// redirect gives b, whose path from time t on is path, a new velocity, and an acceleration for the rest of the tick.
func (w *World) redirect(b *Body, t float64, path *physics.Motion, velocity, acceleration physics.Vec2) {
	if b.pull, path.Velocity = acceleration, velocity; b.slot == 0 {
		path.Acceleration = acceleration
	} else {
		w.drive(b)
	}
	w.deflect(b, t, path)
}

// settleAll finds each character's footing as the tick ends.
func (w *World) settleAll() {
	if !w.Steering {
		return
	}
	for _, b := range w.characters {
		if b.awake {
			w.settle(b)
		}
	}
}

func (w *World) settle(b *Body) {
	ch, l := b.Character, &w.Lengths
	in := &ch.Controls
	moved := b.Position.Sub(b.origin.center)
	w.survey(b, w.snapReach(ch, moved)+max(in.Step, in.Snap))
	w.feel(b)
	glued := ch.walking && !w.flung(b)
	ground := w.footing(b, 2*l.Touch, glued)
	snapped := ground == nil && glued && w.snap(b, moved)
	if ground == nil {
		ground = w.footing(b, l.Slop, glued)
		if !glued && ground != nil && !ch.stood {
			ground = nil
		}
	}
	if ground != nil && !glued && !ch.stood && !ch.landed && w.aboutToLand(b, ground) {
		ground = nil
	}
	if ch.Resistance = 0; ch.push != 0 {
		gained := (b.Velocity.Dot(ch.Heading) - ch.pace) / w.dt
		ch.Resistance = max(0, min((ch.push-float64(gained*ch.heft))*sign(ch.push), math.Abs(ch.push)))
	}

	if ground != nil {
		w.stand(b, ground, snapped)
	} else if ch.Ground, ch.GroundOwner, ch.Normal = 0, 0, (physics.Vec2{}); glued {
		ch.Coyote = in.CoyoteTime
	}
	ch.Wall, ch.Ceiling = 0, ch.bumped
	if wall := w.wall(b); wall != nil {
		ch.Wall = int8(-sign(wall.normal.Dot(ch.right)))
		if ground == nil {
			ch.LastWall, ch.WallCoyote = ch.Wall, in.CoyoteTime
			if ch.Carried.Dot(wall.normal) < 0 {
				ch.Carried = ch.Carried.Project(ch.up)
			}
		}
	}
	for i := range w.touches {
		ch.Ceiling = ch.Ceiling || ch.overhead(w.touches[i].normal) && w.touches[i].gap <= 2*l.Touch
	}
	w.checkCrush(b)
	ch.Left, ch.At = b.Velocity, b.Position
}

// aboutToLand reports whether the character b is a hair above ground and still
// falling. Its landing is then left to the impact, which keeps it from glancing off a slope.
func (w *World) aboutToLand(b *Body, ground *touch) bool {
	return b.Character.weight > 0 && ground.velocity().Sub(b.Velocity).Dot(ground.normal) > w.Lengths.Creep
}

// flung reports whether something has knocked the walking character b off the ground, too hard for it to be snapped back.
func (w *World) flung(b *Body) bool {
	ch := b.Character
	least := w.escapeSpeed(ch)
	if b.jointed() { // a rope may lift it ever so gently
		least = w.Lengths.Creep
	}
	if b.Velocity.Sub(ch.Carried).Dot(ch.floor) <= least {
		return false
	}
	for i := range w.touches {
		if t := &w.touches[i]; ch.walkable(t.normal) && b.Velocity.Sub(t.velocity()).Dot(t.normal) <= w.Lengths.Creep {
			return false
		}
	}
	return true
}

// escapeSpeed returns the speed that would take a character higher than it is snapped down from.
func (w *World) escapeSpeed(ch *Character) float64 {
	return math.Sqrt(2 * ch.weight * max(ch.Controls.Snap, w.Lengths.Slop))
}

// outflies reports whether dynamic ground has thrown the character b, as a
// seesaw does when it stops. Its own run over a crest does not count.
func (w *World) outflies(b *Body, ground *touch) bool {
	if ground.fixed() {
		return false
	}
	relative := b.Velocity.Sub(ground.velocity())
	return relative.Sub(relative.Project(b.Character.Heading)).Dot(ground.normal) > w.escapeSpeed(b.Character)
}

// snapReach returns how far below a character the ground that it was following may be, after it has moved.
func (w *World) snapReach(ch *Character, moved physics.Vec2) float64 {
	reach := max(ch.shift.Dot(ch.up), 0) + w.Lengths.Slop
	if ch.Controls.Snap == 0 {
		return reach
	}
	return reach + ch.Controls.Snap + max(moved.Dot(ch.up), 0) + float64(math.Abs(moved.Dot(ch.right))*steepness(ch.Controls.SlopeCosine))
}

// steepness returns the rise over the run of a slope with this cosine, up to a bound.
func steepness(cosine float64) float64 {
	return math.Sqrt(max(1-float64(cosine*cosine), 0)) / max(cosine, 0.1)
}

// snap sets the character b down on the ground that it has just lost, and reports whether there was any.
func (w *World) snap(b *Body, moved physics.Vec2) bool {
	ch := b.Character
	reach := w.snapReach(ch, moved)
	share, hit := w.sweep(b, b.Position, ch.up.Scale(-reach))
	if hit.obstacle == nil || w.outflies(b, &hit) {
		return false
	}
	// Flat ground may be lower only by a step, but a slope also by as much as it falls.
	depth, from := float64(reach*share), b.Position
	spare := steepness(ch.Controls.SlopeCosine) - steepness(hit.normal.Dot(ch.up))
	if ch.Controls.Snap > 0 && depth > reach-float64(math.Abs(moved.Dot(ch.right))*max(spare, 0)) {
		return false
	}
	if b.Position = from.AddScaled(ch.up, -depth); !ch.walkable(hit.normal) && !w.straddles(b, &hit) {
		b.Position = from
		return false
	}
	w.markChanged(b)
	if box := b.Def.Shape.Bounds(b.Pose()).Inflate(w.Lengths.Pad); !w.boxes[b.ID].ContainsBounds(box) {
		if w.boxes[b.ID] = w.boxes[b.ID].Union(box); !w.fats[b.ID].ContainsBounds(box) {
			w.refit(b)
		}
	}
	w.feel(b)
	return true
}

// stand ends the character b's tick on the ground, running along it.
func (w *World) stand(b *Body, ground *touch, snapped bool) {
	ch := b.Character
	carrier, floor := ground.velocity(), ch.floorOf(ground)
	if !ch.stood && !ch.landed {
		w.announce(Landed, b, ground, w.dt, max(0, carrier.Sub(ch.Left).Dot(ground.normal)))
	}
	heading := ch.along(floor)
	if ch.weight > 0 && (snapped || ground.fixed() && ch.walking) {
		b.Velocity = carrier.AddScaled(heading, b.Velocity.Sub(carrier).Dot(ch.Heading))
		w.markChanged(b)
	}
	ch.Ground, ch.GroundOwner, ch.Normal = ground.body.Serial, ground.body.Owner, ground.normal
	if !ch.walkable(ground.normal) {
		ch.Normal = floor
	}
	ch.Carried, ch.Heading = carrier, heading
	ch.Coyote, ch.WallCoyote, ch.AirJumps, ch.Rising = ch.Controls.CoyoteTime, 0, 0, false
}
