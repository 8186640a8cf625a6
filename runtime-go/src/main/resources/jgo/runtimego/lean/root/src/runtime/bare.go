//go:build jgo_bare

package runtime

import "internal/runtime/sys"

// This file has what other builds take from Go's sources.

func prepareLibrary() {}

//go:noinline
func memequal(x, y pointer, size uintptr) bool {
	return commonPrefix(x, y, size) == size
}

// memequal_varlen is the code of closures that hold a size.
//
//go:nosplit
func memequal_varlen(x, y pointer) bool {
	return memequal(x, y, *wordAt(sys.GetClosurePtr() + wordSize))
}

func cmpstring(a, b string) int {
	shorter := min(len(a), len(b))
	same := int(commonPrefix(*(*pointer)(pointer(&a)), *(*pointer)(pointer(&b)), uintptr(shorter)))
	difference := len(a) - len(b)
	if same < shorter {
		difference = int(a[same]) - int(b[same])
	}
	return max(-1, min(difference, 1))
}

func commonPrefix(x, y pointer, size uintptr) (same uintptr) {
	for same+wordSize <= size && *wordAt(uintptr(x) + same) == *wordAt(uintptr(y) + same) {
		same += wordSize
	}
	for same < size && byteAt(uintptr(x)+same) == byteAt(uintptr(y)+same) {
		same++
	}
	return same
}
