//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func bytes(start unsafe.Pointer, size uintptr)
TEXT ·bytes(SB), NOSPLIT, $0-16
	MOVQ start+0(FP), AX
	MOVQ size+8(FP), BX
	ADDQ AX, BX
	ANDQ $-const_lineSize, AX

loop:
	PREFETCHT0 (AX)
	ADDQ       $const_lineSize, AX
	CMPQ       AX, BX
	JCS        loop
	RET

// func lines(a, b, c, d unsafe.Pointer)
TEXT ·lines(SB), NOSPLIT, $0-32
	MOVQ       a+0(FP), AX
	MOVQ       b+8(FP), BX
	MOVQ       c+16(FP), CX
	MOVQ       d+24(FP), DX
	PREFETCHT0 (AX)
	PREFETCHT0 (BX)
	PREFETCHT0 (CX)
	PREFETCHT0 (DX)
	RET
