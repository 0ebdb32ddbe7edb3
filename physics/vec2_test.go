package physics

// Vectors, rotations and bounds against package math and complex numbers.

import (
	"math"
	"math/cmplx"
	"testing"
)

func TestSineAndCosineAgreeWithPackageMath(t *testing.T) {
	eachSeed(t, 100000, func(d dice) {
		angle := d.signed(math.Pow(10, d.between(-10, 8)))
		if d.IntN(10) == 0 {
			angle = d.whole(100) * math.Pi / 4
		}
		sin, cos := sincos(angle)
		wantNear(t, "the sine", sin, math.Sin(angle), 5e-16*min(1, math.Abs(angle)))
		wantNear(t, "the cosine", cos, math.Cos(angle), 5e-16)
	})
	for _, angle := range []float64{1e8, -1e15, math.MaxFloat64} {
		wantNear(t, "a unit vector's length after a huge turn", Vec2{1, 0}.Rotate(angle).Length(), 1, 1e-15)
	}
	if v := (Vec2{1, 0}).Rotate(math.Inf(1)); !math.IsNaN(v.X) {
		t.Errorf("an endless turn gives %v", v)
	}
}

func TestAngleAgreesWithPackageMath(t *testing.T) {
	eachSeed(t, 100000, func(d dice) {
		v := Vec2{d.signed(math.Pow(10, d.signed(9))), d.signed(math.Pow(10, d.signed(9)))}
		if d.IntN(10) == 0 {
			v = Vec2{d.whole(1), d.whole(1)}
		}
		want := math.Atan2(v.Y, v.X)
		wantNear(t, "the angle", v.Angle(), want, 1e-15*math.Abs(want))
	})
}

func TestVectorsAgreeWithComplexNumbers(t *testing.T) {
	eachSeed(t, 1000, func(d dice) {
		v, w, s := d.vec(10), d.vec(10), d.signed(3)
		p, q, k := complex(v.X, v.Y), complex(w.X, w.Y), complex(s, 0)
		unit := q / complex(cmplx.Abs(q), 0)
		for _, c := range []struct {
			name string
			got  Vec2
			want complex128
		}{
			{"Add", v.Add(w), p + q}, {"Sub", v.Sub(w), p - q}, {"Neg", v.Neg(), -p},
			{"Scale", v.Scale(s), p * k}, {"AddScaled", v.AddScaled(w, s), p + q*k},
			{"Dot and Cross", Vec2{v.Dot(w), v.Cross(w)}, cmplx.Conj(p) * q},
			{"CrossScalar", v.CrossScalar(s), p * k * -1i}, {"ScalarCross", ScalarCross(s, v), p * k * 1i},
			{"Length and Distance", Vec2{v.Length(), v.Distance(w)}, complex(cmplx.Abs(p), cmplx.Abs(p-q))},
			{"their squares", Vec2{v.LengthSquared(), v.DistanceSquared(w)}, p*cmplx.Conj(p) + (p-q)*cmplx.Conj(p-q)*1i},
			{"Unit", w.Unit(), unit}, {"Perp", v.Perp(), p * 1i}, {"PerpBack", v.PerpBack(), p * -1i},
			{"AngleTo and ScalarProjection", Vec2{v.AngleTo(w), v.ScalarProjection(w)}, complex(cmplx.Phase(q/p), real(p/unit))},
			{"Rotate", v.Rotate(s), p * cmplx.Rect(1, s)}, {"Undo", Turn(s).Undo(v), p * cmplx.Rect(1, -s)},
			{"Project", v.Project(w), complex(real(p/unit), 0) * unit}, {"Reflect", v.Reflect(w), -cmplx.Conj(p/unit) * unit},
			{"Lerp", v.Lerp(w, s), p + (q-p)*k},
			{"ToWorld", At(w.X, w.Y).Turned(s).ToWorld(v), p*cmplx.Rect(1, s) + q},
			{"ToLocal", At(w.X, w.Y).Turned(s).ToLocal(v), (p - q) / cmplx.Rect(1, s)},
		} {
			wantVec(t, c.name, c.got, Vec2{real(c.want), imag(c.want)}, 1e-12)
		}
		wantNear(t, "a rotation's angle", Turn(s).Angle(), s, 2e-15)
	})
}

func TestZeroTinyAndHugeVectorsGiveNoNaN(t *testing.T) {
	v, zero := Vec2{3, 4}, Vec2{}
	for _, got := range []Vec2{
		zero.Unit(), v.Project(zero), zero.Project(v), v.Reflect(zero).Sub(v),
		{zero.Angle(), v.ScalarProjection(zero)}, {v.AngleTo(zero), zero.AngleTo(v.Neg())},
	} {
		wantVec(t, "the result", got, zero, 0)
	}
	for _, scale := range []float64{1e-300, 1e-160, 1e160, 1e300} {
		wantVec(t, "the unit vector", v.Scale(scale).Unit(), Vec2{0.6, 0.8}, 1e-15)
	}
}

func TestBoundsIncludeTheirEdges(t *testing.T) {
	b := BoundsFromCorners(Vec2{4, -1}, Vec2{0, 1})
	if b != BoundsFromCenter(Vec2{2, 0}, Vec2{4, 2}) || b.Size() != (Vec2{4, 2}) || b.Center() != (Vec2{2, 0}) {
		t.Fatalf("the bounds are %v", b)
	}
	for x := -6.0; x <= 6; x++ {
		for y := -3.0; y <= 3; y++ {
			moved := b.Offset(Vec2{x, y})
			both := b.Union(moved)
			if b.Contains(Vec2{x, y}) != (x >= 0 && x <= 4 && y*y <= 1) || b.Overlaps(moved) != (x*x <= 16 && y*y <= 4) ||
				b.Inflate(1).ContainsBounds(moved) != (x*x <= 1 && y*y <= 1) ||
				!both.ContainsBounds(b) || both.Size() != (Vec2{4 + math.Abs(x), 2 + math.Abs(y)}) {
				t.Errorf("wrong at (%g, %g)", x, y)
			}
		}
	}
}

func TestTurnedBoundsAreThoseOfATurnedBox(t *testing.T) {
	eachSeed(t, 1000, func(d dice) {
		box, pose := Box(d.between(1, 50), d.between(1, 50)).Offset(d.signed(50), d.signed(50)), d.pose(50)
		flat := box.Bounds(Pose{})
		back := Pose{pose.ToLocal(Vec2{}), Turn(-pose.Rotation.Angle())}
		for _, pair := range [][2]Bounds{{flat.ToWorld(pose), box.Bounds(pose)}, {flat.ToLocal(pose), box.Bounds(back)}} {
			wantVec(t, "Min", pair[0].Min, pair[1].Min, 1e-12)
			wantVec(t, "Max", pair[0].Max, pair[1].Max, 1e-12)
		}
	})
}
