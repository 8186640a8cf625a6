#include "textflag.h"

// A goroutine may be preempted in these two, so they keep their arguments in registers to the end.

// func memmove(to, from pointer, size uintptr)
//
// Short moves read everything before they write. Loops read the far end first, and write it last.
TEXT ·memmove<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-24
	CMPQ	CX, $16
	JHI	over16
	CMPQ	CX, $8
	JCS	under8
	MOVQ	(BX), DX
	MOVQ	-8(BX)(CX*1), SI
	MOVQ	DX, (AX)
	MOVQ	SI, -8(AX)(CX*1)
	RET
under8:
	CMPQ	CX, $4
	JCS	under4
	MOVL	(BX), DX
	MOVL	-4(BX)(CX*1), SI
	MOVL	DX, (AX)
	MOVL	SI, -4(AX)(CX*1)
	RET
under4:
	TESTQ	CX, CX
	JEQ	done
	MOVQ	CX, R8
	SHRQ	$1, R8
	MOVBLZX	(BX), DX
	MOVBLZX	(BX)(R8*1), DI
	MOVBLZX	-1(BX)(CX*1), SI
	MOVB	DX, (AX)
	MOVB	DI, (AX)(R8*1)
	MOVB	SI, -1(AX)(CX*1)
done:
	RET
over16:
	MOVOU	(BX), X0
	MOVOU	-16(BX)(CX*1), X3
	CMPQ	CX, $32
	JLS	outerEnds
	MOVOU	16(BX), X1
	MOVOU	-32(BX)(CX*1), X2
	CMPQ	CX, $64
	JLS	ends
	MOVQ	AX, DX
	SUBQ	BX, DX
	CMPQ	DX, CX
	JCS	backward
	CMPQ	CX, $1024
	JCS	forward
	NEGQ	DX
	CMPQ	DX, CX
	JCS	forward
	MOVQ	AX, DI
	MOVQ	BX, SI
	REP; MOVSB
	RET
forward:
	MOVL	$32, DX
	LEAQ	-32(CX), SI
forwardLoop:
	MOVOU	(BX)(DX*1), X4
	MOVOU	16(BX)(DX*1), X5
	MOVOU	X4, (AX)(DX*1)
	MOVOU	X5, 16(AX)(DX*1)
	ADDQ	$32, DX
	CMPQ	DX, SI
	JCS	forwardLoop
	JMP	ends
backward:
	LEAQ	-64(CX), DX
backwardLoop:
	MOVOU	(BX)(DX*1), X4
	MOVOU	16(BX)(DX*1), X5
	MOVOU	X4, (AX)(DX*1)
	MOVOU	X5, 16(AX)(DX*1)
	SUBQ	$32, DX
	JHI	backwardLoop
ends:
	MOVOU	X1, 16(AX)
	MOVOU	X2, -32(AX)(CX*1)
outerEnds:
	MOVOU	X0, (AX)
	MOVOU	X3, -16(AX)(CX*1)
	RET

// func memclrNoHeapPointers(to pointer, size uintptr)
TEXT ·memclrNoHeapPointers<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-16
	CMPQ	BX, $16
	JCS	under16
	CMPQ	BX, $512
	JCC	long
loop:
	MOVOU	X15, -16(AX)(BX*1)
	SUBQ	$16, BX
	CMPQ	BX, $16
	JHI	loop
	MOVOU	X15, (AX)
	RET
long:
	MOVQ	AX, DI
	MOVQ	BX, CX
	MOVQ	AX, DX
	XORL	AX, AX
	REP; STOSB
	RET
under16:
	CMPQ	BX, $8
	JCS	bytes
	MOVQ	X15, (AX)
	MOVQ	X15, -8(AX)(BX*1)
	RET
byte:
	MOVB	$0, (AX)(BX*1)
bytes:
	SUBQ	$1, BX
	JCC	byte
	RET
