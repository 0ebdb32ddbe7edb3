package systems_test

// Worlds with extreme values, or very many bodies, can be saved and restored.

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// extremeWorld is a few bodies in a heap, with values that are drawn from the ends of what is allowed.
func extremeWorld(t *testing.T, d random) *scriptedWorld {
	of := func(values ...float64) float64 { return values[d.IntN(len(values))] }
	signed := func(most float64) float64 { return of(0, 0, 0, 1, -100, most, -most, 5e-324) }
	p := newScriptedWorld(t, systems.Config{Gravity: vec(0, of(980, 980, 0, systems.MaxAcceleration)), OnError: func(error) {}}, nil)
	p.put("floor", archetypes.Ground(physics.Box(of(200, 2*physics.MaxSize), 20)), 0, 10)
	p.put("level", archetypes.Tiles(must(components.ParseTileGrid(16, 16, nil, "#/-"))), 20, -16)
	last := donburi.Null
	for range 4 {
		size := of(10, 10, 10, 1e-5, 1e7)
		kind := archetypes.Rigid([]physics.Shape{physics.Circle(size), physics.Box(size, 10)}[d.IntN(2)],
			weighing(of(0, 0, systems.MinMass, systems.MaxMass)), moving(signed(systems.MaxSpeed), signed(systems.MaxSpeed)),
			spinning(signed(systems.MaxAngularVelocity)), turned(signed(systems.MaxAngle)), surface(of(0, 0.6, 1e6), of(0, 1)),
			archetypes.Set(components.GravityScale, of(1, 1, 1, 1e6)), archetypes.Set(components.SurfaceSpeed, signed(systems.MaxSpeed)))
		if d.IntN(4) == 0 {
			kind = kind.With(archetypes.Set(components.Character, components.CharacterData{
				Move: of(-1, 1), Jump: true, MaxSlope: of(0, 1.5), Speed: of(0, systems.MaxSpeed), RunUpTime: of(0, components.Off, 5e-324),
			}))
		}
		next := kind.Spawn(p.World, d.between(-20, 20), d.between(-40, 0)).Entity()
		if d.IntN(3) == 0 {
			archetypes.Hinge(last, next, vec(signed(systems.MaxCoordinate), 0)).WithMotor(signed(systems.MaxAngularVelocity), of(0, math.Inf(1))).Spawn(p.World)
		}
		last = next
	}
	return p
}

func TestAWorldAtTheEndsOfTheLimitsTicksAndCanBeRestored(t *testing.T) {
	t.Parallel()
	for seed := range 120 {
		p, other := extremeWorld(t, seeded(seed)), newScriptedWorld(t, systems.Config{OnError: func(error) {}}, nil)
		p.Update()
		for tick := range 4 {
			if _, err := systems.Restore(other.World, p.save(), keptProfile); err != nil {
				t.Errorf("seed %d, tick %d: %v", seed, tick, err)
				break
			}
			p.Update()
			if other.Update(); systems.Hash(other.World) != systems.Hash(p.World) {
				t.Errorf("seed %d, tick %d: the restored world differs", seed, tick)
			}
		}
	}
}

func TestACrowdOnOneSpotAndAWorldOfThousandsReplayFromASave(t *testing.T) {
	t.Parallel()
	crowd := newScriptedWorld(t, earth, nil)
	crowd.put("floor", archetypes.Ground(physics.Box(2000, 20)), 0, 10)
	for i := range 100 {
		archetypes.Rigid([]physics.Shape{physics.Circle(8), heroBox}[i%2], surface(0.3, 0.9)).Spawn(crowd.World, 0, -13)
	}
	for _, p := range []*scriptedWorld{crowd, everyFeature(t, 0, 1100)} {
		other := newScriptedWorld(t, space, p.script)
		for range 6 {
			data := p.save()
			recording := p.run(8)
			for _, into := range []*scriptedWorld{other, p} {
				into.restore(data)
				into.replay(recording)
			}
		}
	}
}
