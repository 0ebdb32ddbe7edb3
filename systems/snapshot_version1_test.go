package systems_test

// Snapshots of version 1, which every later release must open. The release that
// wrote each NAME.snapshot in testdata/version1 also described its world in
// NAME.txt. Nothing can write them again, so they must never change.

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

var version1Checksums = map[string]string{
	"characters.snapshot":      "eb79aedd496c5590304f88c42af447fcc9297769b5b4b205fc38af74228bf766",
	"characters.txt":           "1cce554bbaa96aef9add9d2dd0bf87c702aaa6cd876d933450691c682c77ec33",
	"edits_pending.snapshot":   "c67506c84085bf7ad89f1962a95f866bf149db9deac50545ffdbaf7b57e61796",
	"edits_pending.txt":        "ea4109fc6fcc2de79576dcd4a7989c7dd44d87e7b270ce6884c6c2466e2a150d",
	"edits_refreshed.snapshot": "7364473d9d1735e00604fcd624e3dd347154a9e810dd2012408a7ce668e02642",
	"edits_refreshed.txt":      "d32a696f94bc4d77b1ca161a41dd9739e5ae911e8108ac09fcbdf7ae7bf533cd",
	"every_feature.snapshot":   "7c7697dd30bdc1799459d85e6a97aea4a6161d2c73132b3fc28f23ab3c2aeee5",
	"every_feature.txt":        "4358913a1fcab5a406228d144507b34f269560219fdbe9f9a232347b62f9a89a",
	"joints.snapshot":          "f501dee313e8be651295c8eb4d3346869bf77d2ece45065c1da529da9a91ec17",
	"joints.txt":               "51939189368d54c3ee2fef941473fbfd4c7b199aa367873cab0bea9be3b3aa88",
	"kept.snapshot":            "f570bd8ee339a56431e51a32be51dd903d658aa23c457ba8a53ee28e537f63fd",
	"kept.txt":                 "8b8f2b91bb08d054b494952ce689742ad4a8f48f7d5796d39ce680c837ecc3a0",
	"miniature.snapshot":       "10232428f23dfdaf6d57d562e03cb1b394bbb35ceaf72862f4f503df15edacb2",
	"miniature.txt":            "e6d972684373702a3bc85525834067ef36b7cfe7f5170e95be908b9dbf5496c5",
	"pile.snapshot":            "4f453fb93a106c66f9409931f0885afdfc288ac51d6384777d4dd45450ca9651",
	"pile.txt":                 "264dab74982edf3c507184ab6ccbdb061bc285708a2bc42a254770ffd1f9aacc",
	"sleepers.snapshot":        "b66db22c26c786aed497f3e81aaf0cacc25c96322d1ee16a2f12f041ab701a94",
	"sleepers.txt":             "099bb69aa2a261206e3a2716d0c641719d4ea96d967c5a779c31695a360bb140",
	"tiles.snapshot":           "78a83337b133a3f46abc694fa6cd5f8e03039c53882121b2e50a62b100005251",
	"tiles.txt":                "39f09cb6728263994b24fb517e3639c84a5a2712e6a47797e6c7174cbc5bbdb4",
}

func version1File(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "version1", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func version1Names() (names []string) {
	for file := range version1Checksums {
		name, isSnapshot := strings.CutSuffix(file, ".snapshot")
		if isSnapshot {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func snapshotVersion(data []byte) uint32 { return binary.LittleEndian.Uint32(data[8:]) }

// restoredScene is a scene that came from a snapshot. Its clock and its log of events start there.
type restoredScene struct {
	*scene
	names   *scriptedWorld
	reports []error
	source  string // which form of the snapshot playVersion1 has opened
}

func newRestoredScene(t *testing.T) *restoredScene {
	s := &restoredScene{}
	s.scene = asWritten.scene(t, systems.Config{OnError: func(err error) { s.reports = append(s.reports, err) }})
	s.names = &scriptedWorld{s.game, t, nil}
	return s
}

func (s *restoredScene) restore(data []byte) {
	s.t.Helper()
	_, err := systems.Restore(s.world, data, keptInVersion1...)
	s.require(err == nil, "%v", err)
}

func (s *restoredScene) body(name string) *body {
	s.t.Helper()
	entry := s.names.find(name)
	s.require(entry != nil, "there is no %q", name)
	return &body{scene: s.scene, id: entry.Entity()}
}

func (s *restoredScene) bodies(names ...string) (bodies []*body) {
	s.t.Helper()
	for _, name := range names {
		bodies = append(bodies, s.body(name))
	}
	return bodies
}

func (s *restoredScene) joint(name string) *components.JointData {
	return components.Joint.Get(s.body(name).entry())
}

func (s *restoredScene) character(name string) *components.CharacterData {
	return components.Character.Get(s.body(name).entry())
}

// playVersion1 runs test on a stored snapshot, again after this release has saved and restored it, as
// happens to a save game that is opened and written back, and again on the stored version 2 form of
// the same world.
func playVersion1(t *testing.T, name string, badValues int, test func(*restoredScene)) {
	for _, source := range []string{"as stored", "saved again", inVersion2} {
		t.Run(name+" "+source, func(t *testing.T) {
			s := newRestoredScene(t)
			if source == inVersion2 {
				s.restore(version2File(t, name))
			} else {
				s.restore(version1File(t, name+".snapshot"))
			}
			if source == "saved again" {
				data := must(systems.Save(s.world, nil, keptInVersion1...))
				s = newRestoredScene(t)
				s.restore(data)
			}
			s.source = source
			test(s)
			s.require(len(s.reports) == badValues, "the reports are %v, want %d", s.reports, badValues)
		})
	}
}

// staysAsleep returns a check that the bodies sleep, and keep every bit of their present state.
func (s *restoredScene) staysAsleep(names ...string) func() {
	bodies := s.bodies(names...)
	var before [][6]uint64
	for _, b := range bodies {
		before = append(before, b.bits())
	}
	return func() {
		for i, b := range bodies {
			s.require(b.asleep() && b.bits() == before[i], "%s has woken or moved", names[i])
		}
	}
}

// follows returns a check that a body moves on from its present place with a constant acceleration.
func (s *restoredScene) follows(name string, velocity, acceleration physics.Vec2, within float64) func() {
	b := s.body(name)
	from, start := b.position(), s.now
	return func() {
		s.nearVec("the position of "+name, b.position(), parabola(from, velocity, acceleration, s.now-start), within)
	}
}

func (s *restoredScene) staysPut(name string, within float64) func() {
	return s.follows(name, vec(0, 0), vec(0, 0), within)
}

func (s *restoredScene) fliesOn(name string) func() {
	return s.follows(name, s.body(name).velocity(), earth.Gravity, exact)
}

// load returns the sum of the normal forces between two bodies.
func (s *restoredScene) load(a, b string) (sum float64) {
	for _, contact := range s.body(a).touching() {
		if contact.B == s.body(b).entity() {
			sum += contact.Force
		}
	}
	return sum
}

// crateWeight is the weight of the stored scenes' crates and blocks, which are 20 wide and of mass 10.
const crateWeight = 10 * gravity

func TestVersion1FilesNeverChange(t *testing.T) {
	for name, want := range version1Checksums {
		data := version1File(t, name)
		if got := fmt.Sprintf("%x", sha256.Sum256(data)); got != want {
			t.Errorf("%s has the SHA-256 %s, want %s. Get the file back from git: games hold data like it", name, got, want)
		}
		if strings.HasSuffix(name, ".snapshot") && snapshotVersion(data) != 1 {
			t.Errorf("%s is of version %d", name, snapshotVersion(data))
		}
	}
	for _, path := range must(filepath.Glob("testdata/version1/[a-z]*")) {
		if version1Checksums[filepath.Base(path)] == "" {
			t.Errorf("%s has no checksum", path)
		}
	}
}

func (s *restoredScene) matchesDescription(name string) {
	s.t.Helper()
	got := s.names.describe()
	want := strings.Split(strings.TrimSpace(string(version1File(s.t, name+".txt"))), "\n")
	if s.source == inVersion2 {
		dropContactGeometry(got)
		dropContactGeometry(want)
	}
	if slices.EqualFunc(got, want, sameLine) {
		return
	}
	var differences []string
	listAbsent := func(label string, lines, others []string) {
		for _, line := range lines {
			if !slices.ContainsFunc(others, func(other string) bool { return sameLine(line, other) }) {
				differences = append(differences, label+line)
			}
		}
	}
	listAbsent("missing:    ", want, got)
	listAbsent("unexpected: ", got, want)
	s.fail("%d lines, want %d in the order of %s.txt\n%s", len(got), len(want), name, strings.Join(differences, "\n"))
}

func TestVersion1ShowsAllThatTheSavedWorldShowed(t *testing.T) {
	for _, name := range version1Names() {
		playVersion1(t, name, 0, func(s *restoredScene) { s.matchesDescription(name) })
	}
}

func TestVersion1ReplacesAWorldThatIsInUse(t *testing.T) {
	s := newRestoredScene(t)
	for _, name := range version1Names() {
		data, fresh := version1File(t, name+".snapshot"), newRestoredScene(t)
		s.restore(version1File(t, "pile.snapshot"))
		s.run(5)
		s.restore(data)
		s.matchesDescription(name)
		fresh.restore(data)
		s.run(10)
		fresh.run(10)
		s.require(systems.Hash(s.world) == systems.Hash(fresh.world), "%s plays on differently in a new world", name)
	}
}

// every_feature is the scene of the same-bits test as it then was, with a heap of five, after 120 ticks.
func TestVersion1SceneWithEveryFeaturePlaysOn(t *testing.T) {
	data := version1File(t, "every_feature.snapshot")
	p := newScriptedWorld(t, space, everyFeatureScript)
	p.restore(data)
	stats, gate, hand := systems.Stats(p.World), profile.Get(p.find("gate")), components.Joint.Get(p.find("hand"))
	level := components.TileMap.Get(p.find("level"))
	for what, ok := range map[string]bool{
		"version":        data[8] == 1,
		"tick":           stats.Tick == 120,
		"gravity":        systems.Settings(p.World).Gravity == vec(0, gravity),
		"drifting body":  components.Position.Get(p.find("star")).Distance(vec(120, -2000)) < exact,
		"shape":          components.Shape.GetValue(p.find("victim")) == physics.Capsule(12, 24),
		"material":       components.Material.GetValue(p.find("rubber")) == physics.Material{Friction: 0.4, Restitution: 0.9},
		"sleep":          systems.Asleep(p.World, p.find("crate 4").Entity()),
		"contacts":       len(systems.Touching(p.World, p.find("crate 2").Entity(), nil)) == 2,
		"tiles":          level.At(components.Cell{Column: 12, Row: 3}).Form == components.TileLowerHalf && level.At(components.Cell{Column: 4, Row: 1}).Sensor,
		"joint":          hand.Kind == components.TargetJoint && hand.Motor.MaxForce == 1e7 && p.nameOf(hand.B) == "block 17",
		"character":      components.Character.Get(p.find("hero")).WallSlideSpeed == 60,
		"kept component": gate.Score == 7 && len(gate.Visited) == 1 && p.nameOf(gate.Visited[0]) == "rubber",
	} {
		if !ok {
			t.Errorf("it has the wrong %s", what)
		}
	}
	if p.run(60); components.Position.Get(p.find("star")).Distance(vec(180, -2000)) > exact {
		t.Error("it does not play on")
	}
}

// sleepers has a floor with a stack of three crates, a table of three parts and a
// ball inside the sensor "zone", all asleep. The crate "latecomer" has rested for 15 ticks.
func TestVersion1SleepersSleepOnAndWakeInPlace(t *testing.T) {
	playVersion1(t, "sleepers", 0, func(s *restoredScene) {
		s.require(!s.body("latecomer").asleep(), "the latecomer is asleep already")
		s.run(60, s.staysAsleep("crate 0", "crate 1", "crate 2", "ball", "table"), s.staysPut("latecomer", 0.05))
		s.require(s.body("latecomer").asleep(), "the latecomer has not fallen asleep")

		s.body("crate 2").setVelocity(0, 0.01)
		s.run(1)
		s.require(!s.body("crate 0").asleep(), "the stack has not woken as a whole")
		s.near("the load under the stack", s.load("crate 0", "floor"), 3*crateWeight, 0.03*crateWeight)
		s.run(60, s.staysAsleep("ball", "table"), s.staysPut("crate 0", 0.1), s.staysPut("crate 2", 0.1))
		s.expectNoEvents()
	})
}

func TestVersion1SleepersEndTheirContactsAndFallWhenTheirSupportGoes(t *testing.T) {
	playVersion1(t, "sleepers", 0, func(s *restoredScene) {
		support, zone := s.body("crate 0"), s.body("zone")
		support.remove()
		zone.remove()
		s.run(10, s.follows("crate 1", vec(0, 0), earth.Gravity, 0.25))
		s.expect(2, systems.ContactEnded, support)
		s.expect(1, systems.SensorExited, zone, s.body("ball"))
		s.run(60)
		s.nearVec("the top crate's position", s.body("crate 2").position(), vec(0, -30), 0.5)
	})
}

// In joints, these are asleep and loaded: "sign" hangs from "hinge", and "lamp" from it by
// "rope"; "shelf" is held out 30 by "weld", and "pawl" by "ratchet"; "dragged" hangs from
// "target"; "stopped" lies on the limit of the slider "stop".
func TestVersion1SleepingJointsKeepTheirLoads(t *testing.T) {
	playVersion1(t, "joints", 0, func(s *restoredScene) {
		names := []string{"sign", "lamp", "shelf", "pawl", "dragged", "stopped"}
		loaded := func() {
			for name, blocks := range map[string]float64{"hinge": 2, "rope": 1, "weld": 1, "pawl axle": 1, "target": 1, "stop": 1} {
				s.nearVec("the force of "+name, s.joint(name).Force, vec(0, -blocks*crateWeight), 0.01*crateWeight)
			}
			for _, name := range []string{"weld", "ratchet"} {
				s.near("the torque of "+name, s.joint(name).Torque, -30*crateWeight, 0.3*crateWeight)
			}
		}
		s.run(10, s.staysAsleep(names...), loaded)

		checks := []func(){loaded}
		for _, name := range names {
			s.body(name).setVelocity(0, 0.001)
			checks = append(checks, s.staysPut(name, 0.01))
		}
		s.run(20, checks...)
		s.require(!s.body("sign").asleep(), "the sign has not woken")
		s.expectNoEvents()
	})
}

// The rest of joints has moved for 40 ticks: "bob" swings on a "rod" of 100 from (600, 0); "bead"
// runs down a slider along (4, 3); "bouncer" hangs from an undamped spring of 1 Hz; motors turn
// "tyre" on a wheel joint at 3 rad/s and "cog" at 1, which is geared to "pinion" by -2; a pulley
// joins "light" to "heavy", of mass 15; and "dropped" falls from the broken "thread".
func TestVersion1MovingJointsFollowTheirClosedForms(t *testing.T) {
	playVersion1(t, "joints", 0, func(s *restoredScene) {
		const atwood, omega = gravity * (15 - 10) / (15 + 10), 2 * math.Pi
		// Jointed bodies move in steps of h = 1/240 s, which may put them aht/2 ahead of a parabola.
		const stepError = 0.6 * gravity / 240 * 0.5 / 2
		bob, bouncer := s.body("bob"), s.body("bouncer")
		balance := -900 + gravity/(omega*omega)
		offset, speed := bouncer.position().Y-balance, bouncer.velocity().Y
		pinionAngle := s.body("pinion").angle()
		s.run(30,
			s.fliesOn("dropped"),
			s.follows("bead", s.body("bead").velocity(), vec(0.8, 0.6).Scale(0.6*gravity), stepError),
			s.follows("heavy", s.body("heavy").velocity(), vec(0, atwood), stepError),
			s.follows("light", s.body("light").velocity(), vec(0, -atwood), stepError),
			s.staysPut("tyre", 0.01),
			func() {
				s.near("the rod's length", bob.position().Distance(vec(600, 0)), 100, 0.05)
				s.near("the height that the bob can reach", bob.position().Y-kineticEnergy(bob)/crateWeight, 80, 0.5)
				s.near("the bouncer's height", bouncer.position().Y, balance+offset*math.Cos(omega*s.now)+speed/omega*math.Sin(omega*s.now), 0.5)
				s.near("the tyre's spin", s.body("tyre").spin(), 3, 1e-3)
				s.near("the cog's spin", s.body("cog").spin(), 1, 1e-3)
				s.near("the pinion's angle", s.body("pinion").angle(), pinionAngle-2*s.now, 1e-3)
				s.near("the pulley's force", s.joint("pulley").Force.Y, -10*(gravity+atwood), 0.01*crateWeight)
			})
		s.require(s.joint("thread").Broken, "the thread is whole again")
		s.expectNoEvents()
	})
}

// In characters, "idler" sleeps on the floor and "runner" runs along it at 120. "jumper" is 10
// ticks into a jump of 100, with the button held. "rider" stands on a "lift" that moves at
// (30, -20). "climber" slides down a wall at 60. "double jumper" has used its one air jump, and
// "latecomer" ran off a ledge two ticks ago.
func TestVersion1CharactersGoOnAsTheyWere(t *testing.T) {
	playVersion1(t, "characters", 0, func(s *restoredScene) {
		jumper := s.body("jumper")
		s.run(25, s.staysAsleep("idler"), s.fliesOn("jumper"), s.fliesOn("double jumper"), s.fliesOn("latecomer"),
			s.follows("runner", vec(120, 0), vec(0, 0), 0.01),
			s.follows("rider", vec(30, -20), vec(0, 0), 0.01),
			s.follows("climber", vec(0, 60), vec(0, 0), 0.01),
			func() {
				s.require(s.character("runner").Ground == s.body("floor").entity(), "the runner has left the floor")
				s.require(s.character("rider").Ground == s.body("lift").entity(), "the rider has left the lift")
				s.require(s.character("climber").Wall == 1, "the climber has left the wall")
			})
		s.near("the top of the jump", jumper.position().Y-jumper.velocity().LengthSquared()/(2*gravity), -112, 0.01)
		s.expectNoEvents()
		s.run(60)
		s.expect(1, systems.Landed, jumper)
		s.expect(0, systems.Jumped) // a button that stays held is no new press
	})
}

func TestVersion1CharactersKeepTheirTimersAndSpentJumps(t *testing.T) {
	playVersion1(t, "characters", 0, func(s *restoredScene) {
		rising := s.body("jumper").velocity().Y
		s.character("jumper").Jump = false
		s.character("double jumper").Jump = false
		s.character("latecomer").Jump = true
		s.character("rider").Jump = true
		s.run(1)
		s.near("the jumper's speed after an early release", s.body("jumper").velocity().Y, rising/2+gravity*dt, exact)
		s.expect(1, systems.Jumped, s.body("latecomer"))
		s.nearVec("the velocity of a jump from the lift", s.body("rider").velocity(), vec(30, -20-math.Sqrt(2*gravity*64)+gravity*dt), 0.01)

		s.character("double jumper").Jump = true
		s.run(5)
		s.expect(0, systems.Jumped, s.body("double jumper"))
	})
}

// tiles has the map "level", with cells of 16 and its corner at (0, -48). "sleeper" lies on a tile of kind 3
// and in a sensor tile of kind 1, and "perched" on one-way tiles. "puck" slides at 60 over tiles
// of kind 2 that have no friction. "cargo" rides the map "raft", which moves at (12, -6).
func TestVersion1TileMapsCarryTheirBodiesAndCanBeDug(t *testing.T) {
	playVersion1(t, "tiles", 0, func(s *restoredScene) {
		s.run(60, s.staysAsleep("sleeper", "perched"),
			s.follows("puck", vec(60, 0), vec(0, 0), 0.05), s.follows("cargo", vec(12, -6), vec(0, 0), 0.05))
		s.expectNoEvents()

		sleeper := s.body("sleeper")
		err := read(s.body("level"), components.TileMap).Set(components.Cell{Column: 1, Row: 3}, components.Tile{})
		s.require(err == nil, "%v", err)
		s.run(20, s.follows("sleeper", vec(0, 0), earth.Gravity, exact))
		s.require(s.expect(1, systems.ContactEnded, sleeper)[0].TileKind == 3, "another kind of tile has ended")
		s.require(s.expect(1, systems.SensorExited, sleeper)[0].TileKind == 1, "another kind of sensor was left")
	})
}

// kept runs at 120 Hz and half speed, in a gravity of (30, 400). "kite" has a mass of 4, half of
// gravity, an Acceleration of (5, -10) and a Force of (8, 12). "feather" is weightless and damped.
// "chest" is no body: it has only kept components, which refer to the kite, to a removed entity
// and to the grid of "level".
func TestVersion1KeepsTheGamesComponentsAndEverySetting(t *testing.T) {
	playVersion1(t, "kept", 0, func(s *restoredScene) {
		chest := read(s.body("chest"), inventory)
		s.require(chest.Owner == s.body("kite").entity() && !s.world.Valid(chest.Lost), "the references are %v and %v", chest.Owner, chest.Lost)
		s.require(chest.secret == 1<<63+5, "the unexported field is %d", chest.secret)
		s.require(chest.Map == read(s.body("level"), components.TileMap).TileGrid, "the chest and the level no longer share a grid")
		s.require(s.body("kite").entry().HasComponent(boss), "the kite has lost its tag")

		kite, feather := s.body("kite"), s.body("feather")
		kiteSpin, speed, spin := kite.spin(), feather.velocity().X, feather.spin()
		s.run(120, s.follows("kite", kite.velocity(), vec(30/2+5+8/4, 400/2-10+12/4), exact), s.staysPut("frozen", 0))
		s.near("the time", s.now, 0.5, exact)
		s.near("the kite's spin", kite.spin(), kiteSpin+100/kite.mechanics().Inertia*s.now, exact)
		s.near("the feather's speed", feather.velocity().X, speed*math.Exp(-s.now), 1e-3)
		s.near("the feather's spin", feather.spin(), spin*math.Exp(-2*s.now), 1e-3)
	})
}

// Both edits scenes were asleep when the game made these edits, and the second then called Refresh.
// It moved "teleported" into the air, gave "kicked" a velocity and "spoiled" a NaN, and made
// "frozen" static and "caught" dynamic, on "new hinge". It removed the crate under "upper", the
// hinge of "released" and the tile under "undermined". It added "spawned", and applied a force of
// (6000, 0) to the weightless "pushed".
func TestVersion1EditsTakeEffectInTheNextTick(t *testing.T) {
	for _, name := range []string{"edits_pending", "edits_refreshed"} {
		playVersion1(t, name, 1, func(s *restoredScene) {
			checks := []func(){s.staysAsleep("untouched"), s.staysPut("frozen", 0), s.staysPut("spoiled", 0), s.staysPut("caught", 0.01)}
			for _, name := range []string{"teleported", "kicked", "upper", "released", "undermined", "spawned"} {
				checks = append(checks, s.fliesOn(name))
			}
			s.run(10, checks...)
			s.nearVec("the velocity from one tick of force", s.body("pushed").velocity(), vec(6000/10*dt, 0), exact)
			s.nearVec("the new hinge's force", s.joint("new hinge").Force, vec(0, -crateWeight), 0.01*crateWeight)
			for _, b := range s.bodies("teleported", "kicked", "upper", "undermined", "spoiled", "frozen") {
				s.expect(1, systems.ContactEnded, b)
			}
			s.expect(7, systems.ContactEnded) // the last is between the removed crate and the floor
			s.require(len(s.log) == 7, "there are other events: %+v", s.log)

			var bad *systems.BadValue
			s.require(errors.As(errors.Join(s.reports...), &bad) && bad.Entity == s.body("spoiled").entity(), "the reports are %v", s.reports)
			s.body("spoiled").setVelocity(0, 0)
			s.run(1)
			s.expect(1, systems.ContactBegan, s.body("spoiled"), s.body("floor"))
		})
	}
}

// pile has NoSleep. Ten crates stand in a pyramid whose top, "crate 9", is in the sensor "zone", and five
// balls lie between two walls. The elastic "rubber" fell 100, and bounced in the last tick.
func TestVersion1PileStaysAtRestWithItsContactsAndLoads(t *testing.T) {
	playVersion1(t, "pile", 0, func(s *restoredScene) {
		checks := []func(){s.fliesOn("rubber"), func() {
			var load float64
			for i := range 4 {
				load += s.load(fmt.Sprint("crate ", i), "floor")
			}
			s.near("the load under the pyramid", load, 10*crateWeight, 0.1*crateWeight)
			s.near("the number of awake bodies", float64(systems.Stats(s.world).Awake), 16, 0)
		}}
		for i := range 10 {
			checks = append(checks, s.staysPut(fmt.Sprint("crate ", i), 0.1))
		}
		for i := range 5 {
			checks = append(checks, s.staysPut(fmt.Sprint("ball ", i), 0.1))
		}
		s.run(45, checks...)
		s.expectNoEvents()

		top := s.body("crate 9")
		top.setPosition(-500, -500)
		s.run(1)
		s.expect(2, systems.ContactEnded, top)
		s.expect(1, systems.SensorExited, top, s.body("zone"))
	})
}
