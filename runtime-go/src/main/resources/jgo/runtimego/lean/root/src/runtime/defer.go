package runtime

import "internal/runtime/sys"

// A deferred is a call that waits for its frame to end. The compiler reserves six words for one in a
// frame, and sets only the function.
//
// A frame is known by its depth, the distance of its sp from the top of the stack. That stays the
// same when the stack moves.
type deferred struct {
	link  *deferred
	depth uintptr

	// A record without a function holds the calls that the bodies of a loop over a function defer.
	batch *deferred

	function func()
	isBatch  bool
	isClosed bool
}

func (g *g) push(d *deferred, sp uintptr) {
	d.link, d.depth = g.deferred, g.stackHigh-sp
	g.deferred = (*deferred)(onStack(pointer(d)))
}

//go:nosplit
func deferprocStack(d *deferred) {
	d.isBatch = false
	thread.current.push(d, sys.GetCallerSP())
}

func deferproc(function func()) {
	d := &deferred{function: function}
	forceToHeap(pointer(d))
	thread.current.push(d, sys.GetCallerSP())
}

func deferrangefunc() any {
	d := &deferred{isBatch: true}
	thread.current.push(d, sys.GetCallerSP())
	return d
}

func deferprocat(function func(), frame any) {
	d := &deferred{function: function}
	holder := (*deferred)(efaceOf(&frame).data)
	if holder.isClosed {
		fatal("defer after range func returned")
	}
	d.link, holder.batch = holder.batch, d
}

// takeDeferred removes the latest call of a frame. If the compiler keeps the calls in the frame,
// openDepth is the depth of a byte with a bit for each that is pending, which the functions follow.
//
//go:noinline
func (g *g) takeDeferred(depth, openDepth uintptr) (function func(), found bool) {
	if openDepth != 0 {
		pending := (*uint8)(pointer(g.stackHigh - openDepth))
		count := uintptr(sys.Len64(uint64(*pending)))
		if count == 0 {
			return nil, false
		}
		*pending &^= 1 << (count - 1)
		return *(*func())(pointer(g.stackHigh - openDepth + count*wordSize)), true
	}
	for d := g.deferred; d != nil && d.depth == depth; d = g.deferred {
		if d.isBatch && d.batch != nil {
			function, d.batch = d.batch.function, d.batch.link
			return function, true
		}
		g.deferred, d.link, d.isClosed = d.link, nil, true
		if !d.isBatch {
			return d.function, true
		}
	}
	return nil, false
}

// deferreturn makes the deferred calls of its caller. One with open-coded defers gets here only after
// it has recovered.
func deferreturn() {
	g := thread.current
	depth, openDepth := g.stackHigh-sys.GetCallerSP(), g.openDefers
	g.openDefers = 0
	for {
		function, found := g.takeDeferred(depth, openDepth)
		if !found {
			return
		}
		function()
	}
}
