package kernel

// These do for the plain kernels what one instruction does in the vector lanes, even for a NaN.

import (
	"math"
	"runtime"
)

const signBit = 1 << 31

func abs(x float32) float32 {
	if runtime.GOARCH == "wasm" { // There the compiler takes a float's bits by way of memory.
		return float32(math.Abs(float64(x)))
	}
	return math.Float32frombits(math.Float32bits(x) &^ signBit)
}

// positive is greater(x, 0). It chooses between integers, which needs no branch, because the processor would often mispredict one.
func positive(x float32) float32 {
	word := math.Float32bits(x)
	if !(x > 0) {
		word = 0
	}
	return math.Float32frombits(word)
}

// Larger returns the larger magnitude of two numbers. It needs no branch, and a kernel may use it.
func Larger(x, y float32) float32 { return float32(0.5 * (abs(x+y) + abs(x-y))) }

// greater is the maximum. It returns y if either is a NaN.
func greater(x, y float32) float32 {
	if x > y {
		return x
	}
	return y
}

// lesser is the minimum, and likewise returns y if either is a NaN.
func lesser(x, y float32) float32 {
	if x < y {
		return x
	}
	return y
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// bit is 1 for true and 0 for false. The compiler needs no branch for it.
func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// clamp limits x to the range from -limit to limit.
func clamp(x, limit float32) float32 {
	if x > limit {
		return limit
	}
	if x < -limit {
		return -limit
	}
	return x
}
