#define NOSPLIT 4
#define STEP(r, n) \
	ADDQ $(n*8+1), r; \
	ROLQ $n, r
#ifndef WIDTH
#define WIDTH 0x10
#else
#undef WIDTH
#endif

DATA table<>+0(SB)/8, $"sample\n"
DATA table<>+8(SB)/8, $·Sum(SB)
DATA table<>+16(SB)/4, $1.5
GLOBL table<>(SB), 8, $WIDTH+16

// func Sum(p *int, n int) int
TEXT ·Sum(SB), NOSPLIT, $16-24
	MOVQ p+0(FP), SI
	MOVQ AX, spill-8(SP)
	LEAQ table<>+8(SB), DI
	PCALIGN $16
loop:
	STEP(AX, 3)
	VPADDD.Z 64(SI)(CX*4), Z1, K1, Z2
	PSHUFD $0x1b, X0, X1
	MOVSD $(2.5), X3
	LOCK; XADDL R8, -4(DI)
	DECQ n+8(FP)
	JNE loop
	JMP 2(PC)
	BYTE $'x'
	PCDATA $0, $-1
	FUNCDATA $1, table<>(SB)
	CALL ·other(SB)
	MOVQ (TLS), R14
	RET
