package soft_test

// Cords.

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// hang ties a ball of some mass to the origin, with a cord of mass 1.
func (s *scene) hang(at physics.Vec2, m, length float64) (cord, load *donburi.Entry) {
	load = archetypes.Rigid(physics.Circle(10), mass(m)).Spawn(s.World, at.X, at.Y)
	return archetypes.Cord(donburi.Null, load.Entity(), v(0, 0), at).WithLength(length).Spawn(s.World, mass(1)), load
}

// depthIn returns how far the middle of a cord is inside an entity's shape, at its deepest.
func (s *scene) depthIn(cord, e *donburi.Entry) float64 {
	m, depth := s.shape(cord), math.Inf(-1)
	for _, edge := range m.Edges {
		if a, b := m.Points[edge[0]], m.Points[edge[1]]; a.Distance(b) > 1e-3 && a.Distance(position(e)) < components.Shape.Get(e).Bounds(physics.Pose{}).Size().Length()+20 {
			depth = max(depth, -physics.Distance(physics.Segment(a, b), physics.Pose{}, components.Shape.GetValue(e), systems.PoseOf(e)))
		}
	}
	return depth
}

func TestACordCarriesAHundredTimesItsMass(t *testing.T) {
	for _, c := range []struct {
		name       string
		at         physics.Vec2
		mass, rate float64
	}{
		{"hanging", v(0, 300), 100, 60}, {"swinging", v(300, 0), 100, 60}, {"swinging", v(300, 0), 100, 20}, {"dropped", v(40, 0), 100, 60},
		{"dropped past its anchor", v(0.5, -300), 100, 60}, {"swinging", v(300, 0), 100, 240}, {"swinging", v(300, 0), 1, 60}, {"hanging", v(0, 300), 1000, 60},
	} {
		s := newScene(t, systems.Config{Gravity: v(0, gravity), TickRate: c.rate})
		cord, load := s.hang(c.at, c.mass, 300)
		longest, energy := 0.0, math.Inf(-1)
		s.run(2, func() {
			longest = max(longest, s.length(cord))
			energy = max(energy, systems.BodyOf(load).KineticEnergy()/c.mass/gravity-position(load).Y+c.at.Y)
		})
		s.between(fmt.Sprint("the stretch ", c), longest/300-1, -0.001, 0.02)
		if c.mass >= 100 {
			s.between("the height that its energy would add", energy, -3, 3)
		}
		if c.name == "hanging" {
			s.sleep(3, cord, load)
			s.near("the pull on the ceiling", components.Cord.Get(cord).A.Force.Y/((c.mass+1)*gravity), 1, 0.01)
		}
	}
}

func TestAPendulumOnACordHasItsPeriod(t *testing.T) {
	s := falling(t)
	start := v(0, 300).Rotate(0.2)
	_, load := s.hang(start, 100, 0)
	s.run(2 * math.Pi * math.Sqrt(300.0/gravity) * 1.25)
	s.near("its place after a period and a quarter", position(load).X, 0, 3)
	s.near("its speed", velocity(load).Length(), math.Sqrt(2*gravity*(300-start.Y)), 3)
}

func TestACordWrapsRoundAPost(t *testing.T) {
	for _, shape := range []physics.Shape{physics.Circle(12), physics.Box(20, 20), physics.Circle(0.5)} {
		s := falling(t)
		post := archetypes.Ground(shape).Spawn(s.World, 0, 220)
		cord, load := s.hang(v(300, 0), 100, 0)
		turned, last, deepest, longest := 0.0, position(load).Sub(position(post)), math.Inf(-1), 0.0
		most := 0.0
		s.run(2, func() {
			now := position(load).Sub(position(post))
			turned, last = turned+last.AngleTo(now), now
			most, deepest, longest = max(most, turned), max(deepest, s.depthIn(cord, post)), max(longest, s.length(cord))
		})
		s.between(fmt.Sprint("the turns round a ", shape), most/(2*math.Pi), 0.8, 10)
		s.between("the depth of its middle", deepest, -2.1, -0.5)
		s.between("the stretch", longest/300-1, 0, 0.02)
	}
}

func TestACordOverAPostIsAnAtwoodMachine(t *testing.T) {
	for _, c := range []struct{ friction, heavy, acceleration float64 }{{0, 150, gravity / 5}, {0.6, 300, 0}} {
		s := falling(t)
		archetypes.Ground(physics.Circle(40), friction(c.friction)).Spawn(s.World, 0, 0)
		light := archetypes.Rigid(physics.Circle(8), mass(100)).Spawn(s.World, -42, 300)
		heavy := archetypes.Rigid(physics.Circle(8), mass(c.heavy)).Spawn(s.World, 42, 300)
		var route []physics.Vec2
		for i := range 13 {
			route = append(route, v(-42.5, 0).Rotate(math.Pi*float64(i)/12))
		}
		archetypes.Cord(light.Entity(), heavy.Entity(), position(light), position(heavy)).WithRoute(route...).Spawn(s.World, mass(1))
		s.run(1)
		// The capstan equation holds a ratio of up to e^(0.6π), which is 6.6.
		s.near(fmt.Sprint("the speed after a second of ", c), velocity(heavy).Y, c.acceleration, 12)
	}
}

func TestACordIsReeledInAndOut(t *testing.T) {
	s := falling(t)
	cord, load := s.hang(v(0, 300), 100, 0)
	s.sleep(3, cord, load)
	data := components.Cord.Get(cord)
	for _, speed := range []float64{-200, 350} {
		s.run(1, func() { data.Length += speed * tick })
		s.run(0.6)
		s.near("the load", position(load).Y, data.Length, 0.01*data.Length)
	}
	data.Length = 60
	s.run(3)
	s.between("the length after a jump", s.length(cord), 20, 61)
}

func TestACordIsCutAndSnaps(t *testing.T) {
	s := falling(t)
	cord, load := s.hang(v(0, 300), 100, 0)
	s.sleep(3, cord, load)
	if cut := systems.CutCords(s.World, v(5, 100), v(50, 100), systems.Filter{}, nil); len(cut) > 0 {
		t.Error("a line that misses has cut it")
	}
	if cut := systems.CutCords(s.World, v(-5, 100), v(50, 100), systems.Filter{}, nil); len(cut) != 1 || cut[0] != cord.Entity() {
		t.Errorf("the cut gave %v", cut)
	}
	s.run(0.5)
	s.near("the load's fall", position(load).Y-300, gravity/8, 2)
	s.near("the pieces", float64(s.shape(cord).Pieces), 2, 0)
	if hits := systems.OverlapPoint(s.World, v(0, 95), systems.Filter{}, nil); len(hits) != 1 {
		t.Error("the upper piece has gone")
	}

	for _, c := range []struct{ strength, pieces float64 }{{2.5, 1}, {0.9, 2}} {
		s = falling(t)
		cord, _ = s.hang(v(0, 300), 100, 0)
		components.Cord.Get(cord).BreakForce = c.strength * 100 * gravity
		s.run(0.5)
		s.near("the pieces", float64(s.shape(cord).Pieces), c.pieces, 0)
		s.near("the Broke events", float64(s.count(systems.Broke)), c.pieces-1, 0)
	}
}

func TestACordCatchesWhatFallsOnIt(t *testing.T) {
	for i, c := range []struct {
		body  archetypes.Archetype
		speed float64
	}{
		{archetypes.Rigid(physics.Box(40, 40), mass(100)), 500}, {archetypes.Rigid(physics.Circle(2), mass(100)), 500}, {archetypes.Rigid(physics.Circle(1), mass(0.1)), 20_000},
		{archetypes.Rigid(physics.Circle(3), mass(10)), 5000}, {archetypes.Soft(physics.Circle(24), mass(20)), 500},
	} {
		s := falling(t)
		cord := archetypes.Cord(donburi.Null, donburi.Null, v(-150, 0), v(150, 0)).WithLength(330).Spawn(s.World, mass(1))
		s.run(0.5)
		body := c.body.With(moving(0, c.speed)).Spawn(s.World, 3, -100)
		lowest, longest := 0.0, 0.0
		s.run(1, func() { lowest, longest = max(lowest, position(body).Y), max(longest, s.length(cord)) })
		s.between(fmt.Sprint("the lowest point of body ", i), lowest, 0, 90)
		s.Log("stretch", longest/330)
	}
}

func TestACordNeverPassesThroughAShape(t *testing.T) {
	shapes := []physics.Shape{physics.Circle(0.5), physics.Segment(v(-10, 0), v(10, 0)), physics.Box(1, 30), physics.Circle(15)}
	for seed := range uint64(*seeds) {
		r := rand.New(rand.NewPCG(seed, 1))
		s := newScene(t, systems.Config{})
		speed := 100 * math.Pow(100, r.Float64())
		// Either the shape runs into a cord that hangs between two free weights, or those carry the cord into it.
		kind, relative := archetypes.Ground(shapes[r.IntN(len(shapes))]), speed
		if r.IntN(2) == 0 {
			kind, relative = archetypes.Platform(shapes[r.IntN(len(shapes))], moving(0, -speed), archetypes.Set(components.AngularVelocity, 10*r.NormFloat64())), 0
		}
		post := kind.With(archetypes.Set(components.Rotation, 6*r.Float64())).Spawn(s.World, 20*r.Float64(), 60)
		weight := archetypes.Rigid(physics.Circle(4), mass(math.Pow(100, r.Float64())), moving(0, relative), archetypes.Set(components.Layers, components.LayersData{Ignore: 1}))
		a, b := weight.Spawn(s.World, -100, 0), weight.Spawn(s.World, 100, 0)
		cord := archetypes.Cord(a.Entity(), b.Entity(), position(a), position(b)).Spawn(s.World, mass(1), moving(0, relative))
		// The angle that the cord spans round the post changes only with the way of its ends, unless it passes through.
		span := func() (sum float64) {
			points := s.shape(cord).Points
			for i := 1; i < len(points); i++ {
				sum += points[i-1].Sub(position(post)).AngleTo(points[i].Sub(position(post)))
			}
			return sum
		}
		systems.Refresh(s.World)
		last := span()
		s.run(max(150/speed, 2*tick), func() {
			if now := span(); math.Abs(now-last) > 1.9*math.Pi-min(speed/2000, 1) || s.depthIn(cord, post) >= 0 {
				t.Errorf("seed %d: at %.0f the span went from %.1f to %.1f, and the depth is %.2f", seed, speed, last, now, s.depthIn(cord, post))
			}
			last = span()
		})
	}
}

func TestACordLiesDownDragsAndSleeps(t *testing.T) {
	s, _ := floored(t)
	loose := archetypes.Cord(donburi.Null, donburi.Null, v(500, -60), v(700, -100)).WithLooseEnd().Spawn(s.World)
	s.sleep(10, loose)
	s.near("its lowest point", s.bounds(loose).Max.Y, 0, 0.3)

	crate := archetypes.Rigid(physics.Box(40, 40)).Spawn(s.World, 0, -20)
	truck := archetypes.Platform(physics.Box(10, 10), moving(-100, 0)).Spawn(s.World, -150, -20)
	tow := archetypes.Cord(truck.Entity(), crate.Entity(), position(truck), position(crate)).Spawn(s.World, mass(16))
	s.run(2)
	s.near("the crate's distance", position(crate).X-position(truck).X, 150, 2)
	s.near("the pull", components.Cord.Get(tow).A.Force.X/(0.6*1600*gravity), 1, 0.05)
	s.Remove(crate.Entity())
	s.run(tick)
	if !components.Cord.Get(tow).B.Loose {
		t.Error("the end on a removed body is not loose")
	}
}

func TestACordFollowsAnAnchorThatTheGameMoves(t *testing.T) {
	s := falling(t)
	cord, load := s.hang(v(0, 200), 100, 0)
	s.sleep(3, cord, load)
	anchor, longest := &components.Cord.Get(cord).A.Anchor, 0.0
	s.run(0.5, func() { longest, anchor.X = max(longest, s.length(cord)), anchor.X+15 })
	s.between("the stretch", longest/200-1, 0, 0.02)

	components.Position.SetValue(load, v(9000, 200))
	components.Velocity.SetValue(load, v(0, 0))
	*anchor = v(9000, 0)
	s.run(1)
	s.near("the load, after both ends were teleported", position(load).Distance(v(9000, 200)), 0, 60)
}

func TestACordThatIsStuckIsNotReeledThroughThePost(t *testing.T) {
	s := newScene(t, systems.Config{})
	archetypes.Ground(physics.Circle(2)).Spawn(s.World, 0, 100)
	cord := archetypes.Cord(donburi.Null, donburi.Null, v(-100, 0), v(100, 0)).WithRoute(v(0, 140)).WithLength(40).Spawn(s.World)
	s.run(1)
	s.near("its lowest point", s.bounds(cord).Max.Y, 106, 1.5)
}

func TestACordTurnsALightPulley(t *testing.T) {
	for _, rate := range first(1, []float64{60, 20, 240}) {
		s := newScene(t, systems.Config{Gravity: v(0, gravity), TickRate: rate})
		wheel := archetypes.Rigid(physics.Circle(20), mass(10)).Spawn(s.World, 0, 0)
		archetypes.Hinge(donburi.Null, wheel.Entity(), v(0, 0)).Spawn(s.World)
		light := archetypes.Rigid(physics.Circle(8), mass(100)).Spawn(s.World, -22, 300)
		heavy := archetypes.Rigid(physics.Circle(8), mass(150)).Spawn(s.World, 22, 300)
		route := []physics.Vec2{v(-22, 0), v(-19, -12), v(-11, -20), v(0, -23), v(11, -20), v(19, -12), v(22, 0)}
		archetypes.Cord(light.Entity(), heavy.Entity(), position(light), position(heavy)).WithRoute(route...).Spawn(s.World, mass(1))
		s.run(1)
		want := gravity * 50.0 / (250 + 1 + 5)
		s.near("the speed after a second", velocity(heavy).Y, want, 0.1*want)
		s.near("that of the wheel's rim", 21*components.AngularVelocity.GetValue(wheel), want, 0.15*want)
	}
}

func TestACordHaulsACrateOverALedgeOfTiles(t *testing.T) {
	s := falling(t)
	for i := range 20 {
		s.wall(16, 16, -8-16*float64(i), 8)
		s.wall(16, 16, -8, 24+16*float64(i))
	}
	crate := archetypes.Rigid(physics.Circle(12), density(10)).Spawn(s.World, 13, 150)
	cord := archetypes.Cord(donburi.Null, crate.Entity(), v(-200, -10), position(crate)).WithRoute(v(4, -4)).Spawn(s.World)
	s.run(2, func() { components.Cord.Get(cord).Length -= 2 })
	s.between("the crate's height", position(crate).Y, -150, -11)
	s.between("its place on the ledge", position(crate).X, -400, -20)
}

func TestACordDoesNotFireAwayWhatItSqueezes(t *testing.T) {
	s := newScene(t, systems.Config{})
	s.wall(60, 20, 0, 60)
	pip := archetypes.Rigid(physics.Circle(12), mass(20)).Spawn(s.World, 3, 36)
	weight := archetypes.Rigid(physics.Circle(5), mass(4e4), moving(0, 200))
	a, b := weight.Spawn(s.World, -100, 0), weight.Spawn(s.World, 100, 0)
	archetypes.Cord(a.Entity(), b.Entity(), position(a), position(b)).Spawn(s.World)
	most := 0.0
	s.run(1, func() { most = max(most, systems.BodyOf(pip).KineticEnergy()) })
	s.between("its share of the energy", most/(4e4*200*200), 0, 0.5)
}

func TestACharacterHangsFromACordAndWalksOnOne(t *testing.T) {
	s := falling(t)
	hero := archetypes.Player(physics.Box(12, 24)).Spawn(s.World, -150, 50)
	cord := archetypes.Cord(donburi.Null, hero.Entity(), v(0, 0), position(hero)).Spawn(s.World, density(0.1))
	reach := 0.0
	s.run(1.4, func() { reach = max(reach, position(hero).Length()) })
	s.near("its reach", reach/components.Cord.Get(cord).Length, 1, 0.02)

	s = falling(t)
	archetypes.Cord(donburi.Null, donburi.Null, v(-150, 0), v(150, 0)).WithLength(303).Spawn(s.World)
	hero = archetypes.Player(physics.Capsule(12, 24)).Spawn(s.World, -60, -20)
	s.run(1)
	components.Character.Get(hero).Move = 1
	s.run(0.6)
	s.between("its walk", position(hero).X, 20, 60)
	s.between("its height", position(hero).Y, -15, 12)
}
