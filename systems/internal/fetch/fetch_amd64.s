//go:build !purego

#include "textflag.h"

// EACH loops over the set bits of DX, with the line's offset in CX.
#define EACH(fetches) \
loop: \
	BSFQ DX, CX; SHLQ $6, CX; \
	fetches; \
	LEAQ -1(DX), CX; ANDQ CX, DX; JNZ loop

// func group(items *[4]unsafe.Pointer, lines uint64)
TEXT ·group(SB), NOSPLIT, $0-16
	MOVQ items+0(FP), SI
	MOVQ lines+8(FP), DX
	MOVQ 0(SI), AX
	MOVQ 8(SI), BX
	MOVQ 16(SI), DI
	MOVQ 24(SI), SI
	EACH(PREFETCHT1 (AX)(CX*1); PREFETCHT1 (BX)(CX*1); PREFETCHT1 (DI)(CX*1); PREFETCHT1 (SI)(CX*1))
	RET

// func pair(a, b unsafe.Pointer, lines uint64)
TEXT ·pair(SB), NOSPLIT, $0-24
	MOVQ a+0(FP), AX
	MOVQ b+8(FP), BX
	MOVQ lines+16(FP), DX
	EACH(PREFETCHT1 (AX)(CX*1); PREFETCHT1 (BX)(CX*1))
	RET
