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
	MOVQ seen(R15), DX; MOVQ (DX)(AX*8), CX; CMPQ CX, value(BX); JEQ skip; \
	MOVQ live(R15), R14; MOVQ (R14)(AX*8), R14; CMPQ CX, (R14); JNE skip; \
	MOVQ value(BX), CX; MOVQ CX, (R14); MOVQ CX, (DX)(AX*8); \
skip:

// func put(m *mirror, ids []body.ID, states []body.State, locations []location) (done int, size float64)
TEXT ·put(SB), NOSPLIT, $0-96
	MOVQ  m+0(FP), R15
	MOVQ  ids_base+8(FP), DI
	XORQ  SI, SI
	XORPS X4, X4
	CMPQ  SI, ids_len+16(FP)
	JGE   done
	MOVL  (DI), BX
	MOVQ  locations_base+56(FP), CX
	MOVL  location_archetype(CX)(BX*8), R8
	MOVQ  (mirror_positions+LENGTH)(R15), R9
	MOVQ  mirror_positions(R15), R10
	MOVQ  mirror_velocities(R15), R11
	MOVQ  mirror_livePositions(R15), R12
	MOVQ  mirror_liveVelocities(R15), R13

loop:
	MOVL (DI)(SI*4), BX
	MOVQ locations_base+56(FP), CX
	MOVL location_row(CX)(BX*8), AX
	CMPL R8, location_archetype(CX)(BX*8)
	JNE  done
	IMUL3Q $state__size, BX, BX
	ADDQ states_base+32(FP), BX
	CMPQ AX, R9
	JCC  done
	LEAQ AHEAD(AX), DX
	CMPQ DX, R9
	JCC  write
	MOVQ (R12)(DX*8), DX
	PREFETCHT0 (DX)

write:
	LEAQ  (AX)(AX*1), DX
	MOVOU state_Angle(BX), X3
	MULPD X3, X3
	MOVOU state_Position(BX), X0
	POINT(R10, R12, positioned)
	MOVOU state_Velocity(BX), X0
	POINT(R11, R13, sped)
	ADDPD X3, X4
	CMPQ  (mirror_angles+LENGTH)(R15), $0
	JEQ   next
	NUMBER(state_Angle, mirror_angles, mirror_liveAngles, turned)
	NUMBER(state_Spin, mirror_spins, mirror_liveSpins, next)
	INCQ SI
	CMPQ SI, ids_len+16(FP)
	JLT  loop

done:
	MOVHLPS X4, X0
	ADDSD   X0, X4
	MOVQ    SI, done+80(FP)
	MOVSD   X4, size+88(FP)
	RET
