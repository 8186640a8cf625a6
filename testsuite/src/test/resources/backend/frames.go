// Exercises calling conventions, bulk copies, write barriers, stack maps and the lines of panics.
package main

import (
	"reflect"
	"runtime"
	"sync/atomic"
)

type wide struct {
	a, b, c, d, e *int
	f             float32
	g             int8
	h             string
}

//go:noinline
func many(a int8, w wide, x float64, big [5]*int, v wide, z struct{}, y uint16) ([3]*int, wide, int8, wide) {
	grow(50)
	runtime.GC()
	return [3]*int{big[4], w.e, v.a}, v, a + int8(y) + int8(x), w
}

//go:noinline
func grow(n int) int {
	var pad [100]int
	if pad[n%100] = n; n == 0 {
		return 0
	}
	return grow(n-1) + pad[7]
}

func conventions() {
	one, two := 1, 2
	w, v := wide{e: &one, f: 1.5, h: "w"}, wide{a: &two, g: -3, h: "v"}
	r, s, t, u := many(-5, w, 2, [5]*int{4: &two}, v, struct{}{}, 9)
	println(*r[0], *r[1], *r[2], s.g, s.h, t, u.f, u.h)
	var in []reflect.Value
	for _, x := range []any{int8(1), w, 3.0, [5]*int{}, v, struct{}{}, uint16(4)} {
		in = append(in, reflect.ValueOf(x))
	}
	out := reflect.ValueOf(many).Call(in)
	println(out[2].Int(), out[3].Interface().(wide).h)
}

//go:noinline
func bulk[T any]() {
	var box struct {
		before byte
		x, y   T
		after  byte
	}
	box.before, box.after = 1, 2
	bytes := reflect.ValueOf(&box.x).Elem().Bytes()
	for i := range bytes {
		bytes[i] = byte(i*7 + 1)
	}
	var zero T
	box.y, box.x = box.x, zero
	sum := 0
	for i, b := range reflect.ValueOf(&box.y).Elem().Bytes() {
		sum = sum*3 + int(b) + 1000*int(bytes[i])
	}
	println(len(bytes), sum, box.before, box.after)
}

type cell struct {
	left, right *cell
	weight      float64
}

// Floats stay in registers across pointer stores, while another goroutine keeps marking.
func barriers() {
	var stop atomic.Bool
	go func() {
		for !stop.Load() {
			runtime.GC()
		}
	}()
	cells := make([]*cell, 64)
	for i := range cells {
		cells[i] = &cell{weight: float64(i)}
		cells[i].left, cells[i].right = cells[i], cells[i]
	}
	x, y := 0.5, 0.25
	var a, b, c, d, e, f, g, h, j int
	for i := range 3_000_000 {
		p, q := cells[i&63], cells[i*7&63]
		if i&255 == 0 {
			p.left = &cell{q, p, 1}
		}
		p.left, p.right, q.left = q.right, p.left, p.right
		x, y = y+p.left.weight, x*0.5
		a, b, c, d, e, f, g, h, j = b+i, c^a, d+b, e^c, f+d, g^e, h+f, j^g, a+h
	}
	stop.Store(true)
	println(x, y, a, b, c, d, e, f, g, h, j)
}

func report(f func()) {
	defer func() {
		frames := make([]uintptr, 16)
		next := runtime.CallersFrames(frames[:runtime.Callers(2, frames)])
		for frame, more := next.Next(); more; frame, more = next.Next() {
			if frame.Function[:5] == "main." {
				print(frame.Line, " ")
			}
		}
		println(recover().(error).Error())
	}()
	f()
}

func inner(p *cell) float64 {
	return p.left.weight
}

type far struct {
	pad  [1 << 20]byte
	last int
}

var (
	sink     int
	minus    = -1
	huge     = uint64(1) << 63
	nothing  *cell
	distant  *far
	elements = make([]int, 3, 40)
)

func panics() {
	report(func() { sink = elements[minus] })
	report(func() { sink = elements[huge] })
	report(func() { sink = elements[1000] })
	report(func() { sink = len(elements[50:]) })
	report(func() { sink = len(elements[:2:41]) })
	report(func() { sink = [100]int{}[minus] })
	report(func() { sink = [4]int(elements)[0] })
	report(func() { sink = 1 / (minus + 1) })
	report(func() { sink = distant.last })
	report(func() { sink = int(inner(&cell{})) })
	report(func() {
		weight := nothing.weight
		sink = 77
		sink += int(weight)
	})
	println(sink, int64(huge)/int64(minus), int64(huge)%int64(minus))
}

func main() {
	conventions()
	bulk[[3]byte]()
	bulk[[13]byte]()
	bulk[[24]byte]()
	bulk[[47]byte]()
	bulk[[193]byte]()
	bulk[[1000]byte]()
	bulk[[2051]byte]()
	barriers()
	panics()
}
