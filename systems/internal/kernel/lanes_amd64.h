// These macros move eight bodies into the vector lanes and back.
// SI is the wide constraint, CX counts those left, and DI is the bodies.

// INDICES loads the byte offsets of one side's eight bodies.
#define INDICES(side) \
	MOVL (side+0)(SI), AX; MOVL (side+4)(SI), BX; MOVL (side+8)(SI), R8; MOVL (side+12)(SI), R9; \
	MOVL (side+16)(SI), R10; MOVL (side+20)(SI), R11; MOVL (side+24)(SI), R12; MOVL (side+28)(SI), R13

// TRANSPOSE turns four rows of four, in each half of the registers, into columns. It overwrites Y14 and Y15.
#define TRANSPOSE(r0, r1, r2, r3) \
	VSHUFPS $0x44, r1, r0, Y14; VSHUFPS $0xEE, r1, r0, Y15; \
	VSHUFPS $0x44, r3, r2, r1; VSHUFPS $0xEE, r3, r2, r3; \
	VSHUFPS $0x88, r1, Y14, r0; VSHUFPS $0xDD, r1, Y14, r1; \
	VSHUFPS $0x88, r3, Y15, r2; VSHUFPS $0xDD, r3, Y15, r3

// GATHER loads one half of those bodies, a field to a register.
#define GATHER(half, x0, x1, x2, x3, r0, r1, r2, r3) \
	VMOVUPS half(DI)(AX*1), x0; VINSERTF128 $1, half(DI)(R10*1), r0, r0; \
	VMOVUPS half(DI)(BX*1), x1; VINSERTF128 $1, half(DI)(R11*1), r1, r1; \
	VMOVUPS half(DI)(R8*1), x2; VINSERTF128 $1, half(DI)(R12*1), r2, r2; \
	VMOVUPS half(DI)(R9*1), x3; VINSERTF128 $1, half(DI)(R13*1), r3, r3; \
	TRANSPOSE(r0, r1, r2, r3)

// SCATTER stores the first half, VX, VY, W and InvMass, from Y0 to Y3.
#define SCATTER \
	TRANSPOSE(Y0, Y1, Y2, Y3); \
	VMOVUPS X0, (DI)(AX*1); VEXTRACTF128 $1, Y0, (DI)(R10*1); \
	VMOVUPS X1, (DI)(BX*1); VEXTRACTF128 $1, Y1, (DI)(R11*1); \
	VMOVUPS X2, (DI)(R8*1); VEXTRACTF128 $1, Y2, (DI)(R12*1); \
	VMOVUPS X3, (DI)(R9*1); VEXTRACTF128 $1, Y3, (DI)(R13*1)

// NEXT ends a loop over the wide constraints.
#define NEXT(loop) ADDQ $wide__size, SI; DECQ CX; JNZ loop
