//go:build spec

package kernel

// The spec_*.go files describe each kernel for one lane, i. They are never part of a program:
// ./generate translates them into the generated_* files. It rounds every operation to float32
// as it is written, and fuses none. docs/kernels.md says what a description may contain.
//
// The generator knows the functions of this file by name, as it does greater, lesser,
// positive, abs and sqrt. Their bodies say what they mean for one lane.

// hasBit reports whether a lane's bit is set.
func hasBit(bits uint8, i uint) bool { return bits>>i&1 != 0 }

// setBit sets or clears a lane's bit. It must clear that of an unused lane.
func setBit(bits *uint8, i uint, set bool) { *bits = *bits&^(1<<i) | bit(set)<<i }

// anyLane is the condition of an if that vector code takes for all its lanes if it holds in one,
// and otherwise jumps over. So the branch must not change the results of a lane where it is false.
func anyLane(condition bool) bool { return condition }

// matters is the condition of an if that changes nothing where it is false. Only plain Go tests it.
func matters(condition bool) bool { return condition }

// nextStage divides a kernel whose chain of dependent operations is longer than the processor can
// look past. Several wide constraints then go through each stage before the next begins, so they
// must share no dynamic body. Where needed is false, the later stages must change nothing.
func nextStage(needed bool) {}
