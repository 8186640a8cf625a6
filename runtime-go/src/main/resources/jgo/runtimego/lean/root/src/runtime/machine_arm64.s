#include "go_asm.h"
#include "textflag.h"

#define ALIAS(name, target) \
TEXT name<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-0; \
	JMP	target<ABIInternal>(SB)

#include "entries.h"

TEXT _rt0_arm64_linux(SB), NOSPLIT|NOFRAME|TOPFRAME, $0-0
	MOVD	RSP, R0
	MOVD	R0, ·process(SB)
	MOVD	$·thread(SB), g
	MOVD	R0, threadState_actionStack(g)
	MOVD	·bootAction(SB), R26
	JMP	act<>(SB)

TEXT ·suspend<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-8
	MOVD	R0, R1
	MOVD	ZR, R26
	JMP	saveAndAct<>(SB)

TEXT ·morestack_noctxt(SB), NOSPLIT|NOFRAME, $0-0
	MOVD	ZR, R26
	JMP	·morestack(SB)

TEXT ·morestack(SB), NOSPLIT|NOFRAME, $0-0
	MOVD	·stackAction(SB), R1
	JMP	saveAndAct<>(SB)

// Suspends the caller, whose closure is in R26, and runs the action in R1. If the caller has no frame
// yet, its own return address is in R3.
TEXT saveAndAct<>(SB), NOSPLIT|NOFRAME, $0-0
	MOVD	$·thread(SB), g
	MOVD	threadState_current(g), R0
	MOVD	RSP, R2
	MOVD	LR, g_pc(R0)
	MOVD	R2, g_sp(R0)
	MOVD	R29, g_framePointer(R0)
	MOVD	R3, g_link(R0)
	MOVD	R26, g_closure(R0)
	MOVD	R1, R26
	JMP	act<>(SB)

// Calls the action in R26 with the goroutine in R0, and resumes the one that it returns. A tick changes
// the guard only while there is a current goroutine.
TEXT act<>(SB), NOSPLIT|NOFRAME|TOPFRAME, $0-0
	MOVD	ZR, threadState_current(g)
	MOVD	threadState_guard(g), R1
	MOVD	R1, threadState_lastGuard(g)
	MOVD	ZR, threadState_guard(g)
	MOVD	threadState_actionStack(g), R1
	SUB	$32, R1, RSP
	MOVD	ZR, R29
	MOVD	(R26), R1
	CALL	(R1)

	MOVD	g_stackLow(R0), R1
	ADD	$const_stackReserve, R1
	MOVD	threadState_request(g), R2
	ORR	R2, R1
	MOVD	R1, threadState_guard(g)
	MOVD	R0, threadState_current(g)
	MOVD	g_sp(R0), R1
	MOVD	R1, RSP
	MOVD	g_framePointer(R0), R29
	MOVD	g_link(R0), LR
	MOVD	g_closure(R0), R26
	MOVD	ZR, g_closure(R0)
	MOVD	g_pc(R0), R1
	JMP	(R1)

TEXT ·goexit<ABIInternal>(SB), NOSPLIT|NOFRAME|TOPFRAME, $0-0
	NOOP
	MOVD	(R26), R1
	CALL	(R1)
	CALL	·finish<ABIInternal>(SB)
	NOOP

TEXT ·system4<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-48
	MOVD	ZR, R5
	MOVD	ZR, R6
	JMP	·system<ABIInternal>(SB)

TEXT ·system<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-72
	MOVD	R0, R8
	MOVD	R1, R0
	MOVD	R2, R1
	MOVD	R3, R2
	MOVD	R4, R3
	MOVD	R5, R4
	MOVD	R6, R5
	SVC
	RET

TEXT ·callClock<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-32
	MOVD	R0, R2
	MOVD	R1, R0
	MOVD	RSP, R20
	MOVD	LR, R21
	MOVD	threadState_current(g), R3
	MOVD	threadState_actionStack(g), R1
	CMP	$0, R3
	CSEL	NE, R1, R20, R1
	SUB	$32, R1 // The caller's frame pointer is saved just below its frame.
	MOVD	R1, RSP
	CALL	(R2)
	LDP	(RSP), (R0, R1)
	MOVD	R20, RSP
	MOVD	R21, LR
	RET

// Returning from a signal restores every register, so none needs saving here.
TEXT ·signalEntry<ABIInternal>(SB), NOSPLIT|TOPFRAME, $24-0
	MOVD	$·signalThread(SB), g
	CALL	·handleSignal<ABIInternal>(SB)
	RET

TEXT ·signalReturn<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-0
	MOVD	$const_sysSigreturn, R8
	SVC
	BRK

TEXT ·faultEntry<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-0
	MOVD	$·thread(SB), g
	JMP	·sigpanic<ABIInternal>(SB)

TEXT ·Breakpoint<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-0
	BRK
	RET

// Saves the registers by their numbers, above the callee's two words.
TEXT ·panicBounds<ABIInternal>(SB), NOSPLIT, $144-0
	STP	(R0, R1), 24(RSP)
	STP	(R2, R3), 40(RSP)
	STP	(R4, R5), 56(RSP)
	STP	(R6, R7), 72(RSP)
	STP	(R8, R9), 88(RSP)
	STP	(R10, R11), 104(RSP)
	STP	(R12, R13), 120(RSP)
	STP	(R14, R15), 136(RSP)
	MOVD	LR, R0
	ADD	$24, RSP, R1
	CALL	·boundsFailure<ABIInternal>(SB)
	RET

#define EACH_ARGUMENT_REGISTER(integers, floats) \
	integers(R0, R1, 0); integers(R2, R3, 16); integers(R4, R5, 32); integers(R6, R7, 48); \
	integers(R8, R9, 64); integers(R10, R11, 80); integers(R12, R13, 96); integers(R14, R15, 112); \
	floats(F0, F1, 128); floats(F2, F3, 144); floats(F4, F5, 160); floats(F6, F7, 176); \
	floats(F8, F9, 192); floats(F10, F11, 208); floats(F12, F13, 224); floats(F14, F15, 240)

#define SAVE(first, second, offset) STP (first, second), offset(R20)
#define LOAD(first, second, offset) LDP offset(R20), (first, second)
#define SAVE_FLOATS(first, second, offset) FSTPD (first, second), offset(R20)
#define LOAD_FLOATS(first, second, offset) FLDPD offset(R20), (first, second)

// Package reflect calls these two as well, with the record of registers in R20.
TEXT ·spillArgs(SB), NOSPLIT|NOFRAME, $0-0
	EACH_ARGUMENT_REGISTER(SAVE, SAVE_FLOATS)
	RET

TEXT ·unspillArgs(SB), NOSPLIT|NOFRAME, $0-0
	EACH_ARGUMENT_REGISTER(LOAD, LOAD_FLOATS)
	RET

// The record may move with the stack during the call.
#define FIND_CALL \
	MOVD	threadState_current(g), R19; \
	MOVD	g_dynamic(R19), R19; \
	MOVD	dynamicCall_registers(R19), R20

TEXT ·invoke<ABIInternal>(SB), NOSPLIT|NOFRAME|WRAPPER, $0-0
	FIND_CALL
	MOVD	dynamicCall_size(R19), R0
	MOVD	RSP, R1
	SUB	R0, R1
	MOVD	R1, RSP
	MOVD	LR, (RSP)
	ADD	$8, RSP, R0
	MOVD	dynamicCall_arguments(R19), R1
	MOVD	dynamicCall_argumentSize(R19), R2
	CALL	·memmove<ABIInternal>(SB) // It leaves R19 and R20 alone.
	CALL	·unspillArgs(SB)
	MOVD	dynamicCall_function(R19), R26
	MOVD	(R26), R20
	CALL	(R20)

	FIND_CALL
	CALL	·spillArgs(SB)
	MOVD	dynamicCall_resultOffset(R19), R3
	MOVD	dynamicCall_arguments(R19), R0
	ADD	R3, R0
	ADD	$8, RSP, R1
	ADD	R3, R1
	MOVD	dynamicCall_argumentSize(R19), R2
	SUB	R3, R2
	CALL	·memmove<ABIInternal>(SB)
	MOVD	(RSP), LR
	MOVD	dynamicCall_size(R19), R0
	MOVD	RSP, R1
	ADD	R0, R1
	MOVD	R1, RSP
	RET
