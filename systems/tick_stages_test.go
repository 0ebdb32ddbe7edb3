package systems_test

// Each system does its own work, may be a game's last, and may have the game's own after it.

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

var sixSystems = []ecs.System{systems.Gravity, systems.Integrate, systems.Broadphase, systems.Narrowphase, systems.Rewind, systems.Resolve}

// The number of systems up to and including each.
const (
	throughGravity = iota + 1
	throughIntegrate
	throughBroadphase
	throughNarrowphase
	throughRewind
	throughResolve
)

// sixWith returns the six systems, with the game's own after the first count of them.
func sixWith(count int, own func()) []ecs.System {
	return slices.Insert(slices.Clone(sixSystems), count, func(*ecs.ECS) { own() })
}

func TestEachSystemCanBeTheLast(t *testing.T) {
	// The ball touches the wall at x = 120, in the second tick.
	const touch = 120.0 / 4000
	launch := vec(4000, 0)
	free := parabola(vec(0, 0), launch, earth.Gravity, 2*dt)
	for count, want := range []physics.Vec2{
		throughGravity:     vec(0, 0),
		throughIntegrate:   free,
		throughBroadphase:  free,
		throughNarrowphase: free,
		throughRewind:      parabola(vec(0, 0), launch, earth.Gravity, touch),
		throughResolve:     vec(240-free.X, free.Y),
	} {
		if count == 0 {
			continue
		}
		t.Run(fmt.Sprint(count, " systems"), func(t *testing.T) {
			everyVariant(t, func(t *testing.T, w variant) {
				s := w.scene(t, earth, sixSystems[:count]...)
				s.rect(125, -500, 127, 500)
				ball := s.add(archetypes.Rigid(physics.Circle(5), elastic, moving(launch.X, launch.Y)), 0, 0)
				s.run(2)
				s.nearVec("position", ball.position(), want, exact)
				s.run(8)
				switch count {
				case throughGravity:
					s.nearVec("position", ball.position(), want, 0)
					s.nearVec("velocity", ball.velocity(), launch, 0)
				case throughRewind:
					s.near("x", ball.position().X, 120, 0.01)
				case throughResolve:
					s.near("x", ball.position().X, 240-4000*s.now, exact)
				default:
					s.nearVec("position", ball.position(), parabola(vec(0, 0), launch, earth.Gravity, s.now), exact)
				}
			})
		})
	}
}

func TestAGameCanLeaveGravityOut(t *testing.T) {
	s := asWritten.scene(t, earth, sixSystems[throughGravity:]...)
	b := s.add(archetypes.Body(heroBox, moving(10, 0), accelerating(0, 8)), 0, 0)
	s.run(60)
	s.nearVec("position", b.position(), vec(10, 4), exact)
}

func TestListingTheSixSystemsEqualsInstall(t *testing.T) {
	topple := func(list ...ecs.System) [6]uint64 {
		s := asWritten.scene(t, earth, list...)
		s.floor()
		top := s.stack(4, 20, 0)[3]
		s.add(archetypes.Rigid(physics.Circle(12), moving(600, 0)), -80, -50)
		s.run(90)
		s.atLeast("the top crate's travel", top.position().Distance(top.start), 10)
		return top.bits()
	}
	if topple() != topple(sixSystems...) {
		t.Error("the results differ")
	}
}

func TestPairsHoldsEveryPairWhosePathsTouch(t *testing.T) {
	for seed := range 8 {
		d, w := seeded(seed), []variant{asWritten, {shift: farAway}}[seed%2]
		s := w.scene(t, systems.Config{Gravity: vec(0, 20000), NoSleep: true}, sixSystems[:throughBroadphase]...)
		var bodies []*body
		for i := range 60 {
			shape := d.convex(math.Pow(10, d.between(0.3, 2.2))).Offset(d.between(-10, 10), 0)
			v := vec(math.Pow(10, d.between(0, 4)), 0).Rotate(d.between(0, 7))
			a := []archetypes.Archetype{archetypes.Rigid(shape), archetypes.Rigid(shape), archetypes.Platform(shape), archetypes.Ground(shape)}[i%4]
			if i%4 < 3 {
				a = a.With(moving(v.X, v.Y), spinning(d.between(-60, 60)))
			}
			bodies = append(bodies, s.add(a.With(turned(d.between(0, 7))), d.between(-400, 400), d.between(-400, 400)))
		}
		far := s.add(archetypes.Rigid(physics.Circle(5)), 1e5, 0)
		touches := 0
		for range 8 {
			bodies[d.IntN(len(bodies))].setPosition(d.between(-400, 400), d.between(-400, 400))
			touching := touchingDuringATick(bodies, vec(0, 20000))
			s.tick()
			listed := map[systems.Pair]bool{}
			for _, p := range systems.Pairs(s.world, nil) {
				s.require(p.A != p.B && !listed[p], "seed %d: %v is listed twice", seed, p)
				s.require(p.A != far.entity() && p.B != far.entity(), "seed %d: a body far from all is in %v", seed, p)
				listed[p], listed[systems.Pair{A: p.B, B: p.A}] = true, true
			}
			for _, p := range touching {
				s.require(listed[p], "seed %d: %v touch and are not listed", seed, p)
			}
			touches += len(touching)
		}
		s.atLeast("the number of touches tried", float64(touches), 30)
	}
}

// touchingDuringATick samples the free paths of the next tick, for every pair with a dynamic body.
func touchingDuringATick(bodies []*body, g physics.Vec2) (pairs []systems.Pair) {
	const samples = 9
	poses, shapes, falls := make([][samples]physics.Pose, len(bodies)), make([]physics.Shape, len(bodies)), make([]bool, len(bodies))
	for i, b := range bodies {
		shapes[i], falls[i] = read(b, components.Shape), b.entry().HasComponent(components.Mass)
		path := physics.Motion{Position: b.position(), Velocity: b.velocity(), Angle: b.angle(), AngularVelocity: b.spin()}
		if falls[i] {
			path.Position, path.Pivot, path.Acceleration = b.mechanics().Center, shapes[i].Centroid(), g
		}
		for k := range samples {
			poses[i][k] = path.After(dt * float64(k) / (samples - 1)).Pose()
		}
		for j := range i {
			for k := 0; k < samples && (falls[i] || falls[j]); k++ {
				if physics.Overlap(shapes[i], poses[i][k], shapes[j], poses[j][k]) {
					pairs = append(pairs, systems.Pair{A: b.entity(), B: bodies[j].entity()})
					break
				}
			}
		}
	}
	return pairs
}

func TestContactsListsTouchingAndNearPairsAfterNarrowphase(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, depth := range []float64{3, 0, -0.1} {
			s := w.scene(t, space, sixSystems[:throughNarrowphase]...)
			floor := s.floor()
			box := s.add(archetypes.Rigid(physics.Box(20, 20)), 50, depth-10)
			s.add(archetypes.Rigid(physics.Box(20, 20)), 50, -200)
			s.tick()
			list := systems.Contacts(s.world, []systems.Contact{{TileKind: 9}})
			s.require(len(list) == 2 && list[0].TileKind == 9, "Contacts gave %+v, want one appended", list)
			c := list[1]
			if c.A != box.entity() {
				c.A, c.B, c.Normal = c.B, c.A, c.Normal.Neg()
			}
			s.require(c.A == box.entity() && c.B == floor.entity() && c.Count == 2 && !c.Sensor, "the contact is %+v", c)
			s.nearVec("the normal", c.Normal, vec(0, 1), exact)
			s.near("the depth", c.Depth, depth, exact)
			p, q := s.fromWorld(c.Points[0].Position), s.fromWorld(c.Points[1].Position)
			s.nearVec("the middle of the points", p.Lerp(q, 0.5), vec(50, depth/2), exact)
			s.near("their distance", p.Distance(q), 20, exact)
			s.require(len(systems.Pairs(s.world, make([]systems.Pair, 3))) > 3, "Pairs did not append")
		}
	})
}

func TestADisabledContactIsIgnoredForOneTick(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		var disable func()
		s := w.scene(t, earth, sixWith(throughNarrowphase, func() { disable() })...)
		wall := s.rect(20, -500, 24, 500)
		ghost := s.add(archetypes.Rigid(physics.Circle(2), elastic, moving(3000, 0)), 0, 0)
		solid := s.add(archetypes.Rigid(physics.Circle(2), elastic, moving(3000, 0)), 0, 100)
		disable = func() { systems.DisableContact(s.world, ghost.entity(), wall.entity()) }
		s.tick()
		s.near("the ghost's x", ghost.position().X, 50, exact)
		s.near("the other's x", solid.position().X, -14, exact)
		s.expect(0, systems.ContactBegan, ghost)

		disable = func() {}
		ghost.setVelocity(-3000, 0)
		s.tick()
		s.near("the ghost's x on its way back", ghost.position().X, 52, exact)
	})
}

func TestDisablingARestingContactDropsTheBody(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		disable := func() {}
		s := w.scene(t, sleepless, sixWith(throughNarrowphase, func() { disable() })...)
		ledge := s.rect(-50, 0, 50, 10)
		crate := s.stack(1, 20, 0)[0]
		s.run(30)
		disable = func() { systems.DisableContact(s.world, ledge.entity(), crate.entity()) }
		s.run(30)
		s.nearVec("position", crate.position(), vec(0, -10+gravity/8), 0.1)
		s.expect(1, systems.ContactEnded, crate, ledge)
	})
}

func TestAWriteInMidTickIsNotLost(t *testing.T) {
	for count := throughGravity; count <= throughResolve; count++ {
		t.Run(fmt.Sprint("after ", count, " systems"), func(t *testing.T) {
			twoVariants(t, func(t *testing.T, w variant) {
				edit := func() {}
				s := w.scene(t, sleepless, sixWith(count, func() { edit() })...)
				s.floor()
				resting := s.add(archetypes.Body(heroBox), 0, -12)
				moved := s.add(archetypes.Body(heroBox), 100, -12)
				flying := s.add(archetypes.Rigid(heroBox), 200, -1000)
				// It meets the floor in the tick of the edit, so Rewind and Resolve both write it.
				bouncing := s.add(archetypes.Rigid(physics.Circle(5), elastic), 300, -5-gravity*10.5*dt*10.5*dt/2)
				s.run(10)
				edit = func() {
					resting.setVelocity(30, -500)
					bouncing.setVelocity(30, -500)
					moved.setPosition(100, -300)
					write(flying, components.AngularVelocity, s.handed(4))
				}
				s.tick()
				edit = func() {}
				s.tick()
				since := dt // it takes effect on the next tick, unless it came before Integrate
				if count == throughGravity {
					since = 2 * dt
				}
				s.nearVec("the resting body's velocity", resting.velocity(), vec(30, -500+gravity*since), 0.01)
				s.nearVec("the bouncing body's velocity", bouncing.velocity(), vec(30, -500+gravity*since), 0.01)
				s.nearVec("the moved body", moved.position(), vec(100, -300+gravity*since*since/2), 0.5)
				s.near("the flying body's angle", flying.angle(), 4*since, exact)
			})
		})
	}
}

func TestEntitiesCanComeAndGoInMidTick(t *testing.T) {
	for count := throughGravity; count <= throughResolve; count++ {
		edit := func() {}
		s := asWritten.scene(t, sleepless, sixWith(count, func() { edit() })...)
		s.floor()
		crates := s.stack(3, 20, 0)
		stripped := s.add(archetypes.Rigid(heroBox), 100, -12)
		s.run(10)
		var heir *body
		edit = func() {
			crates[0].remove()
			stripped.entry().RemoveComponent(components.Velocity)
			heir = s.add(archetypes.Rigid(physics.Box(20, 20), archetypes.Set(components.GravityScale, 0.0)), 500, -500)
			s.spawn()
		}
		s.tick()
		edit = func() {}
		s.run(90)
		what := fmt.Sprintf("edited after %d systems, ", count)
		s.nearVec(what+"the newcomer", heir.position(), heir.start, exact)
		s.nearVec(what+"the top crate", crates[2].position(), vec(0, -30), 0.5)
		s.nearVec(what+"the body without Velocity", stripped.position(), stripped.start, 0.1)
		s.expect(2, systems.ContactEnded, crates[0])
		s.expect(0, systems.ContactBegan, heir)
	}
}
