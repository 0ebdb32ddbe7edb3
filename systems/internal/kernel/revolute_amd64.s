//go:build !purego

// The kernels of revolute.go, eight lanes at a time.

#include "go_asm.h"
#include "textflag.h"
#include "lanes_amd64.h"

#define NEXTREVOLUTE(loop) ADDQ $wideRevolute__size, SI; DECQ CX; JNZ loop

// ARM turns an arm by the cosine and sine in Y2 and Y3. It overwrites Y15.
#define ARM(startX, startY, x, y) \
	VMULPS startX(SI), Y2, x; VMULPS startY(SI), Y3, Y15; VSUBPS Y15, x, x; \
	VMULPS startX(SI), Y3, y; VMULPS startY(SI), Y2, Y15; VADDPS Y15, y, y

// ANGULAR sets out to iA·p·q + iB·r·s, where iA and iB are in Y2 and Y3. It overwrites Y15.
#define ANGULAR(p, q, r, s, out) \
	VMULPS p, Y2, out; VMULPS q, out, out; VMULPS r, Y3, Y15; VMULPS s, Y15, Y15; VADDPS Y15, out, out

// func measureRevolutesAVX2(wides []wideRevolute, displacements []displacement)
TEXT ·measureRevolutesAVX2(SB), NOSPLIT, $0-48
	MOVQ  wides_base+0(FP), SI
	MOVQ  wides_len+8(FP), CX
	MOVQ  displacements_base+24(FP), DI
	TESTQ CX, CX
	JZ    done
	MOVL  $0x3f800000, AX
	VMOVD AX, X13
	VBROADCASTSS X13, Y13 // 1
	VXORPS Y12, Y12, Y12

loop:
	INDICES(wideRevolute_a)
	GATHER(0, X4, X5, X2, X3, Y4, Y5, Y2, Y3)
	ARM(wideRevolute_startAX, wideRevolute_startAY, Y6, Y7)
	INDICES(wideRevolute_b)
	GATHER(0, X0, X1, X2, X3, Y0, Y1, Y2, Y3)
	ARM(wideRevolute_startBX, wideRevolute_startBY, Y8, Y9)
	VMOVUPS Y6, wideRevolute_aX(SI)
	VMOVUPS Y7, wideRevolute_aY(SI)
	VMOVUPS Y8, wideRevolute_bX(SI)
	VMOVUPS Y9, wideRevolute_bY(SI)
	VSUBPS  Y4, Y0, Y0
	VSUBPS  Y5, Y1, Y1
	VSUBPS  Y6, Y8, Y2
	VSUBPS  Y7, Y9, Y3
	VADDPS  wideRevolute_lineX(SI), Y2, Y2
	VADDPS  wideRevolute_lineY(SI), Y3, Y3
	VADDPS  Y0, Y2, Y2
	VADDPS  Y1, Y3, Y3
	VMOVUPS Y2, wideRevolute_errorX(SI)
	VMOVUPS Y3, wideRevolute_errorY(SI)

	VMOVUPS wideRevolute_mA(SI), Y0
	VADDPS  wideRevolute_mB(SI), Y0, Y0
	VCMPPS  $4, Y12, Y0, Y1
	VDIVPS  Y0, Y13, Y0
	VANDPS  Y1, Y0, Y0 // mass, or 0 in an unused lane
	VMULPS  wideRevolute_iA(SI), Y0, Y2
	VMULPS  wideRevolute_iB(SI), Y0, Y3
	ANGULAR(Y7, Y7, Y9, Y9, Y4)
	ANGULAR(Y6, Y6, Y8, Y8, Y5)
	ANGULAR(Y6, Y7, Y8, Y9, Y10)
	VADDPS  Y13, Y4, Y4
	VADDPS  Y13, Y5, Y5
	VMULPS  Y5, Y4, Y1
	VMULPS  Y10, Y10, Y2
	VSUBPS  Y2, Y1, Y1
	VMAXPS  Y13, Y1, Y1
	VDIVPS  Y1, Y0, Y0 // scale
	VMULPS  Y0, Y5, Y5
	VMULPS  Y0, Y10, Y10
	VMULPS  Y0, Y4, Y4
	VMOVUPS Y5, wideRevolute_xx(SI)
	VMOVUPS Y10, wideRevolute_xy(SI)
	VMOVUPS Y4, wideRevolute_yy(SI)
	NEXTREVOLUTE(loop)
	VZEROUPPER

done:
	RET

// APPLY changes the velocities in Y0 to Y2 by the impulse in Y8 and Y9, with VADDPS or VSUBPS, and stores them. It overwrites Y14 and Y15.
#define APPLY(op, inertia, armX, armY) \
	VMULPS Y3, Y8, Y14; op Y14, Y0, Y0; VMULPS Y3, Y9, Y14; op Y14, Y1, Y1; \
	VMULPS armX(SI), Y9, Y14; VMULPS armY(SI), Y8, Y15; VSUBPS Y15, Y14, Y14; \
	VMULPS inertia(SI), Y14, Y14; op Y14, Y2, Y2; \
	SCATTER

// func warmStartRevolutesAVX2(wides []wideRevolute, bodies []Body)
TEXT ·warmStartRevolutesAVX2(SB), NOSPLIT, $0-48
	MOVQ  wides_base+0(FP), SI
	MOVQ  wides_len+8(FP), CX
	MOVQ  bodies_base+24(FP), DI
	TESTQ CX, CX
	JZ    done

loop:
	VMOVUPS wideRevolute_x(SI), Y8
	VMOVUPS wideRevolute_y(SI), Y9
	INDICES(wideRevolute_a)
	GATHER(0, X0, X1, X2, X3, Y0, Y1, Y2, Y3)
	APPLY(VSUBPS, wideRevolute_iA, wideRevolute_aX, wideRevolute_aY)
	INDICES(wideRevolute_b)
	GATHER(0, X0, X1, X2, X3, Y0, Y1, Y2, Y3)
	APPLY(VADDPS, wideRevolute_iB, wideRevolute_bX, wideRevolute_bY)
	NEXTREVOLUTE(loop)
	VZEROUPPER

done:
	RET

// IMPULSE stores one axis of the new impulse, given the velocity in Y10 and Y11, and sets change. It overwrites Y14 and Y15.
#define IMPULSE(massX, massY, impulse, total, change) \
	VMULPS massX(SI), Y10, Y14; VMULPS massY(SI), Y11, Y15; VADDPS Y15, Y14, Y14; \
	VMOVUPS impulse(SI), change; VSUBPS Y14, change, Y14; \
	VBROADCASTSS RevolutePass_Kept(DX), Y15; VMULPS Y15, Y14, Y14; VMOVUPS Y14, impulse(SI); VSUBPS change, Y14, change; \
	VBROADCASTSS RevolutePass_Tally(DX), Y15; VMULPS Y15, Y14, Y14; VADDPS total(SI), Y14, Y14; VMOVUPS Y14, total(SI)

// func solveRevolutesAVX2(wides []wideRevolute, bodies []Body, p *RevolutePass)
TEXT ·solveRevolutesAVX2(SB), NOSPLIT, $0-56
	MOVQ  wides_base+0(FP), SI
	MOVQ  wides_len+8(FP), CX
	MOVQ  bodies_base+24(FP), DI
	MOVQ  p+48(FP), DX
	TESTQ CX, CX
	JZ    done
	VBROADCASTSS RevolutePass_Rate(DX), Y12
	VBROADCASTSS RevolutePass_Most(DX), Y13

loop:
	VMOVUPS wideRevolute_errorX(SI), Y8
	VMOVUPS wideRevolute_errorY(SI), Y9
	VMULPS  Y8, Y8, Y0
	VMULPS  Y9, Y9, Y1
	VADDPS  Y1, Y0, Y0 // square
	VMULPS  Y12, Y12, Y1
	VMULPS  Y1, Y0, Y1
	VMULPS  Y13, Y13, Y2
	VCMPPS  $14, Y2, Y1, Y1
	VMOVUPS Y12, Y2
	VTESTPS Y1, Y1
	JZ      velocities
	VSQRTPS   Y0, Y0
	VDIVPS    Y0, Y13, Y0
	VBLENDVPS Y1, Y0, Y12, Y2

velocities:
	VMULPS Y2, Y8, Y8
	VMULPS Y2, Y9, Y9
	INDICES(wideRevolute_b)
	GATHER(0, X4, X5, X6, X7, Y4, Y5, Y6, Y7)
	INDICES(wideRevolute_a)
	GATHER(0, X0, X1, X2, X3, Y0, Y1, Y2, Y3)
	VSUBPS Y0, Y4, Y10
	VMULPS wideRevolute_aY(SI), Y2, Y14
	VMULPS wideRevolute_bY(SI), Y6, Y15
	VSUBPS Y15, Y14, Y14
	VADDPS Y14, Y10, Y10
	VADDPS Y8, Y10, Y10 // vx
	VSUBPS Y1, Y5, Y11
	VMULPS wideRevolute_bX(SI), Y6, Y14
	VMULPS wideRevolute_aX(SI), Y2, Y15
	VSUBPS Y15, Y14, Y14
	VADDPS Y14, Y11, Y11
	VADDPS Y9, Y11, Y11 // vy
	IMPULSE(wideRevolute_xx, wideRevolute_xy, wideRevolute_x, wideRevolute_totalX, Y8)
	IMPULSE(wideRevolute_xy, wideRevolute_yy, wideRevolute_y, wideRevolute_totalY, Y9)

	APPLY(VSUBPS, wideRevolute_iA, wideRevolute_aX, wideRevolute_aY)
	INDICES(wideRevolute_b)
	VMOVUPS Y4, Y0
	VMOVUPS Y5, Y1
	VMOVUPS Y6, Y2
	VMOVUPS Y7, Y3
	APPLY(VADDPS, wideRevolute_iB, wideRevolute_bX, wideRevolute_bY)
	NEXTREVOLUTE(loop)
	VZEROUPPER

done:
	RET
