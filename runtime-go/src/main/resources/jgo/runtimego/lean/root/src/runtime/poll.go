package runtime

import _ "unsafe"

// A pollRequest is the kernel's pollfd.
type pollRequest struct {
	descriptor       int32
	wanted, happened int16
}

const (
	pollInput  = 1
	pollOutput = 4
)

// watched holds the goroutines that wait for descriptors. The kernel keeps no state for them.
var watched struct {
	requests   []pollRequest
	goroutines []*g
}

func watch(g *g, request pollRequest) {
	scheduler.awaitEvents = awaitEvents
	watched.requests = append(watched.requests, request)
	watched.goroutines = append(watched.goroutines, g)
	g.state = polling
}

// wakeWatchers readies the goroutines to whose requests something has happened.
func wakeWatchers() {
	w, kept := &watched, 0
	for i, request := range w.requests {
		if request.happened != 0 {
			ready(w.goroutines[i])
		} else {
			w.requests[kept], w.goroutines[kept] = request, w.goroutines[i]
			kept++
		}
	}
	clear(w.goroutines[kept:])
	w.requests, w.goroutines = w.requests[:kept], w.goroutines[:kept]
}

func awaitEvents(block bool) bool {
	wait := expireTimers()
	if !block || scheduler.first != nil {
		wait = 0
	}
	if len(watched.requests) == 0 && wait <= 0 {
		return false
	}
	if poll(watched.requests, wait) > 0 {
		wakeWatchers()
	}
	return true
}

// poll waits for some nanoseconds, or for ever if they are negative, and counts the ready descriptors.
//
//go:noinline
func poll(requests []pollRequest, wait int64) int {
	limit := &timespec{wait / second, wait % second}
	if wait < 0 {
		limit = nil
	}
	list := (*slice)(pointer(&requests))
	return system4(sysPpoll, uintptr(list.data), uintptr(list.length), uintptr(pointer(limit)), 0)
}

// A pollable is a descriptor that package internal/poll has opened. That package lets one goroutine
// at a time wait for each direction.
type pollable struct {
	entry
	isClosing bool
	sides     [2]pollSide
}

type pollSide struct {
	request  pollRequest
	deadline timer
	isLate   bool
}

var pollables table

// What package internal/poll wants to hear.
const (
	pollReady   = 0
	pollClosing = 1
	pollLate    = 2
)

func (p *pollable) side(mode int) *pollSide {
	if mode == 'w' {
		return &p.sides[1]
	}
	return &p.sides[0]
}

//go:linkname pollStart internal/poll.runtime_pollServerInit
func pollStart() {}

//go:linkname isPollServer internal/poll.runtime_isPollServerDescriptor
func isPollServer(uintptr) bool { return false }

//go:linkname pollOpen internal/poll.runtime_pollOpen
func pollOpen(descriptor uintptr) (*pollable, int) {
	const kindMask, folder, regular = 0xf000, 0x4000, 0x8000
	var status [36]uint32
	if result := system4(sysFstat, descriptor, uintptr(pointer(&status)), 0, 0); result < 0 {
		return nil, -result
	}
	if kind := status[fileModeWord] & kindMask; kind == folder || kind == regular {
		return nil, errorPermission // They are always ready, and have no deadlines.
	}
	p := new(pollable)
	p.sides[0].request = pollRequest{descriptor: int32(descriptor), wanted: pollInput}
	p.sides[1].request = pollRequest{descriptor: int32(descriptor), wanted: pollOutput}
	pollables.add(descriptor, &p.entry) // The caller keeps only an integer.
	return p, 0
}

//go:linkname pollClose internal/poll.runtime_pollClose
func pollClose(p *pollable) { pollables.remove(&p.entry) }

//go:linkname pollStatus internal/poll.runtime_pollReset
func pollStatus(p *pollable, mode int) int {
	switch side := p.side(mode); {
	case p.isClosing:
		return pollClosing
	case side.isLate:
		return pollLate
	}
	return pollReady
}

//go:linkname pollWait internal/poll.runtime_pollWait
func pollWait(p *pollable, mode int) int {
	if pollStatus(p, mode) == pollReady {
		watch(thread.current, p.side(mode).request)
		park(polling)
	}
	return pollStatus(p, mode)
}

// pollSetDeadline takes a duration: 0 for no deadline, and negative for one that has passed.
//
//go:linkname pollSetDeadline internal/poll.runtime_pollSetDeadline
func pollSetDeadline(p *pollable, duration int64, modes int) {
	for _, mode := range [...]int{'r', 'w'} {
		if modes == mode || modes == 'r'+'w' {
			p.side(mode).setDeadline(duration)
		}
	}
}

func (side *pollSide) setDeadline(duration int64) {
	side.deadline.fire, side.deadline.argument = deadlinePassed, side
	when := int64(0)
	if duration > 0 {
		when = later(nanotime(), duration)
	}
	resetTimer(&side.deadline, when, 0)
	if side.isLate = duration < 0; side.isLate {
		side.interrupt()
	}
}

func deadlinePassed(side any, _ uintptr, _ int64) { side.(*pollSide).setDeadline(-1) }

func (side *pollSide) interrupt() {
	for i := range watched.requests {
		if request := &watched.requests[i]; *request == side.request {
			request.happened = request.wanted
		}
	}
	wakeWatchers()
}

//go:linkname pollUnblock internal/poll.runtime_pollUnblock
func pollUnblock(p *pollable) {
	p.isClosing = true
	pollSetDeadline(p, -1, 'r'+'w')
}
