#include "textflag.h"

// A goroutine may be preempted in these two, so they keep their arguments in registers to the end.

// func memmove(to, from pointer, size uintptr)
//
// Short moves read everything before they write. Loops read the far end first, and write it last.
TEXT ·memmove<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-24
	ADD	R2, R0, R3
	ADD	R2, R1, R4
	CMP	$16, R2
	BHI	over16
	CMP	$8, R2
	BLO	under8
	MOVD	(R1), R5
	MOVD	-8(R4), R6
	MOVD	R5, (R0)
	MOVD	R6, -8(R3)
	RET
under8:
	TBZ	$2, R2, under4
	MOVWU	(R1), R5
	MOVWU	-4(R4), R6
	MOVW	R5, (R0)
	MOVW	R6, -4(R3)
	RET
under4:
	CBZ	R2, done
	LSR	$1, R2
	MOVBU	(R1), R5
	MOVBU	(R1)(R2), R6
	MOVBU	-1(R4), R7
	MOVB	R5, (R0)
	MOVB	R6, (R0)(R2)
	MOVB	R7, -1(R3)
done:
	RET
over16:
	FMOVQ	(R1), F0
	FMOVQ	-16(R4), F3
	CMP	$32, R2
	BLS	outerEnds
	FMOVQ	16(R1), F1
	FMOVQ	-32(R4), F2
	SUBS	$64, R2, R7
	BLS	ends
	SUB	R1, R0, R5
	CMP	R2, R5
	BLO	backward
	ADD	$32, R0, R5
	ADD	$32, R1, R6
forwardLoop:
	FLDPQ.P	32(R6), (F4, F5)
	FSTPQ.P	(F4, F5), 32(R5)
	SUBS	$32, R7
	BHI	forwardLoop
	JMP	ends
backward:
	SUB	$32, R3, R5
	SUB	$32, R4, R6
backwardLoop:
	FLDPQ.W	-32(R6), (F4, F5)
	FSTPQ.W	(F4, F5), -32(R5)
	SUBS	$32, R7
	BHI	backwardLoop
ends:
	FMOVQ	F1, 16(R0)
	FMOVQ	F2, -32(R3)
outerEnds:
	FMOVQ	F0, (R0)
	FMOVQ	F3, -16(R3)
	RET

// func memclrNoHeapPointers(to pointer, size uintptr)
TEXT ·memclrNoHeapPointers<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-16
	ADD	R1, R0, R2
	CMP	$16, R1
	BLO	under16
loop:
	STP.W	(ZR, ZR), -16(R2)
	SUB	$16, R1
	CMP	$16, R1
	BHI	loop
	STP	(ZR, ZR), (R0)
	RET
under16:
	TBZ	$3, R1, bytes
	MOVD	ZR, (R0)
	MOVD	ZR, -8(R2)
	RET
byte:
	SUB	$1, R1
	MOVB	ZR, (R0)(R1)
bytes:
	CBNZ	R1, byte
	RET
