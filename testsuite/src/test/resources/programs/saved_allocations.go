// What need not allocate does not, and what shares memory to save an allocation still behaves.
package main

import "runtime"

var (
	text   = "a string that is longer than any buffer in a frame"
	kept   []int
	sink   any
	number int
)

func allocations(name string, want uint64, f func()) {
	var before, after runtime.MemStats
	f()
	runtime.ReadMemStats(&before)
	for range 100 {
		f()
	}
	runtime.ReadMemStats(&after)
	if got := (after.Mallocs - before.Mallocs) / 100; got != want {
		println(name, "allocates", got, "times, want", want)
	}
}

func expect(name string, holds bool) {
	if !holds {
		println(name, "is wrong")
	}
}

//go:noinline
func sum(b []byte) (n int) {
	for _, c := range b {
		n += int(c)
	}
	return n
}

//go:noinline
func spoil(b []byte) { b[0] = '!' }

type holder struct{ b []byte }

//go:noinline
func (h *holder) spoil() { copy(h.b, "!") }

//go:noinline
func isNil(s string) bool { return []byte(s) == nil }

func sharedBytes() {
	allocations("reading bytes", 0, func() { number = sum([]byte(text)) })
	spoil([]byte(text))
	(&holder{[]byte(text)}).spoil()
	b := []byte(text)
	apply(func() { b[0] = '!' })
	_ = append([]byte(text)[:0], '!')
	clear([]byte(text))
	expect("a string after writes to its bytes", text[0] == 'a')
	expect("the bytes of an empty string", !isNil(""))
}

//go:noinline
func apply(f func()) { f() }

//go:noinline
func upTo(n int) []int {
	var s []int
	for i := range n {
		s = append(s, i)
	}
	return s
}

//go:noinline
func pointers(n int) []*int {
	var s []*int
	for i := range n {
		s = append(s, &i)
		runtime.GC()
	}
	return s
}

//go:noinline
func changedAfterStore(n int) {
	var s []int
	for i := range n {
		s = append(s, i)
	}
	kept = s
	s[0] = 7
}

//go:noinline
func forks(n int) []int {
	var s, older []int
	for i := range n {
		older = s
		s = append([]int(nil), i)
		expect("an older array", i == 0 || older[0] == i-1)
	}
	return s
}

//go:noinline
func staysHere(n int) (total int) {
	var s, older []int
	for i := range n {
		older, s = s, nil
		s = append(s, i)
		total += len(older)
		expect("an older round", i == 0 || older[0] == i-1)
	}
	return total
}

func appends() {
	allocations("a short local slice", 0, func() { staysHere(1) })
	allocations("a short result", 1, func() { kept = upTo(4) })
	expect("no elements", upTo(0) == nil)
	for n := 1; n < 7; n++ {
		first, second := upTo(n), pointers(n)
		upTo(n)[0] = 9
		expect("a result", first[0] == 0 && first[n-1] == n-1 && *second[0] == 0 && *second[n-1] == n-1)
	}
	changedAfterStore(2)
	expect("a stored slice", kept[0] == 7)
	forks(3)
	staysHere(3)
}

func constants() {
	word, large, changed := "word", 2000, 3000
	allocations("boxed constants", 0, func() { sink, sink = word, large })
	read := func() int { return changed }
	changed++
	expect("a variable that changes", read() == 3001)
}

type counter struct{ n int }

func (c *counter) Add()       { c.n++ }
func (c *counter) Count() int { return c.n }

func newAdder() interface{ Add() } { return new(counter) }

func assertions() {
	allocations("an assertion on a known type", 0, func() {
		adder := newAdder()
		adder.Add()
		number = adder.(interface{ Count() int }).Count()
	})
	_, ok := newAdder().(interface{ Missing() })
	expect("assertions", number == 1 && !ok)
}

func main() {
	sharedBytes()
	appends()
	constants()
	assertions()
}
