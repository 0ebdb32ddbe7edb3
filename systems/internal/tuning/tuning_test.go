package tuning

import (
	"math"
	"reflect"
	"testing"
)

func TestEveryLengthIsSetAndScalesWithTheUnit(t *testing.T) {
	metres := reflect.ValueOf(For(1))
	for _, units := range []float64{0.01, 32, 100, 1e4} {
		scaled := reflect.ValueOf(For(units))
		for i := range metres.NumField() {
			got, want := scaled.Field(i).Float(), units*metres.Field(i).Float()
			if !(want > 0 && math.Abs(got-want) <= 1e-14*want) {
				t.Errorf("%s is %g for %g units to a metre, want %g", metres.Type().Field(i).Name, got, units, want)
			}
		}
	}
}

func TestTheThresholdsKeepTheRelationsThatTheirReasonsGive(t *testing.T) {
	l := For(100)
	round := float32(l.Round)
	for relation, holds := range map[string]bool{
		"a pixel is a hundredth of a metre":              l.Meter == 100 && l.Pixel == 1,
		"two pads make a margin":                         2*l.Pad == l.Margin,
		"graze, touch, slop and margin ascend":           l.Graze < l.Touch && l.Touch < l.Slop && l.Slop < l.Margin,
		"float32 resolves Round to a hundredth of Touch": float64(math.Nextafter32(round, 2*round)-round) <= l.Touch/100,
		"a reused manifold strays by less than slop":     l.Reuse*LooseReuse*ReuseAngle < l.Slop && l.Swerve < l.Slop,
		"a manifold is rebuilt before it is unsteady":    LooseReuse*ReuseAngle <= UnsteadyAngle,
		"a body may use only part of its pad":            SpareShare > 0 && SpareShare < 1,
		"contacts stiffen toward immovable bodies":       ContactHertz < FixedHertz,
		"bounces collapse before a body is parked":       CollapseHits < ParkHits,
		"a bounce is solved more thoroughly":             BouncyBodies > InelasticBodies && BouncyPasses > InelasticPasses && BouncyTolerance < InelasticTolerance,
		"a crowd's sample is part of it":                 CrowdSample < CrowdNeighbours,
		"a crushed body's joints hold best":              1 > StaticRigidity && StaticRigidity > DynamicRigidity && DynamicRigidity > KinematicRigidity,
		"a rigid row leaves digits of its bodies":        Rigidity < MaxRigidity && MaxRigidity <= 1e12,
		"a larger mesh waits for more strain":            SmallMesh < LargeMesh && SmallMeshStrain < LargeMeshStrain,
		"a strained mesh may take more work":             WorkPerConstraint < MostWorkPerConstraint,
		"friction settles before the last round":         InteriorFrictionRounds < InteriorRounds,
		"a ceiling overhangs by more than 30°":           math.Abs(CeilingCosine-math.Sin(math.Pi/6)) < 1e-15,
		"surfaces that crush squarely face each other":   SquarelyCosine < FacingCosine && FacingCosine < 0,
	} {
		if !holds {
			t.Errorf("it is not true that %s", relation)
		}
	}
}
