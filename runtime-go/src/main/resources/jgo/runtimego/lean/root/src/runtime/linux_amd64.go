package runtime

const GOARCH string = "amd64"

const (
	hasLinkRegister = false
	pcQuantum       = 1

	integerRegisters = 9
	floatRegisters   = 15

	// stubRegistersOffset is where the stubs of package reflect keep the argument registers.
	stubRegistersOffset = 40

	// fileModeWord is the position of the mode among the 32-bit words of a stat record.
	fileModeWord = 6

	clockSymbol = "__vdso_clock_gettime"
)

const (
	sysRead         = 0
	sysWrite        = 1
	sysFstat        = 5
	sysMmap         = 9
	sysMunmap       = 11
	sysSigaction    = 13
	sysSigprocmask  = 14
	sysSigreturn    = 15
	sysMadvise      = 28
	sysGetpid       = 39
	sysKill         = 62
	sysFcntl        = 72
	sysSigaltstack  = 131
	sysGetaffinity  = 204
	sysTimerCreate  = 222
	sysTimerSettime = 223
	sysClockGettime = 228
	sysExitGroup    = 231
	sysWaitid       = 247
	sysPpoll        = 271
	sysPipe2        = 293
)

// The compiler and package syscall read these.
var (
	x86HasPOPCNT, x86HasSSE41, x86HasFMA bool
	vdsoGettimeofdaySym                  uintptr
)

// A signalContext is the start of the kernel's record of the registers at a signal.
type signalContext struct {
	_      [5 + 15]uintptr
	sp, pc uintptr
	_      [15]uintptr
	mask   uint64
}

func (c *signalContext) link() uintptr { return 0 }

// call makes it seem that the interrupted instruction was a call.
func (c *signalContext) call(target uintptr) {
	c.sp -= wordSize
	*wordAt(c.sp) = c.pc
	c.pc = target
}
