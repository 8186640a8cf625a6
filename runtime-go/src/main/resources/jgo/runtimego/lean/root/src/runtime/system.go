package runtime

import _ "unsafe"

// The numbers that are the same on every Linux port.
const (
	errorInterrupted = 4
	errorPermission  = 1

	protectReadWrite = 0x3
	mapPrivate       = 0x2
	mapAnonymous     = 0x20
	mapNoReserve     = 0x4000
	adviseDontNeed   = 4

	// largestPage is a multiple of the page size of every kernel.
	largestPage = 64 << 10
)

// system makes a system call. A failure is the negated error number.
func system(number, a, b, c, d, e, f uintptr) (result int, second uintptr)

// system4 makes a system call that has at most four arguments.
func system4(number, a, b, c, d uintptr) int

func exit(code int) {
	system4(sysExitGroup, uintptr(code), 0, 0, 0)
}

//go:linkname write
//go:nosplit
func write(descriptor uintptr, data pointer, size int32) int32 {
	return int32(system4(sysWrite, descriptor, uintptr(data), uintptr(size), 0))
}

// reserve returns zeroed memory that costs nothing until it is touched, or 0 if there is none.
//
//go:noinline
func reserve(size uintptr) uintptr {
	const flags = mapPrivate | mapAnonymous | mapNoReserve
	address, _ := system(sysMmap, 0, size, protectReadWrite, flags, ^uintptr(0), 0)
	return uintptr(max(0, address))
}

// release gives the whole pages of a range back to the system, and returns their bounds.
func release(from, to uintptr) (first, end uintptr) {
	first, end = roundUp(from, largestPage), to&^(largestPage-1)
	if first >= end || system4(sysMadvise, first, end-first, adviseDontNeed, 0) < 0 {
		return to, to
	}
	return first, end
}

// wipe zeroes a range, without touching the pages that it can release.
//
//go:noinline
func wipe(from, to uintptr) {
	first, end := release(from, to)
	memclrNoHeapPointers(pointer(from), first-from)
	memclrNoHeapPointers(pointer(end), to-end)
}

//go:noinline
func outOfMemory() { fatal("runtime: out of memory") }
