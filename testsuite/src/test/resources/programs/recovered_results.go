// Results that a deferred call has set survive the exit after a recovery, which has to spill.
package main

type small struct {
	a, b int8
	c, d bool
	e    int16
}

//go:noinline
func three(first, second, third small, fails bool) (x, y, z small) {
	x, y, z = first, second, third
	defer func() {
		recover()
		z = small{a: third.a, c: true, d: true, e: 1}
	}()
	if fails {
		panic("failed")
	}
	return
}

func main() {
	one, two := small{1, 2, true, false, 3}, small{4, 5, false, true, 6}
	for _, fails := range []bool{false, true} {
		x, y, z := three(one, two, small{a: 7}, fails)
		if x != one || y != two || z != (small{7, 0, true, true, 1}) {
			println("fails:", fails, "gives", z.a, z.b, z.c, z.d, z.e)
		}
	}
}
