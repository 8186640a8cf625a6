// Package linux leads package syscall into the lean runtime, which lets other goroutines run while
// one waits for input.
package linux

import _ "unsafe"

//go:linkname Syscall6 runtime.programCall
func Syscall6(number, a, b, c, d, e, f uintptr) (first, second, errno uintptr)
