package runtime

import _ "unsafe"

const signalCount = 65

// notifications serves package os/signal. The handler marks a signal as pending and writes a byte to a
// pipe, which wakes the scheduler however close it was to blocking.
var notifications struct {
	wanted, pending [signalCount]bool
	original        [signalCount]uintptr // the action before os/signal changed it, plus 1
	pipe            [2]int32
	isDelivering    bool
}

func forwardSignal(number int32) bool {
	n := &notifications
	if n.wanted[number] {
		n.pending[number] = true
		write(uintptr(n.pipe[1]), pointer(&number), 1)
	}
	return n.wanted[number]
}

// isReserved reports whether the runtime needs its handler for a signal.
func isReserved(number uint32) bool {
	return number == signalSegment || number == signalBus || number == signalTick
}

func changeAction(number uint32, handler uintptr) {
	if old := setAction(uintptr(number), handler); notifications.original[number] == 0 {
		notifications.original[number] = old + 1
	}
}

func openNotifications() {
	const nonBlocking, closeOnExec = 0x800, 0x80000
	if signals.forward == nil {
		if system4(sysPipe2, uintptr(pointer(&notifications.pipe)), nonBlocking|closeOnExec, 0, 0) < 0 {
			fatal("runtime: cannot create the pipe for signals")
		}
		signals.forward = forwardSignal
	}
}

//go:linkname enableSignal os/signal.signal_enable
func enableSignal(number uint32) {
	if number < signalCount {
		openNotifications()
		notifications.wanted[number] = true
		changeAction(number, codeOf(signalEntry))
	}
}

//go:linkname disableSignal os/signal.signal_disable
func disableSignal(number uint32) {
	if n := &notifications; number < signalCount && n.original[number] != 0 {
		if !isReserved(number) {
			setAction(uintptr(number), n.original[number]-1)
		}
		n.wanted[number] = false
	}
}

//go:linkname ignoreSignal os/signal.signal_ignore
func ignoreSignal(number uint32) {
	if number < signalCount {
		if !isReserved(number) {
			changeAction(number, ignoreAction)
		}
		notifications.wanted[number] = false
	}
}

//go:linkname isIgnored os/signal.signal_ignored
func isIgnored(number uint32) bool {
	var action signalAction
	system4(sysSigaction, uintptr(number), 0, uintptr(pointer(&action)), wordSize)
	return action.handler == ignoreAction
}

//go:linkname nextSignal os/signal.signal_recv
func nextSignal() uint32 {
	n := &notifications
	for openNotifications(); ; {
		var bytes [64]byte
		system4(sysRead, uintptr(n.pipe[0]), uintptr(pointer(&bytes)), uintptr(len(bytes)), 0)
		for number := range uint32(signalCount) {
			if n.pending[number] {
				n.isDelivering, n.pending[number] = true, false
				return number
			}
		}
		n.isDelivering = false
		watch(thread.current, pollRequest{descriptor: n.pipe[0], wanted: pollInput})
		park(polling)
	}
}

//go:linkname awaitDelivery os/signal.signalWaitUntilIdle
func awaitDelivery() {
	for n := &notifications; n.isDelivering || n.pending != ([signalCount]bool{}); {
		Gosched()
	}
}

// brokenOutput is called when a write to standard output or error finds no reader.
//
//go:linkname brokenOutput os.sigpipe
func brokenOutput() {
	if !notifications.wanted[signalPipe] && !isIgnored(signalPipe) {
		dieFrom(signalPipe)
	}
}

// Package os probes for a system call that a sandbox may answer with SIGSYS.

const signalBadCall = 31

var badCallAction uintptr

//go:linkname ignoreBadCalls os.ignoreSIGSYS
func ignoreBadCalls() { badCallAction = setAction(signalBadCall, ignoreAction) }

//go:linkname heedBadCalls os.restoreSIGSYS
func heedBadCalls() { setAction(signalBadCall, badCallAction) }
