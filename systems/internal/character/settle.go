package character

// Finding a character's footing as the tick ends, and setting it down there.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/event"
)

func (a *agent) settle() {
	l := a.lengths
	in := &a.Controls
	moved := a.Position.Sub(a.bodies.Motion[a.Body].Origin.Center)
	a.findObstacles(a.snapReach(moved) + max(in.Step, in.Snap))
	a.findTouches()
	following := a.walking && !a.flung()
	ground := a.footing(2*l.Touch, following)
	snapped := ground == nil && following && a.snap(moved)
	if ground == nil {
		ground = a.footing(l.Slop, following)
		if !following && ground != nil && !a.stood {
			ground = nil
		}
	}
	if ground != nil && !following && !a.stood && !a.landed && a.aboutToLand(ground) {
		ground = nil
	}
	a.Resistance = 0
	if a.push != 0 {
		gained := (a.Velocity.Dot(a.Heading) - a.speed) / a.dt
		a.Resistance = max(0, min((a.push-float64(gained*a.loadRatio))*sign(a.push), math.Abs(a.push)))
	}

	if ground != nil {
		a.stand(ground, snapped)
	} else {
		a.Ground, a.GroundOwner, a.Normal = 0, 0, physics.Vec2{}
		if following {
			a.Coyote = in.CoyoteTime
		}
	}
	a.Wall, a.Ceiling = 0, a.bumped
	if wall := a.wall(); wall != nil {
		a.Wall = int8(-sign(wall.normal.Dot(a.right)))
		if ground == nil {
			a.LastWall, a.WallCoyote = a.Wall, in.CoyoteTime
			if a.GroundVelocity.Dot(wall.normal) < 0 {
				a.GroundVelocity = a.GroundVelocity.Project(a.up)
			}
		}
	}
	for i := range a.touches {
		a.Ceiling = a.Ceiling || a.overhead(a.touches[i].normal) && a.touches[i].gap <= 2*l.Touch
	}
	a.checkCrush()
	a.LastVelocity, a.LastPosition = a.Velocity, a.Position
}

// aboutToLand reports whether the character is a hair above ground and still
// falling. Its landing is then left to the impact, which keeps it from glancing off a slope.
func (a *agent) aboutToLand(ground *touch) bool {
	return a.weight > 0 && a.velocityOf(ground).Sub(a.Velocity).Dot(ground.normal) > a.lengths.Creep
}

// flung reports whether something has knocked the walking character off the ground, too hard for it to be snapped back.
func (a *agent) flung() bool {
	least := a.escapeSpeed()
	if a.bodies.Status[a.Body].Is(body.Jointed) { // a rope may lift it ever so gently
		least = a.lengths.Creep
	}
	if a.Velocity.Sub(a.GroundVelocity).Dot(a.floor) <= least {
		return false
	}
	for i := range a.touches {
		if t := &a.touches[i]; a.walkable(t.normal) && a.Velocity.Sub(a.velocityOf(t)).Dot(t.normal) <= a.lengths.Creep {
			return false
		}
	}
	return true
}

// escapeSpeed returns the speed that would take a character higher than it is snapped down from.
func (a *agent) escapeSpeed() float64 {
	return math.Sqrt(2 * a.weight * max(a.Controls.Snap, a.lengths.Slop))
}

// thrownBy reports whether dynamic ground has thrown the character, as a
// seesaw does when it stops. Its own run over a crest does not count.
func (a *agent) thrownBy(ground *touch) bool {
	if ground.fixed {
		return false
	}
	relative := a.Velocity.Sub(a.velocityOf(ground))
	return relative.Sub(relative.Project(a.Heading)).Dot(ground.normal) > a.escapeSpeed()
}

// snapReach returns how far below a character the ground that it was following may be, after it has moved.
func (a *agent) snapReach(moved physics.Vec2) float64 {
	reach := max(a.Shift.Dot(a.up), 0) + a.lengths.Slop
	if a.Controls.Snap == 0 {
		return reach
	}
	return reach + a.Controls.Snap + max(moved.Dot(a.up), 0) + float64(math.Abs(moved.Dot(a.right))*steepness(a.Controls.SlopeCosine))
}

// steepness returns the rise over the run of a slope with this cosine, up to a bound.
func steepness(cosine float64) float64 {
	return math.Sqrt(max(1-float64(cosine*cosine), 0)) / max(cosine, 0.1)
}

// snap sets the character down on the ground that it has just lost, and reports whether there was any.
func (a *agent) snap(moved physics.Vec2) bool {
	reach := a.snapReach(moved)
	share, hit := a.sweep(a.Position, a.up.Scale(-reach))
	if hit.obstacle == nil || a.thrownBy(&hit) {
		return false
	}
	// Flat ground may be lower only by a step, but a slope also by as much as it falls.
	depth, from := float64(reach*share), a.Position
	spare := steepness(a.Controls.SlopeCosine) - steepness(hit.normal.Dot(a.up))
	if a.Controls.Snap > 0 && depth > reach-float64(math.Abs(moved.Dot(a.right))*max(spare, 0)) {
		return false
	}
	a.Position = from.AddScaled(a.up, -depth)
	if !a.walkable(hit.normal) && !a.straddles(&hit) {
		a.Position = from
		return false
	}
	a.bodies.MarkChanged(a.Body)
	a.pairs.Follow(a.Body)
	a.findTouches()
	return true
}

// stand ends the character's tick on the ground, running along it.
func (a *agent) stand(ground *touch, snapped bool) {
	carrier, floor := a.velocityOf(ground), a.floorOf(ground)
	if !a.stood && !a.landed {
		a.announce(event.Landed, ground, a.dt, max(0, carrier.Sub(a.LastVelocity).Dot(ground.normal)))
	}
	heading := a.along(floor)
	if a.weight > 0 && (snapped || ground.fixed && a.walking) {
		a.Velocity = carrier.AddScaled(heading, a.Velocity.Sub(carrier).Dot(a.Heading))
		a.bodies.MarkChanged(a.Body)
	}
	a.Ground, a.GroundOwner, a.Normal = ground.Serial, ground.Owner, ground.normal
	if !a.walkable(ground.normal) {
		a.Normal = floor
	}
	a.GroundVelocity, a.Heading = carrier, heading
	a.Coyote, a.WallCoyote, a.AirJumps, a.Rising = a.Controls.CoyoteTime, 0, 0, false
}
