//go:build !purego

// The kernels of pins.go, eight lanes at a time.

#include "go_asm.h"
#include "textflag.h"
#include "lanes_amd64.h"

#define NEXTPINS(loop) ADDQ $pinBundle__size, SI; DECQ CX; JNZ loop

// ARM turns an arm by the cosine and sine in Y2 and Y3. It uses Y15.
#define ARM(ownX, ownY, x, y) \
	VMULPS ownX(SI), Y2, x; VMULPS ownY(SI), Y3, Y15; VSUBPS Y15, x, x; \
	VMULPS ownX(SI), Y3, y; VMULPS ownY(SI), Y2, Y15; VADDPS Y15, y, y

// LEVERS sets out to iA·p·q + iB·r·s, with those in Y2 and Y3. It uses Y15.
#define LEVERS(p, q, r, s, out) \
	VMULPS p, Y2, out; VMULPS q, out, out; VMULPS r, Y3, Y15; VMULPS s, Y15, Y15; VADDPS Y15, out, out

// func measurePinsAVX2(bundles []pinBundle, stands []stand)
TEXT ·measurePinsAVX2(SB), NOSPLIT, $0-48
	MOVQ  bundles_base+0(FP), SI
	MOVQ  bundles_len+8(FP), CX
	MOVQ  stands_base+24(FP), DI
	TESTQ CX, CX
	JZ    done
	MOVL  $0x3f800000, AX
	VMOVD AX, X13
	VBROADCASTSS X13, Y13 // 1
	VXORPS Y12, Y12, Y12

loop:
	INDICES(pinBundle_a)
	GATHER(0, X4, X5, X2, X3, Y4, Y5, Y2, Y3)
	ARM(pinBundle_ownAX, pinBundle_ownAY, Y6, Y7)
	INDICES(pinBundle_b)
	GATHER(0, X0, X1, X2, X3, Y0, Y1, Y2, Y3)
	ARM(pinBundle_ownBX, pinBundle_ownBY, Y8, Y9)
	VMOVUPS Y6, pinBundle_aX(SI)
	VMOVUPS Y7, pinBundle_aY(SI)
	VMOVUPS Y8, pinBundle_bX(SI)
	VMOVUPS Y9, pinBundle_bY(SI)
	VSUBPS  Y4, Y0, Y0
	VSUBPS  Y5, Y1, Y1
	VSUBPS  Y6, Y8, Y2
	VSUBPS  Y7, Y9, Y3
	VADDPS  pinBundle_lineX(SI), Y2, Y2
	VADDPS  pinBundle_lineY(SI), Y3, Y3
	VADDPS  Y0, Y2, Y2
	VADDPS  Y1, Y3, Y3
	VMOVUPS Y2, pinBundle_apartX(SI)
	VMOVUPS Y3, pinBundle_apartY(SI)

	VMOVUPS pinBundle_mA(SI), Y0
	VADDPS  pinBundle_mB(SI), Y0, Y0
	VCMPPS  $4, Y12, Y0, Y1
	VDIVPS  Y0, Y13, Y0
	VANDPS  Y1, Y0, Y0 // mass, or 0 in an unused lane
	VMULPS  pinBundle_iA(SI), Y0, Y2
	VMULPS  pinBundle_iB(SI), Y0, Y3
	LEVERS(Y7, Y7, Y9, Y9, Y4)
	LEVERS(Y6, Y6, Y8, Y8, Y5)
	LEVERS(Y6, Y7, Y8, Y9, Y10)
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
	VMOVUPS Y5, pinBundle_xx(SI)
	VMOVUPS Y10, pinBundle_xy(SI)
	VMOVUPS Y4, pinBundle_yy(SI)
	NEXTPINS(loop)
	VZEROUPPER

done:
	RET

// PUSH changes the velocities in Y0 to Y2 by the impulse in Y8 and Y9, with VADDPS or VSUBPS, and stores them. It uses Y14 and Y15.
#define PUSH(op, inertia, armX, armY) \
	VMULPS Y3, Y8, Y14; op Y14, Y0, Y0; VMULPS Y3, Y9, Y14; op Y14, Y1, Y1; \
	VMULPS armX(SI), Y9, Y14; VMULPS armY(SI), Y8, Y15; VSUBPS Y15, Y14, Y14; \
	VMULPS inertia(SI), Y14, Y14; op Y14, Y2, Y2; \
	SCATTER

// func warmPinsAVX2(bundles []pinBundle, bodies []Body)
TEXT ·warmPinsAVX2(SB), NOSPLIT, $0-48
	MOVQ  bundles_base+0(FP), SI
	MOVQ  bundles_len+8(FP), CX
	MOVQ  bodies_base+24(FP), DI
	TESTQ CX, CX
	JZ    done

loop:
	VMOVUPS pinBundle_x(SI), Y8
	VMOVUPS pinBundle_y(SI), Y9
	INDICES(pinBundle_a)
	GATHER(0, X0, X1, X2, X3, Y0, Y1, Y2, Y3)
	PUSH(VSUBPS, pinBundle_iA, pinBundle_aX, pinBundle_aY)
	INDICES(pinBundle_b)
	GATHER(0, X0, X1, X2, X3, Y0, Y1, Y2, Y3)
	PUSH(VADDPS, pinBundle_iB, pinBundle_bX, pinBundle_bY)
	NEXTPINS(loop)
	VZEROUPPER

done:
	RET

// IMPULSE stores one axis of the new impulse, given the velocity in Y10 and Y11, and sets change. It uses Y14 and Y15.
#define IMPULSE(massX, massY, impulse, total, change) \
	VMULPS massX(SI), Y10, Y14; VMULPS massY(SI), Y11, Y15; VADDPS Y15, Y14, Y14; \
	VMOVUPS impulse(SI), change; VSUBPS Y14, change, Y14; \
	VBROADCASTSS PinPass_Kept(DX), Y15; VMULPS Y15, Y14, Y14; VMOVUPS Y14, impulse(SI); VSUBPS change, Y14, change; \
	VBROADCASTSS PinPass_Tally(DX), Y15; VMULPS Y15, Y14, Y14; VADDPS total(SI), Y14, Y14; VMOVUPS Y14, total(SI)

// func solvePinsAVX2(bundles []pinBundle, bodies []Body, p *PinPass)
TEXT ·solvePinsAVX2(SB), NOSPLIT, $0-56
	MOVQ  bundles_base+0(FP), SI
	MOVQ  bundles_len+8(FP), CX
	MOVQ  bodies_base+24(FP), DI
	MOVQ  p+48(FP), DX
	TESTQ CX, CX
	JZ    done
	VBROADCASTSS PinPass_Rate(DX), Y12
	VBROADCASTSS PinPass_Most(DX), Y13

loop:
	VMOVUPS pinBundle_apartX(SI), Y8
	VMOVUPS pinBundle_apartY(SI), Y9
	VMULPS  Y8, Y8, Y0
	VMULPS  Y9, Y9, Y1
	VADDPS  Y1, Y0, Y0 // square
	VMULPS  Y12, Y12, Y1
	VMULPS  Y1, Y0, Y1
	VMULPS  Y13, Y13, Y2
	VCMPPS  $14, Y2, Y1, Y1
	VMOVUPS Y12, Y2
	VTESTPS Y1, Y1
	JZ      rated
	VSQRTPS   Y0, Y0
	VDIVPS    Y0, Y13, Y0
	VBLENDVPS Y1, Y0, Y12, Y2

rated:
	VMULPS Y2, Y8, Y8
	VMULPS Y2, Y9, Y9
	INDICES(pinBundle_b)
	GATHER(0, X4, X5, X6, X7, Y4, Y5, Y6, Y7)
	INDICES(pinBundle_a)
	GATHER(0, X0, X1, X2, X3, Y0, Y1, Y2, Y3)
	VSUBPS Y0, Y4, Y10
	VMULPS pinBundle_aY(SI), Y2, Y14
	VMULPS pinBundle_bY(SI), Y6, Y15
	VSUBPS Y15, Y14, Y14
	VADDPS Y14, Y10, Y10
	VADDPS Y8, Y10, Y10 // vx
	VSUBPS Y1, Y5, Y11
	VMULPS pinBundle_bX(SI), Y6, Y14
	VMULPS pinBundle_aX(SI), Y2, Y15
	VSUBPS Y15, Y14, Y14
	VADDPS Y14, Y11, Y11
	VADDPS Y9, Y11, Y11 // vy
	IMPULSE(pinBundle_xx, pinBundle_xy, pinBundle_x, pinBundle_totalX, Y8)
	IMPULSE(pinBundle_xy, pinBundle_yy, pinBundle_y, pinBundle_totalY, Y9)

	PUSH(VSUBPS, pinBundle_iA, pinBundle_aX, pinBundle_aY)
	INDICES(pinBundle_b)
	VMOVUPS Y4, Y0
	VMOVUPS Y5, Y1
	VMOVUPS Y6, Y2
	VMOVUPS Y7, Y3
	PUSH(VADDPS, pinBundle_iB, pinBundle_bX, pinBundle_bY)
	NEXTPINS(loop)
	VZEROUPPER

done:
	RET
