package runtime

import (
	"internal/runtime/sys"
	_ "unsafe"
)

// registers is reflect's record of the registers that carry arguments and results.
type registers struct {
	integers [integerRegisters]uintptr
	floats   [floatRegisters]uint64

	// pointers repeats, for the collector, the integers that isPointer names.
	pointers  [integerRegisters]pointer
	isPointer [(integerRegisters + 7) / 8]uint8
}

// A dynamicCall is a call whose frame has a size that only the running program knows. The walker of
// frames finds that size here.
type dynamicCall struct {
	outer *dynamicCall
	code  uintptr // of invoke, which the walker must not name lest every program keep it
	size  uintptr

	function, arguments        pointer
	argumentSize, resultOffset uintptr
	registers                  *registers
}

// invoke makes the current goroutine's latest dynamic call, for which the stack must have room.
func invoke()

// reflectcall calls a function with some arguments in registers and others in memory. The results come
// back in the same places.
//
//go:linkname reflectcall
func reflectcall(_ *typeInfo, function, arguments pointer, argumentSize, resultOffset, frameSize uint32, saved *registers) {
	g := thread.current
	call := dynamicCall{
		outer:        g.dynamic,
		code:         codeOf(invoke),
		size:         roundUp(uintptr(frameSize), 2*wordSize) + 2*wordSize,
		function:     function,
		arguments:    arguments,
		argumentSize: uintptr(argumentSize),
		resultOffset: uintptr(resultOffset),
		registers:    saved,
	}
	for stackRoom() < call.size+stackReserve {
		suspend(growStack)
	}
	g.dynamic = (*dynamicCall)(onStack(pointer(&call)))
	invoke()
	g.dynamic = g.dynamic.outer
	for i := range uint(integerRegisters) {
		if saved.isPointer[i/8]>>(i%8)&1 != 0 {
			saved.pointers[i] = pointer(saved.integers[i])
		}
	}
}

//go:noinline
func stackRoom() uintptr { return sys.GetCallerSP() - thread.current.stackLow }
