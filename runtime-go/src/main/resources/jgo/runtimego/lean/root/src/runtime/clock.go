package runtime

import "unsafe"

type timespec struct{ seconds, nanoseconds int64 }

const (
	wallClock      = 0
	monotonicClock = 1
	second         = 1_000_000_000
)

// kernelClock is the kernel's function that reads a clock without a system call, if it has one.
var kernelClock struct {
	address  uintptr
	isSought bool
}

// callClock calls that function, as C does and on the stack of actions.
func callClock(address, clock uintptr) timespec

func readClock(clock uintptr) (now timespec) {
	if !kernelClock.isSought {
		kernelClock.address, kernelClock.isSought = kernelFunction(clockSymbol), true
	}
	if kernelClock.address != 0 {
		return callClock(kernelClock.address, clock)
	}
	system4(sysClockGettime, clock, uintptr(pointer(&now)), 0, 0)
	return now
}

// kernelFunction looks in the symbol table of the ELF image that the kernel maps into every process.
func kernelFunction(wanted string) uintptr {
	type header struct {
		_            [5]uint64
		sections     uintptr
		_            [6]uint16
		sectionCount uint16
	}
	type section struct {
		_, kind               uint32
		_                     uint64
		address, offset, size uintptr
		names, _              uint32
		_, _                  uint64
	}
	type symbol struct {
		name     uint32
		_        uint16
		section  uint16
		value, _ uintptr
	}
	const dynamicSymbols = 11

	image := auxiliary(auxiliaryKernelCode)
	if image == 0 {
		return 0
	}
	file := (*header)(pointer(image))
	sections := (*[1 << 16]section)(pointer(image + file.sections))[:file.sectionCount]
	for i := range sections {
		table := &sections[i]
		for offset := uintptr(0); table.kind == dynamicSymbols && offset < table.size; offset += unsafe.Sizeof(symbol{}) {
			each := (*symbol)(pointer(image + table.offset + offset))
			if terminatedAt(image+sections[table.names].offset+uintptr(each.name)) == wanted {
				code := &sections[each.section]
				return image + code.offset + each.value - code.address
			}
		}
	}
	return 0
}

//go:linkname nanotime
func nanotime() int64 {
	now := readClock(monotonicClock)
	return now.seconds*second + now.nanoseconds
}

//go:linkname now time.now
func now() (seconds int64, nanoseconds int32, monotonic int64) {
	wall := readClock(wallClock)
	return wall.seconds, int32(wall.nanoseconds), nanotime()
}

//go:linkname nowForTime time.runtimeNow
func nowForTime() (int64, int32, int64) { return now() }

//go:linkname nanotimeForTime time.runtimeNano
func nanotimeForTime() int64 { return nanotime() }

//go:linkname isBubbled time.runtimeIsBubbled
func isBubbled() bool { return false }
