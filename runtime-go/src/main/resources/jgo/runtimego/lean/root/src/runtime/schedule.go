package runtime

import (
	"internal/runtime/sys"
	_ "unsafe"
)

// Goroutines take turns in the order in which they became ready.
var scheduler struct {
	first, last *g // the run queue
	newest      *g // the list of all goroutines
	spare       *g
	count       int
	lastID      uint64

	// awaitEvents readies the goroutines whose timers or descriptors are due, waiting for one if it
	// may block. It returns false if nothing is left to wait for.
	awaitEvents func(block bool) bool
	eventsDue   bool

	ticks  int // since the current goroutine got its turn
	pinned int // While this is positive, the current goroutine keeps the thread.
}

func newproc(body func()) {
	if body == nil {
		fatal("go of nil func value")
	}
	startTicking()
	child := spawn(body, sys.GetCallerPC())
	child.successor = retireAndSchedule
	ready(child)
}

func retireAndSchedule(g *g) *g {
	g.retire()
	return schedule(nil)
}

func ready(g *g) {
	s := &scheduler
	g.state, g.next = runnable, nil
	if s.first == nil {
		s.first = g
	} else {
		s.last.next = g
	}
	s.last = g
}

// park gives up the thread until something readies the current goroutine.
func park(why state) {
	thread.current.state = why
	suspend(schedule)
}

// yield is the action that lets all else that is ready run first.
func yield(g *g) *g {
	if scheduler.awaitEvents != nil {
		scheduler.eventsDue = false
		scheduler.awaitEvents(false)
	}
	ready(g)
	return schedule(nil)
}

// schedule is the action that chooses the next goroutine.
func schedule(*g) *g {
	s := &scheduler
	if s.eventsDue && s.awaitEvents != nil {
		s.eventsDue = false
		s.awaitEvents(false)
	}
	for s.first == nil {
		if (s.awaitEvents == nil || !s.awaitEvents(true)) && s.first == nil {
			reportDeadlock()
		}
	}
	next := s.first
	s.first, next.next, next.state = next.next, nil, running
	s.ticks, thread.request = 0, 0
	return next
}

func reportDeadlock() {
	if scheduler.count == 0 {
		fatalIn(nil, "no goroutines (main called runtime.Goexit) - deadlock!")
	}
	print("fatal error: all goroutines are asleep - deadlock!\n")
	printAllGoroutines(nil)
	exit(2)
}

// A waiter is a goroutine's place in a queue. In a select it has one for each case.
type waiter struct {
	g              *g
	queue          *waitQueue
	previous, next *waiter
	data           pointer // what it sends, or where it receives
	ticket         uint32
	succeeded      bool
}

type waitQueue struct{ first, last *waiter }

// prepareToWait gives the current goroutine some waiters, which are in no queue yet.
func prepareToWait(count int) []waiter {
	g := thread.current
	if count <= len(g.oneWaiter) && cap(g.waiting) == 0 {
		g.waiting = g.oneWaiter[:]
	} else if count > cap(g.waiting) {
		g.waiting = make([]waiter, count)
	}
	g.waiting = g.waiting[:count]
	return g.waiting
}

func (q *waitQueue) add(w *waiter, data pointer) {
	*w = waiter{g: thread.current, queue: q, previous: q.last, data: onStack(data)}
	if q.last == nil {
		q.first = w
	} else {
		q.last.next = w
	}
	q.last = w
}

// wait parks the current goroutine in one queue, and returns what woke it.
func (q *waitQueue) wait(why state, data pointer) (succeeded bool) {
	w := &prepareToWait(1)[0]
	q.add(w, data)
	park(why)
	return w.succeeded
}

// wake takes a waiter's goroutine out of all its queues, and readies it.
func (w *waiter) wake(succeeded bool) {
	g := w.g
	for i := range g.waiting {
		each := &g.waiting[i]
		if each == w {
			g.wokenBy = i
		}
		if each.queue != nil {
			each.leave()
		}
	}
	w.succeeded = succeeded
	g.waiting = g.waiting[:0]
	ready(g)
}

func (w *waiter) leave() {
	if w.previous == nil {
		w.queue.first = w.next
	} else {
		w.previous.next = w.next
	}
	if w.next == nil {
		w.queue.last = w.previous
	} else {
		w.next.previous = w.previous
	}
	*w = waiter{}
}

func (q *waitQueue) wakeAll(succeeded bool) {
	for q.first != nil {
		q.first.wake(succeeded)
	}
}

// A coroutine is a pair of goroutines that hand the thread to each other. It serves iter.Pull.
type coroutine struct {
	parked *g
	body   func(*coroutine)
}

//go:linkname newcoro
func newcoro(body func(*coroutine)) *coroutine {
	c := &coroutine{body: body}
	c.parked = spawn(c.run, sys.GetCallerPC())
	c.parked.state, c.parked.successor = inCoroutine, c.end
	return c
}

func (c *coroutine) run() { c.body(c) }

func (c *coroutine) end(g *g) *g {
	g.retire()
	return c.exchange(nil)
}

func (c *coroutine) exchange(g *g) (next *g) {
	if next, c.parked = c.parked, g; next == nil {
		fatalIn(g, "coroswitch on exited coro")
	}
	next.state = running
	return next
}

//go:linkname coroswitch
func coroswitch(c *coroutine) {
	thread.current.state = inCoroutine
	suspend(c.exchange)
}
