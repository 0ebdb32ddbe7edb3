package systems_test

// The three laws, over random scenes. To try more of them, run go test ./systems -run Law -seeds 50.

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

var seeds = flag.Int("seeds", 1, "multiplies the number of random scenes")

func count(usual int) int { return usual * *seeds }

// randomWorld is bodies and compounds of any mass, some of them jointed, in a closed room.
type randomWorld struct {
	*scene
	bodies, joints, springs []*body
	scale                   float64 // of time
}

// newRandomWorld makes a world with nothing that does work. With settles, it also has enough friction to come to rest.
func newRandomWorld(t *testing.T, seed int, settles, noSleep bool) *randomWorld {
	d := seeded(seed)
	rate := []float64{60, 60, 30, 144, 240}[d.IntN(5)]
	w := &randomWorld{scene: asWritten.scene(t, systems.Config{Gravity: earth.Gravity, TickRate: rate, NoSleep: noSleep})}
	w.scale = []float64{1, 1, 1, 0.3, 2}[d.IntN(5)]
	ratio, jointed := math.Pow(1e4, min(d.between(0, 1.3), 1)), d.between(-0.3, 1.5)
	material, speed := surface(d.between(0, 1)*float64(d.IntN(2)), min(d.between(0, 1.2), 1)*float64(d.IntN(2))), d.between(0, 600)
	if settles {
		material = surface(d.between(0.3, 1), d.between(0, 0.5)*float64(d.IntN(2)))
	}
	w.room(300, 400, 20, material)
	for i := range 2 + d.IntN(19) {
		shape := d.convex(d.between(6, 22))
		if d.IntN(4) == 0 {
			shape = must(physics.Compound(d.convex(11).Offset(-10, 0), d.convex(11).Offset(10, d.between(-3, 3))))
		}
		options := []archetypes.Option{material, weighing(math.Pow(ratio, d.Float64())), turned(d.between(0, 6)), moving(d.between(-speed, speed), d.between(-speed, speed))}
		if settles {
			options = append(options, archetypes.Set(components.RollingResistance, 0.1))
		}
		w.bodies = append(w.bodies, w.add(dynamic(d.IntN(8) > 0, shape, options...), 50*float64(i%4)-75, 170-50*float64(i/4)))
		if d.Float64() < jointed {
			w.joinLast(d, settles)
		}
	}
	return w
}

// joinLast joins the newest body to an earlier one or, unless it must settle, to the world.
func (w *randomWorld) joinLast(d random, settles bool) {
	b, other := w.bodies[len(w.bodies)-1], len(w.bodies)-2-d.IntN(2)*3
	a, from := donburi.Null, b.start.Add(vec(d.between(-40, 40), -25))
	if other >= 0 && (settles || d.IntN(8) > 0) {
		a, from = w.bodies[other].entity(), w.bodies[other].start
	} else if settles {
		return
	}
	pivot, near := from.Lerp(b.start, d.Float64()), func(p physics.Vec2) physics.Vec2 { return p.Add(vec(d.between(-5, 5), d.between(-5, 5))) }
	axis := vec(1, 0).Rotate(d.between(0, 6))
	var j archetypes.Joint
	switch d.IntN(8) {
	case 0, 1:
		j = archetypes.Hinge(a, b.entity(), pivot)
	case 2:
		j = archetypes.Hinge(a, b.entity(), pivot).WithLimit(-d.Float64(), d.Float64())
	case 3:
		j = archetypes.Weld(a, b.entity(), pivot)
	case 4:
		j = archetypes.Rod(a, b.entity(), near(from), near(b.start))
	case 5:
		j = archetypes.Rope(a, b.entity(), near(from), near(b.start), from.Distance(b.start)+d.between(15, 40))
	case 6:
		j = archetypes.Spring(a, b.entity(), near(from), near(b.start), d.between(1, 12), d.between(0, 1))
	case 7:
		j = archetypes.Slider(a, b.entity(), pivot, axis).WithLimit(-20, 20).WithSpring(d.between(1, 12)*float64(d.IntN(2)), d.between(0, 1))
	}
	w.joints = append(w.joints, w.join(j))
	if j.Spring.Frequency > 0 {
		w.springs = append(w.springs, w.joints[len(w.joints)-1])
	}
	if settles { // what hangs from a joint would otherwise swing for ever
		for _, end := range []*body{b, w.bodies[other]} {
			write(end, components.Damping, components.DampingData{Linear: 1, Angular: 2})
		}
	}
}

// play runs for some seconds, and in the first three now and then slows time almost to a stop for a few ticks.
func (w *randomWorld) play(seconds float64, check func()) {
	for end := w.now + seconds; w.now < end; w.log = w.log[:0] {
		systems.SetTimeScale(w.world, w.scale)
		if w.ticks%50 > 46 && w.now < 3 {
			systems.SetTimeScale(w.world, math.Pow(10, -float64(w.ticks/50%7)))
		}
		w.tick()
		check()
	}
}

func overSeeds(t *testing.T, usual int, test func(t *testing.T, seed int)) {
	for seed := range count(usual) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { test(t, seed) })
	}
}

func TestTheLawOfNoEnergyFromNowhere(t *testing.T) {
	t.Parallel()
	overSeeds(t, 60, func(t *testing.T, seed int) {
		w := newRandomWorld(t, seed, false, true)
		w.tick() // which measures the springs
		energy := newLedger(gravity, w.bodies, w.springs...)
		w.play(3, energy.note)
		// A body that has sunk by the slop may be lifted out again.
		if most := 0.01*energy.inPlay + 0.25*energy.weight(); !(energy.rise <= most) {
			t.Errorf("the energy rose by %.1f%% of that in play, with %d bodies and %d joints", 100*energy.rise/energy.inPlay, len(w.bodies), len(w.joints))
		}
	})
}

func TestTheLawThatWhatShouldRestSleepsAndWhatSleepsWasAtRest(t *testing.T) {
	t.Parallel()
	overSeeds(t, 30, func(t *testing.T, seed int) {
		w := newRandomWorld(t, seed, true, false)
		for slices.ContainsFunc(w.bodies, func(b *body) bool { return !b.asleep() }) {
			w.play(0.1, func() {})
			w.require(w.now < 20, "%d of %d bodies are awake, at up to %g; %d joints", systems.Stats(w.world).Awake, len(w.bodies), topSpeed(w.bodies...), len(w.joints))
		}
		var places []physics.Vec2
		for _, b := range w.bodies {
			places = append(places, b.position())
		}
		for end := w.now + 0.5; w.now < end; w.tick() {
			systems.SetTimeScale(w.world, 1)
			systems.SetGravity(w.world, vec(0, gravity+1e-9*float64(w.ticks%2))) // which keeps them awake
		}
		for i, b := range w.bodies {
			w.nearVec("a body that slept", b.position(), places[i], 0.5)
		}
	})
}

func TestTheLawThatPositionAgreesWithVelocity(t *testing.T) {
	t.Parallel()
	overSeeds(t, 30, func(t *testing.T, seed int) {
		w := newRandomWorld(t, seed, false, true)
		// These three are far stronger than anything that they meet, and so keep their speeds.
		wheel := w.add(archetypes.Rigid(physics.Box(50, 6), weighing(1)), 0, -130)
		w.join(archetypes.Hinge(donburi.Null, wheel.entity(), wheel.start).WithMotor(6, math.Inf(1)))
		block := w.add(archetypes.Rigid(physics.Box(20, 20), weighing(1e12), archetypes.Set(components.GravityScale, 0.0), moving(0, 10)), 100, -150)
		w.play(2, func() {
			w.near("the wheel's angle", wheel.angle(), 6*w.now, 0.01)
			w.nearVec("the block", block.position(), block.start.Add(vec(0, 10*w.now)), 0.01)
		})
	})
}
