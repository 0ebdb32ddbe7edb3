//go:build !purego && (arm64 || (wasm && go1.27))

package kernel

// useVectors is true, since every arm64 processor has NEON, and a browser without SIMD
// does not load the program at all. It is a variable so that tests can run the plain kernels.
var useVectors = true
