package runtime

import "unsafe"

const wordSize = 8

type pointer = unsafe.Pointer

// slice is the representation of every slice.
type slice struct {
	data             pointer
	length, capacity int
}

//go:noescape
func memmove(to, from pointer, size uintptr)

//go:noescape
func memclrNoHeapPointers(to pointer, size uintptr)

func wordAt(address uintptr) *uintptr { return (*uintptr)(pointer(address)) }

func byteAt(address uintptr) byte { return *(*byte)(pointer(address)) }

func roundUp(n, unit uintptr) uintptr { return (n + unit - 1) &^ (unit - 1) }

// textAt returns the string that lies at an address.
func textAt(address uintptr, length int) string {
	header := slice{data: pointer(address), length: length}
	return *(*string)(pointer(&header))
}

// terminatedAt returns the string that lies between an address and the next zero byte.
func terminatedAt(address uintptr) string {
	length := 0
	for byteAt(address+uintptr(length)) != 0 {
		length++
	}
	return textAt(address, length)
}

// varintAt decodes an unsigned number, and returns the address after it too.
//
//go:noinline
func varintAt(address uintptr) (value, next uintptr) {
	for shift := uint(0); ; shift += 7 {
		part := byteAt(address)
		address++
		value |= uintptr(part&0x7f) << (shift % 64)
		if part < 0x80 {
			return value, address
		}
	}
}

// onStack hides a pointer from escape analysis. Whoever stores the result must show it to
// [g.visitRoots].
func onStack(p pointer) pointer {
	address := uintptr(p)
	return pointer(address)
}

var (
	neverTrue bool
	escaped   pointer
)

// forceToHeap makes escape analysis keep what p points to off the stack.
func forceToHeap(p pointer) {
	if neverTrue {
		escaped = p
	}
}

// Nothing runs beside the program, so copies need no barriers. Code compiled with them still links.

var writeBarrier struct {
	enabled bool
	_       uint64
}

func memclrHasPointers(to pointer, size uintptr) { memclrNoHeapPointers(to, size) }

func typedmemmove(t *typeInfo, to, from pointer) { memmove(to, from, t.size) }

func typedmemclr(t *typeInfo, to pointer) { memclrNoHeapPointers(to, t.size) }

func typedslicecopy(element *typeInfo, to pointer, toLength int, from pointer, fromLength int) int {
	count := min(toLength, fromLength)
	memmove(to, from, uintptr(count)*element.size)
	return count
}

//go:linkname storePointer sync/atomic.StorePointer
//go:nosplit
func storePointer(place *pointer, value pointer) { *place = value }

//go:linkname swapPointer sync/atomic.SwapPointer
//go:nosplit
func swapPointer(place *pointer, value pointer) (old pointer) {
	old, *place = *place, value
	return old
}

//go:linkname compareAndSwapPointer sync/atomic.CompareAndSwapPointer
//go:nosplit
func compareAndSwapPointer(place *pointer, old, value pointer) bool {
	if *place != old {
		return false
	}
	*place = value
	return true
}
