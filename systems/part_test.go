package systems_test

// Entities that are attached to the bodies of others.

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

var (
	turning  = archetypes.Tag(components.Rotation, components.AngularVelocity)
	weighted = archetypes.Tag(components.Mass)
)

func TestAPartFollowsEveryKindOfParentAndItsTeleportAtOnce(t *testing.T) {
	box := physics.Box(10, 10)
	for name, parent := range map[string]archetypes.Archetype{
		"dynamic": archetypes.Rigid(box, moving(30, -50), spinning(2)), "kinematic": archetypes.Platform(box, moving(30, 5), spinning(-1)),
		"static": archetypes.Ground(box, turned(0.3)), "character": archetypes.Player(box, turned(0)),
		"particle": archetypes.Particle(turning, spinning(1)), "only a place": archetypes.Archetype{}.With(turned(1)),
	} {
		t.Run(name, func(t *testing.T) {
			twoVariants(t, func(t *testing.T, w variant) {
				s := w.scene(t, earth)
				root := s.add(parent, 5, 7)
				arm := root.attach(archetypes.Archetype{}.With(turned(0.5)), 20, 0)
				sword := arm.attach(archetypes.Trigger(physics.Box(8, 2), turned(0.25)), 10, 3)
				follows := func() {
					want := root.position().Add(vec(20, 0).Add(vec(10, 3).Rotate(0.5)).Rotate(root.angle()))
					s.nearVec("the sword's position", sword.position(), want, exact)
					s.near("the sword's angle", sword.angle(), root.angle()+0.75, 1e-12)
					hits := systems.OverlapPoint(s.world, s.toWorld(want), systems.Filter{Sensors: true}, nil)
					s.require(len(hits) == 1 && hits[0].Entity == sword.entity(), "a query finds %+v at the sword", hits)
				}
				s.run(5, follows)
				root.setPosition(4000, -900)
				systems.Refresh(s.world)
				follows()
				root.setPosition(-300, 20)
				s.run(3, follows)
				s.runRestored(3)
				s.require(systems.Owner(s.world, sword.entity()) == root.entity() && systems.Owner(s.world, root.entity()) == root.entity(), "the owner is wrong")
				s.expectNoEvents()
			})
		})
	}
}

func TestPartsAddToMassCentreAndInertiaOnlyIfTheyHaveMass(t *testing.T) {
	s := asWritten.scene(t, space)
	cart := s.add(archetypes.Rigid(physics.Box(20, 10), weighing(30)), 0, 0)
	cart.attach(archetypes.Collider(physics.Box(50, 50)), 100, 0)
	wheel := cart.attach(archetypes.Collider(physics.Circle(6), weighing(10)), 40, 8)
	center := vec(10, 2)
	inertia := 30*500.0/12 + 30*center.LengthSquared() + 10*18 + 10*vec(30, 6).LengthSquared()
	for _, b := range []*body{cart, wheel} { // even before the first tick
		s.near("the mass", b.whole().Mass, 40, 0)
		s.nearVec("the centre", b.whole().Center, center, 1e-12)
		s.near("the inertia", b.whole().Inertia, inertia, 1e-9)
	}
	systems.ApplyImpulseAt(wheel.entry(), vec(0, 400), center.Add(vec(5, 0)))
	s.run(60)
	s.near("the angle", cart.angle(), 2000/inertia, 1e-9)
	s.nearVec("the centre", cart.whole().Center, center.Add(vec(0, 10)), 1e-9)
	s.near("the energy", systems.Stats(s.world).KineticEnergy, 40*100/2+2000*2000/inertia/2, 1e-6)
}

func TestABodyOfPartsMovesAsTheSameCompoundDoes(t *testing.T) {
	shapes := []physics.Shape{physics.Box(40, 8), physics.Box(8, 30), physics.Circle(5)}
	places, angles := []physics.Vec2{{}, vec(16, -25), vec(-30, 3)}, []float64{0, 0.4, 0}
	s := asWritten.scene(t, space)
	s.rect(200, -1000, 201, 1000, elastic)
	whole := s.add(archetypes.Particle(turning, moving(9000, 0), spinning(3)), 0, 0)
	var placed []physics.Shape
	for i, shape := range shapes {
		whole.attach(archetypes.Collider(shape, weighted, elastic, turned(angles[i])), places[i].X, places[i].Y)
		placed = append(placed, shape.Rotate(angles[i]).Offset(places[i].X, places[i].Y))
	}
	compound := s.add(archetypes.Rigid(must(physics.Compound(placed...)), elastic, moving(9000, 0), spinning(3)), 0, 500)
	s.run(4)
	s.atMost("the speed after the wall", compound.velocity().X, 0)
	s.nearVec("the position", whole.position(), compound.position().Sub(vec(0, 500)), 1e-3)
	s.near("the spin", whole.spin(), compound.spin(), 1e-3)
}

func TestAPartHasItsOwnSurfaceAndEventsNameIt(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		front, back := s.rect(100, -50, 101, 50, slick), s.rect(-101, -50, -100, 50, slick)
		cart := s.add(archetypes.Body(physics.Box(20, 10), slick, moving(30000, 0)), 0, 0)
		bumper := cart.attach(archetypes.Collider(physics.Circle(4), elastic), 11, 0)
		s.run(2)
		s.near("the time of the bounce", s.expect(1, systems.ContactBegan, bumper, front)[0].when, 85.0/30000, 1e-9)
		s.expect(1, systems.ContactBegan, cart, back)
		s.expect(2, systems.ContactBegan)
		s.nearVec("the cart", cart.position(), vec(-90, 0), 0.02)
	})
}

func TestAOneWayPartTurnsWithItsOwnAngle(t *testing.T) {
	s := asWritten.scene(t, space)
	lift := s.add(archetypes.Archetype{}.With(moving(0, 1)), 0, 0)
	lift.attach(archetypes.Collider(physics.Box(100, 4), archetypes.Tag(components.OneWay), turned(math.Pi/2)), 0, 0) // solid toward +x
	passes := s.add(archetypes.Body(physics.Circle(4), slick, moving(300, 0)), -30, -20)
	stops := s.add(archetypes.Body(physics.Circle(4), slick, moving(-300, 0)), 30, 20)
	s.run(30)
	s.near("the one from behind", passes.position().X, 120, exact)
	s.near("the one from the front", stops.position().X, 6, 0.05)
}

func TestFlushPartsAreOneSurface(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		deck := s.add(archetypes.Archetype{}.With(moving(-5, 0)), 0, 5)
		for i := range 20 {
			deck.attach(archetypes.Collider(physics.Box(20, 10), slick), float64(20*i), 0)
		}
		crate := s.add(archetypes.Rigid(physics.Box(10, 10), slick, moving(300, 0)), 0, -5)
		s.run(60)
		s.nearVec("the crate", crate.position(), vec(300, -5), 0.05)
	})
}

func TestACharacterThatCarriesAPartJumpsAsHighAsBefore(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.floor()
		hero := c.player(0, 0, traits{})
		hero.attach(archetypes.Collider(physics.Box(16, 16), weighing(800)), 0, -20)
		c.play(0.2)
		hero.data().Jump = true
		c.tick()
		c.near("the top of the jump", hero.apex(), -64, 0.05)
	})
}

func TestACharacterStandsOnItsPartsAndStopsWhereTheyMeetAWall(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		s.floor()
		s.rect(100, -200, 120, 0)
		hero := player{body: s.add(archetypes.Particle(archetypes.Tag(components.Character)), 0, -12)}
		hero.attach(archetypes.Collider(heroBox), 0, 0)
		hero.attach(archetypes.Collider(physics.Box(16, 8)), 14, -4)
		hero.move(1)
		s.run(20, hero.staysGrounded)
		s.near("the speed", hero.velocity().X, 180, 1e-3)
		s.run(40, hero.staysGrounded)
		s.near("the place", hero.position().X, 78, 0.05)
		s.near("the wall", hero.wall(), 1, 0)
		s.runRestored(2)
	})
}

func TestAPartThatIsLetGoFliesOnAndMomentumIsKept(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		hub := s.add(archetypes.Rigid(physics.Circle(5), weighing(3), moving(10, 20), spinning(4)), 0, 0)
		stone := hub.attach(archetypes.Rigid(physics.Box(4, 4), weighing(1)), 40, 0)
		s.run(10)
		from, want := stone.position(), vec(10, 20).Add(vec(30, 0).Rotate(hub.angle()).Perp().Scale(4))
		stone.entry().RemoveComponent(components.Attached)
		s.runRestored(6)
		s.nearVec("the stone's velocity", stone.velocity(), want, exact)
		s.nearVec("the stone", stone.position(), from.AddScaled(want, 0.1), exact)
		s.near("the stone's spin", stone.spin(), 4, 0)
		momentum, _ := momenta(hub, stone)
		s.nearVec("the momentum", momentum, vec(40, 80), exact)
	})
}

func TestABodyCanBePickedUpAndPutDown(t *testing.T) {
	s := asWritten.scene(t, earth)
	s.floor()
	cart, crate := s.add(archetypes.Body(physics.Box(40, 10)), 0, -5), s.add(archetypes.Rigid(physics.Box(10, 10)), 100, -5)
	s.runUntilAsleep(cart, crate)
	write(crate, components.Attached, components.AttachedData{To: cart.entity(), Offset: vec(0, -40)})
	s.runRestored(3)
	s.nearVec("the crate", crate.position(), vec(0, -45), 0.05)
	s.runUntilAsleep(cart, crate)
	crate.entry().RemoveComponent(components.Attached)
	s.runRestored(30)
	s.nearVec("the crate", crate.position(), vec(0, -15), 0.1)
}

func TestAnAnimatedPartSensesAndCarriesItsLoad(t *testing.T) {
	s := asWritten.scene(t, earth)
	s.floor()
	hero, enemy := s.add(archetypes.Rigid(physics.Box(30, 20)), 0, -10), s.add(archetypes.Body(physics.Box(10, 10)), 40, -5)
	arm := hero.attach(archetypes.Archetype{}.With(turned(-math.Pi/2)), 0, 0)
	sword := arm.attach(archetypes.Trigger(physics.Box(30, 2)), 30, 0)
	s.runUntilAsleep(hero, enemy)
	s.runRestored(16, func() { arm.link().Angle += 0.1 })
	s.expect(1, systems.SensorEntered, sword, enemy)
	s.nearVec("the hero", hero.position(), vec(0, -10), 0.02)
	s.expectNoAllocations(func() { arm.link().Angle += 0.1 })
}

func TestThePartsOfARemovedOrDisabledParentLeaveTheSimulation(t *testing.T) {
	s := asWritten.scene(t, earth)
	lift := s.add(archetypes.Platform(physics.Box(10, 10)), 0, 100)
	deck := lift.attach(archetypes.Collider(physics.Box(100, 10)), 0, -95)
	rail := deck.attach(archetypes.Collider(physics.Box(4, 4)), 48, -7)
	crate := s.add(archetypes.Rigid(physics.Box(10, 10)), 0, -5)
	s.runUntilAsleep(crate)
	lift.entry().AddComponent(components.Disabled)
	s.runRestored(2)
	s.expect(1, systems.ContactEnded, deck, crate)
	lift.entry().RemoveComponent(components.Disabled)
	s.runUntilAsleep(crate)
	s.require(slices.Equal(systems.Parts(s.world, lift.entity(), nil), []donburi.Entity{deck.entity(), rail.entity()}), "the parts are wrong")
	lift.remove()
	s.runRestored(30)
	s.atLeast("the crate's depth", crate.position().Y, 100)
	s.require(systems.Stats(s.world).Bodies == 1 && systems.Owner(s.world, rail.entity()) == rail.entity(), "the parts are still in the world")
	systems.RemoveWithParts(s.world, deck.entity())
	systems.RemoveWithParts(s.world, deck.entity())
	s.require(!s.world.Valid(deck.entity()) && !s.world.Valid(rail.entity()), "the family was not removed")
	s.runRestored(1)
}

func TestAPartMayBeOlderThanItsParent(t *testing.T) {
	s := asWritten.scene(t, earth)
	s.floor()
	foot := s.add(archetypes.Collider(physics.Box(10, 10), weighted), 0, 0)
	root := s.add(archetypes.Particle(), 0, -50)
	write(foot, components.Attached, components.AttachedData{To: root.entity(), Offset: vec(0, 20)})
	s.runRestored(3)
	s.runUntilAsleep(root, foot)
	s.near("the root", root.position().Y, -25, 0.05)
}

func TestABadAttachmentIsReportedOnceAndSkippedUntilItIsFixed(t *testing.T) {
	for reason, spoil := range map[string]func(root, part *body){
		"cycle":  func(_, part *body) { part.link().To = part.entity() },
		"Null":   func(_, part *body) { part.link().To = donburi.Null },
		"Offset": func(_, part *body) { part.link().Offset.X = math.NaN() },
		"Angle":  func(_, part *body) { part.link().Angle = math.Inf(1) },
		"Position": func(_, part *body) {
			part.link().To = part.scene.world.Create(components.Sensor)
		},
	} {
		s, faults := faultyScene(t, earth)
		root := s.add(archetypes.Rigid(physics.Box(10, 10)), 0, 0)
		part := root.attach(archetypes.Collider(physics.Circle(3), weighted), 10, 0)
		s.tick()
		good := *part.link()
		spoil(root, part)
		s.run(3)
		s.require(len(*faults) == 1 && (*faults)[0].Entity == part.entity() && strings.Contains((*faults)[0].Reason, reason), "%s: the faults are %v", reason, *faults)
		s.require(systems.Stats(s.world).Bodies == 1 && root.whole().Mass == 100, "%s: the part still counts", reason)
		*part.link() = good
		s.tick()
		s.nearVec("the part", part.position(), root.position().Add(vec(10, 0)), exact)
	}
}

func TestALongerCycleIsReportedForEachMember(t *testing.T) {
	s, faults := faultyScene(t, earth)
	first := s.add(archetypes.Rigid(physics.Box(10, 10)), 0, 0)
	last := first.attach(archetypes.Collider(physics.Circle(3)), 10, 0).attach(archetypes.Collider(physics.Circle(3)), 10, 0)
	s.tick()
	write(first, components.Attached, components.AttachedData{To: last.entity()})
	s.run(3)
	s.require(len(*faults) == 3 && systems.Stats(s.world).Bodies == 0, "the faults are %v", *faults)
	systems.RemoveWithParts(s.world, last.entity())
	s.require(!s.world.Valid(first.entity()), "the cycle was not removed")
}

func TestAJointHoldsAPartByItsBody(t *testing.T) {
	s := asWritten.scene(t, earth)
	crate := s.add(archetypes.Rigid(physics.Box(20, 20), archetypes.Set(components.Damping, components.DampingData{Linear: 4, Angular: 4})), 0, 0)
	hook := crate.attach(archetypes.Archetype{}.With(turned(1)), 30, 0)
	hinge := archetypes.Hinge(donburi.Null, hook.entity(), vec(30, 0)).Spawn(s.world)
	s.runRestored(3)
	s.nearVec("the anchor", components.Joint.Get(hinge).AnchorB, vec(0, 0), 1e-9)
	s.runUntilAsleep(crate)
	s.nearVec("the hook", hook.position(), vec(30, 0), 0.01)
	s.nearVec("the crate", crate.position(), vec(30, 30), 0.2)
}

func TestAFilterSkipsAWholeFamilyOrAGroup(t *testing.T) {
	s := asWritten.scene(t, space)
	hero := s.add(archetypes.Body(physics.Circle(5)), 0, 0)
	shield := hero.attach(archetypes.Archetype{}, 10, 0).attach(archetypes.Collider(physics.Box(2, 20)), 10, 0)
	friend := s.rect(40, -5, 50, 5, archetypes.Set(components.Layers, components.LayersData{Group: 7}))
	wall := s.rect(60, -5, 70, 5)
	s.tick()
	for want, filter := range map[*body]systems.Filter{shield: {}, friend: {Skip: hero.entity()}, wall: {Skip: hero.entity(), Group: 7}} {
		hit, _ := systems.Raycast(s.world, vec(0, 0), vec(100, 0), filter)
		s.require(hit.Entity == want.entity(), "%+v hits %v, want %v", filter, hit.Entity, want.entity())
	}
	_, ok := systems.Raycast(s.world, vec(45, 0), vec(45, 0), systems.Filter{})
	s.require(!ok, "a ray of no length hit something")
}

func TestPredictAndDrawPoseKnowOfParts(t *testing.T) {
	s := asWritten.scene(t, earth)
	floor := s.floor()
	hammer := s.add(archetypes.Rigid(physics.Box(40, 4), moving(100, -200), spinning(5)), 0, -100)
	head := hammer.attach(archetypes.Collider(physics.Box(10, 20), weighted), 25, 0)
	systems.Refresh(s.world)
	arc := systems.Predict(s.world, systems.LaunchOf(hammer.entry()), 2)
	s.run(20)
	s.nearVec("the hammer", hammer.position(), arc.At(s.now), exact)
	s.nearVec("the drawn head", systems.DrawPose(head.entry(), 0.5).Position, systems.DrawPose(hammer.entry(), 0.5).ToWorld(vec(25, 0)), exact)
	s.run(40)
	s.near("the time of the hit", s.events(systems.ContactBegan, floor)[0].when, arc.Duration, 1e-4)
}
