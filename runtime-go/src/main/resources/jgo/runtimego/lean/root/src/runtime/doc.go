// Package runtime is jgo's lean runtime: all of Go's semantics on one thread, in little code.
//
// Three rules replace locks and barriers.
//
//   - Code in this package is never preempted, so each of its functions is atomic until it parks
//     or calls the program.
//   - The scheduler, the collector and stack growth are actions: they run on the process's own stack
//     while every goroutine is suspended. See [suspend].
//   - A stack moves only when its own goroutine needs more room, so others may point into the stack
//     of a parked goroutine.
//
// A program pays only for what it uses. The core reaches timers, polling and finalizers through
// func values that are set on first use, so the linker drops what nothing sets. The package is
// compiled without bounds checks, which would bring the allocator into every program.
//
// Under the tag jgo_bare it imports nothing from Go's sources, and has no maps.
package runtime
