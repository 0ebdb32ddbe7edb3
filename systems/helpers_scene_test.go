package systems_test

// A scene that tests describe once and run mirrored, far from the origin and
// in reversed spawn order. Its methods take and give the test's own
// coordinates; s.world and body.entry hold the real ones.

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/internal/invariants"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const (
	gravity = 980.0
	dt      = 1.0 / 60
	exact   = 1e-6
)

var (
	earth     = systems.Config{Gravity: vec(0, gravity)}
	sleepless = systems.Config{Gravity: vec(0, gravity), NoSleep: true}
	space     = systems.Config{}

	elastic = surface(0, 1)
	slick   = surface(0, 0)

	heroBox = physics.Box(12, 24)
)

func vec(x, y float64) physics.Vec2 { return physics.Vec2{X: x, Y: y} }

func moving(x, y float64) archetypes.Option { return archetypes.Set(components.Velocity, vec(x, y)) }
func weighing(m float64) archetypes.Option  { return archetypes.Set(components.Mass, m) }
func turned(a float64) archetypes.Option    { return archetypes.Set(components.Rotation, a) }
func spinning(w float64) archetypes.Option  { return archetypes.Set(components.AngularVelocity, w) }

func accelerating(x, y float64) archetypes.Option {
	return archetypes.Set(components.Acceleration, vec(x, y))
}

func surface(friction, restitution float64) archetypes.Option {
	return archetypes.Set(components.Material, physics.Material{Friction: friction, Restitution: restitution})
}

// dynamic is a body that may turn, or may not.
func dynamic(turns bool, shape physics.Shape, options ...archetypes.Option) archetypes.Archetype {
	if turns {
		return archetypes.Rigid(shape, options...)
	}
	return archetypes.Body(shape, options...)
}

// A variant is how a scene is laid into the world. The zero value is as written.
type variant struct {
	name               string
	mirrored, reversed bool
	shift              physics.Vec2
}

var (
	asWritten = variant{name: "as written"}
	farAway   = vec(3e6, -2e6)
)

// everyVariant runs test as written, mirrored, shifted and in reversed spawn order.
func everyVariant(t *testing.T, test func(*testing.T, variant)) {
	inVariants(t, test, asWritten, variant{name: "mirrored", mirrored: true},
		variant{name: "shifted", shift: farAway}, variant{name: "reversed", reversed: true})
}

// twoVariants is for slower tests: as written, and with all three changes at once.
func twoVariants(t *testing.T, test func(*testing.T, variant)) {
	inVariants(t, test, asWritten, variant{"mirrored shifted reversed", true, true, farAway})
}

// unmirroredVariants is for scenes with a tile map, which a variant does not mirror.
func unmirroredVariants(t *testing.T, test func(*testing.T, variant)) {
	inVariants(t, test, asWritten, variant{"shifted reversed", false, true, farAway})
}

func inVariants(t *testing.T, test func(*testing.T, variant), variants ...variant) {
	for _, w := range variants {
		t.Run(w.name, func(t *testing.T) { test(t, w) })
	}
}

// handed converts an angle, a spin or an x component, in either direction.
func (w variant) handed(x float64) float64 {
	if w.mirrored {
		return -x
	}
	return x
}

// direction converts a vector, in either direction.
func (w variant) direction(v physics.Vec2) physics.Vec2 { return vec(w.handed(v.X), v.Y) }
func (w variant) toWorld(p physics.Vec2) physics.Vec2   { return w.direction(p).Add(w.shift) }
func (w variant) fromWorld(p physics.Vec2) physics.Vec2 { return w.direction(p.Sub(w.shift)) }

// shape converts a shape, in either direction.
func (w variant) shape(s physics.Shape) physics.Shape {
	if !w.mirrored || s.Err() != nil {
		return s
	}
	parts := make([]physics.Shape, s.NumParts())
	for i := range parts {
		part := s.Part(i)
		core := make([]physics.Vec2, part.NumVertices())
		for j := range core {
			core[j] = w.direction(part.Vertex(j))
		}
		switch len(core) {
		case 1:
			parts[i] = physics.Circle(part.Radius()).Offset(core[0].X, core[0].Y)
		case 2:
			parts[i] = physics.Segment(core[0], core[1]).Inflate(part.Radius())
		default:
			parts[i] = must(physics.Polygon(core...)).Inflate(part.Radius())
		}
	}
	return must(physics.Compound(parts...))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var newWorldLock sync.Mutex // donburi.NewWorld races across goroutines

func newGame() *ecs.ECS {
	newWorldLock.Lock()
	defer newWorldLock.Unlock()
	return ecs.NewECS(donburi.NewWorld())
}

type scene struct {
	variant
	t       testing.TB
	game    *ecs.ECS
	world   donburi.World
	waiting []*body // added, and not yet spawned
	ticks   int
	now     float64  // simulated seconds
	log     []logged // every event so far

	twinRule func(*systems.Collision) // for the worlds that runRestored makes
}

// logged is an event with the tick, counted from 1, and the second of the run at which it came.
type logged struct {
	systems.Event
	tick int
	when float64
}

// scene returns an empty scene that runs the listed systems, or all of them.
// Unless cfg has an OnError, a bad value fails the test.
func (w variant) scene(t testing.TB, cfg systems.Config, list ...ecs.System) *scene {
	game := newGame()
	cfg.Gravity = w.direction(cfg.Gravity)
	if cfg.OnError == nil {
		cfg.OnError = func(err error) { t.Fatalf("OnError: %v", err) }
	}
	if len(list) == 0 {
		systems.Install(game, cfg)
	} else {
		systems.Configure(game.World, cfg)
	}
	for _, system := range list {
		game.AddSystem(system)
	}
	// The scene's clock adds up TickDuration, so expected values rest on this.
	if got, want := systems.TickDuration(game.World), 1/cmp.Or(cfg.TickRate, 60); math.Abs(got-want) > 1e-12*want {
		t.Fatalf("a tick lasts %g, want %g", got, want)
	}
	return &scene{variant: w, t: t, game: game, world: game.World}
}

// add puts a body in the scene. It is spawned, along with all added before it,
// at the next tick or the first use of one of them.
func (s *scene) add(archetype archetypes.Archetype, x, y float64) *body {
	b := &body{scene: s, archetype: archetype, start: vec(x, y)}
	s.waiting = append(s.waiting, b)
	return b
}

// rect adds a static box by its corners.
func (s *scene) rect(x0, y0, x1, y1 float64, options ...archetypes.Option) *body {
	return s.add(archetypes.Ground(physics.Box(x1-x0, y1-y0), options...), (x0+x1)/2, (y0+y1)/2)
}

// floor adds wide ground whose top is at y = 0.
func (s *scene) floor(options ...archetypes.Option) *body {
	return s.rect(-1e4, 0, 1e4, 100, options...)
}

// room adds four walls around a space of the given size, centred on the origin.
func (s *scene) room(width, height, thickness float64, options ...archetypes.Option) []*body {
	x, y := width/2, height/2
	outerX, outerY := x+thickness, y+thickness
	return []*body{
		s.rect(-outerX, -outerY, outerX, -y, options...), s.rect(-outerX, y, outerX, outerY, options...),
		s.rect(-outerX, -outerY, -x, outerY, options...), s.rect(x, -outerY, outerX, outerY, options...),
	}
}

// stack adds a column of square crates standing on (x, 0), the lowest first.
func (s *scene) stack(count int, size, x float64, options ...archetypes.Option) []*body {
	crates := make([]*body, count)
	for i := range crates {
		crates[i] = s.add(archetypes.Rigid(physics.Box(size, size), options...), x, -size*(float64(i)+0.5))
	}
	return crates
}

func (s *scene) spawn() {
	if s.reversed {
		slices.Reverse(s.waiting)
	}
	for _, b := range s.waiting {
		at := s.toWorld(b.start)
		entry := b.archetype.Spawn(s.world, at.X, at.Y)
		b.id = entry.Entity()
		if s.mirrored {
			s.mirror(entry)
		}
	}
	s.waiting = nil
}

func (s *scene) mirror(entry *donburi.Entry) {
	if entry.HasComponent(components.TileMap) || entry.HasComponent(components.Joint) {
		s.t.Fatal("a variant does not mirror tile maps or joints; use unmirroredVariants")
	}
	for _, c := range []*donburi.ComponentType[physics.Vec2]{components.Velocity, components.Acceleration, components.Force} {
		convert(entry, c, s.direction)
	}
	for _, c := range []*donburi.ComponentType[float64]{components.Rotation, components.AngularVelocity, components.Torque, components.SurfaceSpeed} {
		convert(entry, c, s.handed)
	}
	convert(entry, components.Shape, s.shape)
	convert(entry, components.OneWay, func(o components.OneWayData) components.OneWayData {
		return components.OneWayData{Side: s.direction(o.Side)}
	})
}

func convert[T any](entry *donburi.Entry, c *donburi.ComponentType[T], change func(T) T) {
	if entry.HasComponent(c) {
		c.SetValue(entry, change(c.GetValue(entry)))
	}
}

// tick runs one tick and returns its events.
func (s *scene) tick() []logged {
	s.spawn()
	updateChecked(s.t, s.game, s.ticks)
	s.ticks++
	first := len(s.log)
	for _, event := range systems.Events(s.world) {
		event.Point, event.Normal = s.fromWorld(event.Point), s.direction(event.Normal)
		s.log = append(s.log, logged{event, s.ticks, s.now + event.Time})
	}
	s.now += systems.TickDuration(s.world)
	return s.log[first:]
}

// updateChecked runs a tick in which the engine checks its invariants after every
// stage. A check costs several ticks, so a large world has it in only some. With -short, as on an emulator, none has.
func updateChecked(t testing.TB, game *ecs.ECS, tick int) {
	if tick%(1+game.World.Len()/64) == 0 && !testing.Short() {
		invariants.Watch(game.World, func(err error) { t.Fatal(err) })
		defer invariants.Watch(game.World, nil)
	}
	game.Update()
}

// run runs some ticks, and calls each check after every one.
func (s *scene) run(ticks int, checks ...func()) {
	s.t.Helper()
	for range ticks {
		s.tick()
		for _, check := range checks {
			check()
		}
	}
}

// runUntilAsleep fails unless all the bodies are asleep within five seconds.
func (s *scene) runUntilAsleep(bodies ...*body) {
	s.t.Helper()
	for start := s.now; slices.ContainsFunc(bodies, func(b *body) bool { return !b.asleep() }); s.tick() {
		if s.now > start+5 || s.ticks > 1e5 {
			s.fail("not all are asleep after 5 s")
		}
	}
}

// events returns the logged events of one kind that name all the given bodies.
// They are turned so that the first of those bodies is A.
func (s *scene) events(kind systems.EventKind, bodies ...*body) (found []logged) {
	for _, e := range s.log {
		if e.Kind != kind || slices.ContainsFunc(bodies, func(b *body) bool { return b.entity() != e.A && b.entity() != e.B }) {
			continue
		}
		if len(bodies) > 0 && e.A != bodies[0].entity() {
			e.A, e.B, e.Normal = e.B, e.A, e.Normal.Neg()
		}
		found = append(found, e)
	}
	return found
}

// expect is events, and fails unless there are exactly count.
func (s *scene) expect(count int, kind systems.EventKind, bodies ...*body) []logged {
	s.t.Helper()
	found := s.events(kind, bodies...)
	if len(found) != count {
		s.fail("%d %v events, want %d: %+v", len(found), kind, count, found[:min(len(found), 6)])
	}
	return found
}

func (s *scene) expectNoEvents() {
	s.t.Helper()
	if len(s.log) > 0 {
		s.fail("%d events, want none; the first is %+v", len(s.log), s.log[0])
	}
}

func (s *scene) fail(format string, args ...any) {
	s.t.Helper()
	s.t.Fatalf("tick %d: %s", s.ticks, fmt.Sprintf(format, args...))
}

func (s *scene) require(ok bool, format string, args ...any) {
	if !ok {
		s.t.Helper()
		s.fail(format, args...)
	}
}

// near, nearVec, atMost and atLeast all fail on NaN.
func (s *scene) near(what string, got, want, within float64) {
	if !(math.Abs(got-want) <= within) {
		s.t.Helper()
		s.fail("%s is %.12g, want %.12g within %g", what, got, want, within)
	}
}

func (s *scene) nearVec(what string, got, want physics.Vec2, within float64) {
	if !(math.Abs(got.X-want.X) <= within && math.Abs(got.Y-want.Y) <= within) {
		s.t.Helper()
		s.fail("%s is %.12g, want %.12g within %g", what, got, want, within)
	}
}

func (s *scene) atMost(what string, got, limit float64) {
	if !(got <= limit) {
		s.t.Helper()
		s.fail("%s is %.12g, want at most %.12g", what, got, limit)
	}
}

func (s *scene) atLeast(what string, got, limit float64) {
	if !(got >= limit) {
		s.t.Helper()
		s.fail("%s is %.12g, want at least %.12g", what, got, limit)
	}
}

// parabola returns p + vt + at²/2.
func parabola(p, v, a physics.Vec2, t float64) physics.Vec2 {
	return p.AddScaled(v, t).AddScaled(a, t*t/2)
}

// random is a seeded source of numbers and shapes.
type random struct{ *rand.Rand }

func seeded(seed int) random { return random{rand.New(rand.NewPCG(uint64(seed), 1))} }

func (d random) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

// convex returns a circle, box, capsule or polygon that reaches at most radius from its origin.
func (d random) convex(radius float64) physics.Shape {
	switch d.IntN(4) {
	case 0:
		return physics.Circle(radius * d.between(0.4, 1))
	case 1:
		return physics.Box(radius*d.between(0.4, 1.4), radius*d.between(0.4, 1.4))
	case 2:
		return physics.Capsule(radius*d.between(1.2, 2), radius*d.between(0.4, 1))
	}
	corners := make([]physics.Vec2, 3+d.IntN(5))
	for i := range corners {
		corners[i] = vec(radius, 0).Rotate(2 * math.Pi * (float64(i) + d.between(0, 0.4)) / float64(len(corners)))
	}
	return must(physics.Polygon(corners...))
}
