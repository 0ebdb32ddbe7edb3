package systems_test

// Rag dolls and loose chains, which are iterated where they are many or lie in a heap.

import (
	"math"
	"runtime"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// newArticulatedWorld throws 168 hinges about a room, in chains of 4 to 56 with random masses and limits.
// With rock, a body of up to 10,000 times their mass falls on them. With settles, there is enough friction for all to come to rest.
func newArticulatedWorld(t *testing.T, seed int, rock, settles bool) *randomWorld {
	d := seeded(seed)
	rate, links := []float64{60, 60, 30, 144}[d.IntN(4)], []int{4, 8, 14, 56}[d.IntN(4)]
	w := &randomWorld{scene: asWritten.scene(t, systems.Config{Gravity: earth.Gravity, TickRate: rate, NoSleep: !settles})}
	w.scale = []float64{1, 1, 0.3, 2}[d.IntN(4)]
	ratio, speed, material := d.between(1, 12), d.between(0, 1200), surface(d.between(0, 1), d.between(0, 1)*float64(d.IntN(2)))
	if settles {
		material = surface(d.between(0.3, 1), 0)
	}
	w.room(1000, 500, 50, material)
	across := 56 / links
	for i := range 168 / links {
		x, y, limited := 960*float64(i%across)/float64(across)-470+d.between(0, 5), 150-40*float64(i/across), d.IntN(2) == 0
		pitch, velocity := 12.0, vec(d.between(-speed, speed), d.between(-speed, speed))
		for k := range links + 1 {
			link := archetypes.Rigid(physics.Capsule(pitch+2, 6), material, weighing(math.Pow(ratio, d.Float64())), moving(velocity.X, velocity.Y))
			w.bodies = append(w.bodies, w.add(link, x+pitch*float64(k), y))
			if k == 0 {
				continue
			}
			hinge := archetypes.Hinge(w.bodies[len(w.bodies)-2].entity(), w.bodies[len(w.bodies)-1].entity(), vec(x+pitch*(float64(k)-0.5), y))
			if limited {
				hinge = hinge.WithLimit(-d.Float64(), d.Float64()).WithMotor(0, d.between(0, 2000))
			}
			w.joints = append(w.joints, w.join(hinge))
		}
	}
	if rock {
		w.bodies = append(w.bodies, w.add(archetypes.Rigid(physics.Box(80, 60), material, weighing(math.Pow(1e4, d.Float64()))), d.between(-300, 300), -150))
	}
	return w
}

func widestGap(joints []*body) (widest float64) {
	for _, j := range joints {
		widest = max(widest, j.gap())
	}
	return widest
}

func TestManyArticulationsGainNoEnergyAndHoldTogether(t *testing.T) {
	t.Parallel()
	overSeeds(t, 8, func(t *testing.T, seed int) {
		w := newArticulatedWorld(t, seed, false, false)
		energy, widest := newLedger(gravity, w.bodies), 0.0
		w.play(2, func() {
			energy.note()
			widest = max(widest, widestGap(w.joints))
		})
		w.atMost("the rise in energy", energy.rise, 0.01*energy.inPlay+0.25*energy.weight())
		w.atMost("the widest gap, of links that are 12 long", widest, 12)
	})
}

func TestManyArticulationsHoldTogetherUnderARock(t *testing.T) {
	t.Parallel()
	overSeeds(t, 3, func(t *testing.T, seed int) {
		w := newArticulatedWorld(t, seed, true, false)
		w.play(1.5, func() { w.atMost("the widest gap, of links that are 12 long", widestGap(w.joints), 12) })
	})
}

func TestManyArticulationsSleepWithTheirJointsClosed(t *testing.T) {
	t.Parallel()
	overSeeds(t, 5, func(t *testing.T, seed int) {
		w := newArticulatedWorld(t, seed, seed%2 == 0, true)
		for w.tick(); systems.Stats(w.world).Awake > 0; {
			w.play(0.1, func() {})
			w.require(w.now < 20, "%d of %d bodies are awake, at up to %g", systems.Stats(w.world).Awake, len(w.bodies), topSpeed(w.bodies...))
		}
		w.atMost("the widest gap", widestGap(w.joints), 1)
	})
}

// Each pair is two bars that are hinged at their centres, which makes a damped oscillator.
func TestTheSpringsOfManyArticulationsKeepTheirFrequencyAndDampingRatio(t *testing.T) {
	const frequency, ratio = 3, 0.05
	s := asWritten.scene(t, space)
	var last *body
	for i := range 200 {
		x := 100 * float64(i)
		a, b := s.add(archetypes.Rigid(physics.Box(20, 4), spinning(-1)), x, 0), s.add(archetypes.Rigid(physics.Box(20, 4), spinning(1)), x, 0)
		last = s.join(archetypes.Hinge(a.entity(), b.entity(), vec(x, 0)).WithSpring(frequency, ratio))
	}
	omega := 2 * math.Pi * frequency
	damped := omega * math.Sqrt(1-ratio*ratio)
	s.run(60, func() {
		s.near("the angle", last.joint().Travel, 2/damped*math.Exp(-ratio*omega*s.now)*math.Sin(damped*s.now), 0.04*2/damped)
	})
}

func TestTheCentreOfMassOfEachOfManyRagDollsInFlightIsExact(t *testing.T) {
	s, d := asWritten.scene(t, earth), seeded(1)
	var parts []*body
	for i := range 20 {
		parts = s.ragDoll(d, 500*float64(i), 0)
	}
	center := func() (position, velocity physics.Vec2) {
		mass := 0.0
		for _, part := range parts {
			m := part.mechanics()
			position, velocity, mass = position.AddScaled(m.Center, m.Mass), velocity.AddScaled(m.Velocity, m.Mass), mass+m.Mass
		}
		return position.Scale(1 / mass), velocity.Scale(1 / mass)
	}
	from, velocity := center()
	s.run(90, func() {
		now, _ := center()
		s.nearVec("the centre of mass", now, parabola(from, velocity, vec(0, gravity), s.now), 1e-6)
	})
}

// chainsInAPit drops chains of 12 links, whose hinges have limits and springs.
func chainsInAPit(t *testing.T, chains, workers int) *scriptedWorld {
	p := newScriptedWorld(t, systems.Config{Gravity: earth.Gravity, Workers: workers}, func(*scriptedWorld, int) {})
	p.put("pit", archetypes.Ground(must(physics.Chain(vec(-100, -2000), vec(-60, 0), vec(60, 0), vec(100, -2000)))), 0, 0)
	for i := range chains {
		y, last := -40-10*float64(i), donburi.Null
		for k := range 12 {
			x := 10*float64(k) - 55
			link := p.put("link", archetypes.Rigid(physics.Capsule(12, 6), moving(0, 100*float64((i+k)%3))), x, y)
			if k > 0 {
				archetypes.Hinge(last, link, vec(x-5, y)).WithLimit(-1, 1).WithSpring(2, 0.5).Spawn(p.World)
			}
			last = link
		}
	}
	return p
}

func TestAHeapOfChainsReplaysFromAnySavePoint(t *testing.T) {
	recording, p := chainsInAPit(t, 6, 1).run(90), chainsInAPit(t, 6, 1)
	for tick := 0; tick < 80; tick += 4 {
		other := chainsInAPit(t, 0, 1)
		other.restore(p.save())
		other.replay(recording[tick : tick+10])
		p.replay(recording[tick : tick+4])
	}
}

func TestWorkersChangeNothingAmongManyArticulations(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	recording := chainsInAPit(t, 100, 1).run(25)
	for _, workers := range []int{2, 4} {
		chainsInAPit(t, 100, workers).replay(recording)
	}
}

func TestWorkersChangeNothingAmongManyMechanismsThatAreSolvedDirectly(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	pendulums := func(workers int) *scriptedWorld {
		p := newScriptedWorld(t, systems.Config{Gravity: earth.Gravity, Workers: workers}, func(*scriptedWorld, int) {})
		p.put("floor", archetypes.Ground(physics.Box(20_000, 20)), 0, 40)
		bar := p.put("bar", archetypes.Platform(physics.Box(20_000, 2), moving(20, 0)), 0, -20)
		for i := range 250 {
			last := bar
			for k := range 5 {
				x := 40*float64(i) + 12*float64(k)
				link := p.put("link", archetypes.Rigid(physics.Capsule(14, 4), moving(0, 100*float64(k))), x+6, 6*float64(i%2))
				archetypes.Hinge(last, link, vec(x, 6*float64(i%2))).WithMotor(0, 1000).Spawn(p.World)
				last = link
			}
		}
		return p
	}
	pendulums(4).replay(pendulums(1).run(15))
}
