// Loops that run on vectors do what they do one element at a time: at every length, at every
// overlap of their arrays, and up to the element at which they panic.
package main

import (
	"math"
	"runtime"
	"sync/atomic"
)

type integer interface {
	uint8 | int16 | uint16 | int32 | uint32 | int64 | uint64
}

type number interface{ integer | float32 | float64 }

// A kernel is a loop, and its body for one index.
type kernel[T number] struct {
	name string
	loop func(to, from []T, k T) T
	step func(to, from []T, k, total T, i int) T
}

// elementwise steps with the loop itself, whose scalar code rounds as the compiler chose to.
func elementwise[T number](name string, loop func(to, from []T, k T)) kernel[T] {
	return kernel[T]{
		name,
		func(to, from []T, k T) T { loop(to, from, k); return 0 },
		func(to, from []T, k, _ T, i int) T { loop(to[i:i+1], from[i:i+1:len(from)], k); return 0 },
	}
}

func anyKernels[T number]() []kernel[T] {
	return []kernel[T]{
		{"fill", func(to, _ []T, k T) T {
			for i := range to {
				to[i] = k
			}
			return 0
		}, func(to, _ []T, k, _ T, i int) T { to[i] = k; return 0 }},
		{"add", func(to, from []T, k T) T {
			for i := range to {
				to[i] += from[i] - k
			}
			return 0
		}, func(to, from []T, k, _ T, i int) T { to[i] += from[i] - k; return 0 }},
		{"shifted", func(to, from []T, _ T) T {
			for i := 0; i < len(to); i++ {
				to[i] = from[i+2] * 3
			}
			return 0
		}, func(to, from []T, _, _ T, i int) T { to[i] = from[i+2] * 3; return 0 }},
		{"fixed", func(to, from []T, _ T) T {
			for i := range to {
				to[i] -= from[5]
			}
			return 0
		}, func(to, from []T, _, _ T, i int) T { to[i] -= from[5]; return 0 }},
		{"swap", func(to, from []T, _ T) T {
			for i := range to {
				to[i], from[i] = from[i], to[i]
			}
			return 0
		}, func(to, from []T, _, _ T, i int) T { to[i], from[i] = from[i], to[i]; return 0 }},
		{"sum", func(to, from []T, _ T) (total T) {
			for i := range to {
				total += from[i]
			}
			return total
		}, func(_, from []T, _, total T, i int) T { return total + from[i] }},
	}
}

func integerKernels[T integer]() []kernel[T] {
	return append(anyKernels[T](),
		kernel[T]{"bits", func(to, from []T, k T) (total T) {
			for i := range to {
				to[i] = to[i]<<3 ^ from[i]>>2&k
				total ^= to[i] | 1
			}
			return total
		}, func(to, from []T, k, total T, i int) T {
			to[i] = to[i]<<3 ^ from[i]>>2&k
			return total ^ (to[i] | 1)
		}},
		elementwise("negate", func(to, from []T, k T) {
			for i := range to {
				to[i] = -from[i] &^ to[i] * k
			}
		}),
		kernel[T]{"count", func(to, _ []T, k T) (total T) {
			for i := range to {
				to[i] ^= k
				total += k
			}
			return total
		}, func(to, _ []T, k, total T, i int) T { to[i] ^= k; return total + k }})
}

func floatKernels[T float32 | float64]() []kernel[T] {
	return append(anyKernels[T](),
		kernel[T]{"root", func(to, from []T, k T) T {
			for i := range to {
				to[i] = T(math.Sqrt(float64(from[i]))) / k
			}
			return 0
		}, func(to, from []T, k, _ T, i int) T { to[i] = T(math.Sqrt(float64(from[i]))) / k; return 0 }},
		elementwise("products", func(to, from []T, k T) {
			for i := range to {
				to[i] = to[i]*from[i] + from[i]*k
			}
		}),
		elementwise("differences", func(to, from []T, k T) {
			for i := range to {
				to[i] = from[i]*from[i] - (k - to[i]*k)
			}
		}),
		elementwise("fixed product", func(to, from []T, k T) {
			tenth := k / 10
			for i := range to {
				to[i] = from[i] - tenth*tenth
			}
		}),
		elementwise("rounded product", func(to, from []T, _ T) {
			for i := range to {
				to[i] += T(from[i] * from[i])
			}
		}))
}

func outcome[T number](run func(to, from []T) T, start, length, other int) (all [128]T, total T, panicked bool) {
	for i := range all {
		all[i] = T(i*i*7919%251) + T(i)/7
	}
	defer func() { panicked = recover() != nil }()
	total = run(all[start:start+length], all[40:40+other])
	return
}

func check[T number](kernels []kernel[T]) {
	for _, k := range kernels {
		whole := func(to, from []T) T { return k.loop(to, from, 77) }
		stepwise := func(to, from []T) (total T) {
			for i := range to {
				total = k.step(to, from, 77, total, i)
			}
			return total
		}
		for start := 0; start < 78; start++ {
			for _, length := range []int{0, 1, 7, 8, 9, 12, 15, 16, 17, 31, 32, 33, 47, 48, 50} {
				for _, other := range []int{0, 19, 35, 60} {
					got, gotTotal, gotPanic := outcome(whole, start, length, other)
					want, wantTotal, wantPanic := outcome(stepwise, start, length, other)
					if got != want || gotTotal != wantTotal || gotPanic != wantPanic {
						println(k.name, "differs at", start, length, other)
						return
					}
				}
			}
		}
	}
}

// inFrame runs over local arrays, from their middle.
//
//go:noinline
func inFrame(k int32) (total int32) {
	var first, second [100]int32
	for i := range first {
		first[i] = k
	}
	for i := 0; i < 90; i++ {
		second[i+7] = first[i+3] + 1
	}
	for _, value := range &second {
		total += value
	}
	return total + second[96] + second[97]
}

// preempted keeps its vectors while collections stop it again and again.
func preempted() {
	var done atomic.Bool
	go func() {
		for range 20 {
			runtime.GC()
		}
		done.Store(true)
	}()
	values := make([]uint32, 1<<20+5)
	for round := uint32(1); !done.Load(); round++ {
		var total uint32
		for i := range values {
			values[i] += 3
			total += values[i]
		}
		if total != 3*round*uint32(len(values)) {
			println("round", round, "gives", total)
			return
		}
	}
}

func main() {
	if total := inFrame(4); total != 455 {
		println("local arrays give", total)
	}
	preempted()
	check(integerKernels[uint8]())
	check(integerKernels[int16]())
	check(integerKernels[uint16]())
	check(integerKernels[int32]())
	check(integerKernels[uint32]())
	check(integerKernels[int64]())
	check(integerKernels[uint64]())
	check(floatKernels[float32]())
	check(floatKernels[float64]())
}
