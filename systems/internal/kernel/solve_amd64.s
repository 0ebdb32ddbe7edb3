//go:build !purego

// The kernels of solve.go, eight lanes at a time. Each does the operations of
// its twin in the same order, and none is fused. Operands read right to left:
// VSUBPS b, a, c is c = a - b.
//
// SI is the wide constraint, CX counts those left, and DI is the bodies.

#include "go_asm.h"
#include "textflag.h"
#include "lanes_amd64.h"

DATA one<>+0(SB)/4, $0x3f800000
GLOBL one<>(SB), RODATA|NOPTR, $4
DATA maxCoupling<>+0(SB)/4, $0x3f7f7cee // 0.998
GLOBL maxCoupling<>(SB), RODATA|NOPTR, $4
DATA couplingScale<>+0(SB)/4, $0x3f7fbe77 // 0.999
GLOBL couplingScale<>(SB), RODATA|NOPTR, $4

// func hasAVX2() bool
TEXT ·hasAVX2(SB), NOSPLIT, $0-1
	MOVB $0, ret+0(FP)
	XORL AX, AX
	CPUID
	CMPL AX, $7
	JLT  done
	MOVL $1, AX
	CPUID
	ANDL $0x18000000, CX // OSXSAVE and AVX
	CMPL CX, $0x18000000
	JNE  done
	XORL CX, CX
	XGETBV
	ANDL $6, AX          // The system must save both halves of the registers.
	CMPL AX, $6
	JNE  done
	MOVL $7, AX
	XORL CX, CX
	CPUID
	BTL  $5, BX
	SETCS ret+0(FP)

done:
	RET

// RESPONSE sets out to linear + iA·p·q + iB·r·s, where linear, iA and iB are in Y0, Y1 and Y2. It overwrites Y15.
#define RESPONSE(p, q, r, s, out) \
	VMULPS p(SI), Y1, out; VMULPS q(SI), out, out; VADDPS out, Y0, out; \
	VMULPS r(SI), Y2, Y15; VMULPS s(SI), Y15, Y15; VADDPS Y15, out, out

// INVERT sets r to 1/r where the mask is set, and to 0 elsewhere. Y13 holds 1.
#define INVERT(r, mask) VDIVPS r, Y13, r; VANDPS mask, r, r

// func effectiveMassesAVX2(wides []wide, bodies []Body)
TEXT ·effectiveMassesAVX2(SB), NOSPLIT, $0-48
	MOVQ  wides_base+0(FP), SI
	MOVQ  wides_len+8(FP), CX
	MOVQ  bodies_base+24(FP), DI
	TESTQ CX, CX
	JZ    done
	VBROADCASTSS one<>(SB), Y13
	VBROADCASTSS maxCoupling<>(SB), Y12
	VBROADCASTSS couplingScale<>(SB), Y11

loop:
	INDICES(wide_a)
	GATHER(0, X4, X5, X6, X0, Y4, Y5, Y6, Y0)
	GATHER(16, X4, X5, X6, X1, Y4, Y5, Y6, Y1)
	INDICES(wide_b)
	GATHER(0, X4, X5, X6, X3, Y4, Y5, Y6, Y3)
	GATHER(16, X4, X5, X6, X2, Y4, Y5, Y6, Y2)
	VADDPS Y3, Y0, Y0
	VXORPS Y14, Y14, Y14
	VCMPPS $4, Y14, Y0, Y3              // the lanes in use
	VCMPPS $4, wide_mass2(SI), Y14, Y4 // those with two points

	RESPONSE(wide_sideA, wide_sideA, wide_sideB, wide_sideB, Y5)
	INVERT(Y5, Y3)
	VMOVUPS Y5, wide_tangentMass(SI)
	RESPONSE(wide_a1, wide_a1, wide_b1, wide_b1, Y5)
	INVERT(Y5, Y3)
	VMOVUPS Y5, wide_mass1(SI)
	VMOVMSKPS Y4, AX
	MOVL    AX, wide_paired(SI)
	TESTL   AX, AX
	JZ      next
	RESPONSE(wide_a2, wide_a2, wide_b2, wide_b2, Y6)
	INVERT(Y6, Y4)
	VMOVUPS Y6, wide_mass2(SI)
	RESPONSE(wide_a1, wide_a2, wide_b1, wide_b2, Y7)
	VANDPS    Y4, Y7, Y7
	VMULPS    Y5, Y7, Y5
	VMULPS    Y6, Y7, Y6
	VMULPS    Y6, Y5, Y5
	VCMPPS    $14, Y12, Y5, Y5
	VMULPS    Y11, Y7, Y6
	VBLENDVPS Y5, Y6, Y7, Y7
	VMOVUPS   Y7, wide_k12(SI)

next:
	NEXT(loop)
	VZEROUPPER

done:
	RET

// TURN multiplies InvInertia, in Y7, by impulse1·arm1 + impulse2·arm2 + tangentImpulse·side.
#define TURN(arm1, arm2, side) \
	VMULPS arm1(SI), Y8, Y4; VMULPS arm2(SI), Y9, Y5; VADDPS Y5, Y4, Y4; \
	VMULPS side(SI), Y10, Y5; VADDPS Y5, Y4, Y4; VMULPS Y4, Y7, Y7

// func warmStartAVX2(wides []wide, bodies []Body)
TEXT ·warmStartAVX2(SB), NOSPLIT, $0-48
	MOVQ  wides_base+0(FP), SI
	MOVQ  wides_len+8(FP), CX
	MOVQ  bodies_base+24(FP), DI
	TESTQ CX, CX
	JZ    done

loop:
	VMOVUPS wide_impulse1(SI), Y8
	VMOVUPS wide_impulse2(SI), Y9
	VMOVUPS wide_tangentImpulse(SI), Y10
	VADDPS  Y9, Y8, Y0
	VMULPS  wide_nx(SI), Y0, Y11
	VMULPS  wide_ny(SI), Y10, Y1
	VSUBPS  Y1, Y11, Y11            // px
	VMULPS  wide_ny(SI), Y0, Y12
	VMULPS  wide_nx(SI), Y10, Y1
	VADDPS  Y1, Y12, Y12            // py

	INDICES(wide_a)
	GATHER(0, X0, X1, X2, X3, Y0, Y1, Y2, Y3)
	GATHER(16, X4, X5, X6, X7, Y4, Y5, Y6, Y7)
	TURN(wide_a1, wide_a2, wide_sideA)
	VMULPS Y11, Y3, Y4
	VMULPS Y12, Y3, Y5
	VSUBPS Y4, Y0, Y0
	VSUBPS Y5, Y1, Y1
	VSUBPS Y7, Y2, Y2
	SCATTER

	INDICES(wide_b)
	GATHER(0, X0, X1, X2, X3, Y0, Y1, Y2, Y3)
	GATHER(16, X4, X5, X6, X7, Y4, Y5, Y6, Y7)
	TURN(wide_b1, wide_b2, wide_sideB)
	VMULPS Y11, Y3, Y4
	VMULPS Y12, Y3, Y5
	VADDPS Y4, Y0, Y0
	VADDPS Y5, Y1, Y1
	VADDPS Y7, Y2, Y2
	SCATTER

	NEXT(loop)
	VZEROUPPER

done:
	RET

// One wide constraint is a chain of some 200 cycles, longer than the processor looks ahead. So the solver
// takes a chunk of widesPerStage, which must be of one colour, through each of three stages in turn.

// These are the intermediate results that a wide constraint carries between stages. DX points at them.
#define VXA 0(DX)
#define VYA 32(DX)
#define WA 64(DX)
#define MA 96(DX)
#define IA 128(DX)
#define VXB 160(DX)
#define VYB 192(DX)
#define WB 224(DX)
#define MB 256(DX)
#define IB 288(DX)
#define ACROSS 320(DX)
#define M1 352(DX)
#define E1 384(DX)
#define M2 416(DX)
#define E2 448(DX)
#define LOAD M1
#define CHANGE E1
#define INTERMEDIATE_SIZE 480

// R14, which is aligned to 32 bytes, points at the constants. The chunk's intermediate results fill the rest of the frame.
#define INVH 0(R14)
#define SOFT 32(R14)
#define LEASTGAP 64(R14)
#define ACCUMULATE 96(R14)
#define ONE 128(R14)
#define ZERO 160(R14)
#define INTERMEDIATES 192(R14)

// BEGINSTAGE starts a loop over the chunk, whose first wide constraint is in R15.
#define BEGINSTAGE MOVQ R15, SI; MOVQ size-16(SP), CX; LEAQ INTERMEDIATES, DX
#define ENDSTAGE(loop) ADDQ $INTERMEDIATE_SIZE, DX; NEXT(loop)

// POINT sets m and e for one point. It reads the angular velocities in Y2 and Y6, the turns
// in Y3 and Y7, moved in Y0, speed in Y1, rate in Y4 and compliance in Y5. It overwrites Y13 to Y15.
#define POINT(armA, armB, gap, mass, impulse, m, e) \
	VMULPS armB(SI), Y7, Y14; VMULPS armA(SI), Y3, Y15; VSUBPS Y15, Y14, Y14; \
	VADDPS gap(SI), Y0, Y13; VADDPS Y14, Y13, Y13; \
	VMAXPS LEASTGAP, Y13, Y13; VCMPPS $14, ZERO, Y13, Y14; \
	VBLENDVPS Y14, INVH, Y4, Y14; VMULPS Y14, Y13, Y13; \
	VMULPS armB(SI), Y6, e; VMULPS armA(SI), Y2, Y15; VSUBPS Y15, e, e; \
	VADDPS e, Y1, e; VADDPS Y13, e, e; \
	VMOVUPS ONE, m; VSUBPS Y5, m, m; VMULPS mass(SI), m, m; \
	VMULPS m, e, e; VMULPS impulse(SI), Y5, Y15; VADDPS Y15, e, e

// func solveAVX2(wides []wide, bodies []Body, p *Pass)
TEXT ·solveAVX2(SB), 0, $4096-56
	MOVQ  wides_base+0(FP), R15
	MOVQ  wides_len+8(FP), CX
	MOVQ  bodies_base+24(FP), DI
	MOVQ  p+48(FP), AX
	TESTQ CX, CX
	JZ    done
	LEAQ  31(SP), R14
	ANDQ  $-32, R14
	VBROADCASTSS Pass_invH(AX), Y0
	VBROADCASTSS Pass_soft(AX), Y1
	VBROADCASTSS Pass_leastGap(AX), Y2
	VBROADCASTSS Pass_accumulate(AX), Y3
	VBROADCASTSS one<>(SB), Y4
	VXORPS  Y5, Y5, Y5
	VMOVUPS Y0, INVH
	VMOVUPS Y1, SOFT
	VMOVUPS Y2, LEASTGAP
	VMOVUPS Y3, ACCUMULATE
	VMOVUPS Y4, ONE
	VMOVUPS Y5, ZERO

nextChunk:
	MOVQ    $const_widesPerStage, AX
	CMPQ    CX, AX
	CMOVQLT CX, AX
	SUBQ    AX, CX
	MOVQ    CX, left-8(SP)
	MOVQ    AX, size-16(SP)
	BEGINSTAGE

errors:
	INDICES(wide_b)
	GATHER(0, X4, X5, X6, X13, Y4, Y5, Y6, Y13)
	VMOVUPS Y4, VXB
	VMOVUPS Y5, VYB
	VMOVUPS Y6, WB
	VMOVUPS Y13, MB
	GATHER(16, X10, X11, X7, X13, Y10, Y11, Y7, Y13)
	VMOVUPS Y13, IB
	INDICES(wide_a)
	GATHER(0, X0, X1, X2, X13, Y0, Y1, Y2, Y13)
	VMOVUPS Y0, VXA
	VMOVUPS Y1, VYA
	VMOVUPS Y2, WA
	VMOVUPS Y13, MA
	GATHER(16, X8, X9, X3, X13, Y8, Y9, Y3, Y13)
	VMOVUPS Y13, IA

	VMOVUPS wide_nx(SI), Y12
	VMOVUPS wide_ny(SI), Y13
	VSUBPS  Y0, Y4, Y4         // vx
	VSUBPS  Y1, Y5, Y5         // vy
	VSUBPS  Y8, Y10, Y8
	VSUBPS  Y9, Y11, Y9
	VMULPS  Y12, Y8, Y8
	VMULPS  Y13, Y9, Y9
	VADDPS  Y9, Y8, Y0         // moved
	VMULPS  Y12, Y4, Y8
	VMULPS  Y13, Y5, Y9
	VADDPS  Y9, Y8, Y1         // speed
	VMULPS  Y12, Y5, Y8
	VMULPS  Y13, Y4, Y9
	VSUBPS  Y9, Y8, Y8
	VMOVUPS Y8, ACROSS
	VMOVUPS SOFT, Y5
	VMULPS  wide_rate(SI), Y5, Y4
	VMULPS  wide_compliance(SI), Y5, Y5

	POINT(wide_a1, wide_b1, wide_gap1, wide_mass1, wide_impulse1, Y8, Y9)
	VMOVUPS Y9, E1
	CMPL    wide_paired(SI), $0
	JEQ     errorsDone
	POINT(wide_a2, wide_b2, wide_gap2, wide_mass2, wide_impulse2, Y10, Y11)
	VMOVUPS Y8, M1
	VMOVUPS Y10, M2
	VMOVUPS Y11, E2

errorsDone:
	ENDSTAGE(errors)
	BEGINSTAGE

normal:
	VMOVUPS E1, Y9
	VMOVUPS wide_impulse1(SI), Y12
	CMPL    wide_paired(SI), $0
	JNE     paired
	VSUBPS  Y9, Y12, Y0
	VMAXPS  ZERO, Y0, Y0           // impulse1, and the load
	VMOVUPS Y0, wide_impulse1(SI)
	VSUBPS  Y12, Y0, Y1            // change
	VMULPS  wide_a1(SI), Y1, Y3  // turnA
	VMULPS  wide_b1(SI), Y1, Y7  // turnB
	JMP     normalDone

paired:
	VMOVUPS M1, Y8
	VMOVUPS M2, Y10
	VMOVUPS E2, Y11
	VMOVUPS wide_impulse2(SI), Y13
	VMULPS  wide_k12(SI), Y8, Y8   // c1
	VMULPS  wide_k12(SI), Y10, Y10 // c2
	VMULPS  Y11, Y8, Y0
	VSUBPS  Y9, Y0, Y0
	VMULPS  Y10, Y8, Y1
	VMOVUPS ONE, Y3
	VSUBPS  Y1, Y3, Y1
	VDIVPS  Y1, Y0, Y0
	VADDPS  Y0, Y12, Y0
	VMAXPS  ZERO, Y0, Y0
	VSUBPS  Y12, Y0, Y0
	VMULPS  Y10, Y0, Y0
	VSUBPS  Y11, Y13, Y4
	VSUBPS  Y0, Y4, Y4
	VMAXPS  ZERO, Y4, Y4             // impulse2
	VSUBPS  Y13, Y4, Y5              // d2
	VSUBPS  Y9, Y12, Y0
	VMULPS  Y5, Y8, Y1
	VSUBPS  Y1, Y0, Y0
	VMAXPS  ZERO, Y0, Y0             // impulse1
	VSUBPS  Y12, Y0, Y1              // d1
	VMOVUPS Y0, wide_impulse1(SI)
	VMOVUPS Y4, wide_impulse2(SI)
	VMULPS  wide_a1(SI), Y1, Y3
	VMULPS  wide_a2(SI), Y5, Y8
	VADDPS  Y8, Y3, Y3               // turnA
	VMULPS  wide_b1(SI), Y1, Y7
	VMULPS  wide_b2(SI), Y5, Y8
	VADDPS  Y8, Y7, Y7               // turnB
	VADDPS  Y4, Y0, Y0               // load
	VADDPS  Y5, Y1, Y1               // change

normalDone:
	VMULPS  IA, Y3, Y3
	VMOVUPS WA, Y2
	VSUBPS  Y3, Y2, Y2
	VMULPS  IB, Y7, Y7
	VADDPS  WB, Y7, Y6
	VMOVUPS Y2, WA
	VMOVUPS Y6, WB
	VMOVUPS Y0, LOAD
	VMOVUPS Y1, CHANGE
	ENDSTAGE(normal)
	BEGINSTAGE

friction:
	VMOVUPS WA, Y2
	VMOVUPS WB, Y6
	VMOVUPS LOAD, Y0
	VMOVUPS CHANGE, Y1
	VMULPS  wide_sideB(SI), Y6, Y3
	VMULPS  wide_sideA(SI), Y2, Y4
	VSUBPS  Y4, Y3, Y3
	VADDPS  ACROSS, Y3, Y3
	VSUBPS  wide_surfaceSpeed(SI), Y3, Y3     // slip
	VMULPS  wide_tangentMass(SI), Y3, Y3
	VMOVUPS wide_tangentImpulse(SI), Y5
	VSUBPS  Y3, Y5, Y3
	VMULPS  wide_friction(SI), Y0, Y4 // limit
	VMOVUPS ZERO, Y7
	VSUBPS  Y4, Y7, Y7
	VMINPS  Y4, Y3, Y3
	VMAXPS  Y7, Y3, Y3
	VMOVUPS Y3, wide_tangentImpulse(SI)
	VSUBPS  Y5, Y3, Y8                  // tangentChange
	VMULPS  ACCUMULATE, Y0, Y0
	VADDPS  wide_total(SI), Y0, Y0
	VMOVUPS Y0, wide_total(SI)

	VMULPS wide_nx(SI), Y1, Y9
	VMULPS wide_ny(SI), Y8, Y3
	VSUBPS Y3, Y9, Y9             // px
	VMULPS wide_ny(SI), Y1, Y10
	VMULPS wide_nx(SI), Y8, Y3
	VADDPS Y3, Y10, Y10           // py

	INDICES(wide_a)
	VMOVUPS MA, Y3
	VMOVUPS VXA, Y0
	VMOVUPS VYA, Y1
	VMULPS  Y9, Y3, Y4
	VMULPS  Y10, Y3, Y5
	VMULPS  wide_sideA(SI), Y8, Y7
	VMULPS  IA, Y7, Y7
	VSUBPS  Y4, Y0, Y0
	VSUBPS  Y5, Y1, Y1
	VSUBPS  Y7, Y2, Y2
	SCATTER

	INDICES(wide_b)
	VMOVUPS MB, Y3
	VMULPS  Y9, Y3, Y0
	VMULPS  Y10, Y3, Y1
	VMULPS  wide_sideB(SI), Y8, Y7
	VMULPS  IB, Y7, Y7
	VADDPS  VXB, Y0, Y0
	VADDPS  VYB, Y1, Y1
	VADDPS  Y7, Y6, Y2
	SCATTER
	ENDSTAGE(friction)

	MOVQ  SI, R15
	MOVQ  left-8(SP), CX
	TESTQ CX, CX
	JNZ   nextChunk
	VZEROUPPER

done:
	RET
