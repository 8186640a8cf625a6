package runtime

import "internal/runtime/sys"

const (
	signalHangUp    = 1
	signalInterrupt = 2
	signalQuit      = 3
	signalBus       = 7
	signalSegment   = 11
	signalPipe      = 13
	signalTerminate = 15
	signalTick      = 23 // SIGURG, which a program that we execute ignores

	// These would end a process, but have no effect on a Go program that has not asked for them: USR1,
	// USR2, PIPE, ALRM, XCPU, XFSZ, VTALRM, PROF, IO and PWR. Ignoring them would pass on to children.
	harmlessSignals = 1<<10 | 1<<12 | 1<<signalPipe | 1<<14 | 0xf<<24 | 1<<29 | 1<<30

	signalStackSize = 32 << 10
)

// signalThread is the g register of handlers. Its guard of 0 passes every check.
var signalThread threadState

var signals struct {
	stack uintptr

	tick    func(*signalContext)
	forward func(number int32) bool // to package os/signal, if it wants the signal

	// fault describes the signal that sigpanic is about to report.
	fault fault
}

type fault struct {
	number, code int32
	address, pc  uintptr
}

type signalInfo struct {
	number, _, code int32
	address         uintptr
}

type signalAction struct {
	handler, flags, restorer uintptr
	blocked                  uint64
}

const (
	defaultAction = 0
	ignoreAction  = 1
)

// The kernel calls signalEntry, which calls handleSignal and returns to signalReturn.
func signalEntry()
func signalReturn()

// faultEntry sets the fixed registers, which assembly may have changed, and jumps to sigpanic.
func faultEntry()

func catchSignals() {
	useSignalStack(0)
	wanted := uint64(harmlessSignals | 1<<signalSegment | 1<<signalBus | 1<<signalQuit)
	if system4(sysGetpid, 0, 0, 0, 0) == 1 {
		// The kernel drops these for the first process, unless it has handlers.
		wanted |= 1<<signalHangUp | 1<<signalInterrupt | 1<<signalTerminate
	}
	for ; wanted != 0; wanted &= wanted - 1 {
		catch(uintptr(sys.TrailingZeros64(wanted)))
	}
}

//go:noinline
func catch(number uintptr) { setAction(number, codeOf(signalEntry)) }

// setAction returns the previous handler.
//
//go:nosplit
func setAction(number, handler uintptr) uintptr {
	const withInfo, withRestorer, onSignalStack, restart = 0x4, 0x4000000, 0x8000000, 0x10000000
	action := signalAction{handler, withInfo | withRestorer | onSignalStack | restart, codeOf(signalReturn), allBits}
	var old signalAction
	system4(sysSigaction, number, uintptr(pointer(&action)), uintptr(pointer(&old)), wordSize)
	return old.handler
}

const (
	unblockSignals = 1
	replaceSignals = 2
)

//go:nosplit
func setSignalMask(how uintptr, mask uint64) (old uint64) {
	system4(sysSigprocmask, how, uintptr(pointer(&mask)), uintptr(pointer(&old)), wordSize)
	return old
}

// useSignalStack makes handlers run on a stack, or on a new one if that is 0.
//
//go:noinline
func useSignalStack(stack uintptr) {
	if stack == 0 {
		stack = obtain(0, signalStackSize)
	}
	signals.stack = stack
	description := [3]uintptr{stack, 0, signalStackSize}
	system4(sysSigaltstack, uintptr(pointer(&description)), 0, 0, 0)
}

func handleSignal(number int32, info *signalInfo, c *signalContext) {
	const fromTimer = -2
	switch {
	case number == signalTick && info.code == fromTimer && signals.tick != nil:
		signals.tick(c)
	case (number == signalSegment || number == signalBus) && info.code > 0:
		handleFault(fault{number, info.code, info.address, c.pc}, c)
	case signals.forward != nil && signals.forward(number):
	case number == signalQuit:
		print("SIGQUIT: quit\n")
		if thread.current != nil {
			thread.current.interrupted = c
		}
		printAllGoroutines(nil)
		exit(2)
	case uint64(harmlessSignals|1<<signalTick)>>uint(number)&1 == 0:
		dieFrom(uintptr(number))
	}
}

// dieFrom ends the process as a signal without a handler does.
//
//go:noinline
func dieFrom(number uintptr) {
	setAction(number, defaultAction)
	setSignalMask(replaceSignals, 0)
	system4(sysKill, uintptr(system4(sysGetpid, 0, 0, 0, 0)), number, 0, 0)
	exit(128 + int(number))
}

// nilPage is how far from nil the compiler lets an access stand for a check.
const nilPage = 4096

func handleFault(fault fault, c *signalContext) {
	const byHardware = 0x80 // The kernel then knows no address.
	g := thread.current
	isNil := fault.address < nilPage && fault.code != byHardware
	if g != nil && (isNil || g.panicOnFault) && functionAt(c.pc) != nil {
		signals.fault = fault
		c.call(codeOf(faultEntry))
		return
	}
	print("unexpected fault address ", hex(fault.address), "\nfatal error: fault\n")
	fault.print()
	if g != nil {
		g.interrupted = c
		printGoroutine(g)
	}
	exit(2)
}

//go:noinline
func (f *fault) print() {
	name := "SIGSEGV: segmentation violation"
	if f.number == signalBus {
		name = "SIGBUS: bus error"
	}
	print("[signal ", name, " code=", hex(f.code), " addr=", hex(f.address), " pc=", hex(f.pc), "]\n")
}

// faultError describes a fault away from nil, once a program has asked for those to panic.
var faultError func(address uintptr) error

func sigpanic() {
	if address := signals.fault.address; address >= nilPage {
		panic(faultError(address))
	}
	panic(&nilError)
}
