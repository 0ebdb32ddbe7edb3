package sideview

// The graphs, of which characters that are alike share one.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/character"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/force"
	"github.com/tendon2d/tendon/systems/internal/navigate/level"
	"github.com/tendon2d/tendon/systems/internal/navigate/plan"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/graph"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/moves"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/space"
)

const (
	// spareGraphs is how many more graphs are kept than there are agents.
	spareGraphs = 8
	// mostChunks is the size at which a graph is dropped, so that a journey through an endless level does not fill the memory.
	mostChunks = 1 << 14
	// shortestTick, in seconds, bounds the work of trying a flight. A follower at a higher tick rate is only more exact.
	shortestTick = 1.0 / 480
)

// graphs is a cache.
type graphs struct {
	all  []*cached // in the order in which they were made
	pass uint64    // counts the calls of sweep

	// The agent that was asked about last, as the next is usually of the same kind.
	last, next profile
	lastFound  *cached
}

type cached struct {
	*graph.Graph
	usedIn uint64
}

// profile is all that a graph depends on, but for the level.
type profile struct {
	traits
	outline []part
}

type traits struct {
	controls     character.Controls // with no inputs
	axes         space.Axes
	filter       collider.Filter
	weight, tick float64
}

// part is one solid collider, relative to the character's Position.
type part struct {
	shape physics.Shape
	pose  physics.Pose
}

// read sets the profile to that of an agent.
func (p *profile) read(world *plan.World, agent *plan.Agent) {
	sim := world.Engine
	controls := sim.Characters.Of(agent.Body).Controls
	stance := controls.Stance(world.Gravity, sim.Bodies.Settings(agent.Body), &force.Ambient{})
	controls.Move, controls.Climb, controls.Up = 0, 0, physics.Vec2{}
	controls.Jump, controls.Drop, controls.Dash = false, false, false
	p.traits = traits{
		controls: controls, axes: space.Axes{Right: stance.Right, Up: stance.Up}, weight: stance.Weight,
		tick: max(world.Duration, 1/world.TickRate, shortestTick),
	}
	p.outline = p.outline[:0]
	angle := sim.Bodies.State[agent.Body].Angle
	frame := physics.Pose{Rotation: sim.Bodies.Turn(agent.Body, angle)}
	for id := range sim.Colliders.OfBody(agent.Body) {
		def := sim.Colliders.Of(id)
		if def.Sensor || def.Shape.NumParts() == 0 {
			continue
		}
		if len(p.outline) == 0 {
			p.filter = world.Level.Relevant(def.Filter)
		}
		p.outline = append(p.outline, part{def.Shape, sim.Colliders.Placement(id).On(frame, angle)})
	}
}

func (p *profile) hash() uint64 {
	var h level.Hasher
	c := &p.controls
	h.Numbers(c.Speed, c.RunUp, c.AirControl, c.SlopeCosine, c.Step, c.Snap, c.JumpHeight, c.JumpCut, c.CoyoteTime, c.Corner)
	h.Numbers(c.MaxFall, c.WallSlideSpeed, c.ClimbSpeed, p.weight, p.tick, p.axes.Right.X, p.axes.Right.Y, p.axes.Up.X, p.axes.Up.Y)
	h.Flag(c.WallJump)
	h.Flag(c.FeelFriction)
	for _, word := range [...]uint64{uint64(c.AirJumps), p.filter.In, p.filter.Ignore, uint64(p.filter.Group)} {
		h.Word(word)
	}
	for _, own := range p.outline {
		facing := own.pose.Rotation.Apply(physics.V(1, 0))
		h.Numbers(own.pose.Position.X, own.pose.Position.Y, facing.X, facing.Y)
		h.Shape(own.shape)
	}
	return uint64(h)
}

func (p *profile) newGraph(world *plan.World, hash uint64) *graph.Graph {
	c := &p.controls
	body := space.Body{
		Axes: p.axes, Filter: p.filter, Lengths: world.Engine.Lengths,
		SlopeCosine: c.SlopeCosine, Step: c.Step, Snap: c.Snap, JumpHeight: c.JumpHeight, Climbs: c.ClimbSpeed > 0, Stride: float64(c.Speed * p.tick),
	}
	for _, own := range p.outline {
		for i := range own.shape.NumParts() {
			body.AddPart(own.shape.Part(i), own.pose)
		}
	}
	return graph.New(moves.NewMover(space.New(world.Level, body), *c, p.weight, p.tick), hash)
}

// of returns an agent's graph. It returns nil for one that has no weight, and so no floors.
func (g *graphs) of(world *plan.World, agent *plan.Agent) *graph.Graph {
	g.next.read(world, agent)
	if g.next.weight == 0 || len(g.next.outline) == 0 {
		return nil
	}
	if g.lastFound == nil || g.next.traits != g.last.traits || !slices.Equal(g.next.outline, g.last.outline) {
		g.last, g.next = g.next, g.last
		hash := g.last.hash()
		at := slices.IndexFunc(g.all, func(c *cached) bool { return c.Profile == hash })
		if at < 0 {
			at = len(g.all)
			g.all = append(g.all, &cached{Graph: g.last.newGraph(world, hash)})
		}
		g.lastFound = g.all[at]
	}
	g.lastFound.usedIn = g.pass
	return g.lastFound.Graph
}

func (g *graphs) invalidate(region physics.Bounds) {
	for _, c := range g.all {
		c.Space.Invalidate(region)
	}
}

// sweep drops the graphs that have grown too large, and those that have been idle longest, until few more are left than there are agents.
// A large graph is kept while a search is under way, which would have to make it again at once.
func (g *graphs) sweep(agents int, searching bool) {
	for len(g.all) > agents+spareGraphs {
		oldest := slices.MinFunc(g.all, func(a, b *cached) int { return cmp.Compare(a.usedIn, b.usedIn) })
		g.drop(func(c *cached) bool { return c == oldest })
	}
	g.drop(func(c *cached) bool { return c.Space.Len() > mostChunks && !searching })
	g.pass++
}

func (g *graphs) drop(unwanted func(*cached) bool) {
	if g.lastFound != nil && unwanted(g.lastFound) {
		g.lastFound = nil
	}
	g.all = slices.DeleteFunc(g.all, unwanted)
}
