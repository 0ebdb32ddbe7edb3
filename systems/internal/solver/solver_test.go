package solver_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/parallel"
	"github.com/tendon2d/tendon/systems/internal/solver"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

const (
	tick    = 1.0 / 60
	subStep = tick / 4
	gravity = 980.0
)

var lengths = tuning.For(100)

func vec(x, y float64) physics.Vec2 { return physics.Vec2{X: x, Y: y} }

func used(m *kernel.Marks) uint8 { return m.Used }

// rig is a solver and its bodies, with no shapes.
type rig struct {
	*solver.Solver
	bodies  *body.Store
	workers parallel.Pool
}

func newRig() *rig {
	r := &rig{bodies: body.NewStore()}
	r.Solver = solver.New(r.bodies, &lengths, &r.workers)
	r.SetH(subStep)
	return r
}

// addBody adds a body, which has the mass 1 if it is dynamic.
func (r *rig) addBody(kind body.Kind, state body.State) body.ID {
	def, geometry := body.Def{Kind: kind}, body.Geometry{}
	if kind == body.Dynamic {
		def.Mass, geometry.InvInertia = 1, 0.02
	}
	id := r.bodies.Add(body.Identity{Serial: uint64(r.bodies.Rows())})
	r.bodies.Define(id, &def, geometry)
	r.bodies.State[id] = state
	r.bodies.Place(id)
	return id
}

type constraint struct {
	contact  int32
	a, b     body.ID
	color    int
	manifold manifold.Manifold
	terms    kernel.Terms
}

func (r *rig) add(c constraint) {
	r.Add(c.contact, c.a, c.b, c.color)
	r.Write(c.contact, &c.manifold, &c.terms)
}

// begin begins a tick, with every dynamic body in the solver and falling toward +Y.
func (r *rig) begin(acceleration float64) {
	bodies := r.bodies
	bodies.Clock.BeginTick(tick)
	bodies.ListMoving(func(body.ID, bool) {})
	bodies.Launch(bodies.Moving, 0)
	r.SetStances(bodies.Moving)
	r.BeginTick()
	for _, id := range bodies.Moving {
		bodies.Support(id)
	}
	for _, id := range bodies.Steps.Joining {
		bodies.Motion[id].Acceleration = vec(0, acceleration)
	}
	bodies.BeginSteps()
	bodies.Enter(bodies.Steps.Joining, &lengths)
	bodies.Steps.Active = append(bodies.Steps.Active, bodies.Steps.Joining...)
	r.IncludeKinematics()
	r.Prepare()
}

func (r *rig) step(count int) {
	for range count {
		r.WarmStart(true)
		r.Solve()
		r.Move(nil)
		r.Relax()
	}
	r.workers.Stop()
}

// under returns a constraint by which a body holds another up.
func under(contact int32, lower, upper body.ID) constraint {
	return constraint{contact: contact, a: upper, b: lower, manifold: manifold.Manifold{Normal: vec(0, 1), Count: 1}}
}

func TestNoBatchButTheOverflowMovesABodyTwice(t *testing.T) {
	overflowed := 0
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 1))
		r := newRig()
		count := 4 + 8*int32(seed)
		for id := range count {
			r.addBody([]body.Kind{body.Kinematic, body.Dynamic}[min(id, 1)], body.State{})
			if id%7 == 3 {
				r.bodies.Status[id+1].Flags |= body.Jointed
			}
		}
		want := map[int32]constraint{}
		for step := range 600 {
			c := under(1+random.Int32N(200), random.Int32N(count), 2+random.Int32N(count-1))
			_, present := want[c.contact]
			switch {
			case step == 400:
				r.Clear()
				clear(want)
			case present:
				r.Remove(c.contact)
				delete(want, c.contact)
			case c.a != c.b:
				c.color = r.FirstColor(c.a, c.b, random.Uint32())
				c.manifold.SideA = float64(step)
				r.add(c)
				want[c.contact] = c
			}
			checkConstraints(t, r, want)
			overflowed += len(r.Overflowed(nil))
		}
	}
	if overflowed == 0 {
		t.Error("no constraint overflowed")
	}
}

func checkConstraints(t *testing.T, r *rig, want map[int32]constraint) {
	t.Helper()
	type place struct {
		batch *kernel.Batch
		body  body.ID
	}
	moved := map[place]bool{}
	overflowed := r.Overflowed(nil)
	for batch, index := range r.Each(used) {
		c := want[batch.Contact(index)]
		var m manifold.Manifold
		r.Read(c.contact, &m)
		a, b := batch.Bodies(index)
		overflow := r.Color(c.contact) == solver.Overflow
		if a != c.a || b != c.b || m != c.manifold || !r.Has(c.contact) || overflow != slices.Contains(overflowed, c.contact) {
			t.Fatalf("contact %d is between %d and %d with %+v, want %+v", batch.Contact(index), a, b, m, c)
		}
		for _, id := range [2]body.ID{a, b} {
			if moved[place{batch, id}] && !overflow {
				t.Fatalf("colour %d moves body %d twice", r.Color(c.contact), id)
			}
			moved[place{batch, id}] = r.bodies.Status[id].Kind == body.Dynamic
		}
	}
	if r.Len() != len(want) || len(r.Contacts(used, nil)) != len(want) || r.Check() != nil {
		t.Fatalf("%d constraints, want %d; the fault is %v", r.Len(), len(want), r.Check())
	}
}

func TestAConstraintGetsTheWantedColourOrElseAFreeOne(t *testing.T) {
	r := newRig()
	hub := r.addBody(body.Dynamic, body.State{})
	var colors []int
	for contact := range int32(solver.Overflow + 2) {
		r.Add(contact, hub, r.addBody(body.Dynamic, body.State{}), 5)
		colors = append(colors, r.Color(contact))
	}
	sorted := slices.Sorted(slices.Values(colors))
	for i, color := range sorted {
		if color != min(i, solver.Overflow) || colors[0] != 5 || colors[solver.Overflow] != solver.Overflow {
			t.Fatalf("the colours are %v", colors)
		}
	}
	r.Remove(3)
	r.Add(3, hub, hub+4, 0)
	if r.Color(3) != colors[3] {
		t.Errorf("the colour is %d, but only %d is free", r.Color(3), colors[3])
	}
}

// lattice returns a rig with a square of bodies, and constraints between neighbours in four colours.
func lattice(side int32) (*rig, []constraint) {
	random := rand.New(rand.NewPCG(1, 2))
	r := newRig()
	for range side * side {
		r.addBody(body.Dynamic, body.State{Velocity: vec(random.NormFloat64(), random.NormFloat64()).Scale(10), Spin: random.NormFloat64()})
	}
	var all []constraint
	join := func(a, b body.ID, color int32, normal physics.Vec2) {
		gaps := [2]float64{random.NormFloat64() / 20, random.NormFloat64() / 20}
		all = append(all, constraint{
			contact: int32(len(all) + 1), a: a, b: b, color: int(color), terms: kernel.Terms{Gaps: gaps, Friction: 0.5},
			manifold: manifold.Manifold{
				Normal: normal, Count: uint8(1 + random.IntN(2)), TurnRadiusA: 7, ArmA: [2]float64{-4, 4}, ArmB: [2]float64{-4, 4}, SideA: 5, SideB: -5,
				Forces: manifold.Forces{NormalForce: [2]float64{500 * random.Float64()}},
			},
		})
	}
	for i := range side * side {
		if i%side+1 < side {
			join(i+1, i+2, i%side%2, vec(1, 0))
		}
		if i/side+1 < side {
			join(i+1, i+1+side, 2+i/side%2, vec(0, 1))
		}
	}
	return r, all
}

func TestAPassIsGaussSeidelInOrderOfColour(t *testing.T) {
	r, all := lattice(12)
	for _, c := range all {
		r.add(c)
	}
	r.begin(0)
	want := slices.Clone(r.bodies.Steps.Now)
	r.WarmStart(false)
	r.Relax()

	var list kernel.Batch
	slices.SortStableFunc(all, func(a, b constraint) int { return a.color - b.color })
	for _, c := range all {
		list.Write(list.Append(c.contact, c.a, c.b), &c.manifold, &c.terms, subStep)
	}
	pass := kernel.RigidPass(subStep, true)
	list.UpdateMasses(0, len(list.Marks), want)
	list.WarmStart(want, true)
	list.Solve(want, &pass, true)
	if !slices.Equal(r.bodies.Steps.Now, want) {
		t.Error("the bodies differ from those of one constraint at a time")
	}
}

func TestNoResultDependsOnTheOrderOfAddingOrOnWorkersOrPartitions(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	type result struct {
		bodies []kernel.Body
		totals []float64
	}
	var want result
	shares := map[int]bool{}
	for run, workers := range []int{1, 1, 2, 3, 4} {
		r, all := lattice(60)
		r.workers.SetSize(workers)
		for x := range body.ID(60) {
			all = append(all, under(int32(len(all)+1), body.World, 60*60-x))
		}
		if run > 0 { // The first run keeps its one partition, and the order of the lattice.
			r.bodies.Clock.Tick = tuning.RepartitionEvery - 1
			rand.New(rand.NewPCG(uint64(run), 3)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		}
		for _, c := range all {
			c.terms.Rolling = float32(c.contact % 5 / 4)
			r.add(c)
		}
		r.workers.Start()
		r.begin(gravity)
		r.step(4)

		got := result{bodies: r.bodies.Steps.Now}
		for contact := range int32(len(all)) {
			got.totals = append(got.totals, r.Total(contact+1))
		}
		if run == 0 {
			want = got
		}
		if !slices.Equal(got.bodies, want.bodies) || !slices.Equal(got.totals, want.totals) || r.Check() != nil {
			t.Errorf("%d workers and %d shares give another result; the fault is %v", workers, r.Shares(), r.Check())
		}
		shares[r.Shares()] = true
	}
	if len(shares) < 4 {
		t.Errorf("the runs had only these numbers of shares: %v", shares)
	}
}

// A spring of angular frequency ω on a reduced mass m gives way by load/(m·ω²).
func TestAStackSinksAsItsSpringsSay(t *testing.T) {
	r := newRig()
	lower, upper := r.addBody(body.Dynamic, body.State{}), r.addBody(body.Dynamic, body.State{})
	r.add(under(1, body.World, lower))
	r.add(under(2, lower, upper))
	r.begin(gravity)
	r.step(600)

	now := r.bodies.Steps.Now
	for contact, c := range map[int32]struct{ depth, load, mass, hertz float64 }{
		1: {float64(now[lower].DY), 2 * gravity, 1, tuning.FixedHertz},
		2: {float64(now[upper].DY - now[lower].DY), gravity, 0.5, tuning.ContactHertz},
	} {
		var m manifold.Manifold
		r.Read(contact, &m)
		omega := 2 * math.Pi * c.hertz
		want := c.load / (c.mass * omega * omega)
		if math.Abs(m.Load()/c.load-1) > 1e-3 || math.Abs(c.depth/want-1) > 0.01 {
			t.Errorf("contact %d carries %g at a depth of %g, want %g at %g", contact, m.Load(), c.depth, c.load, want)
		}
	}
}

func TestAStaticBodyWinsAgainstAKinematicPress(t *testing.T) {
	r := newRig()
	crate, press := r.addBody(body.Dynamic, body.State{}), r.addBody(body.Kinematic, body.State{Velocity: vec(0, 300)})
	r.add(under(1, body.World, crate))
	r.add(under(2, crate, press))
	r.begin(0)
	for k := range 8 {
		r.step(1)
		now := r.bodies.Steps.Now
		if float64(now[crate].DY) > lengths.Slop+1e-5 || math.Abs(float64(now[press].DY)-300*subStep*float64(k+1)) > 1e-4 {
			t.Fatalf("after sub-step %d the crate has sunk by %g, and the press by %g", k+1, now[crate].DY, now[press].DY)
		}
	}
}

func TestARigidConstraintUndoesItsOverlapAtItsRate(t *testing.T) {
	const depth, rate = 0.2, 100
	r := newRig()
	crate := r.addBody(body.Dynamic, body.State{})
	c := under(1, body.World, crate)
	c.terms.Gaps[0] = -depth
	r.add(c)
	r.begin(0)
	r.SetRate(1, rate)
	r.step(1)
	got, want := r.bodies.Steps.Now[crate], depth*(1+depth/tuning.For(100).Hardening)*rate*subStep
	if math.Abs(float64(got.DY)+want) > 1e-6 || math.Abs(float64(got.VY)) > 1e-4 {
		t.Errorf("the body is %+v, want it to rise by %g and keep no speed", got, want)
	}
}

func TestCheckNamesEachFault(t *testing.T) {
	// replace overwrites the lane of contact 2 behind the solver's back.
	replace := func(contact int32, a, b body.ID) func(*rig) {
		return func(r *rig) {
			var other kernel.Batch
			other.Append(contact, a, b)
			for batch, index := range r.Each(used) {
				if batch.Contact(index) == 2 {
					batch.Take(index, &other, 0)
				}
			}
		}
	}
	for want, corrupt := range map[string]func(*rig){
		"not in the lane that is recorded": replace(1, 3, 4),
		"its bodies belong in":             func(r *rig) { r.bodies.Status[1].Kind = body.Kinematic },
		"body 2 has two constraints":       replace(2, 2, 4),
		"outside its partition":            replace(2, 3, 6),
		"colour mask is wrong":             replace(2, 3, 4),
	} {
		r := newRig()
		for range 6 {
			r.addBody(body.Dynamic, body.State{})
		}
		r.add(under(1, 1, 2))
		r.add(under(2, 3, 5))
		sound := r.Check()
		corrupt(r)
		if sound != nil || !strings.Contains(fmt.Sprint(r.Check()), want) {
			t.Errorf("the fault is %v before and %v after, want %q", sound, r.Check(), want)
		}
	}
}

func TestRepeatingTheLastGainIsAWarmStartButForRounding(t *testing.T) {
	const columns, height = 30, 10
	settle := func(undisturbed bool) *rig {
		r := newRig()
		for column := range int32(columns) {
			lower := body.World
			for level := range int32(height) {
				upper := r.addBody(body.Dynamic, body.State{Velocity: vec(float64(level), float64(column)), Spin: 1})
				c := under(1+column*height+level, lower, upper)
				c.terms.Friction, c.manifold.SideA, c.manifold.SideB = 0.5, 5, -5
				r.add(c)
				lower = upper
			}
		}
		r.begin(gravity)
		for range 12 {
			r.WarmStart(undisturbed)
			r.Solve()
			r.Move(nil)
			r.Relax()
		}
		return r
	}
	repeated, warmed := settle(true).bodies.Steps.Now, settle(false).bodies.Steps.Now
	if slices.Equal(repeated, warmed) {
		t.Fatal("the two runs have the same bits, so no sub-step was repeated")
	}
	for id, want := range warmed {
		if got := repeated[id]; math.Abs(float64(got.VX-want.VX))+math.Abs(float64(got.VY-want.VY))+math.Abs(float64(got.W-want.W)) > 1e-3 {
			t.Fatalf("body %d ends as %v, and as %v with a warm start in each sub-step", id, got, want)
		}
	}
}
