package kernel

// What one instruction does in the vector lanes, for the plain kernels. Most
// have no branch, as its way would be hard to foresee.

import "math"

const signBit = 1 << 31

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ signBit) }

// positive is max(x, 0).
func positive(x float32) float32 {
	word := math.Float32bits(x)
	return math.Float32frombits(word &^ uint32(int32(word)>>31))
}

// Larger returns the larger magnitude of two numbers. Their bits sort as their magnitudes do.
func Larger(x, y float32) float32 {
	return math.Float32frombits(max(math.Float32bits(x)&^signBit, math.Float32bits(y)&^signBit))
}

// greater is max as the vector lanes have it: y, if either is a NaN.
func greater(x, y float32) float32 {
	if x > y {
		return x
	}
	return y
}

func clamp(x, limit float32) float32 {
	if x > limit {
		return limit
	}
	if x < -limit {
		return -limit
	}
	return x
}
