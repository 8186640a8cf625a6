package runtime

import "internal/runtime/sys"

// A panicking is a panic or a Goexit in progress. It lives in the frame of gopanic.
type panicking struct {
	link  *panicking
	value any
	fault fault // if one caused it

	// callerDepth is the depth of gopanic's caller.
	callerDepth uintptr

	// The frame whose deferred calls are running.
	pc, depth uintptr

	isExit, isRecovered bool

	// How it is reported.
	text                             string
	isDescribed, hasText, isRepeated bool
}

// exiting is the value with which Goexit calls gopanic.
type exiting struct{}

// gopanic makes the deferred calls of each frame in turn. Nothing is unwound until one recovers.
func gopanic(value any) {
	g := thread.current
	if g == nil {
		fatalIn(nil, "panic in the runtime")
	}
	if value == nil && debugSetting("panicnil=") != '1' {
		value = &panicNil
	}
	p := panicking{link: g.panicking, value: value, fault: signals.fault}
	signals.fault = fault{}
	_, p.isExit = value.(exiting)
	p.callerDepth = g.stackHigh - sys.GetCallerSP()
	g.panicking = (*panicking)(onStack(pointer(&p)))

	var f frame
	f.startAfter(sys.GetCallerPC(), sys.GetCallerSP())
	for ; f.function != nil; f.next() {
		// An older panic has already been through the frames from its own to the one it is at.
		if older := p.link; older != nil && older.pc != 0 && older.callerDepth == g.stackHigh-f.sp {
			f.startAfter(older.pc+1, g.stackHigh-older.depth)
		}
		if f.function.deferReturn == 0 {
			continue
		}
		p.pc, p.depth = f.pc, g.stackHigh-f.sp
		for {
			function, found := g.takeDeferred(p.depth, f.openDepth(g))
			if !found {
				break
			}
			function()
			f.startAfter(p.pc+1, g.stackHigh-p.depth) // The stack may have moved.
			if p.isRecovered {
				p.resume(&f)
			}
		}
	}
	if p.isExit {
		finish()
	}
	p.report()
}

// openDepth returns the depth of a frame's open-coded defers, or 0.
//
//go:noinline
func (f *frame) openDepth(g *g) uintptr {
	description := f.function.data(dataOpenDefers)
	if description == 0 {
		return 0
	}
	distance, _ := varintAt(description)
	return g.stackHigh - (f.localsEnd() - distance)
}

// resume ends a recovered panic, with all else that began in younger frames, and makes a frame return.
// It returns only if that would cut short a Goexit, whose work the panic then takes over.
func (p *panicking) resume(f *frame) {
	older := p.link
	for ; older != nil && uintptr(pointer(older)) < f.sp; older = older.link {
		p.isExit = p.isExit || older.isExit
	}
	if p.isExit {
		p.link, p.isRecovered = older, false
		return
	}
	suspend(func(g *g) *g {
		g.panicking = older
		for g.dynamic != nil && uintptr(pointer(g.dynamic)) < f.sp {
			g.dynamic = g.dynamic.outer
		}
		g.openDefers = f.openDepth(g)
		g.pc, g.sp = f.function.entry()+uintptr(f.function.deferReturn), f.sp
		g.framePointer = f.framePointer()
		return g
	})
}

// gorecover succeeds if just one function of the program stands between it and the latest panic.
func gorecover() any {
	g := thread.current
	p := g.panicking
	if p == nil || p.isExit || p.isRecovered {
		return nil
	}
	var f frame
	between := 0
	for f.startAfter(sys.GetCallerPC(), sys.GetCallerSP()); f.function.id != idPanic; f.next() {
		for pc := f.pc; pc != 0; {
			call := f.function.sourceCallAt(pc)
			if call.id != idWrapper && !isInRuntime(functionName(call.nameOffset)) {
				between++
			}
			pc = call.outer
		}
		if between > 1 {
			return nil
		}
	}
	if between != 1 {
		return nil
	}
	p.isRecovered = true
	return p.value
}

// Goexit ends the calling goroutine, after its deferred calls.
//
//go:noinline
func Goexit() {
	if g := thread.current; g.successor == nil {
		g.successor = retireAndSchedule
	}
	panic(exiting{})
}
