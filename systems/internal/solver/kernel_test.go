package solver

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/crew"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// tangle returns a solver full of random contacts, some with one point and some with immovable bodies.
func tangle(seed uint64, twoPoints float64) *Solver {
	r := rand.New(rand.NewPCG(seed, 7))
	between := func(low, high float32) float32 { return low + (high-low)*r.Float32() }
	s, lengths := &Solver{}, tuning.For(100)
	s.Reset(&crew.Crew{})
	s.Soften(1./240, &lengths)
	const bodies = 300
	for i := range bodies {
		b := Body{VX: between(-99, 99), VY: between(-99, 99), W: between(-5, 5), DX: between(-1, 1), DY: between(-1, 1), DA: between(-0.1, 0.1)}
		if i > 3 {
			b.InvMass, b.InvInertia = between(0.001, 1), between(0, 0.01)*float32(i%3)
		}
		s.Grow(1)
		s.Bodies[i+1], s.Drives[i+1] = b, Drive{Low: [4]float32{-1, -1, -0.1}, High: [4]float32{1, 1, 0.1}}
		s.Drives[i+1].Pull(0.5, 4, float64(i%2), i%5 > 0)
	}
	var pairs []Pair
	for len(pairs) < 1800 {
		if a, b := r.Int32N(bodies+1), 5+r.Int32N(bodies-4); a != b {
			pairs = append(pairs, Pair{a, b, r.Uint32()})
		}
	}
	for k, lane := range s.Place(pairs, nil) {
		row := Row{
			NX: 0.6, NY: -0.8, Two: r.Float64() < twoPoints, Footing: Footing(r.IntN(3)),
			SideA: between(-9, 9), SideB: between(-9, 9), Friction: between(0, 1), Belt: between(-9, 9),
		}
		for p := range 2 {
			row.ArmA[p], row.ArmB[p], row.Gap[p], row.Push[p] = between(-9, 9), between(-9, 9), between(-9, 2), between(0, 50)
		}
		s.Set(lane, &pairs[k], &row)
	}
	return s
}

func TestTheChosenKernelsGiveTheNumbersOfThePlainOnes(t *testing.T) {
	for seed := range uint64(30) {
		twoPoints := []float64{0, 0.1, 0.8}[seed%3]
		chosen, plain := tangle(seed, twoPoints), tangle(seed, twoPoints)
		start := slices.Clone(plain.Bodies)
		weigh(chosen.bundles, chosen.Bodies)
		weighPlain(plain.bundles, plain.Bodies)
		accelerate(chosen.Bodies, chosen.Before, chosen.Drives)
		acceleratePlain(plain.Bodies, plain.Before, plain.Drives)
		warmStart(chosen.bundles, chosen.Bodies)
		warmStartPlain(plain.bundles, plain.Bodies)
		for _, p := range []pass{plain.softPass(), {invH: 240, tally: 1}} {
			for _, color := range chosen.placed {
				solve(chosen.bundles[color.from:color.to], chosen.Bodies, &p)
				solvePlain(plain.bundles[color.from:color.to], plain.Bodies, &p)
			}
		}
		for k := range plain.bundles {
			f := floor{slop: float32(1 + k%14), invH: 240, pushOut: 60}
			if got, want := safeBundles(chosen.bundles[k:], chosen.Bodies, &f), safeBundlesPlain(plain.bundles[k:], plain.Bodies, &f); got != want {
				t.Fatalf("seed %d: %d bundles from number %d are safe, want %d", seed, got, k, want)
			}
		}
		strayed := make([]byte, len(plain.Bodies))
		movePlain(plain.Bodies, plain.Before, plain.Drives, strayed, plain.h)
		if !slices.Equal(chosen.Move(), strayed) || !slices.Equal(chosen.Bodies, plain.Bodies) || !slices.Equal(chosen.bundles, plain.bundles) {
			t.Fatalf("seed %d: the kernels disagree", seed)
		}
		if slices.Equal(start, plain.Bodies) {
			t.Fatalf("seed %d: nothing moved", seed)
		}
	}
}

func TestNoBundleMovesABodyTwice(t *testing.T) {
	s := tangle(1, 0)
	for k := range s.bundles {
		c, seen := &s.bundles[k], map[*Body]bool{}
		for i := range uint(c.count) {
			a, b := c.ends(i, s.Bodies)
			if a.InvMass != 0 && seen[a] || b.InvMass != 0 && seen[b] {
				t.Fatalf("bundle %d has a body in two lanes", k)
			}
			seen[a], seen[b] = true, true
		}
	}
}
