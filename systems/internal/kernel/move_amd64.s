//go:build !purego

// The kernels of move.go, a body at a time with x, y and angle side by side.

#include "go_asm.h"
#include "textflag.h"

// ROWS takes the next id from R11, and points SI, DI and DX at its body, its earlier state and its drive.
#define ROWS \
	MOVL (R11), DX; ADDQ $4, R11; IMUL3Q $Body__size, DX, DI; IMUL3Q $Drive__size, DX, DX; \
	LEAQ (R8)(DI*1), SI; ADDQ R9, DI; ADDQ R10, DX

// func accelerateAVX2(bodies, before []Body, drives []Drive, ids []int32)
TEXT ·accelerateAVX2(SB), NOSPLIT, $0-96
	MOVQ  bodies_base+0(FP), R8
	MOVQ  before_base+24(FP), R9
	MOVQ  drives_base+48(FP), R10
	MOVQ  ids_base+72(FP), R11
	MOVQ  ids_len+80(FP), CX
	TESTQ CX, CX
	JZ    done

loop:
	ROWS
	VMOVUPS (SI), X0
	VMOVUPS Body_DX(SI), X1
	VMOVUPS X0, (DI)
	VMOVUPS X1, Body_DX(DI)
	VADDPS  Drive_Gain(DX), X0, X0
	VMOVUPS X0, (SI)
	DECQ    CX
	JNZ     loop

done:
	RET

// func moveAVX2(bodies, before []Body, drives []Drive, ids []int32, strayed []byte, h float32)
TEXT ·moveAVX2(SB), NOSPLIT, $0-124
	MOVQ         bodies_base+0(FP), R8
	MOVQ         before_base+24(FP), R9
	MOVQ         drives_base+48(FP), R10
	MOVQ         ids_base+72(FP), R11
	MOVQ         ids_len+80(FP), CX
	MOVQ         strayed_base+96(FP), BX
	TESTQ        CX, CX
	JZ           done
	VXORPS       X5, X5, X5
	VBROADCASTSS h+120(FP), X6
	VBLENDPS     $8, X5, X6, X6  // The fourth lane is InvInertia, which must not change.
	MOVL         $0x3f000000, AX
	VMOVD        AX, X7
	VBROADCASTSS X7, X7          // 0.5

loop:
	ROWS
	VMOVUPS   (SI), X0
	VSUBPS    (DI), X0, X1
	VSUBPS    Drive_Curve(DX), X5, X2
	VMINPS    Drive_Curve(DX), X1, X1
	VMAXPS    X2, X1, X1
	VMULPS    X7, X1, X1
	VSUBPS    X1, X0, X0
	VMULPS    X6, X0, X0
	VADDPS    Body_DX(SI), X0, X0
	VMOVUPS   X0, Body_DX(SI)
	VCMPPS    $1, Drive_Low(DX), X0, X1
	VCMPPS    $14, Drive_High(DX), X0, X2
	VORPS     X2, X1, X1
	VMOVMSKPS X1, AX
	TESTL     $7, AX
	SETNE     (BX)
	INCQ      BX
	DECQ      CX
	JNZ       loop

done:
	RET
