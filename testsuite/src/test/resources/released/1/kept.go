// Package kept puts each kind of statement and expression into export data: the bodies of generic
// functions are compiled by the importer. It imports nothing that a later release would rebuild.
package kept

import "unsafe"

const (
	Big      = 1 << 70
	Third    = 1.0 / 3
	Turn     = 2i
	Greeting = "kept"
)

type Number interface{ ~int | ~float64 }

type Pair[K comparable, V any] struct {
	Key   K `json:"key"`
	Value V
}

type Named = Pair[string, int]

func (p Pair[K, V]) Get() V { return p.Value }

type Counter struct{ total int }

func (c *Counter) Add(n int) { c.total += n }

var (
	Shared Counter
	held   *int
)

// Hold makes its argument escape, which importers learn from a summary.
//
//go:noinline
func Hold(p *int) { held = p }

func Held() int { return *held }

// Bonus is in assembly.
func Bonus() int

func Each[T any](items ...T) func(func(int, T) bool) {
	return func(yield func(int, T) bool) {
		for i, item := range items {
			if !yield(i, item) {
				return
			}
		}
	}
}

func Operators[T ~int](a, b T) [8]T {
	var result [8]T
	result[0] = a + b*2 - a/b + a%b
	result[1] = a&b | a ^ b&^1
	result[2] = a<<2 + a>>1
	result[3] = -a + ^b
	if a > b && a >= b && !(a < b || a <= b) && a != b {
		result[4]++
	}
	result[5] = min(a, b) + max(a, b)
	result[6] = T(real(complex(float64(a), 1)) + imag(Turn))
	result[7] = T(unsafe.Sizeof(a))
	return result
}

func Containers[T Number](value T) T {
	table := map[string]*Pair[int, T]{"a": {1, value}}
	list := append(make([]T, 1, 4), table["a"].Value, *new(T))
	copy(list[:1:2], list[1:])
	delete(table, "a")
	if _, found := table["a"]; found {
		clear(list)
	}
	pair := &Pair[int, T]{Value: list[0]}
	bound, unbound := pair.Get, Pair[int, T].Get
	return bound() + unbound(*pair) + T(len(list)+cap(list))
}

func Control[T any](value T) (text string) {
	defer func() { text += recover().(string) }()
	switch held := any(value).(type) {
	case string:
		text = held
	case nil, int:
		text = "number"
	}
	values := make(chan string)
	go func() { values <- " sent"; close(values) }()
	text += <-values
	select {
	case _, open := <-values:
		if !open {
			text += " closed"
		}
	case (chan int)(nil) <- 1:
	}
rounds:
	for i := 0; ; i++ {
		switch i {
		case 0:
			fallthrough
		case 1:
			Shared.Add(1)
			continue
		default:
			break rounds
		}
	}
	for i, word := range Each(" one", " two") {
		if i == Shared.total-1 {
			goto done
		}
		text += word
	}
done:
	panic(" recovered")
}
