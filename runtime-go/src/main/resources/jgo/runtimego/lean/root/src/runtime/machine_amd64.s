#include "go_asm.h"
#include "textflag.h"

#define ALIAS(name, target) \
TEXT name<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-0; \
	JMP	target<ABIInternal>(SB)

#include "entries.h"

TEXT _rt0_amd64_linux(SB), NOSPLIT|NOFRAME|TOPFRAME, $0-0
	MOVQ	SP, ·process(SB)
	LEAQ	·thread(SB), R14
	MOVQ	SP, threadState_actionStack(R14)

	// Code in the old convention finds the g register in the word below FS.
	MOVQ	R14, threadState_self(R14)
	MOVL	$158, AX    // arch_prctl
	MOVL	$0x1002, DI // ARCH_SET_FS
	LEAQ	8(R14), SI
	SYSCALL

	MOVQ	·bootAction(SB), DX
	JMP	act<>(SB)

TEXT ·suspend<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-8
	MOVQ	AX, BX
	XORL	DX, DX
	JMP	saveAndAct<>(SB)

TEXT ·morestack_noctxt(SB), NOSPLIT|NOFRAME, $0-0
	XORL	DX, DX
	JMP	·morestack(SB)

TEXT ·morestack(SB), NOSPLIT|NOFRAME, $0-0
	MOVQ	·stackAction(SB), BX
	JMP	saveAndAct<>(SB)

// Suspends the caller, whose closure is in DX, and runs the action in BX.
TEXT saveAndAct<>(SB), NOSPLIT|NOFRAME, $0-0
	LEAQ	·thread(SB), R14
	MOVQ	threadState_current(R14), AX
	MOVQ	0(SP), CX
	MOVQ	CX, g_pc(AX)
	LEAQ	8(SP), CX
	MOVQ	CX, g_sp(AX)
	MOVQ	BP, g_framePointer(AX)
	MOVQ	DX, g_closure(AX)
	MOVQ	BX, DX
	JMP	act<>(SB)

// Calls the action in DX with the goroutine in AX, and resumes the one that it returns. A tick changes
// the guard only while there is a current goroutine.
TEXT act<>(SB), NOSPLIT|NOFRAME|TOPFRAME, $0-0
	XORL	BP, BP
	MOVQ	BP, threadState_current(R14)
	MOVQ	threadState_guard(R14), CX
	MOVQ	CX, threadState_lastGuard(R14)
	MOVQ	BP, threadState_guard(R14)
	MOVQ	threadState_actionStack(R14), CX
	LEAQ	-16(CX), SP
	XORPS	X15, X15
	MOVQ	(DX), CX
	CALL	CX

	MOVQ	g_stackLow(AX), CX
	ADDQ	$const_stackReserve, CX
	ORQ	threadState_request(R14), CX
	MOVQ	CX, threadState_guard(R14)
	MOVQ	AX, threadState_current(R14)
	MOVQ	g_sp(AX), SP
	MOVQ	g_framePointer(AX), BP
	MOVQ	g_closure(AX), DX
	MOVQ	$0, g_closure(AX)
	MOVQ	g_pc(AX), CX
	JMP	CX

TEXT ·goexit<ABIInternal>(SB), NOSPLIT|NOFRAME|TOPFRAME, $0-0
	BYTE	$0x90
	MOVQ	(DX), CX
	CALL	CX
	CALL	·finish<ABIInternal>(SB)
	BYTE	$0x90

TEXT ·system4<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-48
	XORL	R8, R8
	XORL	R9, R9
	JMP	·system<ABIInternal>(SB)

TEXT ·system<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-72
	MOVQ	SI, R10
	MOVQ	DI, DX
	MOVQ	CX, SI
	MOVQ	BX, DI
	SYSCALL
	MOVQ	DX, BX
	RET

TEXT ·callClock<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-32
	MOVQ	SP, R12
	MOVQ	SP, SI
	CMPQ	threadState_current(R14), $0
	CMOVQNE	threadState_actionStack(R14), SI
	SUBQ	$16, SI
	ANDQ	$-16, SI
	MOVQ	SI, SP
	MOVQ	BX, DI
	CALL	AX
	MOVQ	0(SP), AX
	MOVQ	8(SP), BX
	MOVQ	R12, SP
	XORPS	X15, X15
	RET

// Returning from a signal restores every register, so none needs saving here.
TEXT ·signalEntry<ABIInternal>(SB), NOSPLIT|TOPFRAME, $24-0
	LEAQ	·signalThread(SB), R14
	XORPS	X15, X15
	MOVQ	DI, AX
	MOVQ	SI, BX
	MOVQ	DX, CX
	CALL	·handleSignal<ABIInternal>(SB)
	RET

TEXT ·signalReturn<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-0
	MOVQ	$const_sysSigreturn, AX
	SYSCALL
	INT	$3

TEXT ·faultEntry<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-0
	LEAQ	·thread(SB), R14
	XORPS	X15, X15
	JMP	·sigpanic<ABIInternal>(SB)

TEXT ·Breakpoint<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-0
	BYTE	$0xcc
	RET

// Saves the registers by their numbers, above the callee's two words.
TEXT ·panicBounds<ABIInternal>(SB), NOSPLIT, $144-0
	MOVQ	AX, 16(SP)
	MOVQ	CX, 24(SP)
	MOVQ	DX, 32(SP)
	MOVQ	BX, 40(SP)
	MOVQ	SI, 64(SP)
	MOVQ	DI, 72(SP)
	MOVQ	R8, 80(SP)
	MOVQ	R9, 88(SP)
	MOVQ	R10, 96(SP)
	MOVQ	R11, 104(SP)
	MOVQ	R12, 112(SP)
	MOVQ	R13, 120(SP)
	MOVQ	R15, 136(SP)
	MOVQ	8(BP), AX
	LEAQ	16(SP), BX
	CALL	·boundsFailure<ABIInternal>(SB)
	RET

#define EACH_ARGUMENT_REGISTER(move) \
	move(AX, 0); move(BX, 8); move(CX, 16); move(DI, 24); move(SI, 32); \
	move(R8, 40); move(R9, 48); move(R10, 56); move(R11, 64); \
	move(X0, 72); move(X1, 80); move(X2, 88); move(X3, 96); move(X4, 104); \
	move(X5, 112); move(X6, 120); move(X7, 128); move(X8, 136); move(X9, 144); \
	move(X10, 152); move(X11, 160); move(X12, 168); move(X13, 176); move(X14, 184)

#define SAVE(register, offset) MOVQ register, offset(R12)
#define LOAD(register, offset) MOVQ offset(R12), register

// Package reflect calls these two as well, with the record of registers in R12.
TEXT ·spillArgs(SB), NOSPLIT|NOFRAME, $0-0
	EACH_ARGUMENT_REGISTER(SAVE)
	RET

TEXT ·unspillArgs(SB), NOSPLIT|NOFRAME, $0-0
	EACH_ARGUMENT_REGISTER(LOAD)
	RET

// The record may move with the stack during the call.
#define FIND_CALL \
	MOVQ	threadState_current(R14), R13; \
	MOVQ	g_dynamic(R13), R13; \
	MOVQ	dynamicCall_registers(R13), R12

TEXT ·invoke<ABIInternal>(SB), NOSPLIT|NOFRAME|WRAPPER, $0-0
	FIND_CALL
	SUBQ	dynamicCall_size(R13), SP
	MOVQ	SP, AX
	MOVQ	dynamicCall_arguments(R13), BX
	MOVQ	dynamicCall_argumentSize(R13), CX
	CALL	·memmove<ABIInternal>(SB) // It leaves R12 and R13 alone.
	CALL	·unspillArgs(SB)
	MOVQ	dynamicCall_function(R13), DX
	MOVQ	(DX), R12
	CALL	R12

	FIND_CALL
	CALL	·spillArgs(SB)
	MOVQ	dynamicCall_resultOffset(R13), DX
	MOVQ	dynamicCall_arguments(R13), AX
	ADDQ	DX, AX
	LEAQ	(SP)(DX*1), BX
	MOVQ	dynamicCall_argumentSize(R13), CX
	SUBQ	DX, CX
	CALL	·memmove<ABIInternal>(SB)
	ADDQ	dynamicCall_size(R13), SP
	RET
