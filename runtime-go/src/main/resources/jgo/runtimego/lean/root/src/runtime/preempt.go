package runtime

// Once there is something else to run, a timer that counts processor time sends ticks. A goroutine
// that keeps the thread for two of them is asked to yield at its next stack check. If it has made no
// call by the third, the signal handler itself is suspended on its behalf.
const (
	tickNanoseconds = 4_000_000
	ticksToAsk      = 2
	ticksToForce    = 3
)

// spareSignalStacks is a list, linked through the lowest word of each.
var spareSignalStacks uintptr

func startTicking() {
	if preempt == nil {
		createTicker()
	}
}

func createTicker() {
	const threadTime = 3
	preempt, signals.tick = yieldAtCall, tick
	catch(signalTick)
	setSignalMask(unblockSignals, 1<<(signalTick-1))
	event := [16]int32{2: signalTick}
	var id int32
	if system4(sysTimerCreate, threadTime, uintptr(pointer(&event)), uintptr(pointer(&id)), 0) < 0 {
		fatal("runtime: cannot create the timer that preempts goroutines")
	}
	period := [2]timespec{{0, tickNanoseconds}, {0, tickNanoseconds}}
	system4(sysTimerSettime, uintptr(id), 0, uintptr(pointer(&period)), 0)
}

// yieldAtCall is the action for a goroutine that was asked to yield and has entered a function. That
// function has done nothing yet, so it is the caller who must be able to wait.
func yieldAtCall(g *g) *g {
	var f frame
	f.startIn(g)
	f.next()
	if scheduler.pinned > 0 || !f.function.mayYieldAt(f.pc) {
		return g
	}
	return yield(g)
}

// tick runs in the signal handler. Once it has been suspended, the guard is the goroutine's again,
// so it must call nothing that checks the stack.
func tick(c *signalContext) {
	s, g := &scheduler, thread.current
	s.eventsDue = true
	if s.ticks++; s.ticks < ticksToAsk {
		return
	}
	if thread.request = yieldGuard; g == nil {
		return
	}
	thread.guard = yieldGuard
	if s.ticks < ticksToForce || s.pinned > 0 || !mayYieldIn(c) {
		return
	}
	g.interrupted = c
	suspend(yieldInHandler)
	// Returning from the handler makes its stack the signal stack again.
	*wordAt(signals.stack), spareSignalStacks = spareSignalStacks, signals.stack
	signals.stack, g.interrupted = g.signalStack, nil
}

func mayYieldIn(c *signalContext) bool {
	f := frame{link: c.link()}
	if f.enter(c.pc, c.sp); f.function != nil && isBulkMemory(f.function) {
		f.next()
	}
	return f.function != nil && f.function.mayYieldAt(f.pc)
}

// isBulkMemory reports whether a function is one in which a loop without calls can spend all its time.
func isBulkMemory(f *function) bool {
	move, zero := memmove, memclrNoHeapPointers
	return f.entry() == **(**uintptr)(pointer(&move)) || f.entry() == **(**uintptr)(pointer(&zero))
}

// yieldInHandler leaves the signal stack to the goroutine, and gives signals another.
func yieldInHandler(g *g) *g {
	g.signalStack = signals.stack
	other := spareSignalStacks
	if other != 0 {
		spareSignalStacks = *wordAt(other)
	}
	useSignalStack(other)
	setSignalMask(replaceSignals, g.interrupted.mask)
	return yield(g)
}
