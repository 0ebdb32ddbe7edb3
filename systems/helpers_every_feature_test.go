package systems_test

// One scene that uses every feature. Its script follows from the tick and the
// world alone, so a restored world plays on in the same way. Its own arithmetic
// is exact, so that it is the same on every machine.

import (
	"fmt"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

type profileData struct {
	Name    string
	Score   int
	Visited []donburi.Entity
}

var (
	profile     = donburi.NewComponentType[profileData]()
	keptProfile = systems.Keep("profile", profile)
)

// scriptedWorld is a world whose entities have names, and a script that comes before each tick.
type scriptedWorld struct {
	*ecs.ECS
	t      testing.TB
	script func(p *scriptedWorld, tick int)
}

func newScriptedWorld(t testing.TB, cfg systems.Config, script func(*scriptedWorld, int)) *scriptedWorld {
	p := &scriptedWorld{newGame(), t, script}
	if cfg.OnError == nil {
		cfg.OnError = func(err error) { t.Errorf("OnError: %v", err) }
	}
	systems.Install(p.ECS, cfg)
	return p
}

func playing(name string) archetypes.Option { return archetypes.Set(profile, profileData{Name: name}) }

func (p *scriptedWorld) put(name string, kind archetypes.Archetype, x, y float64) donburi.Entity {
	return kind.With(playing(name)).Spawn(p.World, x, y).Entity()
}

// find returns the entity with a name, or nil. It shares no query with other worlds.
func (p *scriptedWorld) find(name string) *donburi.Entry {
	for _, archetype := range p.World.Archetypes() {
		if archetype.Layout().HasComponent(profile) {
			for _, entity := range archetype.Entities() {
				if entry := p.World.Entry(entity); profile.Get(entry).Name == name {
					return entry
				}
			}
		}
	}
	return nil
}

func (p *scriptedWorld) nameOf(entity donburi.Entity) string {
	if !p.World.Valid(entity) || !p.World.Entry(entity).HasComponent(profile) {
		return ""
	}
	return profile.Get(p.World.Entry(entity)).Name
}

func (p *scriptedWorld) ticks() int { return int(systems.Stats(p.World).Tick) }

// tickResult is what a tick left: its hash, and its events with names for entities.
type tickResult struct {
	hash   uint64
	events []string
}

func (p *scriptedWorld) result() tickResult {
	s := tickResult{hash: systems.Hash(p.World)}
	for _, e := range systems.Events(p.World) {
		s.events = append(s.events, fmt.Sprint(e.Kind, " ", p.nameOf(e.A), "/", p.nameOf(e.B), e.Time, e.Point, e.Normal, e.Speed, e.Impulse, e.Cell))
	}
	return s
}

func (p *scriptedWorld) run(ticks int) (recording []tickResult) {
	for range ticks {
		if p.script != nil {
			p.script(p, p.ticks())
		}
		updateChecked(p.t, p.ECS, p.ticks())
		recording = append(recording, p.result())
	}
	return recording
}

// replay fails unless the next ticks are those of the recording.
func (p *scriptedWorld) replay(recording []tickResult) {
	p.t.Helper()
	for _, want := range recording {
		if got := p.run(1)[0]; got.hash != want.hash || !slices.Equal(got.events, want.events) {
			p.t.Fatalf("tick %d has the hash %#x and the events %q, want %#x and %q", p.ticks(), got.hash, got.events, want.hash, want.events)
		}
	}
}

func (p *scriptedWorld) save() []byte {
	p.t.Helper()
	data, err := systems.Save(p.World, nil, keptProfile)
	if err != nil {
		p.t.Fatal(err)
	}
	return data
}

func (p *scriptedWorld) restore(data []byte) systems.Restored {
	p.t.Helper()
	restored, err := systems.Restore(p.World, data, keptProfile)
	if err != nil {
		p.t.Fatal(err)
	}
	return restored
}

// everyFeature builds the scene, with a heap of this many bodies.
func everyFeature(t testing.TB, workers, heap int) *scriptedWorld {
	p := newScriptedWorld(t, systems.Config{Gravity: vec(0, gravity), Workers: workers}, everyFeatureScript)
	p.put("floor", archetypes.Ground(physics.Box(6000, 40)), 1000, 20)
	p.buildLevel()
	p.buildSurfaces()
	p.buildJoints()
	p.buildPartsAndAreas()
	p.put("pit", archetypes.Ground(must(physics.Chain(vec(0, -900), vec(0, -30), vec(30, 0), vec(570, 0), vec(600, -30), vec(600, -900)))), 3000, -1)
	shapes := []physics.Shape{physics.Circle(6), physics.Box(12, 10), physics.Circle(5), physics.Capsule(14, 8), must(physics.Polygon(vec(-7, 5), vec(0, -7), vec(7, 5)))}
	for i := range heap {
		archetypes.Rigid(shapes[i%len(shapes)]).Spawn(p.World, float64(3040+15*(i%35)+i/35%3), float64(-20-15*(i/35)))
	}
	return p
}

func (p *scriptedWorld) buildLevel() {
	legend := map[rune]components.Tile{
		'o': {Shape: physics.Circle(5), Sensor: true, Kind: 1},
		'i': {Form: components.TileSolid, HasMaterial: true, Kind: 2},
	}
	p.put("level", archetypes.Tiles(must(components.ParseTileGrid(16, 16, legend,
		`#      ---          #`,
		`#   o       o       #`,
		`#     /##\    _     #`,
		`###########iii#######`,
	))), 0, -64)
	p.put("hero", archetypes.Player(heroBox, archetypes.Set(components.Character,
		components.CharacterData{AirJumps: 1, WallJump: true, WallSlideSpeed: 60})), 40, -40)
	p.put("parcel", archetypes.Rigid(physics.Box(12, 12)), 200, -40)
	p.put("victim", archetypes.Player(physics.Capsule(12, 24)), 400, -12)
	p.put("press", archetypes.Platform(physics.Box(60, 20)), 400, -70)
	p.put("raft", archetypes.Tiles(must(components.ParseTileGrid(16, 16, nil, `\  /`, `####`)), moving(8, -4)), 460, -60)
	p.put("cargo", archetypes.Rigid(physics.Circle(7), archetypes.Set(components.RollingResistance, 0.05)), 480, -80)
}

func (p *scriptedWorld) buildSurfaces() {
	for i := range 5 {
		p.put(fmt.Sprint("crate ", i), archetypes.Rigid(physics.Box(24, 24)), 700, float64(-12-24*i))
	}
	p.put("belt", archetypes.Ground(physics.Box(120, 10), archetypes.Set(components.SurfaceSpeed, 40)), 860, -40)
	p.put("hook", archetypes.Rigid(must(physics.Compound(physics.Box(30, 8), physics.Box(8, 24).Offset(11, -12)))), 820, -70)
	p.put("shelf", archetypes.Ground(physics.Box(60, 4), archetypes.Tag(components.OneWay)), 1000, -60)
	p.put("popper", archetypes.Body(physics.Box(10, 10), moving(0, -500)), 1000, -10)
	p.put("gate", archetypes.Trigger(physics.Box(40, 20)), 1100, -60)
	p.put("rubber", archetypes.Rigid(physics.Circle(8), surface(0.4, 0.9), spinning(3)), 1100, -200)
	p.put("mill", archetypes.Platform(physics.Box(80, 6), turned(0), spinning(2)), 1250, -60)
	p.put("grain", archetypes.Rigid(physics.Circle(6)), 1260, -140)
	for i := range 3 {
		p.put(fmt.Sprint("stuck ", i), archetypes.Rigid(physics.Box(20, 20)), 1400, -12)
		p.put(fmt.Sprint("ghost ", i), archetypes.Rigid(physics.Circle(9), archetypes.Set(components.Layers,
			components.LayersData{In: 2, Ignore: 4, Group: int64(1 + i/2)})), float64(1500+i), float64(-10-30*i))
	}
	p.put("kite", archetypes.Rigid(physics.Box(10, 6), archetypes.Set(components.GravityScale, 0.25), archetypes.Set(components.Force, vec(600, 0)),
		archetypes.Set(components.Torque, 900), archetypes.Set(components.Damping, components.DampingData{Linear: 1, Angular: 2})), 1600, -300)
	p.put("spark", archetypes.Particle(moving(0, -300), accelerating(5, 0)), 0, -1000)
	p.put("star", archetypes.Archetype{}.With(moving(60, 0)), 0, -2000)
}

func (p *scriptedWorld) buildPartsAndAreas() {
	p.put("pond", archetypes.Trigger(physics.Box(200, 60), watery(components.WaterData{Flow: vec(5, 0)})), -400, -30)
	boat := p.put("boat", archetypes.Rigid(physics.Box(50, 12), archetypes.Set(components.Density, 0.5), archetypes.Set(components.CenterOfMass, vec(0, 3)), tallied), -420, -90)
	archetypes.Rigid(physics.Box(8, 10), playing("cabin")).Attach(p.World, boat, 10, -11)
	archetypes.Trigger(physics.Circle(9), archetypes.Tag(components.SeesSensors), playing("sonar")).Attach(p.World, boat, -20, 10)
	p.put("fan", archetypes.Trigger(physics.Box(60, 150), blowing(20, -1200)), -700, -75)
	p.put("leaf", archetypes.Rigid(physics.Circle(4), archetypes.Set(components.Lock, components.LockData{X: true}), archetypes.Set(components.SpeedLimit, 200)), -700, -20)
	p.put("magnet", archetypes.Trigger(physics.Circle(150), attracting(5e6)), -1000, -150)
	p.put("nail", archetypes.Rigid(physics.Box(8, 3), moving(200, 0), archetypes.Set(components.Inertia, 500)), -1000, -220)
	p.put("pane", archetypes.Ground(physics.Box(60, 2), breaking(9000)), -1300, -60)
	p.put("brick", archetypes.Rigid(physics.Box(12, 8), turned(0.3), tallied), -1300, -200)
}

func (p *scriptedWorld) buildJoints() {
	count := 0
	block := func(x, y float64) donburi.Entity {
		count++
		return p.put(fmt.Sprint("block ", count), archetypes.Rigid(physics.Box(20, 10), moving(10, 0)), x, y)
	}
	last := donburi.Null
	for i := range 6 {
		next := block(float64(1810+20*i), -100)
		archetypes.Hinge(last, next, vec(float64(1800+20*i), -100)).WithLimit(-1.5, 1.5).Spawn(p.World, playing(fmt.Sprint("link ", i)))
		last = next
	}
	chassis := p.put("chassis", archetypes.Rigid(physics.Box(60, 12)), 2000, -24)
	for _, x := range []float64{1980, 2020} {
		wheel := p.put(fmt.Sprint("wheel ", x), archetypes.Rigid(physics.Circle(10)), x, -10)
		archetypes.Wheel(chassis, wheel, vec(x, -10), vec(0, 1)).WithMotor(2, 1e7).Spawn(p.World)
	}
	cog, pinion := block(2300, -200), block(2340, -200)
	for _, joint := range []archetypes.Joint{
		archetypes.Hinge(donburi.Null, cog, vec(2300, -200)).WithMotor(1, 1e6), archetypes.Hinge(donburi.Null, pinion, vec(2340, -200)),
		archetypes.Gear(cog, pinion, -2), archetypes.Ratchet(donburi.Null, cog, 0.5),
		archetypes.Slider(donburi.Null, block(2400, -200), vec(2400, -200), vec(1, 1)).WithLimit(-10, 40),
		archetypes.Rod(donburi.Null, block(2540, -200), vec(2500, -200), vec(2540, -200)).WithBreak(3e5, 0),
		archetypes.Rope(donburi.Null, block(2600, -200), vec(2610, -220), vec(2600, -200), 50),
		archetypes.Spring(donburi.Null, block(2700, -200), vec(2700, -240), vec(2700, -200), 2, 0.2),
		archetypes.Weld(block(2760, -100), block(2775, -108), vec(2768, -104)),
		archetypes.Pulley(block(2840, -100), block(2900, -120), vec(2840, -100), vec(2840, -200), vec(2900, -200), vec(2900, -120), 2),
	} {
		joint.Spawn(p.World)
	}
	archetypes.Target(block(2200, -300), vec(2205, -300), 1e7).Spawn(p.World, playing("hand"))
	archetypes.Weld(donburi.Null, block(1700, -400), vec(1690, -400)).WithLinearSpring(2, 0.3).Spawn(p.World)
	archetypes.Friction(donburi.Null, block(1760, -400), 1.9e5, 1e4).Spawn(p.World)
	archetypes.Motor(donburi.Null, block(1900, -400), vec(1900, -420), 1).WithStrength(4e5, 1e6).Spawn(p.World, playing("servo"))
}

func everyFeatureScript(p *scriptedWorld, tick int) {
	w, hero := p.World, p.find("hero")
	for _, e := range systems.Events(w) {
		if other, ok := e.Other(hero.Entity()); ok && e.Kind == systems.SensorEntered {
			data := profile.Get(hero)
			data.Score, data.Visited = data.Score+1, append(data.Visited, other)
		}
	}
	control := components.Character.Get(hero)
	control.Move, control.Jump, control.Drop = float64(1-tick/130%3), tick%50 > 32, tick%170 > 160
	systems.MoveTo(p.find("press"), vec(400, float64(-70+min(tick%200, 200-tick%200))/2-35), 0)
	if tick%40 == 5 {
		p.put(fmt.Sprint("bullet ", tick/40), archetypes.Rigid(physics.Circle(2), moving(-9000, 300), surface(0, 0.5)), 2950, -150)
	}
	if old := p.find(fmt.Sprint("bullet ", tick/40-2)); old != nil && tick%40 == 20 {
		old.Remove()
	}
	if hit, ok := systems.Raycast(w, vec(1100, -400), vec(1100, 10), systems.Filter{}); ok && tick%100 == 50 {
		systems.ApplyImpulseAt(w.Entry(hit.Entity), vec(500, -20000), hit.Point)
	}
	if tick%7 == 0 {
		systems.ApplyForce(p.find("kite"), vec(0, -60000))
	}
	if servo := p.find("servo"); servo != nil && tick%100 < 40 { // the stored snapshots of this scene have none
		joint := components.Joint.Get(servo)
		joint.AnchorA.X, joint.Angle = float64(1900+3*(tick%100)), float64(tick%100)/16
	}
	switch level := components.TileMap.Get(p.find("level")); tick {
	case 90, 330:
		if err := level.Set(components.Cell{Column: 12 + tick/300, Row: 3}, components.Tile{Form: components.TileLowerHalf}); err != nil {
			p.t.Error(err)
		}
	case 120:
		components.Joint.Get(p.find("hand")).AnchorA = vec(2150, -330)
	case 150:
		p.find("crate 1").Remove()
		for _, hit := range systems.OverlapBounds(w, physics.Bounds{Min: vec(3130, -2000), Max: vec(3590, -2)}, systems.Filter{Skip: p.find("pit").Entity()}, nil) {
			w.Remove(hit.Entity)
		}
	case 180:
		p.find("rubber").AddComponent(components.Static)
	case 210:
		p.find("rubber").RemoveComponent(components.Static)
		components.Shape.SetValue(p.find("grain"), physics.Box(14, 14))
	case 240:
		components.Position.SetValue(p.find("popper"), vec(705, -200))
		p.find("block 3").Remove()
	case 300:
		systems.ApplyRadialImpulse(w, vec(3100, 0), 150, 30000, systems.Filter{})
	case 360:
		systems.SetTimeScale(w, 0.25)
	case 380:
		systems.SetTimeScale(w, 1)
	case 480:
		systems.SetGravity(w, vec(-100, 900))
	}
}
