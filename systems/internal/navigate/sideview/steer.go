package sideview

// Pressing the buttons that take a character along its route.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/moves"
)

// steer writes the character's inputs, and its Goal's outputs.
func (p *pilot) steer() {
	var b moves.Buttons
	goal := p.agent.Goal
	goal.Arrived, goal.Unreachable = false, true
	if p.graph != nil {
		b = p.buttons()
		near := p.withinRadius()
		goal.Arrived = near && p.still() || p.atEnd && p.route.Reached && !p.goalMoved() && p.nearEnd()
		goal.Unreachable = p.planned && !p.route.Reached && !near && goal.Point.Distance(p.goal) <= farGoal*p.size().X
	}
	in := p.agent.Character
	in.Move, in.Climb, in.Jump, in.Drop = b.Move, b.Climb, b.Jump, b.Drop
}

func (p *pilot) buttons() moves.Buttons {
	switch {
	case p.flying:
		return p.fly()
	case p.riding():
		return p.ride()
	case len(p.remaining()) == 0 || p.withinRadius():
		p.stalled = 0
		return p.halt()
	case p.memory.Swimming:
		return p.swim()
	}
	p.atEnd = p.atEnd && p.next == len(p.route.Moves)-1
	p.skipDone()
	move := &p.remaining()[0]
	var b moves.Buttons
	if move.Kind == moves.Climb || move.Kind.FromLadder() || p.memory.Climbing {
		b = p.climb(move)
	} else {
		b = p.walk()
		b.Drop = b.Drop || !p.flying && p.overRoute()
	}
	if p.flying || !p.stuck() {
		return b
	}
	return p.getUnstuck(b)
}

// withinRadius reports whether the character is near enough to its goal to stop.
func (p *pilot) withinRadius() bool {
	return p.supported() && !p.committed && !p.flying && p.last.Distance(p.agent.Goal.Point) < p.agent.Goal.Radius
}

// still reports whether the character has as good as stopped.
func (p *pilot) still() bool { return math.Abs(p.velocity.X) <= 2*p.graph.Space.Lengths.Creep }

// halt stops the character where it is, on a conveyor too.
func (p *pilot) halt() moves.Buttons {
	b := moves.Buttons{Jump: p.memory.Rising && p.memory.JumpHeld}
	if p.grounded() && p.onLevel() {
		b.Move = p.graph.Throttle(0, p.groundSpeed(p.memory.GroundVelocity))
	}
	return b
}

// onLevel reports whether the character's ground is still, or is a conveyor: it is not something that carries the character along.
func (p *pilot) onLevel() bool {
	if p.base == 0 {
		return true
	}
	floor, found := p.graph.Space.Below(p.at, p.graph.Space.Lengths.Margin)
	return found && floor.Track.Belt != 0
}

// groundSpeed returns the part of a velocity of the world that is along the character's ground, toward +x.
func (p *pilot) groundSpeed(velocity physics.Vec2) float64 { return velocity.Dot(p.memory.Heading) }

// skipDone passes over the moves on tracks that are done. The route's last move is never done.
func (p *pilot) skipDone() {
	for ; p.next < len(p.route.Moves)-1; p.next++ {
		move := &p.route.Moves[p.next]
		switch {
		case move.Kind.Flies() || !p.supported():
			return
		case move.Kind == moves.Walk && move.Speed != 0:
			if (p.at.X-move.To.X)*move.Speed < 0 {
				return
			}
		case !p.isAt(move):
			return
		}
	}
}

// steppedDown reports whether the controller has set the character down where a short fall was to take it.
func (p *pilot) steppedDown(fall *moves.Move) bool {
	return p.grounded() && !fall.Catches() && p.at.Y-fall.To.Y < (fall.From.Y-fall.To.Y)/4 && fall.To.Y < fall.From.Y && p.canWalkTo(fall.To)
}

// isAt reports whether the character has come to the end of a Walk or a Climb.
func (p *pilot) isAt(move *moves.Move) bool {
	l := &p.graph.Space.Lengths
	off := move.To.Sub(p.at)
	if move.Kind == moves.Walk {
		return p.standsAt(move.To.X)
	}
	if p.grounded() {
		return math.Abs(off.Y) <= l.Slop && math.Abs(off.X) <= l.Pixel
	}
	return math.Abs(off.Y) <= l.Touch && math.Abs(off.X) <= moves.Accuracy*l.Pixel
}

// standsAt reports whether the character has stopped at some x, or as near as a sloping wall lets it come.
func (p *pilot) standsAt(x float64) bool {
	l, off := &p.graph.Space.Lengths, math.Abs(x-p.at.X)
	return p.grounded() && p.still() && (off <= moves.Accuracy*l.Pixel || p.blocked && off <= l.Margin)
}

// walk takes the character along the ground, to the next place where it must stop or take off.
func (p *pilot) walk() moves.Buttons {
	index := p.next
	for index < len(p.route.Moves)-1 && p.route.Moves[index].Kind == moves.Walk && p.route.Moves[index].Speed != 0 {
		index++
	}
	move := &p.route.Moves[index]
	if (p.doubtful || p.outdated) && p.floorHasGone(move) {
		p.abandon()
		return p.halt()
	}
	if move.Kind.Flies() {
		return p.approach(index)
	}
	if index == len(p.route.Moves)-1 {
		// It stays where others keep it from the place, so that a crowd with one goal comes to rest.
		off := move.To.X - p.at.X
		barred := float64(p.memory.Wall)*off > 0
		stays := p.atEnd && (barred || math.Abs(off) <= p.graph.Space.Lengths.Slop)
		p.atEnd = p.grounded() && (p.isAt(move) || stays || (barred || p.atEnd) && p.inLine(off))
		if p.atEnd && move.To.Y-p.at.Y > p.size().Y/2 {
			p.abandon()
		}
		if p.atEnd {
			return p.halt()
		}
	}
	return p.runAt(p.stoppingSpeed(move.To.X-p.at.X, move.Grip))
}

// floorHasGone reports whether the character is about to run off a ledge on its way to a move. It may wait long for a new route, so it looks for itself.
func (p *pilot) floorHasGone(move *moves.Move) bool {
	end := move.To.X
	if move.Kind.Flies() {
		end = move.From.X
	}
	speed, distance := math.Abs(p.velocity.X), math.Abs(end-p.at.X)
	ahead := min(speed*speed/(2*move.Grip)+float64(2*(speed+p.graph.Speed)*p.dt), distance-p.graph.Brink())
	return p.grounded() && ahead > 0 && !p.hasFloorTo(p.at.X+math.Copysign(ahead, end-p.at.X))
}

// overRoute reports whether the character has run across a gap onto a one-way floor, where its route goes on underneath.
func (p *pilot) overRoute() bool {
	if len(p.remaining()) == 0 || !p.grounded() {
		return false
	}
	move := &p.remaining()[0]
	along, off := move.To.Sub(move.From), p.at.Sub(move.From)
	l := &p.graph.Space.Lengths
	if move.Kind != moves.Walk || off.X*(along.X-off.X) <= 0 || off.Y-along.Y*off.X/along.X < 2*l.Slop {
		return false
	}
	floor, found := p.graph.Space.Below(p.at, l.Slop)
	return found && floor.Track.OneWay
}

// stoppingSpeed returns the speed along the ground with which to stop after some distance in x.
func (p *pilot) stoppingSpeed(distance, grip float64) float64 {
	if !p.grounded() {
		return moves.StoppingSpeed(distance, p.velocity.X, p.graph.AirGrip(), p.dt)
	}
	if p.graph.FeelFriction {
		if floor, found := p.graph.Space.Below(p.at, p.graph.Space.Lengths.Margin); found {
			grip = min(grip, p.graph.GripOn(floor.Track))
		}
	}
	return moves.StoppingSpeed(distance, p.speed(), grip, p.dt)
}

// speed returns the character's speed along the ground, toward +x.
func (p *pilot) speed() float64 {
	return p.groundSpeed(p.world.Engine.Bodies.State[p.agent.Body].Velocity)
}

// runAt asks for a speed along the ground. It does not cut short a jump out of water.
func (p *pilot) runAt(speed float64) moves.Buttons {
	return moves.Buttons{Move: p.graph.Throttle(speed, p.groundSpeed(p.memory.GroundVelocity)), Jump: p.memory.Rising && p.memory.JumpHeld}
}

// climb takes the character along a ladder, or off it.
func (p *pilot) climb(move *moves.Move) moves.Buttons {
	l := &p.graph.Space.Lengths
	if p.searching {
		return p.halt()
	}
	if move.Kind.FromLadder() {
		return p.leaveLadder(move)
	}
	stride := float64(p.graph.ClimbSpeed * p.dt)
	off := move.To.Sub(p.at)
	if move.Kind.Flies() {
		off = move.From.Sub(p.at)
	}
	b := moves.Buttons{Move: max(-1, min(off.X/stride, 1))}
	if move.Kind != moves.Climb { // it stands as soon as its feet are on the floor
		if math.Abs(off.X) <= moves.Accuracy*l.Pixel {
			b.Climb = -min(l.Slop/stride, 1)
		}
		return b
	}
	p.atEnd = p.next == len(p.route.Moves)-1 && p.isAt(move)
	switch aside := math.Abs(off.X) > moves.Accuracy*l.Pixel; {
	case p.atEnd:
		return moves.Buttons{}
	case !p.memory.Climbing && !p.grounded(), aside && p.besideFloor():
		b.Climb = moves.Cling
	default:
		// It stops a hair above the height of a floor, so that it can step across onto that.
		b.Climb = max(-1, min((off.Y+float64(l.Touch/2))/stride, 1))
	}
	return b
}

// besideFloor reports whether a character on a ladder is still over the floor that it came from.
func (p *pilot) besideFloor() bool {
	_, found := p.graph.Space.Below(p.at, p.graph.Space.Lengths.Margin)
	return found
}

// swim makes for the start of the route, which is the nearest floor, and jumps out when it is there or at a wall.
func (p *pilot) swim() moves.Buttons {
	p.displaced = true
	off := p.route.Start.X - p.at.X
	b := moves.Buttons{Move: max(-1, min(off/p.size().X, 1)), Climb: 1}
	wantsOut := p.memory.Wall != 0 || math.Abs(off) < 2*p.size().X
	b.Jump = p.memory.Rising && p.memory.JumpHeld || wantsOut && !p.memory.JumpHeld
	return b
}
