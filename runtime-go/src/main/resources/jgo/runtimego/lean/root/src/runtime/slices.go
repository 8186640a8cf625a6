package runtime

import "internal/runtime/sys"

func makeslice(element *typeInfo, length, capacity int) pointer {
	if length < 0 || length > capacity || !fits(element, capacity) {
		if !fits(element, length) {
			panicmakeslicelen()
		}
		panicmakeslicecap()
	}
	return allocate(element, uintptr(capacity))
}

// roomFor rounds up the size of a slice that may grow. Few distinct sizes make holes easy to reuse.
func roomFor(size uintptr) uintptr {
	switch {
	case size <= 32:
		return roundUp(size, wordSize)
	case size <= 256:
		return roundUp(size, 16)
	}
	return roundUp(size, 1<<uint(sys.Len64(uint64(size-1))-4))
}

// growslice returns a longer copy of a slice. The caller writes the added elements.
func growslice(old pointer, length, oldCapacity, added int, element *typeInfo) slice {
	if !fits(element, length) {
		panic(errorString(runtimeError + "growslice: len out of range"))
	}
	if element.size == 0 {
		return slice{pointer(&zerobase), length, length}
	}
	// Small slices double. Large ones grow by a quarter, with a smooth change between the two.
	wanted := max(length, min(2*oldCapacity, oldCapacity+oldCapacity/4+192))
	capacity := roomFor(uintptr(wanted)*element.size) / element.size
	data := allocate(element, capacity)
	memmove(data, old, uintptr(length-added)*element.size)
	return slice{data, length, int(capacity)}
}

// growsliceBuf is growslice with room for some elements in the caller's frame.
func growsliceBuf(old pointer, length, oldCapacity, added int, element *typeInfo, buffer pointer, room int) slice {
	if uint(length) > uint(room) {
		return growslice(old, length, oldCapacity, added, element)
	}
	memmove(buffer, old, uintptr(length-added)*element.size)
	size := uintptr(length) * element.size
	capacity := min(uintptr(room), roomFor(size)/element.size)
	if rest := capacity*element.size - size; rest > 0 {
		memclrNoHeapPointers(pointer(uintptr(buffer)+size), rest)
	}
	return slice{buffer, length, int(capacity)}
}

// moveSlice copies a slice out of such a frame.
func moveSlice(element *typeInfo, old pointer, length, capacity int) slice {
	moved := moveSliceNoScan(element.size, old, length, capacity)
	describe(positionOf(uintptr(moved.data)), element, uintptr(capacity))
	return moved
}

func moveSliceNoScan(elementSize uintptr, old pointer, length, capacity int) slice {
	if old == nil {
		return slice{}
	}
	size := elementSize * uintptr(capacity)
	data := allocateBytes(size)
	memmove(data, old, size)
	return slice{data, length, capacity}
}
