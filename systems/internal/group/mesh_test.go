package group_test

// Nets, which are iterated once they are too dense, and the layout that sorts them.

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/edit"
	rig "github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/group"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
)

// solvedDirectly counts the parts that a new layout puts in a group. It ends the world's run.
func solvedDirectly(m *rig.Mechanism) (count int) {
	phase := group.New(m.Bodies, m.Contacts, m.Joints, m.Solver, &m.Lengths)
	m.Joints.Rearranged = true
	phase.Admit(m.Parts, &m.Workers)
	for _, id := range m.Parts {
		if phase.InGroup(id) {
			count++
		}
	}
	return count
}

func TestNetsHoldTogether(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		kind   jointsolver.Kind
		size   int
		gap    float64
		direct bool
	}{{jointsolver.Hinge, 7, 0.05, true}, {jointsolver.Hinge, 40, 5, false}, {jointsolver.Distance, 16, 1, false}, {jointsolver.Weld, 16, 1, false}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			m := rig.NewMechanism(t)
			net(m, c.kind, c.size)
			m.RunFor(6)
			widest, _ := m.Gaps()
			if count := solvedDirectly(m); !(widest < c.gap) || (count == len(m.Parts)) != c.direct {
				t.Errorf("widest gap %g, %d of %d bodies solved directly", widest, count, len(m.Parts))
			}
		})
	}
}

func TestAChainOnANetIsStillSolvedDirectly(t *testing.T) {
	m := netWithChain(rig.NewMechanism(t))
	m.RunFor(3)
	widest, _ := m.Gaps()
	if count := solvedDirectly(m); count != 10 || !(widest < 2) {
		t.Errorf("%d bodies solved directly, widest gap %g", count, widest)
	}
}

// One world also has a pendulum that comes and goes, so its layout is built anew in every tick.
func TestResultsDoNotDependOnWhetherTheLayoutIsCached(t *testing.T) {
	kept, fresh := netWithChain(rig.NewMechanism(t)), netWithChain(rig.NewMechanism(t))
	bob, pivot := fresh.Part(vec{X: -500}, 1, 1), vec{X: -510}
	for tick := range 90 {
		for _, m := range []*rig.Mechanism{kept, fresh} {
			if tick%20 == 10 {
				for _, id := range m.Links[tick : tick+9] {
					m.RemoveJoint(id)
				}
				m.Links = slices.Delete(m.Links, tick, tick+9)
			}
		}
		if tick%2 == 0 {
			fresh.Join(jointsolver.Hinge, body.World, bob, pivot, pivot)
		} else {
			fresh.RemoveJoint(fresh.Links[len(fresh.Links)-1])
		}
		kept.Run(1)
		fresh.Run(1)
	}
	for _, id := range kept.Parts {
		if a, b := kept.Bodies.State[id], fresh.Bodies.State[id]; a != b {
			t.Fatalf("body %d ends as %+v and as %+v", id, a, b)
		}
	}
}

func TestKeptJointsFollowEveryEdit(t *testing.T) {
	redefine := func(m *rig.Mechanism, link int, change func(*joint.Def)) {
		j := &m.Joints.Rows[m.Links[link]]
		def := joint.Def{Settings: j.Settings, Options: j.Options}
		change(&def)
		m.SetJoint(m.Links[link], j.Owner, j.Bodies, &def)
	}
	reweigh := func(m *rig.Mechanism, part int, kind body.Kind, mass float64) {
		o := edit.Object{Body: m.Parts[part], Collider: slices.Collect(m.Colliders.OfBody(m.Parts[part]))[0]}
		def := m.DefOf(o)
		def.Kind, def.Mass, def.GravityScale = kind, mass, min(mass, 1)
		m.Edit(o, &def, m.StateOf(o))
	}
	edits := []func(m *rig.Mechanism){
		func(m *rig.Mechanism) { redefine(m, 40, func(d *joint.Def) { d.AnchorA.X++ }) },
		func(m *rig.Mechanism) { redefine(m, 41, func(d *joint.Def) { d.Stiffness = 1e7 }) },
		func(m *rig.Mechanism) { redefine(m, 42, func(d *joint.Def) { d.MaxForce, d.Speed = 1e6, 1 }) },
		func(m *rig.Mechanism) { redefine(m, 42, func(d *joint.Def) { d.Speed = -1 }) },
		func(m *rig.Mechanism) { redefine(m, 42, func(d *joint.Def) { d.LinearFrequency = 5 }) },
		func(m *rig.Mechanism) { reweigh(m, 30, body.Dynamic, 300) },
		func(m *rig.Mechanism) { reweigh(m, 31, body.Kinematic, 0) },
		func(m *rig.Mechanism) { m.Settings.Duration = 1.0 / 100 },
		func(m *rig.Mechanism) { m.Settings.Duration = 1.0 / 60 },
	}
	kept, fresh := netWithChain(rig.NewMechanism(t)), netWithChain(rig.NewMechanism(t))
	for i, change := range edits {
		change(kept)
		change(fresh)
		for range 4 {
			fresh.Joints.Rearranged = true
			kept.Run(1)
			fresh.Run(1)
		}
		if !slices.Equal(kept.Bodies.State, fresh.Bodies.State) {
			t.Fatalf("they differ after edit %d", i)
		}
	}
}

func TestAWarmTickAllocatesNothingThoughTheLayoutChanges(t *testing.T) {
	m := netWithChain(rig.NewMechanism(t))
	m.OnFault = nil // the checks allocate
	id := m.Links[0]
	first := m.Joints.Rows[id]
	def := joint.Def{Settings: first.Settings}
	change := func() {
		m.RemoveJoint(id)
		m.Run(1)
		id = m.SetJoint(0, first.Owner, first.Bodies, &def)
		m.Run(1)
	}
	change()
	if n := testing.AllocsPerRun(5, change); n != 0 {
		t.Errorf("%g allocations", n)
	}
}

func BenchmarkNet(b *testing.B) {
	m := rig.NewMechanism(b)
	m.OnFault = nil
	net(m, jointsolver.Hinge, 40)
	for b.Loop() {
		m.Run(1)
	}
}
