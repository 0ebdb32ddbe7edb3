//go:build !purego

// This is scanPlain with no branch but the loop's. It always writes the pair and
// its index, and advances each write position only if that item is to be kept.

#include "go_asm.h"
#include "textflag.h"

#define LENGTH 8 // the offset of the length in a slice header

// func scan(s *Scan, pairs []Pair, first int) (kept int)
TEXT ·scan(SB), NOSPLIT, $0-48
	MOVQ s+0(FP), R15
	MOVQ pairs_base+8(FP), DI
	MOVQ first+32(FP), SI                // the next to read
	MOVQ SI, R8                          // the next to write
	MOVQ Scan_Boxes(R15), R9
	MOVQ Scan_Flags(R15), R10
	MOVQ (Scan_Picked+LENGTH)(R15), R11
	MOVQ Scan_Picked(R15), AX
	LEAQ (AX)(R11*4), R11                // the next index to write
	XORQ R12, R12                        // Overlaps, and Settled in the high half
	CMPQ SI, pairs_len+16(FP)
	JGE  done

loop:
	MOVL    Pair_a(DI)(SI*8), AX
	MOVL    Pair_bState(DI)(SI*8), DX
	MOVL    AX, Pair_a(DI)(R8*8)
	MOVL    DX, BX
	SHRL    $const_stateBits, BX
	MOVBLZX (R10)(AX*1), CX
	MOVBLZX (R10)(BX*1), R13
	ORL     R13, CX                      // either
	SHLQ    $5, AX
	SHLQ    $5, BX
	MOVUPD  (R9)(AX*1), X0
	MOVUPD  16(R9)(BX*1), X1
	MOVUPD  (R9)(BX*1), X2
	MOVUPD  16(R9)(AX*1), X3
	CMPPD   X1, X0, $2
	CMPPD   X3, X2, $2
	ANDPD   X2, X0
	MOVMSKPD X0, BX

	MOVL    $const_Near, R13
	MOVL    DX, AX
	ANDL    $const_stateMask, AX
	CMOVLEQ R13, AX
	TESTL   Scan_Changed(R15), CX
	CMOVLNE R13, AX
	XORL    R13, R13
	CMPL    BX, $3
	CMOVLNE R13, AX
	TESTL   Scan_Busy(R15), CX
	CMOVLEQ R13, AX
	TESTL   Scan_Stale(R15), CX
	CMOVLNE R13, AX                      // the state
	SETEQ   R13

	ANDL $~const_stateMask, DX
	ORL  AX, DX
	MOVL DX, Pair_bState(DI)(R8*8)
	MOVL R8, (R11)
	ADDQ R13, R8
	LEAQ increments<>(SB), BX
	ADDQ (BX)(AX*8), R12
	ADDQ 40(BX)(AX*8), R11
	INCQ SI
	CMPQ SI, pairs_len+16(FP)
	JLT  loop

done:
	SUBQ Scan_Picked(R15), R11
	SHRQ $2, R11
	MOVQ R11, (Scan_Picked+LENGTH)(R15)
	MOVL R12, AX
	ADDQ AX, Scan_Overlaps(R15)
	SHRQ $32, R12
	ADDQ R12, Scan_Settled(R15)
	MOVQ R8, kept+40(FP)
	RET

// These are two tables by state: what a pair adds to the counts, and how many bytes it adds to Picked.
DATA increments<>+8(SB)/8, $1
DATA increments<>+16(SB)/8, $0x100000001
DATA increments<>+24(SB)/8, $1
DATA increments<>+32(SB)/8, $1
DATA increments<>+64(SB)/8, $4
DATA increments<>+72(SB)/8, $4
GLOBL increments<>(SB), RODATA|NOPTR, $80
