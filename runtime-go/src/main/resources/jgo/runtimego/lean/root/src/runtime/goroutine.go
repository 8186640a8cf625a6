package runtime

// thread is what the g register points to, whichever goroutine runs. Compiled code reads only the
// guard.
var thread threadState

type threadState struct {
	self      uintptr // On amd64 this is also the thread-local slot of the g register.
	lastGuard uintptr // what the guard was when the present action began
	guard     uintptr
	_         uintptr

	current     *g // nil during an action
	actionStack uintptr

	// request is yieldGuard from when a goroutine is asked to yield until it answers, and otherwise 0.
	// It carries the question over actions, in which a goroutine may spend nearly all its time.
	request uintptr
}

// A g is a goroutine.
type g struct {
	// Where a suspended goroutine goes on.
	pc, sp, framePointer, link uintptr
	closure                    pointer

	stackLow, stackHigh uintptr

	deferred  *deferred
	panicking *panicking
	dynamic   *dynamicCall

	// openDefers is the depth of the open-coded defers of a frame that has just recovered, or 0.
	openDefers uintptr

	// A goroutine that was preempted by a signal keeps the stack of that signal, with its registers.
	interrupted *signalContext
	signalStack uintptr

	waiting   []waiter // its places in queues, while it is parked
	wokenBy   int      // the index among those
	oneWaiter [1]waiter
	sleep     pointer // a timer

	// successor is the action that follows its end. The main goroutine has one only after Goexit.
	successor func(*g) *g

	next         *g // in the run queue, or among the spare ones
	older, newer *g

	id, parent uint64
	createdAt  uintptr
	state      state

	panicOnFault  bool
	fipsBypass    bool
	fipsIndicator uint8
}

// A state says in a traceback what a goroutine is waiting for.
type state uint8

const (
	running state = iota
	runnable
	receiving
	sending
	selecting
	selectingNothing
	sleeping
	polling
	acquiring
	awaitingCondition
	inCoroutine
)

var stateNames = [...]string{
	running:           "running",
	runnable:          "runnable",
	receiving:         "chan receive",
	sending:           "chan send",
	selecting:         "select",
	selectingNothing:  "select (no cases)",
	sleeping:          "sleep",
	polling:           "IO wait",
	acquiring:         "semacquire",
	awaitingCondition: "sync.Cond.Wait",
	inCoroutine:       "coroutine",
}

// suspend stops the current goroutine and calls an action with it, on the process's own stack. The
// goroutine that the action returns goes on.
//
//go:noescape
func suspend(action func(*g) *g)

// asAction is suspend for code that an action may call as well. The goroutine is then nil.
func asAction(action func(*g) *g) {
	if thread.current == nil {
		action(nil)
	} else {
		suspend(action)
	}
}

// goexit is the oldest frame of every goroutine. It calls the closure, and then finish.
func goexit()

// prepare makes a goroutine ready to call a function. Only an action may call it.
//
//go:noinline
func (g *g) prepare(body func()) {
	if g.stackLow == 0 {
		g.allocateStack(firstStackSize)
	}
	// As if goexit's first instruction had been a call.
	g.pc, g.sp, g.framePointer = codeOf(goexit)+pcQuantum, g.stackHigh-4*wordSize, 0
	g.closure = *(*pointer)(pointer(&body))

	s := &scheduler
	s.count++
	s.lastID++
	g.id, g.older, g.newer = s.lastID, s.newest, nil
	if s.newest != nil {
		s.newest.newer = g
	}
	s.newest = g
}

// spawn returns a new goroutine, which is not in the run queue yet.
func spawn(body func(), createdAt uintptr) *g {
	child := scheduler.spare
	if child != nil {
		scheduler.spare = child.next
	} else {
		child = new(g)
	}
	asAction(func(parent *g) *g {
		child.prepare(body)
		child.createdAt, child.parent = createdAt, 0
		if parent != nil {
			child.parent = parent.id
		}
		return parent
	})
	return child
}

// finish ends the current goroutine.
func finish() { suspend(thread.current.successor) }

// retire removes a goroutine that has ended, and keeps it for reuse until the next collection.
func (g *g) retire() {
	s := &scheduler
	s.count--
	if g.older != nil {
		g.older.newer = g.newer
	}
	if g.newer != nil {
		g.newer.older = g.older
	} else {
		s.newest = g.older
	}
	g.older, g.newer, g.panicking, g.dynamic = nil, nil, nil, nil
	g.panicOnFault, g.fipsBypass, g.fipsIndicator = false, false, 0
	if g != &mainGoroutine {
		g.next, s.spare = s.spare, g
	}
}
