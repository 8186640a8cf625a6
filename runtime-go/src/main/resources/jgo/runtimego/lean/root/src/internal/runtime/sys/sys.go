// Package sys declares the intrinsics that the lean runtime uses, for builds without Go's sources.
// The compiler turns every call into instructions.
package sys

import _ "unsafe"

//go:linkname GetCallerPC
func GetCallerPC() uintptr

//go:linkname GetCallerSP
func GetCallerSP() uintptr

//go:linkname GetClosurePtr
func GetClosurePtr() uintptr

//go:linkname TrailingZeros64
func TrailingZeros64(x uint64) int

//go:linkname Len64
func Len64(x uint64) int
