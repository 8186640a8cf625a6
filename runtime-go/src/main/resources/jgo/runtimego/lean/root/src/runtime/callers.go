package runtime

import "internal/runtime/sys"

// Callers fills a slice with the return addresses of the calls in progress, and returns how many it
// wrote. A skip of 0 starts at Callers itself.
//
//go:noinline
func Callers(skip int, addresses []uintptr) int { return callers(skip, addresses) }

// Caller returns the position of a call in progress. A skip of 0 means the call of Caller.
//
//go:noinline
func Caller(skip int) (pc uintptr, file string, line int, ok bool) {
	var address [1]uintptr
	if callers(skip+1, address[:]) == 0 {
		return 0, "", 0, false
	}
	pc = address[0] - 1
	file, line = functionAt(pc).position(pc)
	return pc, file, line, true
}

//go:noinline
func callers(skip int, addresses []uintptr) (count int) {
	// The walk needs a stack that stays where it is.
	returnAddress, depth := sys.GetCallerPC(), thread.current.stackHigh-sys.GetCallerSP()
	suspend(func(g *g) *g {
		f := frame{dynamic: g.dynamic}
		f.enter(returnAddress-1, g.stackHigh-depth)
		f.eachCall(func(pc uintptr, _ sourceCall) bool {
			if skip--; skip < 0 && count < len(addresses) {
				addresses[count] = pc + 1
				count++
			}
			return count < len(addresses)
		})
		return g
	})
	return count
}

// Stack writes the frames of the calling goroutine, or of all, and returns the length.
//
//go:noinline
func Stack(buffer []byte, all bool) (length int) {
	suspend(func(g *g) *g {
		length = capture(buffer, func() {
			printFrames(g)
			if all {
				printAllGoroutines(g)
			}
		})
		return g
	})
	return length
}

// Frames describes, one by one, the addresses that Callers returned.
type Frames struct{ addresses []uintptr }

// A Frame is one call.
type Frame struct {
	PC       uintptr
	Func     *Func // nil if the call was inlined
	Function string
	File     string
	Line     int
	Entry    uintptr
}

// CallersFrames returns the frames for the results of Callers.
func CallersFrames(addresses []uintptr) *Frames { return &Frames{addresses} }

// Next returns the next frame, and whether another follows.
func (frames *Frames) Next() (frame Frame, more bool) {
	f := frames.skipUnknown()
	if f == nil {
		return Frame{}, false
	}
	frame.PC, frame.Entry = max(frames.addresses[0]-1, f.entry()), f.entry()
	frames.addresses = frames.addresses[1:]
	call := f.sourceCallAt(frame.PC)
	if call.outer == 0 {
		frame.Func = (*Func)(pointer(f))
	}
	frame.Function = shortName(functionName(call.nameOffset))
	frame.File, frame.Line = f.position(frame.PC)
	return frame, frames.skipUnknown() != nil
}

func (frames *Frames) skipUnknown() *function {
	for ; len(frames.addresses) > 0; frames.addresses = frames.addresses[1:] {
		if f := functionAt(frames.addresses[0]); f != nil {
			return f
		}
	}
	return nil
}

// A Func is a function of the running program.
type Func struct{ record function }

// FuncForPC returns the innermost function at an address, or nil.
func FuncForPC(pc uintptr) *Func {
	f := functionAt(pc)
	if f != nil {
		if call := f.sourceCallAt(pc); call.outer != 0 {
			inlined := &Func{*f}
			inlined.record.nameOffset = call.nameOffset
			return inlined
		}
	}
	return (*Func)(pointer(f))
}

// Name returns the function's name, with dots for any type arguments.
func (f *Func) Name() string {
	if f == nil {
		return ""
	}
	return shortName(functionName(f.record.nameOffset))
}

// Entry returns the address of the function, or of the one that it was inlined into.
func (f *Func) Entry() uintptr { return f.record.entry() }

// FileLine returns the position of an instruction of the function.
func (f *Func) FileLine(pc uintptr) (file string, line int) { return f.record.position(pc) }
