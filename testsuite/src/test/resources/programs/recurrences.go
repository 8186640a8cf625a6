// A loop that loads what its last round stored gives the same from a register, at any overlap and
// up to a panic.
package main

type number interface{ uint8 | int64 | float64 }

//go:noinline
func at[T number](values []T, index int) T { return values[index] }

// pairs gives each loop, and its twin whose loads the compiler cannot see.
func pairs[T number]() [][2]func(a, b []T) {
	return [][2]func(a, b []T){
		{func(a, b []T) {
			for i := 1; i < len(b); i++ {
				a[i] = a[i-1] + b[i]
			}
		}, func(a, b []T) {
			for i := 1; i < len(b); i++ {
				a[i] = at(a, i-1) + b[i]
			}
		}},
		{func(a, b []T) {
			for i := len(b) - 1; i >= 2; i -= 2 {
				a[i-2] = a[i]*3 - b[i]
			}
		}, func(a, b []T) {
			for i := len(b) - 1; i >= 2; i -= 2 {
				a[i-2] = at(a, i)*3 - b[i]
			}
		}},
		{func(a, b []T) {
			for i := range b {
				a[i+1] = a[i]
			}
		}, func(a, b []T) {
			for i := range b {
				a[i+1] = at(a, i)
			}
		}},
		{func(a, b []T) {
			for i := range b {
				a[i+1] = a[i] + 1
				b[i] = 7
			}
		}, func(a, b []T) {
			for i := range b {
				a[i+1] = at(a, i) + 1
				b[i] = 7
			}
		}},
	}
}

func outcome[T number](loop func(a, b []T), start, length int) (all [32]T, panicked bool) {
	for i := range all {
		all[i] = T(i * i % 23)
	}
	defer func() { panicked = recover() != nil }()
	loop(all[8:16], all[start:start+length])
	return
}

func check[T number]() {
	for number, pair := range pairs[T]() {
		for start := range 20 {
			for length := range 12 {
				got, gotPanic := outcome(pair[0], start, length)
				want, wantPanic := outcome(pair[1], start, length)
				if got != want || gotPanic != wantPanic {
					println("loop", number, "differs at", start, length)
				}
			}
		}
	}
}

func main() {
	check[uint8]()
	check[int64]()
	check[float64]()
}
