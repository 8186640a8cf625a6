package runtime

import _ "unsafe"

// The numbers that are the same on every Linux port.
const (
	errorInterrupted = 4
	errorPermission  = 1

	protectReadWrite = 0x3
	mapPrivate       = 0x2
	mapAnonymous     = 0x20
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

// obtain returns zeroed memory, which costs nothing until it is touched. It is at the given address,
// unless that is 0.
//
//go:noinline
func obtain(address, size uintptr) uintptr {
	result, _ := system(sysMmap, address, size, protectReadWrite, mapPrivate|mapAnonymous, ^uintptr(0), 0)
	if result < 0 || address != 0 && uintptr(result) != address {
		outOfMemory()
	}
	return uintptr(result)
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
