package systems_test

// The engine keeps a pile's contacts between ticks. No edit, read or restore
// may depend on how it keeps them.

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// editedPile is a pile in a pit, and a script that does something to it in most ticks.
type editedPile struct {
	seed             uint64
	columns, rows    int
	workers          int
	readsInEveryTick bool
}

func (m editedPile) size() int { return m.columns * m.rows }

func rubble(r *rand.Rand) physics.Shape {
	size := float64(12 + r.IntN(5))
	return []physics.Shape{
		physics.Circle(size / 2), physics.Circle(size / 2), physics.Box(size, size), physics.Box(size, 10), physics.Capsule(size, 9),
		must(physics.Polygon(vec(-7, 5), vec(0, -8), vec(8, 6))),
	}[r.IntN(6)]
}

// empty returns a world with the script and the systems, and no bodies.
func (m editedPile) empty(t *testing.T) *scriptedWorld {
	p := &scriptedWorld{newGame(), t, m.edit}
	systems.Configure(p.World, systems.Config{Gravity: earth.Gravity, Workers: m.workers, OnError: func(err error) { t.Errorf("OnError: %v", err) }})
	read := func(game *ecs.ECS) {
		if m.readsInEveryTick {
			systems.Contacts(game.World, nil)
		}
	}
	disable := func(game *ecs.ECS) {
		if body := p.find(fmt.Sprint(p.ticks() % m.size())); p.ticks()%11 == 0 {
			for _, c := range systems.Touching(game.World, body.Entity(), nil) {
				if p.nameOf(c.B) != "pit" {
					systems.DisableContact(game.World, c.A, c.B)
				}
			}
		}
	}
	for _, system := range []ecs.System{
		systems.Characters, systems.Gravity, systems.Integrate, read, systems.Broadphase, systems.Narrowphase, read, disable, systems.Rewind, systems.Resolve, read,
	} {
		p.AddSystem(system)
	}
	return p
}

func (m editedPile) start(t *testing.T) *scriptedWorld {
	p, r, width := m.empty(t), rand.New(rand.NewPCG(m.seed, 0)), float64(18*m.columns)
	p.put("pit", archetypes.Ground(must(physics.Compound(
		physics.Box(width+200, 100).Offset(width/2, 50), physics.Box(100, 9000).Offset(-50, 0), physics.Box(100, 9000).Offset(width+50, 0)))), 0, 0)
	for i := range m.size() {
		p.put(fmt.Sprint(i), archetypes.Rigid(rubble(r)), float64(9+18*(i%m.columns)), float64(-9-17*(i/m.columns)))
	}
	return p
}

func (m editedPile) edit(p *scriptedWorld, tick int) {
	r := rand.New(rand.NewPCG(m.seed, uint64(tick)+1))
	if tick%200 < 20 || tick%200 > 90 { // it may fall asleep
		return
	}
	number := r.IntN(m.size())
	body, other := p.find(fmt.Sprint(number)), p.find(fmt.Sprint((number+1)%m.size()))
	at := components.Position.GetValue(body)
	switch r.IntN(16) {
	case 0:
		components.Velocity.SetValue(body, vec(float64(r.IntN(600)-300), -300))
	case 1:
		components.Position.SetValue(body, components.Position.GetValue(other).Add(vec(0, -2)))
	case 2:
		components.Shape.SetValue(body, rubble(r))
	case 3:
		body.Remove()
		p.put(fmt.Sprint(number), archetypes.Rigid(rubble(r), moving(0, 900)), at.X, float64(-17*m.rows-40))
	case 4:
		components.Mass.SetValue(body, 20000)
	case 5:
		toggle(body, components.Static)
	case 6:
		toggle(body, components.Character)
	case 7:
		donburi.Add(body, components.Material, &physics.Material{Friction: r.Float64(), Restitution: float64(r.IntN(2)) / 2})
	case 8:
		systems.ApplyForce(body, vec(0, -3e5))
	case 9:
		systems.SetTimeScale(p.World, []float64{1, 1, 0.5, 1.1}[r.IntN(4)])
	case 10:
		if to := components.Position.GetValue(other); to.Distance(at) < 30 {
			archetypes.Hinge(body.Entity(), other.Entity(), at.Lerp(to, 0.5)).Spawn(p.World)
		}
	case 11:
		components.AngularVelocity.SetValue(body, 30)
	}
	if r.IntN(2) == 0 {
		systems.Refresh(p.World)
	}
}

func toggle(entry *donburi.Entry, component donburi.IComponentType) {
	if entry.HasComponent(component) {
		entry.RemoveComponent(component)
	} else {
		entry.AddComponent(component)
	}
}

func TestARandomlyEditedPilePlaysTheSameWhetherReadRestoredOrLeftAlone(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		m := editedPile{seed: seed, columns: 9, rows: 7, workers: 1}
		alone, restored := m.start(t), m.start(t)
		m.readsInEveryTick = true
		read := m.start(t)
		for tick := range 400 {
			for _, p := range []*scriptedWorld{alone, read, restored} {
				m.edit(p, tick)
			}
			data := restored.save()
			if tick%3 == 0 {
				restored = m.empty(t)
			}
			restored.restore(data)
			for _, p := range []*scriptedWorld{alone, read, restored} {
				updateChecked(t, p.ECS, p.ticks())
			}
			if hash := systems.Hash(read.World); hash != systems.Hash(restored.World) || tick%50 == 49 && hash != systems.Hash(alone.World) {
				t.Fatalf("seed %d: the worlds have parted by tick %d", seed, tick)
			}
		}
		for i := range m.size() {
			if at := components.Position.GetValue(alone.find(fmt.Sprint(i))); !(at.X > 0 && at.X < 18*float64(m.columns) && at.Y < 0) {
				t.Errorf("seed %d: body %d has left the pit for %v", seed, i, at)
			}
		}
	}
}

func TestWorkersChangeNothingInARandomlyEditedPile(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	var alone uint64
	for workers := 1; workers <= 3; workers++ {
		p := editedPile{seed: 1, columns: 240, rows: 12, workers: workers}.start(t)
		for tick := range 50 {
			p.script(p, tick)
			updateChecked(t, p.ECS, p.ticks())
		}
		if contacts := systems.Stats(p.World).Contacts; contacts < 4500 {
			t.Errorf("%d contacts are too few for three workers", contacts)
		}
		if hash := systems.Hash(p.World); workers == 1 {
			alone = hash
		} else if hash != alone {
			t.Errorf("%d workers give other bits than one", workers)
		}
	}
}
