package runtime

import "unsafe"

// semaphores has a record for each semaphore that goroutines are waiting for.
var semaphores table

type semaphore struct {
	entry
	waiters waitQueue
}

//go:linkname acquire sync.runtime_Semacquire
func acquire(count *uint32) {
	if *count > 0 {
		*count--
		return
	}
	key := uintptr(pointer(count))
	s := (*semaphore)(pointer(semaphores.find(key)))
	if s == nil {
		s = new(semaphore)
		semaphores.add(key, &s.entry)
	}
	s.waiters.wait(acquiring, pointer(count))
}

// signal hands a semaphore straight to the goroutine that has waited longest.
//
//go:linkname signal internal/poll.runtime_Semrelease
func signal(count *uint32) {
	s := (*semaphore)(pointer(semaphores.find(uintptr(pointer(count)))))
	if s == nil {
		*count++
		return
	}
	if s.waiters.first.wake(true); s.waiters.first == nil {
		semaphores.remove(&s.entry)
	}
}

//go:linkname acquireForPoll internal/poll.runtime_Semacquire
func acquireForPoll(count *uint32) { acquire(count) }

//go:linkname acquireForMutex internal/sync.runtime_SemacquireMutex
func acquireForMutex(count *uint32, _ bool, _ int) { acquire(count) }

//go:linkname acquireForReader sync.runtime_SemacquireRWMutexR
func acquireForReader(count *uint32, _ bool, _ int) { acquire(count) }

//go:linkname acquireForWriter sync.runtime_SemacquireRWMutex
func acquireForWriter(count *uint32, _ bool, _ int) { acquire(count) }

//go:linkname acquireForGroup sync.runtime_SemacquireWaitGroup
func acquireForGroup(count *uint32, _ bool) { acquire(count) }

//go:linkname signalForMutex internal/sync.runtime_Semrelease
func signalForMutex(count *uint32, _ bool, _ int) { signal(count) }

//go:linkname signalForSync sync.runtime_Semrelease
func signalForSync(count *uint32, _ bool, _ int) { signal(count) }

// With one thread, spinning never helps.

//go:linkname canSpin internal/sync.runtime_canSpin
func canSpin(int) bool { return false }

//go:linkname spin internal/sync.runtime_doSpin
func spin() {}

//go:linkname mutexTime internal/sync.runtime_nanotime
func mutexTime() int64 { return nanotime() }

// A condition is the inside of a sync.Cond. A goroutine draws its ticket before it unlocks, so it may
// be notified before it waits.
type condition struct {
	drawn, notified uint32
	_               uintptr
	waiters         waitQueue
}

//go:linkname drawTicket sync.runtime_notifyListAdd
func drawTicket(c *condition) uint32 {
	c.drawn++
	return c.drawn - 1
}

//go:linkname awaitTicket sync.runtime_notifyListWait
func awaitTicket(c *condition, ticket uint32) {
	if int32(ticket-c.notified) >= 0 {
		w := &prepareToWait(1)[0]
		c.waiters.add(w, nil)
		w.ticket = ticket
		park(awaitingCondition)
	}
}

//go:linkname notifyAll sync.runtime_notifyListNotifyAll
func notifyAll(c *condition) {
	c.notified = c.drawn
	c.waiters.wakeAll(true)
}

//go:linkname notifyOne sync.runtime_notifyListNotifyOne
func notifyOne(c *condition) {
	if c.notified == c.drawn {
		return
	}
	w := c.waiters.first
	for w != nil && w.ticket != c.notified {
		w = w.next
	}
	if c.notified++; w != nil {
		w.wake(true)
	}
}

//go:linkname checkConditionSize sync.runtime_notifyListCheck
func checkConditionSize(size uintptr) {
	if size != unsafe.Sizeof(condition{}) {
		fatal("runtime: sync.Cond has an unknown layout")
	}
}

// emptyPools runs before each collection.
var emptyPools func()

//go:linkname registerPools sync.runtime_registerPoolCleanup
func registerPools(empty func()) { emptyPools = empty }

//go:linkname pin sync.runtime_procPin
//go:nosplit
func pin() (processor int) {
	scheduler.pinned++
	return 0
}

//go:linkname unpin sync.runtime_procUnpin
//go:nosplit
func unpin() { scheduler.pinned-- }

//go:linkname pinForValue sync/atomic.runtime_procPin
//go:nosplit
func pinForValue() int { return pin() }

//go:linkname unpinForValue sync/atomic.runtime_procUnpin
//go:nosplit
func unpinForValue() { unpin() }

//go:linkname throwForSync sync.throw
func throwForSync(message string) { fatal(message) }

//go:linkname fatalForSync sync.fatal
func fatalForSync(message string) { fatal(message) }

//go:linkname throwForMutex internal/sync.throw
func throwForMutex(message string) { fatal(message) }

//go:linkname fatalForMutex internal/sync.fatal
func fatalForMutex(message string) { fatal(message) }

// Nothing can start one of testing/synctest's bubbles, so no goroutine or WaitGroup is in one.

//go:linkname isInBubble internal/synctest.IsInBubble
func isInBubble() bool { return false }

//go:linkname isAssociated internal/synctest.isAssociated
func isAssociated(pointer) bool { return false }

//go:linkname associate internal/synctest.associate
func associate(pointer) (notInBubble int) { return 0 }

//go:linkname disassociate internal/synctest.disassociate
func disassociate(pointer) {}
