//go:build !purego

// This is countSafePlain of floor.go, eight lanes at a time.

#include "go_asm.h"
#include "textflag.h"
#include "lanes_amd64.h"

// SHORTFALL sets out to the shortfall of one point. It reads apart in Y0, speed in Y1, the angular
// velocities in Y2 and Y6, the turns in Y3 and Y7, -pushOut in Y12 and 0 in Y13. It overwrites Y14 and Y15.
#define SHORTFALL(gap, armA, armB, out) \
	VADDPS gap(SI), Y0, out; VMULPS armB(SI), Y7, Y14; VADDPS Y14, out, out; VMULPS armA(SI), Y3, Y14; VSUBPS Y14, out, out; \
	VBROADCASTSS Floor_invH(DX), Y14; VMULPS Y14, out, out; VMAXPS Y12, out, out; VSUBPS out, Y13, out; \
	VMULPS armB(SI), Y6, Y14; VADDPS Y14, Y1, Y14; VMULPS armA(SI), Y2, Y15; VSUBPS Y15, Y14, Y14; VSUBPS Y14, out, out

// func countSafeAVX2(wides []wide, bodies []Body, f *Floor) int
TEXT ·countSafeAVX2(SB), NOSPLIT, $0-64
	MOVQ  wides_base+0(FP), SI
	MOVQ  wides_len+8(FP), CX
	MOVQ  bodies_base+24(FP), DI
	MOVQ  f+48(FP), DX
	TESTQ CX, CX
	JZ    done
	VXORPS       Y13, Y13, Y13
	VBROADCASTSS Floor_pushOut(DX), Y12
	VSUBPS       Y12, Y13, Y12

loop:
	INDICES(wide_a)
	GATHER(0, X0, X1, X2, X3, Y0, Y1, Y2, Y3)
	GATHER(16, X8, X9, X3, X4, Y8, Y9, Y3, Y4)
	INDICES(wide_b)
	GATHER(0, X4, X5, X6, X7, Y4, Y5, Y6, Y7)
	VSUBPS Y0, Y4, Y0
	VSUBPS Y1, Y5, Y1
	VMULPS wide_nx(SI), Y0, Y0
	VMULPS wide_ny(SI), Y1, Y1
	VADDPS Y1, Y0, Y1 // speed
	GATHER(16, X4, X5, X7, X0, Y4, Y5, Y7, Y0)
	VSUBPS Y8, Y4, Y4
	VSUBPS Y9, Y5, Y5
	VMULPS wide_nx(SI), Y4, Y4
	VMULPS wide_ny(SI), Y5, Y5
	VADDPS Y5, Y4, Y0
	VBROADCASTSS Floor_slop(DX), Y4
	VADDPS Y4, Y0, Y0 // apart

	SHORTFALL(wide_gap1, wide_a1, wide_b1, Y4)
	SHORTFALL(wide_gap2, wide_a2, wide_b2, Y5)
	VMAXPS    Y4, Y5, Y5
	VCMPPS    $4, wide_mass2(SI), Y13, Y8
	VBLENDVPS Y8, Y5, Y4, Y4
	VCMPPS    $14, Y13, Y4, Y4 // An unused lane is slop above the floor, so it passes.
	VTESTPS   Y4, Y4
	JNZ       done
	NEXT(loop)

done:
	VZEROUPPER
	MOVQ wides_len+8(FP), AX
	SUBQ CX, AX
	MOVQ AX, ret+56(FP)
	RET
