//go:build !purego

// putPlain, which here also leaves alone a value that has not changed, and
// fetches the live values some rows on.

#include "go_asm.h"
#include "textflag.h"

#define LENGTH 8 // the offset of a slice's
#define AHEAD 24

// POINT writes the value in X0 for the row in AX, whose double is in DX.
#define POINT(seen, live, skip) \
	MOVOU (seen)(DX*8), X1; MOVO X0, X2; PCMPEQL X1, X2; PMOVMSKB X2, CX; CMPL CX, $0xffff; JEQ skip; \
	MOVQ (live)(AX*8), R14; MOVOU (R14), X2; PCMPEQL X1, X2; PMOVMSKB X2, CX; CMPL CX, $0xffff; JNE skip; \
	MOVOU X0, (R14); MOVOU X0, (seen)(DX*8); \
skip: \
	MULPD X0, X0; ADDPD X0, X3

// NUMBER writes a value of the body in BX for the row in AX.
#define NUMBER(value, seen, live, skip) \
	MOVQ seen(R15), DX; MOVQ (DX)(AX*8), CX; CMPQ CX, (Body_State+value)(BX); JEQ skip; \
	MOVQ live(R15), R14; MOVQ (R14)(AX*8), R14; CMPQ CX, (R14); JNE skip; \
	MOVQ (Body_State+value)(BX), CX; MOVQ CX, (R14); MOVQ CX, (DX)(AX*8); \
skip:

// func put(m *Mirror, bodies []*Body) (done int, size float64)
TEXT ·put(SB), NOSPLIT, $0-48
	MOVQ  m+0(FP), R15
	MOVQ  bodies_base+8(FP), DI
	XORQ  SI, SI
	XORPS X4, X4
	CMPQ  SI, bodies_len+16(FP)
	JGE   done
	MOVQ  (DI), BX
	MOVL  Body_Table(BX), R8
	MOVQ  (Mirror_Positions+LENGTH)(R15), R9
	MOVQ  Mirror_Positions(R15), R10
	MOVQ  Mirror_Velocities(R15), R11
	MOVQ  Mirror_LivePositions(R15), R12
	MOVQ  Mirror_LiveVelocities(R15), R13

loop:
	MOVQ (DI)(SI*8), BX
	MOVL Body_Row(BX), AX
	CMPL R8, Body_Table(BX)
	JNE  done
	CMPQ AX, R9
	JCC  done
	LEAQ AHEAD(AX), DX
	CMPQ DX, R9
	JCC  write
	MOVQ (R12)(DX*8), DX
	PREFETCHT0 (DX)

write:
	LEAQ  (AX)(AX*1), DX
	MOVOU (Body_State+State_Angle)(BX), X3
	MULPD X3, X3
	MOVOU (Body_State+State_Position)(BX), X0
	POINT(R10, R12, positioned)
	MOVOU (Body_State+State_Velocity)(BX), X0
	POINT(R11, R13, sped)
	ADDPD X3, X4
	CMPQ  (Mirror_Angles+LENGTH)(R15), $0
	JEQ   next
	NUMBER(State_Angle, Mirror_Angles, Mirror_LiveAngles, turned)
	NUMBER(State_Spin, Mirror_Spins, Mirror_LiveSpins, next)
	INCQ SI
	CMPQ SI, bodies_len+16(FP)
	JLT  loop

done:
	MOVHLPS X4, X0
	ADDSD   X0, X4
	MOVQ    SI, done+32(FP)
	MOVSD   X4, size+40(FP)
	RET
