//go:build !purego

// The kernels of review.go, eight lanes at a time.
//
// SI is the wide constraint, R14 its cache, R15 its marks, and CX counts those left.

#include "go_asm.h"
#include "textflag.h"
#include "lanes_amd64.h"

// These are the values that do not fit in the registers. DX, which is aligned to 32 bytes, points at them.
#define DT 0(DX)
#define H 32(DX)
#define CIRCLES 64(DX)
#define SLOP 96(DX)
#define MARGIN 128(DX)
#define PAD 160(DX)
#define AWAY 192(DX)
#define STRAY 224(DX)
#define ABSMASK 256(DX)
#define HALF 288(DX)
#define ZERO 320(DX)
#define GAP1 352(DX)
#define GAP2 384(DX)
#define SIDEA 416(DX)
#define SIDEB 448(DX)
#define LOADED 480(DX)
#define FRESH 512(DX)

// BROADCAST copies one number to all eight lanes of a place in memory. It overwrites Y0.
#define BROADCAST(from, to) VBROADCASTSS from, Y0; VMOVUPS Y0, to

// STANCES finds the stances of one side's eight bodies.
#define STANCES(side) \
	IMUL3L $Stance__size, (side+0)(R14), AX; IMUL3L $Stance__size, (side+4)(R14), BX; \
	IMUL3L $Stance__size, (side+8)(R14), R8; IMUL3L $Stance__size, (side+12)(R14), R9; \
	IMUL3L $Stance__size, (side+16)(R14), R10; IMUL3L $Stance__size, (side+20)(R14), R11; \
	IMUL3L $Stance__size, (side+24)(R14), R12; IMUL3L $Stance__size, (side+28)(R14), R13

// MOVEMENT sets out to x, y, backA and turnB of one lane: its movement since the
// manifold was built. The offset of the lane's body b is in r. It overwrites Y14.
#define MOVEMENT(lane, r, out) \
	VPERMILPD $6, (DI)(r*1), Y14; IMUL3L $Stance__size, (cache_a+4*lane)(R14), r; \
	VSUBPD (DI)(r*1), Y14, Y14; VSUBPD (cache_reference+32*lane)(R14), Y14, Y14; VCVTPD2PSY Y14, out

// GAP sets out to a point's gap, from moved in Y4, backA in Y2 and turnB in Y3. It overwrites Y14 and Y15.
#define GAP(built, armA, armB, out) \
	VMULPS armB(SI), Y3, Y14; VMULPS armA(SI), Y2, Y15; VADDPS Y15, Y14, Y14; \
	VADDPS built(R14), Y4, out; VADDPS Y14, out, out

// CLOSING sets out to a point's closing speed, from along in Y3 and the angular velocities in Y2 and Y10. It overwrites Y15.
#define CLOSING(armA, armB, out) \
	VMULPS armA(SI), Y2, out; VMULPS armB(SI), Y10, Y15; VSUBPS Y15, out, out; VADDPS out, Y3, out

// STOREKEPT stores r in the lanes where the mask Y7 is set. It overwrites Y14.
#define STOREKEPT(r, to) VMOVUPS to, Y14; VBLENDVPS Y7, r, Y14, Y14; VMOVUPS Y14, to

// func reviewAVX2(wides []wide, caches []cache, marks []Marks, stances []Stance, t *Limits)
TEXT ·reviewAVX2(SB), NOSPLIT, $576-104
	MOVQ  wides_base+0(FP), SI
	MOVQ  wides_len+8(FP), CX
	MOVQ  caches_base+24(FP), R14
	MOVQ  marks_base+48(FP), R15
	MOVQ  stances_base+72(FP), DI
	MOVQ  t+96(FP), AX
	TESTQ CX, CX
	JZ    done
	LEAQ  31(SP), DX
	ANDQ  $-32, DX
	BROADCAST(Limits_dt(AX), DT)
	BROADCAST(Limits_h(AX), H)
	BROADCAST(Limits_slop(AX), SLOP)
	BROADCAST(Limits_margin(AX), MARGIN)
	BROADCAST(Limits_pad(AX), PAD)
	BROADCAST(Limits_away(AX), AWAY)
	BROADCAST(Limits_stray(AX), STRAY)
	MOVL  $0x7fffffff, ABSMASK
	BROADCAST(ABSMASK, ABSMASK)
	MOVL  $0x3f000000, HALF
	BROADCAST(HALF, HALF)
	MOVL  $0, ZERO
	BROADCAST(ZERO, ZERO)

loop:
	// Each MOVEMENT leaves its register with the offset of body a.
	STANCES(cache_b)
	GATHER(Stance_VX, X8, X9, X10, X11, Y8, Y9, Y10, Y11)
	MOVEMENT(0, AX, X0)
	MOVEMENT(1, BX, X1)
	MOVEMENT(2, R8, X2)
	MOVEMENT(3, R9, X3)
	MOVEMENT(4, R10, X4)
	MOVEMENT(5, R11, X5)
	MOVEMENT(6, R12, X6)
	MOVEMENT(7, R13, X7)
	VINSERTF128 $1, X4, Y0, Y0
	VINSERTF128 $1, X5, Y1, Y1
	VINSERTF128 $1, X6, Y2, Y2
	VINSERTF128 $1, X7, Y3, Y3
	TRANSPOSE(Y0, Y1, Y2, Y3)

	VMOVUPS wide_nx(SI), Y12
	VMOVUPS wide_ny(SI), Y13
	VMULPS  Y0, Y0, Y5
	VMULPS  Y1, Y1, Y6
	VADDPS  Y6, Y5, Y5                  // square
	VMULPS  Y0, Y12, Y4
	VMULPS  Y1, Y13, Y6
	VADDPS  Y6, Y4, Y4                  // moved
	VMOVUPS cache_radius(R14), Y7
	VCMPPS  $4, ZERO, Y7, Y7            // the lanes of circles
	VTESTPS Y7, Y7
	JZ      gaps
	MOVB    $1, Marks_staleMasses(R15)
	VSQRTPS   Y5, Y6
	VBLENDVPS Y7, Y6, Y4, Y4
	VDIVPS    Y6, Y0, Y0
	VDIVPS    Y6, Y1, Y1
	VBLENDVPS Y7, Y0, Y12, Y12
	VBLENDVPS Y7, Y1, Y13, Y13
	VADDPS    cache_gap1(R14), Y6, Y0
	VMULPS    HALF, Y0, Y0
	VADDPS    cache_radius(R14), Y0, Y0
	VSUBPS    Y6, Y0, Y1
	VMOVUPS   Y0, SIDEA
	VMOVUPS   Y1, SIDEB

gaps:
	VMOVUPS Y7, CIRCLES
	GAP(cache_gap1, wide_a1, wide_b1, Y0)
	GAP(cache_gap2, wide_a2, wide_b2, Y1)
	VMOVUPS Y0, GAP1
	VMOVUPS Y1, GAP2

	VMOVUPS   wide_impulse1(SI), Y6
	VADDPS    wide_impulse2(SI), Y6, Y6
	VCMPPS    $14, ZERO, Y6, Y6
	VMOVUPS   Y6, LOADED
	VMOVUPS   cache_turnUnloaded(R14), Y4
	VBLENDVPS Y6, cache_turnLoaded(R14), Y4, Y4
	VANDPS    ABSMASK, Y2, Y2
	VANDPS    ABSMASK, Y3, Y3
	VCMPPS    $1, Y4, Y2, Y2
	VCMPPS    $1, Y4, Y3, Y3
	VCMPPS    $1, cache_slide(R14), Y5, Y7
	VANDPS    Y2, Y7, Y7
	VANDPS    Y3, Y7, Y7                // fresh
	VMOVUPS   Y7, FRESH

	GATHER(Stance_VX, X0, X1, X2, X3, Y0, Y1, Y2, Y3)
	VMULPS Y0, Y0, Y4
	VMULPS Y1, Y1, Y5
	VADDPS Y5, Y4, Y4
	VMULPS Y8, Y8, Y5
	VMULPS Y9, Y9, Y6
	VADDPS Y6, Y5, Y5
	VMAXPS Y5, Y4, Y4                   // the greater speed, squared
	VSUBPS Y8, Y0, Y0                   // vx
	VSUBPS Y9, Y1, Y1                   // vy
	VMOVUPS cache_thickness(R14), Y9
	VMULPS HALF, Y9, Y8
	VMAXPS PAD, Y8, Y8                  // most
	VMOVUPS H, Y5
	VMULPS Y5, Y5, Y5
	VMULPS Y5, Y4, Y4
	VMULPS Y8, Y8, Y5
	VCMPPS $2, Y5, Y4, Y4
	VANDPS Y4, Y7, Y7
	VMAXPS Y11, Y3, Y4
	VMULPS DT, Y4, Y4
	VCMPPS $2, PAD, Y4, Y4
	VANDPS Y4, Y7, Y7
	VMULPS Y1, Y12, Y4
	VMULPS Y0, Y13, Y5
	VSUBPS Y5, Y4, Y4
	VANDPS ABSMASK, Y4, Y4
	VADDPS Y11, Y3, Y3
	VADDPS Y3, Y4, Y4
	VMULPS DT, Y4, Y4                   // slide
	VCMPPS $2, Y8, Y4, Y5
	VANDPS Y5, Y7, Y7
	VANDPS ABSMASK, Y2, Y5
	VANDPS ABSMASK, Y10, Y6
	VMAXPS Y6, Y5, Y5
	VMULPS DT, Y4, Y4
	VMULPS Y4, Y5, Y5
	VCMPPS $2, STRAY, Y5, Y5
	VANDPS Y5, Y7, Y7                   // fresh and steady

	VMULPS Y0, Y12, Y3
	VMULPS Y1, Y13, Y4
	VADDPS Y4, Y3, Y3                   // along
	CLOSING(wide_a1, wide_b1, Y4)
	CLOSING(wide_a2, wide_b2, Y5)
	VMOVUPS   GAP1, Y0
	VMOVUPS   GAP2, Y1
	VADDPS    SLOP, Y0, Y2
	VCMPPS    $2, Y2, Y1, Y2
	VCMPPS    $14, Y4, Y5, Y3
	VANDPS    Y3, Y2, Y2
	VADDPS    SLOP, Y1, Y3
	VCMPPS    $14, Y3, Y0, Y3
	VORPS     Y3, Y2, Y2
	VBLENDVPS Y2, Y5, Y4, Y4            // closing
	VMINPS    Y1, Y0, Y5                // gap

	VMOVUPS LOADED, Y6
	VCMPPS  $13, AWAY, Y4, Y2
	VORPS   Y6, Y2, Y2
	VCMPPS  $2, SLOP, Y5, Y3
	VANDPS  Y3, Y2, Y2
	VMOVUPS ZERO, Y11
	VMULPS  cache_bounce(R14), Y4, Y3
	VSUBPS  Y4, Y11, Y8
	VMAXPS  Y8, Y3, Y3
	VMULPS  Y3, Y3, Y3
	VMOVUPS wide_impulse1(SI), Y8
	VADDPS  wide_impulse2(SI), Y8, Y8
	VMULPS  cache_rest(R14), Y8, Y8
	VCMPPS  $1, Y8, Y3, Y3
	VCMPPS  $0, cache_bounce(R14), Y11, Y8 // no restitution
	VORPS   Y8, Y3, Y3
	VANDPS  Y3, Y2, Y2
	VSUBPS  SLOP, Y11, Y3
	VCMPPS  $1, Y3, Y5, Y3
	VORPS   Y3, Y2, Y2                  // firm
	VMAXPS  Y11, Y4, Y3
	VMULPS  DT, Y3, Y3
	VADDPS  MARGIN, Y3, Y3
	VCMPPS  $1, Y3, Y5, Y3
	VANDNPS Y3, Y6, Y3
	VANDPS  Y8, Y3, Y3
	VANDPS  ABSMASK, Y4, Y5
	VMULPS  H, Y5, Y5
	VCMPPS  $1, Y9, Y5, Y5
	VANDPS  Y5, Y3, Y3                  // may close
	VORPS   Y2, Y3, Y3
	VANDPS  Y3, Y7, Y7                  // kept; an unused lane is never fresh
	VANDPS  Y7, Y2, Y2

	VMOVMSKPS Y2, AX
	MOVB      AX, Marks_Firm(R15)
	VMOVMSKPS Y7, AX
	XORB      Marks_Used(R15), AX
	MOVB      AX, Marks_Flagged(R15)
	VMOVUPS   FRESH, Y2
	VMOVMSKPS Y2, AX
	XORB      Marks_Used(R15), AX
	MOVB      AX, Marks_Outdated(R15)
	VMOVUPS   Y11, wide_total(SI)
	STOREKEPT(Y0, wide_gap1(SI))
	STOREKEPT(Y1, wide_gap2(SI))
	STOREKEPT(Y4, cache_closing(R14))
	VANDPS    CIRCLES, Y7, Y7
	VTESTPS   Y7, Y7
	JZ        next
	STOREKEPT(Y12, wide_nx(SI))
	STOREKEPT(Y13, wide_ny(SI))
	STOREKEPT(SIDEA, wide_sideA(SI))
	STOREKEPT(SIDEB, wide_sideB(SI))

next:
	ADDQ $cache__size, R14
	ADDQ $Marks__size, R15
	NEXT(loop)
	VZEROUPPER

done:
	RET

// ENDGAP sets out to a point's gap, from moved in Y0 and the turns in Y2 and Y6. It overwrites Y14 and Y15.
#define ENDGAP(gap, armA, armB, out) \
	VMULPS armB(SI), Y6, Y14; VMULPS armA(SI), Y2, Y15; VSUBPS Y15, Y14, Y14; \
	VADDPS gap(SI), Y0, out; VADDPS Y14, out, out

// func concludeAVX2(wides []wide, marks []Marks, bodies []Body, t *Limits)
TEXT ·concludeAVX2(SB), NOSPLIT, $0-80
	MOVQ  wides_base+0(FP), SI
	MOVQ  wides_len+8(FP), CX
	MOVQ  marks_base+24(FP), R15
	MOVQ  bodies_base+48(FP), DI
	MOVQ  t+72(FP), AX
	TESTQ CX, CX
	JZ    done
	VBROADCASTSS Limits_touch(AX), Y11
	VBROADCASTSS Limits_slop(AX), Y12
	VXORPS       Y13, Y13, Y13

loop:
	VMOVUPS   wide_impulse1(SI), Y10
	VADDPS    wide_impulse2(SI), Y10, Y10
	VCMPPS    $14, Y13, Y10, Y10
	VMOVMSKPS Y10, DX // loaded
	MOVB      DX, Marks_Loaded(R15)
	XORL      BX, BX
	CMPB      DX, Marks_Used(R15)
	JEQ       mark

	INDICES(wide_a)
	GATHER(Body_DX, X0, X1, X2, X3, Y0, Y1, Y2, Y3)
	INDICES(wide_b)
	GATHER(Body_DX, X4, X5, X6, X7, Y4, Y5, Y6, Y7)
	VSUBPS Y0, Y4, Y0
	VSUBPS Y1, Y5, Y1
	VMULPS wide_nx(SI), Y0, Y0
	VMULPS wide_ny(SI), Y1, Y1
	VADDPS Y1, Y0, Y0
	ENDGAP(wide_gap1, wide_a1, wide_b1, Y3)
	ENDGAP(wide_gap2, wide_a2, wide_b2, Y4)
	VMINPS    Y3, Y4, Y4
	VCMPPS    $4, wide_mass2(SI), Y13, Y5
	VBLENDVPS Y5, Y4, Y3, Y3 // gap
	VCMPPS    $2, Y11, Y3, Y4
	VCMPPS    $1, wide_total(SI), Y13, Y5
	VORPS     Y5, Y4, Y4
	VMOVMSKPS Y4, AX
	ORL       AX, DX         // loaded, or begins
	VCMPPS    $14, Y12, Y3, Y4
	VANDNPS   Y4, Y10, Y4
	VMOVMSKPS Y4, BX         // parts

mark:
	MOVBLZX Marks_Touching(R15), AX
	ANDL    AX, BX
	NOTL    AX
	ANDL    DX, AX
	ORL     BX, AX
	ANDB    Marks_Used(R15), AX
	MOVB    AX, Marks_Flagged(R15)
	ADDQ    $Marks__size, R15
	NEXT(loop)
	VZEROUPPER

done:
	RET
