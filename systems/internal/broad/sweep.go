package broad

// Boxing each body's path, as the tick begins and when the path changes.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/prefetch"
	"github.com/tendon2d/tendon/systems/internal/spatial"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// putEscaped moves in the index the colliders that have left their enlarged bounds.
func (p *Phase) putEscaped() {
	table.Reserve(&p.reindexed, len(p.bodies.Moving)/2)
	first := len(p.reindexed)
	for i := range table.Marked(p.escaped) {
		p.moving.Prefetch(collider.ID(i))
		p.escaped[i] = 0
		p.Reindex(collider.ID(i))
	}
	p.moving.Expect(len(p.reindexed) - first)
	for _, id := range p.reindexed {
		if p.moving.Has(id) {
			p.moving.Put(id, *p.moving.Box(id))
		}
	}
}

// Sweep sets the travel of these bodies, which have just been launched, and the Bounds
// of their colliders. It must come before Run. Workers may call it at once, for different bodies.
func (p *Phase) Sweep(ids []body.ID) {
	motions, dt := p.bodies.Motion, p.bodies.Clock.Duration
	jostling := p.lengths.Pad * p.lengths.Pad / (dt * dt) // the square of the speed below which the pad is room enough
	for _, of := range ids {
		m := &motions[of]
		path := &m.Path
		travel, turned := span(path.Velocity.Scale(dt)), 0.0
		switch {
		case path.Acceleration == physics.Vec2{}:
		case p.bodies.Status[of].Is(body.WasSupported):
			// A parabola stays between its ends and the point where their tangents meet. Asking whether it
			// has an apex would give a smaller box, but for a body at rest the processor cannot predict the answer.
			half := path.Velocity.Scale(dt / 2)
			travel = span(half).Union(span(half.Scale(2).AddScaled(path.Acceleration, dt*dt/2)))
		default:
			travel = path.Travel(dt)
		}
		if m.Turns() && p.bodies.Of(of).TurnRadius != 0 {
			turned = float64((math.Abs(path.AngularVelocity) + float64(math.Abs(path.AngularAcceleration)*dt/2)) * dt)
		}
		if p.bodies.Status[of].Is(body.InCrowd) && path.Velocity.LengthSquared() > jostling {
			travel, turned = jostled(&travel, turned, p.bodies.Of(of))
		}
		m.SetTravel(travel, turned)
	}
	if len(ids) > 0 { // the next call is most likely for the bodies that follow
		next := motions[ids[len(ids)-1]:]
		prefetch.Slice(next[:min(len(ids), len(next))])
	}
	colliders, tick := p.colliders, uint32(p.bodies.Clock.Tick%tuning.ShrinkEvery)
	for _, of := range ids {
		for id := colliders.First(of); id != 0; id = colliders.Next(id) {
			bounds, enlarged := colliders.EncloseOn(id, &motions[of]), p.moving.Box(id)
			if !spatial.Inside(bounds, enlarged) || uint32(id)%tuning.ShrinkEvery == tick && p.oversized(id, motions[of].Path.Velocity) {
				*enlarged = p.enlarge(id)
				p.escaped[id] = 1
			}
		}
	}
}

// jostled widens the travel and the turn of a body in a crowd. Its neighbours will deflect it, and a search in mid-tick costs far more than a few spare contacts.
func jostled(travel *physics.Bounds, turned float64, def *body.Properties) (physics.Bounds, float64) {
	size := travel.Size()
	extra := min(float64(tuning.JostleShare*(size.X+size.Y+float64(turned*def.TurnRadius))), float64(tuning.JostleThickness*def.Thickness))
	if def.TurnRadius != 0 {
		turned += extra / def.TurnRadius
	}
	return travel.Inflate(extra), turned
}

// turning returns the most that a path turns a body's outline from where it began the tick, in the next seconds.
func (p *Phase) turning(of body.ID, path *physics.Motion, seconds float64) float64 {
	if p.bodies.Of(of).TurnRadius == 0 {
		return 0
	}
	return p.bodies.Motion[of].Turning(path, seconds)
}

// Extend widens the Bounds of a body's colliders to hold its path from time t
// on, and reports whether it did. Unless always is set, it does nothing while
// the path stays within what has been searched.
func (p *Phase) Extend(of body.ID, t float64, always bool) bool {
	var path physics.Motion
	p.bodies.PathAt(&path, of, t)
	m, status, left := &p.bodies.Motion[of], &p.bodies.Status[of], p.bodies.Clock.Duration-t
	travel, turned := path.Travel(left).Offset(path.Position.Sub(m.Origin.Center)), p.turning(of, &path, left)
	spare := float64(tuning.SpareShare*p.lengths.Pad) - float64(p.bodies.Of(of).TurnRadius*max(turned-m.Turned(), 0))
	if !always && !status.Is(body.Bypassed) && spare >= 0 && m.Travel().Inflate(spare).ContainsBounds(travel) {
		return false
	}
	m.SetTravel(m.Travel().Union(travel), max(m.Turned(), turned))
	status.Flags &^= body.Bypassed
	for id := range p.colliders.OfBody(of) {
		p.colliders.Enclose(id)
		p.Update(id)
	}
	if status.Is(body.InSolver) {
		p.bodies.SetRoom(of, p.lengths)
	}
	return true
}

// Follow widens the Bounds of a body's colliders to hold them where its State
// has them. It is for a body that has been moved after its path has ended.
func (p *Phase) Follow(of body.ID) {
	for id := range p.colliders.OfBody(of) {
		box := &p.colliders.Bounds[id]
		*box = box.Union(p.colliders.Of(id).Bounds(p.colliders.Frame(id)).Inflate(p.lengths.Pad))
		p.Update(id)
	}
}
