package jointsolver

// Chains, loops and meshes: what the solver must hold whatever the masses.

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/tuning"
)

var styles = []string{"hinges", "rods", "ropes"}

func (r *rig) hang(last int32, at vec, mass float64) {
	r.join(Hinge, last, r.body(at, mass, 50*mass), at, at)
}

func TestAWhippingChainNeitherStretchesNorGainsEnergy(t *testing.T) {
	for _, style := range styles {
		for _, c := range []struct{ links, weight float64 }{{30, 1}, {30, 100}, {5, 1000}, {150, 10}} {
			t.Run(fmt.Sprint(style, c), func(t *testing.T) {
				r, length := newRig(gravity), 16*c.links
				r.hang(r.chain(style, int(c.links), vec{X: 1}), vec{X: length}, c.weight)
				drop := (c.weight + c.links/2) * gravity * length
				r.run(5, func() {
					_, stretch := r.gaps()
					if _, energy := r.energy(); !(stretch < 0.02*length && energy < 0.01*drop) {
						t.Fatalf("stretch %g of %g, energy gained %g of %g", stretch, length, energy, drop)
					}
				})
			})
		}
	}
}

func TestAddedInertiaDoesNotDampASwing(t *testing.T) {
	for _, style := range styles {
		r, along := newRig(gravity), vec{Y: 1}.Rotate(0.5)
		r.hang(r.chain(style, 30, along), along.Scale(480), 1000)
		_, before := r.energy()
		r.run(10, nil)
		_, after := r.energy()
		if swing := 1015 * gravity * 480 * (1 - along.Y); !(math.Abs(after-before) < 0.01*swing) {
			t.Errorf("%s: the energy changed by %g of %g", style, after-before, swing)
		}
	}
}

func TestAChainPulledBeyondItsLengthStaysCalm(t *testing.T) {
	for _, style := range styles {
		for _, pull := range []float64{1, 1.01, 1.5, 5} {
			r, end := newRig(gravity), vec{X: 320}
			r.join(Hinge, r.chain(style, 20, vec{X: 1}), 0, end, end).AnchorB.X *= pull
			r.bodies[10].InvMass = 0.01
			r.run(6, nil)
			widest, _ := r.gaps()
			kinetic, _ := r.energy()
			// It may still hum like a string, but no faster than a fall of half a unit.
			if speed := math.Sqrt(2 * kinetic / 119); !(speed < math.Sqrt(gravity) && widest < 0.1+16*(pull-1)*1.3) {
				t.Errorf("%s pulled to %g: speed %g, widest gap %g", style, pull, speed, widest)
			}
		}
	}
}

func TestRedundantJointsShareTheLoad(t *testing.T) {
	r := newRig(gravity)
	body := r.body(vec{}, 6, 100)
	for range 3 {
		r.join(Weld, 0, body, vec{X: -10}, vec{X: -10})
	}
	r.run(1, nil)
	for _, j := range r.joints {
		if !(j.Force.Distance(vec{Y: -2 * gravity}) < 1 && math.Abs(j.Torque+20*gravity) < 10) {
			t.Errorf("force %v, torque %g", j.Force, j.Torque)
		}
	}
}

func TestNetsHoldTogether(t *testing.T) {
	for _, c := range []struct {
		kind   Kind
		size   int
		gap    float64
		direct bool
	}{{Hinge, 7, 0.05, true}, {Hinge, 40, 5, false}, {Distance, 16, 1, false}, {Weld, 16, 1, false}} {
		r := newRig(gravity)
		r.net(c.kind, c.size)
		r.run(6, nil)
		if widest, _ := r.gaps(); !(widest < c.gap) || (r.set.grouped == len(r.joints)) != c.direct {
			t.Errorf("%+v: widest gap %g, %d of %d joints solved directly", c, widest, r.set.grouped, len(r.joints))
		}
	}
}

// netWithChain hangs a weighted chain from the corner of a net.
func netWithChain() *rig {
	r := newRig(gravity)
	r.net(Hinge, 14)
	last := int32(len(r.bodies) - 1)
	for i := range 10 {
		at := vec{X: 16 * 13, Y: 16*13 + 8 + 16*float64(i)}
		next := r.body(at.Add(vec{Y: 8}), 50, 1000)
		j := r.join(Hinge, last, next, at, at)
		j.Limited, j.Min, j.Max, j.MaxForce = true, -0.1, 0.1, 1e4
		last = next
	}
	return r
}

func TestAChainOnANetIsStillSolvedDirectly(t *testing.T) {
	r := netWithChain()
	r.run(3, nil)
	if widest, _ := r.gaps(); r.set.grouped != 9 || !(widest < 2) {
		t.Errorf("%d joints solved directly, widest gap %g", r.set.grouped, widest)
	}
}

func TestResultsDoNotDependOnWhatTheSetHasCached(t *testing.T) {
	kept, fresh := netWithChain(), netWithChain()
	for tick := range 90 {
		if tick%20 == 10 {
			kept.joints, fresh.joints = slices.Delete(kept.joints, tick, tick+9), slices.Delete(fresh.joints, tick, tick+9)
		}
		fresh.set = Set{}
		kept.tick()
		fresh.tick()
	}
	if !slices.Equal(kept.frames, fresh.frames) {
		t.Error("the runs differ")
	}
}

func TestAWarmTickAllocatesNothing(t *testing.T) {
	r := netWithChain()
	all := r.joints
	change := func() {
		r.joints = all[1:]
		r.tick()
		r.joints = all
		r.tick()
	}
	change()
	if n := testing.AllocsPerRun(5, change); n != 0 {
		t.Errorf("%g allocations", n)
	}
}

// Limits and friction only take energy, and springs only store it. The few that
// do gain have a light body that cracks like a whip or is yanked into its pulley.
func TestRandomMechanismsHardlyEverGainEnergy(t *testing.T) {
	var gainers []uint64
	for seed := range uint64(200) {
		random, r, mass := rand.New(rand.NewPCG(seed, 1)), newRig(gravity), 0.0
		point := func() vec { return vec{X: 100 * random.Float64(), Y: 100 * random.Float64()} }
		bodies := 1 + random.IntN(8)
		for range bodies {
			m := math.Pow(100, random.Float64())
			r.body(point(), m, m*float64(random.IntN(6))*200)
			mass += m
		}
		for i := range bodies + random.IntN(4) {
			b, kind, onA := int32(i%bodies+1), Kind(random.IntN(int(Ratchet)+1)), point()
			onB, span := onA, 1.0
			if kind == Distance || kind == Pulley {
				onB = point()
			}
			if kind == Distance || kind == Pulley || kind == Slider || kind == Wheel {
				span = 30
			}
			j := r.join(kind, random.Int32N(b), b, onA, onB)
			j.Axis, j.Pitch, j.Ratio = point().Unit(), 0.3, 0.5+2*random.Float64()
			j.PulleyA, j.PulleyB = point().Sub(vec{Y: 150}), point().Sub(vec{Y: 150})
			j.Length = j.Measure(r.frames[j.a], r.frames[b])
			j.Limited, j.Min, j.Max = random.IntN(2) == 0, j.Length-span*random.Float64(), j.Length+span*random.Float64()
			if random.IntN(3) == 0 {
				j.MaxForce = 100 * math.Pow(1e4, random.Float64())
			}
			if random.IntN(3) == 0 {
				j.Frequency, j.DampingRatio = 10*random.Float64(), random.Float64()
			}
		}
		_, start := r.energy()
		lift := 0.0 // the height to which the gain would raise all the bodies
		r.run(3, func() {
			_, now := r.energy()
			lift = max(lift, (now-start)/(mass*gravity))
		})
		if !(lift < 1000) {
			t.Errorf("seed %d exploded: %g", seed, lift)
		} else if lift > 5 {
			gainers = append(gainers, seed)
		}
	}
	if len(gainers) > 2 {
		t.Errorf("seeds %v gained energy", gainers)
	}
}

func TestIterationAgreesWithTheDirectSolve(t *testing.T) {
	r := newRig(0)
	body := r.body(vec{}, 2, 10)
	r.bodies[body].VX, r.bodies[body].VY = 30, 40
	j := r.join(Slider, 0, body, vec{}, vec{})
	j.MaxForce = 240
	s := &r.set
	s.Begin(1./240, 100)
	s.Add(&j.Joint, 0, body, &r.frames[0], &r.frames[body])
	s.Prepare(r.bodies)
	s.constraints[0].setLaws(s.subStep, tuning.DirectRecovery, &s.last[0], &s.last[1])
	s.iterateGroup(&s.groups[0])
	if v := s.motions[1].velocity; !(v.Distance(vec{X: 29.5}) < 0.01) { // friction takes 240·h/2
		t.Errorf("velocity %v", v)
	}
}

func BenchmarkNet(b *testing.B) {
	r := newRig(gravity)
	r.net(Hinge, 40)
	for b.Loop() {
		r.tick()
	}
}
