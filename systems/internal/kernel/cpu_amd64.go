//go:build !purego

package kernel

// useVectors reports whether the processor has AVX2 and the system saves its registers.
var useVectors = hasAVX2()

func hasAVX2() bool
