package kernel

import (
	"math/bits"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/manifold"
)

// numbered returns a manifold whose numbers all differ, follow from a contact's id, and are exact in float32.
func numbered(contact int32) manifold.Manifold {
	x := float64(16 * contact)
	m := manifold.Manifold{
		Normal: vec(x, x+0.5), Reference: manifold.Reference{Line: vec(x+1, x+1.5), AngleA: x + 2, AngleB: x + 2.5},
		Distance: x + 3, TurnRadiusA: float32(x + 3.5), TurnRadiusB: float32(x + 4),
		Gaps: [2]float64{x + 4.5}, ArmA: [2]float64{x + 5}, ArmB: [2]float64{x + 5.5}, SideA: x + 6, SideB: x + 6.5, Gap: x + 7, Closing: x + 7.5,
		Forces: manifold.Forces{NormalForce: [2]float64{x + 8}, FrictionForce: x + 8.5, RollingTorque: x + 9},
		Count:  1, Speculative: contact%3 == 0,
	}
	if contact%2 == 0 {
		m.Count = 2
		m.Gaps[1], m.ArmA[1], m.ArmB[1], m.NormalForce[1] = x+10, x+11, x+12, x+13
	}
	return m
}

func TestABatchStaysDenseAndKeepsEachConstraintWhole(t *testing.T) {
	const h = 1.0 / 256
	r := seeded(1)
	var b Batch
	var want []int32
	for contact := range int32(1500) {
		switch {
		case contact%500 == 499:
			b.Clear()
			want = nil
		case len(want) > 0 && r.IntN(9) < 4:
			index := r.IntN(len(want))
			b.Remove(index)
			want[index] = want[len(want)-1]
			want = want[:len(want)-1]
		default:
			m := numbered(contact)
			b.Write(b.Append(contact, contact+1, contact+2), &m, &Terms{Touching: contact%5 == 0}, h)
			want = append(want, contact)
		}

		used := 0
		for _, marks := range b.Marks {
			used += bits.OnesCount8(marks.Used)
			if (marks.Touching|marks.Loaded|marks.Firm)&^marks.Used != 0 {
				t.Fatalf("step %d: an unused lane has a mark in %+v", contact, marks)
			}
		}
		if b.Len() != len(want) || used != len(want) || len(b.Marks) != (len(want)+Lanes-1)/Lanes {
			t.Fatalf("step %d: %d constraints use %d lanes of %d wide constraints, want %d", contact, b.Len(), used, len(b.Marks), len(want))
		}
		for index, id := range want {
			var m manifold.Manifold
			b.Read(index, &m, h)
			first, second := b.Bodies(index)
			touching := b.Marks[index/Lanes].Touching>>(index%Lanes)&1 != 0
			if b.Contact(index) != id || first != id+1 || second != id+2 || m != numbered(id) || touching != (id%5 == 0) {
				t.Fatalf("step %d: index %d has contact %d as %+v, want %d as %+v", contact, index, b.Contact(index), m, id, numbered(id))
			}
		}
	}
}
