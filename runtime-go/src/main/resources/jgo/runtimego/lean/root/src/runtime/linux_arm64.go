package runtime

const GOARCH string = "arm64"

const (
	hasLinkRegister = true
	pcQuantum       = 4

	integerRegisters = 16
	floatRegisters   = 16

	// stubRegistersOffset is where the stubs of package reflect keep the argument registers.
	stubRegistersOffset = 48

	// fileModeWord is the position of the mode among the 32-bit words of a stat record.
	fileModeWord = 4

	clockSymbol = "__kernel_clock_gettime"
)

const (
	sysFcntl        = 25
	sysPipe2        = 59
	sysRead         = 63
	sysWrite        = 64
	sysPpoll        = 73
	sysFstat        = 80
	sysExitGroup    = 94
	sysWaitid       = 95
	sysTimerCreate  = 107
	sysTimerSettime = 110
	sysClockGettime = 113
	sysGetaffinity  = 123
	sysKill         = 129
	sysSigaltstack  = 132
	sysSigaction    = 134
	sysSigprocmask  = 135
	sysSigreturn    = 139
	sysGetpid       = 172
	sysMunmap       = 215
	sysMmap         = 222
	sysMadvise      = 233
)

// The compiler reads this.
var arm64HasATOMICS bool

// A signalContext is the start of the kernel's record of the registers at a signal.
type signalContext struct {
	_          [5]uintptr
	mask       uint64
	_          [17 + 30]uintptr
	lr, sp, pc uintptr
}

func (c *signalContext) link() uintptr { return c.lr }

// call makes it seem that the interrupted instruction was a call. The link register, which a leaf
// still needs, goes on the stack.
func (c *signalContext) call(target uintptr) {
	c.sp -= 2 * wordSize
	*wordAt(c.sp) = c.lr
	c.lr, c.pc = c.pc, target
}
