// Code that is compiled for a known function argument or capture behaves as the general code does.
package main

import (
	"runtime"
	"slices"
	"strings"
	"testing"
)

func up(a, b int) int   { return a - b }
func down(a, b int) int { return b - a }

// visit is recursive, and so never inlined.
func visit[T any](depth int, value T, look func(*T)) {
	if depth > 0 {
		visit(depth-1, value, look)
	}
	look(&value)
}

var seen int

func count(value *int) { seen += *value }

func whoCalls(*int) {
	pc, _, _, _ := runtime.Caller(1)
	if name := runtime.FuncForPC(pc).Name(); name != "main.visit[...]" {
		println("the caller is", name)
	}
}

//go:noinline
func apply(f func(int) int) int { return f(5) }

func captured(other bool) (fixed, chosen int) {
	twice := func(n int) int { return 2 * n }
	either := twice
	if other {
		either = func(n int) int { return 3 * n }
	}
	return apply(func(n int) int { return twice(n) }), apply(func(n int) int { return either(n) })
}

func isBlank(c byte) bool {
	switch c {
	case '\t', '\n', ' ', '0', '1', 'H':
		return true
	}
	return false
}

func main() {
	values := []int{5, 3, 9, 1, 7, 2, 8, 6, 4, 0, 13, 11, 12, 10}
	slices.SortFunc(values, up)
	first := values[0]
	slices.SortFunc(values, down)
	if first != 0 || values[0] != 13 || !slices.IsSortedFunc(values, down) {
		println("sorted wrongly")
	}
	visit(1, 0, whoCalls)
	if allocations := testing.AllocsPerRun(1, func() { visit(3, 1, count) }); allocations != 0 || seen != 8 {
		println("visit makes", allocations, "allocations and sees", seen)
	}
	for _, other := range []bool{false, true} {
		if fixed, chosen := captured(other); fixed != 10 || (chosen == 15) != other {
			println("captured functions give", fixed, chosen)
		}
	}
	for c := range 256 {
		if isBlank(byte(c)) != (strings.IndexByte("\t\n 01H", byte(c)) >= 0) {
			println("the switch is wrong about", c)
		}
	}
}
