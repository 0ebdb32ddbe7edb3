package liquid_test

// The liquid by itself.

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestAColumnFortyDeepKeepsItsHeightAndSleeps(t *testing.T) {
	for name, c := range map[string]struct {
		width, gravity, tickRate float64
		origin                   physics.Vec2
	}{
		"plain":          {100, gravity, 60, v(0, 0)},
		"narrow":         {32, gravity, 60, v(0, 0)},
		"far and heavy":  {80, 1800, 60, v(7e6, -3e6)},
		"at 30 a second": {80, gravity, 30, v(0, 0)},
		"at 144":         {80, gravity, 144, v(0, 0)},
	} {
		t.Run(name, func(t *testing.T) {
			const height = 40 * size
			r := configured(t, systems.Config{Gravity: v(0, c.gravity), TickRate: c.tickRate})
			r.origin = c.origin
			r.tank(c.width)
			water := r.water(0, -height, c.width, 0)
			r.settle(10, water)
			r.near("twice the height of the centre of mass", -2*r.mean(water).Position.Y, height, 0.03*height)
			r.near("the height of the surface", -r.surface(water, 0, c.width), height, 0.03*height)
		})
	}
}

func TestAColumnFarDeeperIsSqueezedButDoesNotBoilOver(t *testing.T) {
	const height = 160 * size
	r := newRig(t)
	r.tank(48)
	water := r.water(0, -height, 48, 0)
	r.settle(20, water)
	r.near("twice the height of the centre of mass", -2*r.mean(water).Position.Y, height, 0.12*height)
}

func TestALiquidThatMayNotSleepDoesNotBoil(t *testing.T) {
	r := configured(t, systems.Config{Gravity: v(0, gravity), NoSleep: true})
	r.tank(200)
	water := r.water(0, -200, 100, 0)
	r.run(18)
	for range 4 {
		r.run(0.5)
		r.near("the highest speed", r.fastest(water), 0, size/4)
	}
	if systems.Asleep(r.world, water) {
		t.Error("it sleeps")
	}
}

func TestALiquidDoesNotBoilInCorners(t *testing.T) {
	r := configured(t, systems.Config{Gravity: v(0, gravity), NoSleep: true})
	r.tank(96)
	legend := map[rune]components.Tile{'#': {Form: components.TileSolid}, '/': {Form: components.TileSlopeUp}, '\\': {Form: components.TileSlopeDown}}
	r.tiles(16, legend, `#    /`, `#\  /#`).Spawn(r.world, 0, -32)
	water := r.water(0, -160, 96, -32)
	r.run(10)
	for range 10 {
		r.ticks(1)
		r.near("the highest speed", r.fastest(water), 0, size/2)
	}
}

func TestALiquidSleepsOnRoughGround(t *testing.T) {
	for seed := range uint64(3) {
		r, random, outline := newRig(t), rand.New(rand.NewPCG(seed, 3)), []physics.Vec2{v(150, 10), v(-10, 10)}
		for x := -5.0; x < 150; x += 10 + 20*random.Float64() {
			outline = append(outline, v(x, -60*random.Float64()))
		}
		ground, err := physics.Outline(outline...)
		if err != nil {
			t.Fatal(err)
		}
		archetypes.Ground(ground).Spawn(r.world, 0, 0)
		r.tank(120)
		r.settle(15, r.water(0, -140, 120, -60))
	}
}

func TestConnectedVesselsFindOneLevel(t *testing.T) {
	for _, thickness := range []float64{1, 20} {
		r := newRig(t)
		r.tank(200 + thickness)
		r.wall(80, -2000, 80+thickness, -24)
		water := r.water(0, -280, 80, 0)
		r.settle(25, water)
		r.near("the level on the left", r.surface(water, 0, 80), r.surface(water, 80+thickness, 200+thickness), size/2)
	}
}

// The figures are those of Martin and Moyce (1952) for a column twice as high as its width a:
// the front Z = x/a at the time T = t·√(2g/a).
func TestACollapsingColumnSpreadsAsMartinAndMoyceMeasured(t *testing.T) {
	times := []float64{0.41, 0.84, 1.19, 1.43, 1.63, 1.83, 1.98, 2.20, 2.32, 2.51, 2.65, 2.83, 2.98, 3.11, 3.33}
	fronts := []float64{1.11, 1.22, 1.44, 1.67, 1.89, 2.11, 2.33, 2.56, 2.78, 3.00, 3.22, 3.44, 3.67, 3.89, 4.11}
	for _, a := range []float64{64, 100, 160, 240} {
		r := newRig(t)
		r.tank(8 * a)
		water := r.water(0, -2*a, a, 0)
		low, high, perTick := 0.0, 0.0, math.Sqrt(2*gravity/a)/60
		for next, time := 1, perTick; time < times[len(times)-1]; time += perTick {
			r.ticks(1)
			if time < times[0] {
				continue
			}
			for time > times[next] {
				next++
			}
			want := fronts[next-1] + (fronts[next]-fronts[next-1])*(time-times[next-1])/(times[next]-times[next-1])
			front := 0.0
			for _, d := range r.drops(water) {
				front = max(front, d.Position.X)
			}
			// The front is between the centre of the first particle and its edge.
			low, high = min(low, front/a/want-1), max(high, (front+size/2)/a/want-1)
		}
		r.near("the most that the front lags", low, 0, 0.15)
		r.near("the most that it leads", high, 0, 0.15)
	}
}

func TestALightLiquidSettlesOnAHeavyOne(t *testing.T) {
	for _, density := range []float64{1.8, 1, 0.1} {
		r := newRig(t)
		r.tank(120)
		oil := r.water(0, -56, 120, 0, archetypes.Set(components.Density, density))
		water := r.water(0, -112, 120, -56)
		r.settle(20, oil, water)
		r.near("the y of the light one", r.mean(oil).Position.Y, -84, size/2)
		r.near("the y of the heavy one", r.mean(water).Position.Y, -28, size/2)
		r.near("the number of light drops that stay under", float64(r.count(oil, func(p physics.Vec2) bool { return p.Y > -56+1.5*size })), 0, 0)
	}
}

func TestParticlesOfTwoSizesShareATank(t *testing.T) {
	for _, large := range []float64{12, 24} {
		r := newRig(t)
		r.tank(120)
		below := r.water(0, -48, 120, 0, with(components.LiquidData{ParticleSize: 6}))
		above := r.water(0, -144, 120, -48, with(components.LiquidData{ParticleSize: large, Density: 1}))
		r.settle(20, below, above)
		r.near("the y of the small ones", r.mean(below).Position.Y, -24, large/2)
		r.near("the y of the large ones", r.mean(above).Position.Y, -96, large/2)
	}
}

// A film of depth h on a slope flows at a mean speed of g·sin θ·h²/3ν.
func TestAViscousFilmFlowsAtItsClosedFormSpeed(t *testing.T) {
	const depth, along = 64, 200.0
	for _, viscosity := range []float64{4000, 20000} {
		r := configured(t, systems.Config{Gravity: v(along, gravity)})
		r.wall(-2000, 0, 3000, 20)
		water := r.water(-600, -depth, 600, 0, with(components.LiquidData{Viscosity: viscosity}))
		r.run(1.25 * 4000 / viscosity)
		sum, count := 0.0, 0.0
		for _, d := range r.drops(water) {
			if math.Abs(d.Position.X) < 100 {
				sum, count = sum+d.Velocity.X, count+1
			}
		}
		want := along * depth * depth / (3 * viscosity)
		r.near("the mean speed", sum/count, want, 0.25*want)
	}
}

func TestWithoutGravityMomentumIsKept(t *testing.T) {
	r := configured(t, systems.Config{})
	water := r.water(0, 0, 80, 80, archetypes.Set(components.Velocity, v(200, 0)))
	crate := r.place(archetypes.Rigid, 100, 10, 160, 50, archetypes.Set(components.Density, 4.0))
	r.run(1)
	body, mass := systems.BodyOf(crate), 2*80*80.0
	momentum := r.mean(water).Velocity.Scale(mass).AddScaled(body.Velocity, body.Mass)
	r.near("the momentum along", momentum.X, 200*mass, 2*mass)
	r.near("the momentum across", momentum.Y, 0, 2*mass)
	if body.Velocity.X < 40 {
		t.Errorf("the crate moves at %v", body.Velocity)
	}
}

func TestLiquidsThatStartInsideEachOtherPartGently(t *testing.T) {
	r := newRig(t)
	r.tank(120)
	first, second := r.water(0, -80, 120, 0), r.water(0, -80, 120, 0)
	fastest := 0.0
	for range 120 {
		r.ticks(1)
		fastest = max(fastest, r.fastest(first), r.fastest(second))
	}
	r.near("the highest speed", fastest, 0, 300)
	r.settle(20, first, second)
	r.near("the y of the centre of mass", (r.mean(first).Position.Y+r.mean(second).Position.Y)/2, -80, size/2)
}
