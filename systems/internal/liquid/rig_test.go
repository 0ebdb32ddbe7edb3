package liquid_test

// A world for the tests. Lengths are pixels with y down, and the floor of a tank is at y = 0.

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const (
	size    = 8.0 // of a default particle
	gravity = 980.0
)

var (
	v          = physics.V
	everywhere physics.Shape
)

type rig struct {
	*testing.T
	game  *ecs.ECS
	world donburi.World
	// origin is added to every position that goes in, and taken from each that comes out.
	origin physics.Vec2
}

func newRig(t *testing.T) *rig { return configured(t, systems.Config{Gravity: v(0, gravity)}) }

func configured(t *testing.T, cfg systems.Config) *rig {
	r := &rig{T: t, game: ecs.NewECS(donburi.NewWorld())}
	r.world = r.game.World
	if cfg.OnError == nil {
		cfg.OnError = func(err error) { t.Error(err) }
	}
	systems.Install(r.game, cfg)
	return r
}

// place spawns something that fills a box.
func (r *rig) place(kind func(physics.Shape, ...archetypes.Option) archetypes.Archetype, x0, y0, x1, y1 float64, options ...archetypes.Option) *donburi.Entry {
	return kind(physics.Box(x1-x0, y1-y0), options...).Spawn(r.world, r.origin.X+(x0+x1)/2, r.origin.Y+(y0+y1)/2)
}

func (r *rig) wall(x0, y0, x1, y1 float64, options ...archetypes.Option) *donburi.Entry {
	return r.place(archetypes.Ground, x0, y0, x1, y1, options...)
}

// tank makes one from x = 0 to a width, and returns its floor.
func (r *rig) tank(width float64) *donburi.Entry {
	r.wall(-20, -2000, 0, 0)
	r.wall(width, -2000, width+20, 0)
	return r.wall(-20, 0, width+20, 20)
}

func (r *rig) water(x0, y0, x1, y1 float64, options ...archetypes.Option) donburi.Entity {
	return r.place(archetypes.Liquid, x0, y0, x1, y1, options...).Entity()
}

func with(data components.LiquidData) archetypes.Option {
	return archetypes.Set(components.Liquid, data)
}

func (r *rig) ticks(count int) {
	for range count {
		r.game.Update()
	}
}

func (r *rig) run(seconds float64) { r.ticks(int(math.Round(seconds / systems.TickDuration(r.world)))) }

// settle runs until all of some entities sleep, and fails if that takes longer than some seconds.
func (r *rig) settle(seconds float64, entities ...donburi.Entity) {
	r.Helper()
	for time := 0.0; time < seconds; time += 0.25 {
		r.run(0.25)
		asleep := true
		for _, entity := range entities {
			asleep = asleep && systems.Asleep(r.world, entity)
		}
		if asleep {
			r.Logf("asleep after %g s", time+0.25)
			return
		}
	}
	r.Errorf("awake after %g s, with a drop at a speed of %.3g", seconds, r.fastest(entities[0]))
}

func (r *rig) drops(liquid donburi.Entity) []systems.Drop {
	drops := systems.Drops(r.world, liquid, nil)
	for i := range drops {
		drops[i].Position = drops[i].Position.Sub(r.origin)
	}
	return drops
}

func (r *rig) at(entry *donburi.Entry) physics.Vec2 {
	return components.Position.GetValue(entry).Sub(r.origin)
}

func (r *rig) fastest(liquid donburi.Entity) (speed float64) {
	for _, d := range r.drops(liquid) {
		speed = max(speed, d.Velocity.Length())
	}
	return speed
}

// mean returns the mean position and velocity of a liquid's drops.
func (r *rig) mean(liquid donburi.Entity) (mean systems.Drop) {
	drops := r.drops(liquid)
	for _, d := range drops {
		mean.Position = mean.Position.AddScaled(d.Position, 1/float64(len(drops)))
		mean.Velocity = mean.Velocity.AddScaled(d.Velocity, 1/float64(len(drops)))
	}
	return mean
}

// surface returns the y of a liquid's surface between two values of x: half a particle above the mean of the top layer.
func (r *rig) surface(liquid donburi.Entity, x0, x1 float64) float64 {
	tops := make([]float64, int((x1-x0)/(1.5*size)))
	for _, d := range r.drops(liquid) {
		if column := int(math.Floor((d.Position.X - x0) / (1.5 * size))); column >= 0 && column < len(tops) {
			tops[column] = min(tops[column], d.Position.Y)
		}
	}
	sum := 0.0
	for _, top := range tops {
		sum += top
	}
	return sum/float64(len(tops)) - size/2
}

// count returns how many drops are at a place that a function picks.
func (r *rig) count(liquid donburi.Entity, picks func(physics.Vec2) bool) (count int) {
	for _, d := range r.drops(liquid) {
		if picks(d.Position) {
			count++
		}
	}
	return count
}

func (r *rig) near(what string, got, want, tolerance float64) {
	r.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		r.Errorf("%s is %.5g, want %.5g within %.3g", what, got, want, tolerance)
	} else {
		r.Logf("%s is %.5g, against %.5g", what, got, want)
	}
}
