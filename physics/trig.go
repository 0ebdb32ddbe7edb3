package physics

// Sine, cosine and arc tangent from their Taylor series. Package math's differ
// in the last bit between architectures.

import "math"

// π/2 in three pieces. The first two have few enough bits that their product
// with a count of quarter turns is exact (Cody and Waite's reduction).
const (
	quarterHigh = 0x1.921fb5p0
	quarterMid  = 0x1.110b46p-26
	quarterLow  = math.Pi/2 - quarterHigh - quarterMid
)

func sincos(angle float64) (sin, cos float64) {
	x, quarter := angle, 0
	if !(math.Abs(x) <= math.Pi/4) {
		if !(math.Abs(x) < 1e8) {
			if x = math.Mod(x, 2*math.Pi); math.IsNaN(x) {
				return x, x
			}
		}
		k := math.Floor(float64(x*(2/math.Pi)) + 0.5)
		x = x - float64(k*quarterHigh) - float64(k*quarterMid) - float64(k*quarterLow)
		quarter = int(k) & 3
	}
	z := float64(x * x)
	z2 := float64(z * z)
	z4 := float64(z2 * z2)
	s := (-1./6 + float64(z*(1./120))) + float64(z2*(-1./5040+float64(z*(1./362880)))) +
		float64(z4*((-1./39916800+float64(z*(1./6227020800)))+float64(z2*(-1./1307674368000))))
	c := (-1./2 + float64(z*(1./24))) + float64(z2*(-1./720+float64(z*(1./40320)))) +
		float64(z4*((-1./3628800+float64(z*(1./479001600)))+float64(z2*(-1./87178291200+float64(z*(1./20922789888000))))))
	sin, cos = x+float64(x*z*s), 1+float64(z*c)
	switch quarter {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

func atan2(y, x float64) float64 {
	across, along := math.Abs(y), math.Abs(x)
	if across == 0 && along == 0 {
		return 0
	}
	// Halve the angle twice, by tan(θ/2) = tan θ / (1 + sec θ), so that the series is short.
	t := min(across, along) / max(across, along)
	for range 2 {
		t /= 1 + math.Sqrt(1+float64(t*t))
	}
	z, sum := float64(t*t), 0.0
	for n := 23.0; n > 0; n -= 2 {
		sum = 1/n - float64(z*sum)
	}
	angle := float64(4 * t * sum)
	if across > along {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	if y < 0 {
		return -angle
	}
	return angle
}
