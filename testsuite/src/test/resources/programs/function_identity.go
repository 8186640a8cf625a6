// A function's address names that function, even if its code starts with an inlined call.
package main

import (
	"runtime"
	"unsafe"
)

func first(p *int) int   { return *p }
func loads(p *int) int   { return first(p) }
func double(p *int) int  { return 2 }
func returns(p *int) int { return double(p) }

func check(f func(*int) int, want string) {
	if got := runtime.FuncForPC(**(**uintptr)(unsafe.Pointer(&f))).Name(); got != want {
		println("got", got, "want", want)
	}
}

func main() {
	check(loads, "main.loads")
	check(returns, "main.returns")
}
