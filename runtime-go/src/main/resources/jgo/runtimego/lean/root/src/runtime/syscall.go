package runtime

import _ "unsafe"

// programCalls is the state of the system call that the program is making.
var programCalls struct {
	mayBlock   bool // It came through Syscall, and not RawSyscall.
	descriptor uintptr
	maskBefore uint64 // during a fork
}

//go:linkname entersyscall
//go:nosplit
func entersyscall() { programCalls.mayBlock = true }

//go:linkname exitsyscall
//go:nosplit
func exitsyscall() { programCalls.mayBlock = false }

// programCall makes a system call for package syscall. A call that blocks stops every goroutine, so
// the two that often do wait here first: reading, and waiting for a child.
// The arguments may be addresses in the stack, which must not move.
//
//go:linkname programCall
//go:nosplit
func programCall(number, a, b, c, d, e, f uintptr) (first, second, errno uintptr) {
	if programCalls.mayBlock && preempt != nil {
		if number == sysRead && c != 0 {
			programCalls.descriptor = a
			suspend(awaitInput)
		} else if number == sysWaitid {
			awaitChild(a, b, d)
		}
	}
	result, second := system(number, a, b, c, d, e, f)
	if -4096 < result && result < 0 {
		return ^uintptr(0), 0, uintptr(-result)
	}
	return uintptr(result), second, 0
}

// awaitChild lets others run until waitid would not block. Without a descriptor for the child, which
// old kernels and some sandboxes lack, it has to look again and again.
//
//go:nosplit
func awaitChild(kind, id, options uintptr) {
	const byDescriptor, noHang, onlyLook = 3, 1, 0x1000000
	for options&noHang == 0 && othersMayRun() {
		var info [32]int32
		if system4(sysWaitid, kind, id, uintptr(pointer(&info)), options|noHang|onlyLook) < 0 || info[0] != 0 {
			return
		}
		if kind == byDescriptor {
			programCalls.descriptor = id
			suspend(awaitInput)
			return
		}
		suspend(nap)
	}
}

//go:nosplit
func othersMayRun() bool {
	return scheduler.first != nil || len(timers) > 1 || len(watched.requests) > 0
}

func nap(g *g) *g {
	const nanoseconds = 2_000_000
	programCalls.mayBlock = false
	g.wakeAfter(nanoseconds)
	g.state = sleeping
	return schedule(nil)
}

// awaitInput is the action that parks a goroutine if its read would block while others could run.
func awaitInput(g *g) *g {
	const getFlags, accessMask, writeOnly, nonBlocking = 3, 3, 1, 0x800
	descriptor := programCalls.descriptor
	request := [1]pollRequest{{descriptor: int32(descriptor), wanted: pollInput}}
	if !othersMayRun() {
		return g
	}
	flags := system4(sysFcntl, descriptor, getFlags, 0, 0)
	if flags < 0 || flags&nonBlocking != 0 || flags&accessMask == writeOnly || poll(request[:], 0) > 0 {
		return g
	}
	programCalls.mayBlock = false
	watch(g, request[0])
	return schedule(nil)
}

//go:linkname callOnAllThreads syscall.runtime_doAllThreadsSyscall
//go:nosplit
func callOnAllThreads(number, a, b, c, d, e, f uintptr) (first, second, errno uintptr) {
	return programCall(number, a, b, c, d, e, f)
}

//go:linkname callC syscall.cgocaller
func callC(pointer, ...uintptr) uintptr {
	fatal("runtime: call of a C function")
	return 0
}

//go:linkname fcntl
func fcntl(descriptor, command, argument int32) (value, errno int32) {
	result := int32(system4(sysFcntl, uintptr(descriptor), uintptr(command), uintptr(argument), 0))
	return max(result, -1), max(-result, 0)
}

//go:linkname vgetrandom
func vgetrandom([]byte, uint32) (count int, isSupported bool) { return -1, false }

// A child shares our memory until it executes a program, so no handler may run in it.

//go:linkname beforeFork syscall.runtime_BeforeFork
//go:nosplit
func beforeFork() {
	scheduler.pinned++
	programCalls.maskBefore = setSignalMask(replaceSignals, allBits)
}

//go:linkname afterFork syscall.runtime_AfterFork
//go:nosplit
func afterFork() {
	setSignalMask(replaceSignals, programCalls.maskBefore)
	scheduler.pinned--
}

//go:linkname afterForkInChild syscall.runtime_AfterForkInChild
//go:nosplit
func afterForkInChild() {
	for number := range uintptr(signalCount) {
		if notifications.wanted[number] {
			setAction(number, defaultAction)
		}
	}
	setSignalMask(replaceSignals, programCalls.maskBefore)
}

// Executing a program deletes the timer that sends ticks, so there is nothing to stop.

//go:linkname beforeExec syscall.runtime_BeforeExec
func beforeExec() {}

//go:linkname afterExec syscall.runtime_AfterExec
func afterExec() {}

//go:linkname exitForSyscall syscall.Exit
func exitForSyscall(code int) { exit(code) }

//go:linkname beforeExit os.runtime_beforeExit
func beforeExit(int) {}

//go:linkname pageSize syscall.Getpagesize
func pageSize() int { return int(auxiliary(auxiliaryPageSize)) }

//go:linkname arguments os.runtime_args
func arguments() []string { return stringsOf(argumentList()) }

//go:linkname environment syscall.runtime_envs
func environment() []string { return stringsOf(environmentList()) }

// updateDebugSettings tells package internal/godebug of a change.
var updateDebugSettings func(builtIn, fromEnvironment string)

//go:linkname watchDebugSettings internal/godebug.setUpdate
func watchDebugSettings(update func(string, string)) {
	updateDebugSettings = update
	update(godebugDefault, variable("GODEBUG="))
}

//go:linkname variableSet syscall.runtimeSetenv
func variableSet(name, value string) {
	if name == "GODEBUG" && updateDebugSettings != nil {
		updateDebugSettings(godebugDefault, value)
	}
}

//go:linkname variableUnset syscall.runtimeUnsetenv
func variableUnset(name string) { variableSet(name, "") }

//go:linkname variablesCleared syscall.runtimeClearenv
func variablesCleared(pointer) { variableUnset("GODEBUG") }

// There are no metrics for it to count its settings in.

//go:linkname registerMetric internal/godebug.registerMetric
func registerMetric(string, func() uint64) {}

//go:linkname setCounterFactory internal/godebug.setNewIncNonDefault
func setCounterFactory(func(string) func()) {}
