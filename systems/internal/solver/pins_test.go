package solver

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/physics"
)

func TestTheChosenKernelsTreatPinsAsThePlainOnesDo(t *testing.T) {
	for seed := range uint64(20) {
		r, bodies := rand.New(rand.NewPCG(seed, 2)), tangle(seed, 0).Bodies
		point := func() physics.Vec2 { return physics.Vec2{X: 40*r.Float64() - 20, Y: 40*r.Float64() - 20} }
		var chosen Pins
		var pinned []int32
		chosen.Reset(12 * lanes)
		for k := range int32(12) {
			// The first five bodies are immovable, and may be in several lanes.
			free := r.Perm(len(bodies) - 5)
			for i := range int32(1 + r.IntN(lanes)) {
				pin := Pin{A: int32(5 + free[2*i]), B: int32(5 + free[2*i+1]), ArmA: point(), ArmB: point(), Line: point(), Impulse: point()}
				if r.IntN(4) == 0 {
					pin.A = r.Int32N(5)
				}
				bodies[pin.B].DA *= float32(1 + r.IntN(9))
				chosen.Set(k*lanes+i, &pin, bodies)
				pinned = append(pinned, pin.A, pin.B)
			}
		}
		plain, plainBodies, start := slices.Clone(chosen.bundles), slices.Clone(bodies), slices.Clone(bodies)
		chosen.Measure(bodies, pinned)
		measurePinsPlain(plain, chosen.stands)
		chosen.WarmStart(bodies)
		warmPinsPlain(plain, plainBodies)
		for _, pass := range []PinPass{{Rate: 72, Most: 2000, Kept: 0.9}, {Most: 2000, Kept: 1, Tally: 1}} {
			chosen.Solve(bodies, &pass)
			solvePinsPlain(plain, plainBodies, &pass)
		}
		if !slices.Equal(bodies, plainBodies) || !slices.Equal(chosen.bundles, plain) || slices.Equal(bodies, start) {
			t.Fatalf("seed %d: the kernels disagree, or did nothing", seed)
		}
	}
}
