package solver

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// crowdedHalls adds random residents to a tangle, whose bodies' IDs are their indices. Many are at the edge of some limit.
func crowdedHalls(seed uint64) *Solver {
	s, r := tangle(seed, 0), rand.New(rand.NewPCG(seed, 11))
	between := func(low, high float64) float32 { return float32(low + (high-low)*r.Float64()) }
	s.Expect(len(s.Bodies))
	for id := range s.Stances {
		speed := []float64{1, 30, 500}[r.IntN(3)]
		s.Stances[id] = Stance{
			X: 1e6 + 6*r.Float64(), Y: 6 * r.Float64(), Angle: 9 * r.Float64(),
			VX: between(-speed, speed), VY: between(-speed, speed), Spin: between(-3, 3), Swing: between(0, 70),
		}
	}
	s.Stances[0].X, s.Stances[9].X = math.NaN(), math.NaN()
	for range 250 {
		a, b := 5+r.Int32N(28), 33+r.Int32N(28)
		lane, ok := s.Lodge(a, b, r.IntN(Colors))
		if !ok {
			continue
		}
		from, to := s.Stances[a], s.Stances[b]
		row := Row{NX: 0.6, NY: -0.8, Two: r.IntN(2) == 0, SideA: between(-9, 9), SideB: between(-9, 9), Friction: 0.5}
		terms := Terms{
			LineX: to.X - from.X + r.Float64(), LineY: to.Y - from.Y, AngleA: from.Angle + 0.012*r.Float64(), AngleB: to.Angle - 0.012*r.Float64(),
			Gap: [2]float32{between(-1, 3), Far}, Slide: 0.9, TurnLoaded: 0.01, TurnIdle: 0.04, Thickness: between(0, 9), Touching: r.IntN(2) == 0,
		}
		terms.Bounce, terms.Rest = float32(r.IntN(3)/2)*between(0, 1), between(0, 900)
		if a == 9 {
			terms.LineX = 0
		}
		if row.Push[0] = float32(r.IntN(2)); row.Two {
			row.ArmA, row.ArmB, terms.Gap[1] = [2]float32{-4, 5}, [2]float32{-3, 6}, terms.Gap[0]+between(-0.5, 0.5)
		} else if r.IntN(2) == 0 {
			terms.RadiusA, terms.RadiusB, terms.TurnLoaded, terms.TurnIdle = between(1, 2), between(1, 2), 10, 10
		}
		s.Rewrite(lane, &row)
		if s.Entrust(lane, &terms); r.IntN(9) == 0 {
			s.Attend(lane)
		}
	}
	return s
}

func sameHalls(a, b *Solver) bool {
	return slices.EqualFunc(a.halls[:], b.halls[:], func(a, b hall) bool {
		return slices.Equal(a.bundles, b.bundles) && slices.Equal(a.ledgers, b.ledgers) && slices.Equal(a.marks, b.marks)
	})
}

func TestTheChosenKernelsTreatResidentsAsThePlainOnesDo(t *testing.T) {
	var firm, near, odd, changing int
	for seed := range uint64(40) {
		chosen, plain, lengths := crowdedHalls(seed), crowdedHalls(seed), tuning.For(100)
		chosen.BeginReview(1./60, 1./240, &lengths)
		for color := range Colors {
			h := &chosen.halls[color]
			review(h.bundles, h.ledgers, h.marks, chosen.Stances, &chosen.limits)
			h = &plain.halls[color]
			reviewPlain(h.bundles, h.ledgers, h.marks, plain.Stances, &chosen.limits)
			for _, m := range h.marks {
				firm, near, odd = firm+bits.OnesCount8(m.Firm), near+bits.OnesCount8(m.Used&^m.Firm&^m.Odd), odd+bits.OnesCount8(m.Odd)
			}
		}
		if !sameHalls(chosen, plain) {
			t.Fatalf("seed %d: the reviews disagree", seed)
		}

		slots := make([]int32, len(plain.Bodies))
		for id := range slots {
			slots[id] = int32(id)
		}
		chosen.Seat(slots, true)
		plain.Seat(slots, false)
		chosen.Conclude()
		for color := range Colors {
			h := &plain.halls[color]
			concludePlain(h.bundles, h.marks, plain.Bodies, &chosen.limits)
			for _, m := range h.marks {
				changing += bits.OnesCount8(m.Odd)
			}
		}
		if !sameHalls(chosen, plain) {
			t.Fatalf("seed %d: the conclusions disagree", seed)
		}
	}
	if min(firm, near, odd, changing) < 100 {
		t.Errorf("%d lanes were firm, %d near, %d odd and %d changing; the test needs many of each", firm, near, odd, changing)
	}
}

func TestAnEvictionKeepsEveryOtherResidentWhole(t *testing.T) {
	s, r := crowdedHalls(3), rand.New(rand.NewPCG(3, 5))
	type whole struct {
		bundle
		ledger
		Marks
	}
	// Each is read by moving a copy of it to the first lane of an empty bundle.
	read := func(lane Lane) (to whole) {
		h, k, i := s.room(lane)
		from := whole{h.bundles[k], h.ledgers[k], h.marks[k]}
		to.bundle.take(0, &from.bundle, i)
		to.ledger.take(0, &from.ledger, i)
		to.Marks.take(0, &from.Marks, i)
		to.stale, to.unseated = false, false
		return to
	}
	for color := range Colors {
		var want []whole
		for index := range s.halls[color].size {
			want = append(want, read(ResidentLane(color, index)))
		}
		for len(want) > 0 {
			index := r.IntN(len(want))
			s.Evict(ResidentLane(color, index))
			want[index] = want[len(want)-1]
			want = want[:len(want)-1]
			for index := range len(s.halls[color].bundles) * lanes {
				if got := read(ResidentLane(color, index)); index < len(want) && got != want[index] || index >= len(want) && got != (whole{}) {
					t.Fatalf("colour %d, with %d left: lane %d is %+v", color, len(want), index, got)
				}
			}
		}
	}
	for id := range s.Bodies {
		if count := s.Residents(int32(id)); count != 0 {
			t.Errorf("body %d has %d residents left", id, count)
		}
	}
}
