//go:build !purego && (amd64 || arm64 || (wasm && go1.27))

package kernel

// Each assembly kernel must give the bits of its plain twin, but for the sign of a zero.

import (
	"math"
	"math/bits"
	"slices"
	"testing"
	"unsafe"

	"github.com/tendon2d/tendon/physics"
)

// usePlainKernels switches the assembly off for the rest of a test.
func usePlainKernels(t *testing.T) {
	old := useVectors
	t.Cleanup(func() { useVectors = old })
	useVectors = false
}

// record is the memory that a run has produced, as 32-bit words.
type record []recorded

type recorded struct {
	name  string
	size  int // of an item, in words
	words []uint32
}

// keep copies items, which must be made of 32-bit or 64-bit numbers, and turns -0 into 0.
func keep[T any](r *record, name string, items []T) {
	size := int(unsafe.Sizeof(items[0]) / 4)
	words := slices.Clone(unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(items))), size*len(items)))
	for i, word := range words {
		if word == signBit {
			words[i] = 0
		}
	}
	*r = append(*r, recorded{name, size, words})
}

func (r *record) keepBytes(name string, bytes []byte) {
	words := make([]uint32, len(bytes))
	for i, b := range bytes {
		words[i] = uint32(b)
	}
	keep(r, name, words)
}

func (r *record) keepScene(s *scene) {
	keep(r, "wide constraint", s.wides)
	keep(r, "cache", s.caches)
	keep(r, "body", s.bodies)
	r.keepBytes("byte of the marks", unsafe.Slice((*byte)(unsafe.Pointer(&s.Marks[0])), len(s.Marks)*int(unsafe.Sizeof(Marks{}))))
}

// compareTwins calls run for many seeds, with the assembly and without, and compares what it records.
func compareTwins(t *testing.T, run func(seed uint64, r *record)) {
	t.Helper()
	if !useVectors {
		t.Skip("this processor has no AVX2")
	}
	usePlainKernels(t)
	for seed := range uint64(100) {
		var plain, assembly record
		useVectors = false
		run(seed, &plain)
		useVectors = true
		run(seed, &assembly)
		for k, want := range plain {
			for i, word := range want.words {
				if assembly[k].words[i] != word {
					t.Fatalf("seed %d, record %d: %s %d has %#x at byte %d, and %#x in plain Go", seed, k, want.name, i/want.size, assembly[k].words[i], i%want.size*4, word)
				}
			}
		}
	}
}

// cases counts how often the random data has reached each case, so that no comparison is empty.
type cases map[string]int

func (c cases) add(name string, lanes uint8) { c[name] += bits.OnesCount8(lanes) }

func (c cases) check(t *testing.T) {
	t.Helper()
	for name, count := range c {
		if count < 20 {
			t.Errorf("only %d lanes were %s", count, name)
		}
	}
}

func TestTheEffectiveMassKernelsAgree(t *testing.T) {
	seen := cases{}
	compareTwins(t, func(seed uint64, r *record) {
		s := newScene(seed, false)
		r.keepScene(s)
		for k := range s.wides {
			c := &s.wides[k]
			for i := range c.count {
				coupling := c.k12[i] * c.k12[i] * c.mass1[i] * c.mass2[i]
				if coupling > 0.997 {
					seen["nearly singular"]++
				}
			}
			seen.add("nearly singular", 0)
			seen.add("paired", c.paired)
			seen.add("single", s.Marks[k].Used&^c.paired)
			seen.add("unused", ^s.Marks[k].Used)
		}
	})
	seen.check(t)
}

func TestTheWarmStartKernelsAgree(t *testing.T) {
	compareTwins(t, func(seed uint64, r *record) {
		s := newScene(seed, false)
		s.WarmStart(s.bodies, false)
		r.keepScene(s)
	})
}

func TestTheSolveKernelsAgree(t *testing.T) {
	compareTwins(t, func(seed uint64, r *record) {
		s := newScene(seed, false)
		for _, pass := range []Pass{SoftPass(subStep, 0.5, 0.25), RigidPass(subStep, true), RigidPass(subStep, false), SoftPass(subStep, 2, 0.25), RigidPass(subStep, true)} {
			s.Solve(s.bodies, &pass, false)
			r.keepScene(s)
		}
	})
}

func TestSolvingInOrderAgreesWithSolvingInStages(t *testing.T) {
	compareTwins(t, func(seed uint64, r *record) {
		s := newScene(seed, false)
		for _, pass := range []Pass{SoftPass(subStep, 0.5, 0.25), RigidPass(subStep, true)} {
			s.Solve(s.bodies, &pass, !useVectors)
			r.keepScene(s)
		}
	})
}

func TestTheReviewKernelsAgree(t *testing.T) {
	seen := cases{}
	compareTwins(t, func(seed uint64, r *record) {
		s := newScene(seed, false)
		for i := range s.stances {
			s.stances[i].Crowding = [...]float32{Outside, Beside, Within, Beside}[(i+int(seed))%4]
		}
		pass := RigidPass(subStep, true)
		for range 2 { // The second review has totals to clear, and other loads.
			s.Review(0, len(s.Marks), s.stances, &limits)
			r.keepScene(s)
			for _, m := range s.Marks {
				seen.add("firm", m.Firm)
				seen.add("speculative", m.Used&^m.Firm&^m.Flagged)
				seen.add("odd", m.Flagged&^m.Outdated)
				seen.add("outdated", m.Outdated)
			}
			s.UpdateMasses(0, len(s.Marks), s.bodies)
			s.Solve(s.bodies, &pass, false)
		}
	})
	seen.check(t)
}

func TestTheConcludeKernelsAgree(t *testing.T) {
	seen := cases{}
	compareTwins(t, func(seed uint64, r *record) {
		s := newScene(seed, false)
		for k := range s.wides {
			c := &s.wides[k]
			if k%3 == 0 { // The kernel has a shortcut for a wide constraint whose lanes are all loaded.
				for i := range c.count {
					c.impulse1[i]++
				}
			}
			c.total[0] = float32(k % 2)
		}
		s.Conclude(s.bodies, &limits)
		r.keepScene(s)
		for _, m := range s.Marks {
			seen.add("beginning", m.Flagged&^m.Touching&^m.Loaded)
			seen.add("ending", m.Flagged&m.Touching)
			seen.add("staying apart", m.Used&^m.Flagged&^m.Touching)
			seen.add("staying in touch", m.Touching&^m.Flagged&^m.Loaded)
		}
	})
	seen.check(t)
}

func TestTheGapKernelsAgree(t *testing.T) {
	compareTwins(t, func(seed uint64, r *record) {
		s, source := newGapScene(seed), seeded(seed)
		ReviewGaps(s.gaps, s.paths, &limits)
		keep(r, "reviewed gap", s.gaps)
		var rows [2][20]Body
		for i := range 2 * len(rows[0]) {
			rows[i%2][i/2] = Body{DX: float32(source.within(3)), DY: float32(source.within(3)), DA: float32(source.within(0.1))}
		}
		ScreenGaps(s.gaps, rows[0][:], rows[1][:], &Screen{Least: 0.1, Ahead: 1})
		keep(r, "screened gap", s.gaps)
	})
}

func TestTheFloorKernelsAgree(t *testing.T) {
	floor := NewFloor(subStep, &lengths)
	seen := cases{"safe": 0, "sinking": 0}
	compareTwins(t, func(seed uint64, r *record) {
		s := newScene(seed, true)
		for k := range s.wides {
			safe := firstSinking(s.wides[k:], s.bodies, &floor)
			keep(r, "count", []int32{int32(safe)})
			seen[[]string{"sinking", "safe"}[min(safe, 1)]]++
		}
		s.EnforceFloor(s.bodies, &floor)
		r.keepScene(s)
	})
	seen.check(t)
}

func TestTheMoveKernelsAgree(t *testing.T) {
	seen := cases{"inside": 0, "outside": 0}
	compareTwins(t, func(seed uint64, r *record) {
		source := seeded(seed)
		bodies := newScene(seed, false).bodies
		before, drives := make([]Body, len(bodies)), make([]Drive, len(bodies))
		var ids []int32
		for _, id := range source.Perm(len(bodies))[:source.IntN(len(bodies))] {
			ids = append(ids, int32(id))
			drives[id].SetGain(source.within(5), source.within(5), source.within(1), !source.oneIn(4))
			for axis := range 3 {
				drives[id].Low[axis], drives[id].High[axis] = -source.Float32(), source.Float32()
			}
		}
		strayed := make([]byte, len(ids))
		for step := range 4 {
			if step == 2 {
				Repeat(bodies, before, ids)
			} else {
				Accelerate(bodies, before, drives, ids)
			}
			keep(r, "body", bodies)
			keep(r, "earlier body", before)
			for _, id := range ids { // These changes stand for the contacts.
				bodies[id].VX += float32(source.within(20))
				bodies[id].W += float32(source.within(2))
			}
			Move(bodies, before, drives, ids, strayed, subStep)
			keep(r, "body", bodies)
			r.keepBytes("mark", strayed)
			for _, mark := range strayed {
				seen[[]string{"inside", "outside"}[mark]]++
			}
		}
	})
	seen.check(t)
}

func TestTheRevoluteKernelsAgree(t *testing.T) {
	compareTwins(t, func(seed uint64, r *record) {
		source := seeded(seed)
		bodies := make([]Body, 1+2*Lanes)
		var jointed []int32
		for id := int32(1); int(id) < len(bodies); id++ {
			bodies[id] = source.dynamicBody()
			bodies[id].DX, bodies[id].DY, bodies[id].DA = float32(source.within(1)), float32(source.within(1)), float32(source.within(0.4))
			jointed = append(jointed, id)
		}
		var p Revolutes
		count := 1 + source.Int32N(5*Lanes)
		all, angular := Range{0, (count + Lanes - 1) / Lanes}, source.oneIn(2)
		p.Reset(int(all.End)*int(bit(!angular)), int(all.End), len(bodies))
		for lane := range count {
			if lane%Lanes == 0 { // Different wide constraints share bodies.
				source.Shuffle(len(jointed), func(i, j int) { jointed[i], jointed[j] = jointed[j], jointed[i] })
			}
			hinge := Revolute{A: jointed[lane%Lanes*2], B: jointed[lane%Lanes*2+1], ArmA: source.vec(10), ArmB: source.vec(10), Impulse: source.vec(5)}
			line := hinge.ArmA.Sub(hinge.ArmB).Add(source.vec(source.scale(50)))
			switch source.IntN(8) {
			case 0:
				continue
			case 1:
				hinge.A = 0
			case 2:
				hinge.B = 0
			}
			p.Set(lane, &hinge, bodies)
			p.Place(lane, line)
			if angular {
				p.SetAngular(lane, randomAngular(source))
				p.PlaceAngle(lane, source.within(0.01), source.oneIn(2))
			}
		}
		soft := RevolutePass{Rate: 72, LimitRate: 36, Most: 300, MostSpin: 30, Kept: 0.9, PerH: 240, PerSettlingSpin: 2}
		for _, id := range jointed {
			p.Orient(id, physics.Turn(source.within(0.1)))
		}
		p.Follow(bodies, jointed)
		p.Measure(all)
		keep(r, "wide constraint", p.wides)
		p.WarmStart(all, bodies, slices.Clone(bodies), &soft)
		keep(r, "body", bodies)
		for _, pass := range []RevolutePass{soft, {Kept: 1, Tally: 1, PerH: 240}} {
			p.Solve(all, bodies, &pass)
			keep(r, "wide constraint", p.wides)
			keep(r, "wide angle", p.angles)
			keep(r, "body", bodies)
		}
	})
}

// A comparison with a NaN is false, and each instruction set has a maximum of its own, so these are where the targets would differ.
func TestTheKernelsAgreeOnValuesThatAreNotFinite(t *testing.T) {
	compareTwins(t, func(seed uint64, r *record) {
		s, source := newScene(seed, false), seeded(seed)
		bad := []float64{math.NaN(), math.Inf(1), math.Inf(-1)}
		for id := 2; id < len(s.stances); id += 3 {
			stance, x := &s.stances[id], bad[source.IntN(len(bad))]
			*[]*float32{&stance.VX, &stance.Spin, &stance.Swing, &s.bodies[id].DX}[source.IntN(4)] = float32(x)
			if source.oneIn(4) {
				stance.X = x
			}
		}
		s.Review(0, len(s.Marks), s.stances, &limits)
		s.Conclude(s.bodies, &limits)
		keep(r, "wide constraint", s.wides)
		for _, m := range s.Marks {
			r.keepBytes("byte of the marks", m.masks())
		}
	})
}
