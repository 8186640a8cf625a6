// Package lib is what every random program may call. Being a package of its own, it also puts
// export data, inlining and instantiation across packages to the test.
package lib

import (
	"math"
	"math/bits"
	"runtime"
	"syscall"
)

type Integer interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~int | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uint | ~uintptr
}

type Pair[A, B any] struct {
	First  A
	Second B
}

// List is a ring, so Next is never nil.
type List[T any] struct {
	Next  *List[T]
	Value T
}

// Program is called once for each round.
type Program func(round int)

const rounds = 6

var (
	checksum     uint64
	fuel         int
	disturbances int
	garbage      []*[3]uint64
)

// Run prints a line for each program, from the one that the variable FIRST selects.
func Run(programs ...Program) {
	first, _ := syscall.Getenv("FIRST")
	for _, program := range programs[len(first):] {
		print("#")
		disturbances = 0
		for round := range rounds {
			checksum, fuel = 0, 30
			// A new goroutine has a small stack, which will have to move.
			done := make(chan bool)
			go func() {
				defer close(done)
				defer func() { Caught(recover()) }()
				program(round)
			}()
			<-done
			print(" ", checksum)
		}
		println()
	}
	print("#")
}

func Mix(h, x uint64) uint64 { return bits.RotateLeft64(h^x, 13)*0x9e3779b97f4a7c15 + 1 }

func Note(x uint64) { checksum = Mix(checksum, x) }

//go:noinline
func Caught(reason any) {
	switch reason := reason.(type) {
	case error:
		Note(HashText(reason.Error()))
	case uint64:
		Note(reason)
	}
}

// Spend bounds the calls that could recur for ever.
func Spend() bool {
	fuel--
	return fuel > 0
}

// Disturb moves the stack or collects garbage, and reuses what was freed.
//
//go:noinline
func Disturb() {
	disturbances++
	switch {
	case disturbances%5 == 1 && disturbances < 20:
		runtime.GC()
	case disturbances < 100:
		descend(disturbances % 7 * 8)
		garbage = append(garbage[:0:0], new([3]uint64))
	}
}

//go:noinline
func descend(n int) int {
	var pad [64]int
	for i := range pad {
		pad[i] = n
	}
	if n == 0 {
		return 0
	}
	return descend(n-1) + pad[n&63]
}

//go:noinline
func HashText(s string) (h uint64) {
	for i := range len(s) {
		h = Mix(h, uint64(s[i]))
	}
	return h
}

// HashFloat does not tell NaNs apart, since the language does not say which one arises.
//
//go:noinline
func HashFloat(x float64) uint64 {
	if x != x {
		return 7
	}
	return math.Float64bits(x)
}

// Tame returns a number whose conversion to int32 is defined.
func Tame(x float64) float64 {
	if x > -1e9 && x < 1e9 {
		return x
	}
	return 1.5
}

// Same hides a constant from the type checker, and Opaque from the optimizer too.
func Same[T any](x T) T { return x }

//go:noinline
func Opaque[T any](x T) T { return x }

//go:noinline
func Input[T any](round int, choices ...T) T { return choices[round%len(choices)] }

func Pick[T any](c bool, x, y T) T {
	if c {
		y = x
	}
	return y
}

func Ref[T any](x T) *T { return &x }

func Apply[T, R any](x T, f func(T) R) R { return f(x) }

// Clip hides a capacity, which the language leaves open, and bounds the length.
func Clip[T any](s []T) []T {
	n := min(len(s), 9)
	return s[:n:n]
}

func Short(s string) string { return s[:min(len(s), 40)] }

func Lookup[K comparable, V any](m map[K]V, key K, otherwise V) V {
	if value, ok := m[key]; ok {
		return value
	}
	return otherwise
}

func Ring[T any](x T) *List[T] {
	l := &List[T]{Value: x}
	l.Next = l
	return l
}

func (l *List[T]) Push(x T) *List[T] { return &List[T]{l, x} }

func (l *List[T]) Three(yield func(T) bool) {
	_ = yield(l.Value) && yield(l.Next.Value) && yield(l.Next.Next.Value)
}

func Backward[T any](s []T) func(func(int, T) bool) {
	return func(yield func(int, T) bool) {
		for i := len(s) - 1; i >= 0 && yield(i, s[i]); i-- {
		}
	}
}

// Relay passes a value through another goroutine.
func Relay[T any](x T) T {
	c := make(chan T)
	go func() { c <- x }()
	return <-c
}

func Chain(a, b, c, d uint64) uint64 {
	x, carry := bits.Add64(a, b, c&1)
	y, carry := bits.Add64(c, d, carry)
	z, borrow := bits.Sub64(a, d, carry)
	high, low := bits.Mul64(x, y)
	q, r := bits.Div64(high>>1, low, high|1<<63)
	return z + borrow ^ q ^ r
}

// Noise returns other bits each time.
//
//go:noinline
func Noise() int64 {
	Note(5)
	return int64(checksum)
}

// Guard notes only whether f panics, since a statement with two bad indexes may report either.
func Guard(f func()) {
	defer func() {
		if recover() != nil {
			Note(6)
		}
	}()
	f()
}

// Alternate and the three functions after it pass x through f and g, each in its own way.
func Alternate[T any](x T, n int, f, g func(T) T) T {
	if n == 0 {
		return x
	}
	return Alternate(f(x), n-1, g, f)
}

func Replace[T any](x T, n int, f, g func(T) T) T {
	for i := range n {
		if x = f(x); i == 1 {
			f, g = g, f
		}
		Disturb()
	}
	return g(x)
}

func Delegate[T any](x T, n int, f, g func(T) T) T {
	return Replace(Alternate(x, n, g, f), 1, f, func(x T) T { return Opaque(g)(x) })
}

func Postpone[T any](x T, n int, f, g func(T) T) (result T) {
	defer func() { result = g(result) }()
	defer f(x)
	result = x
	return Alternate(x, n/2, f, f)
}
