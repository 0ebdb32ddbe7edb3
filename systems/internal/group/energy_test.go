package group_test

// No mechanism gains energy.

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/body"
	rig "github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
)

// randomMechanism has joints of every kind up to last, with no motors but friction, and with springs that start at rest.
func randomMechanism(t *testing.T, seed uint64, last jointsolver.Kind) (m *rig.Mechanism, mass float64) {
	random := rand.New(rand.NewPCG(seed, 1))
	point := func() vec { return vec{X: 100 * random.Float64(), Y: 100 * random.Float64()} }
	m = rig.NewMechanism(t)
	bodies, ids := 1+random.IntN(8), []body.ID{body.World}
	for range bodies {
		own := math.Pow(100, random.Float64())
		ids = append(ids, m.Part(point(), own, own*float64(random.IntN(6))*200))
		mass += own
	}
	for i := range bodies + random.IntN(4) {
		b, kind, onA := int32(i%bodies+1), jointsolver.Kind(random.IntN(int(last)+1)), point()
		onB, span := onA, 1.0
		switch kind {
		case jointsolver.Distance, jointsolver.Pulley:
			onB, span = point(), 30
		case jointsolver.Slider, jointsolver.Wheel:
			span = 30
		}
		a := random.Int32N(b)
		m.Join(kind, ids[a], ids[b], onA, onB, func(s *settings) {
			s.Axis, s.Pitch, s.Ratio = point().Unit(), 0.3, 0.5+2*random.Float64()
			s.PulleyA, s.PulleyB = point().Sub(vec{Y: 150}), point().Sub(vec{Y: 150})
			s.Length = s.Measure(m.Joints.Frame(ids[a]), m.Joints.Frame(ids[b]))
			s.Limited, s.Min, s.Max = random.IntN(2) == 0, s.Length-span*random.Float64(), s.Length+span*random.Float64()
			if random.IntN(3) == 0 {
				s.MaxForce = 100 * math.Pow(1e4, random.Float64())
			}
			if random.IntN(3) == 0 {
				s.Frequency, s.DampingRatio = 10*random.Float64(), random.Float64()
			}
			if last == jointsolver.Motor && random.IntN(2) == 0 {
				s.LinearFrequency, s.LinearDampingRatio, s.MaxTorque = 10*random.Float64(), random.Float64(), 30*s.MaxForce
			}
		})
	}
	return m, mass
}

// Limits and friction only take energy, and springs only store it. The first 200 seeds have no linear springs or motor joints.
func TestRandomMechanismsNeverGainEnergy(t *testing.T) {
	t.Parallel()
	for seed := range uint64(260) {
		last := jointsolver.Ratchet
		if seed >= 200 {
			last = jointsolver.Motor
		}
		m, mass := randomMechanism(t, seed, last)
		_, start := m.Energy()
		lift := 0.0 // the height to which the gain would raise all the bodies
		m.RunFor(3, func() {
			_, now := m.Energy()
			lift = max(lift, (now-start)/(mass*rig.Gravity))
		})
		if !(lift <= 5) {
			t.Errorf("seed %d gains enough to lift it by %g", seed, lift)
		}
	}
}
