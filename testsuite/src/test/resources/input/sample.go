// Package sample has one of most things that Go has, and imports nothing that needs building.
package sample

import "unsafe"

type Number interface {
	~int | ~int64 | ~float64
}

type Shape interface {
	Area() float64
	error
}

type (
	Celsius  float32
	Alias    = map[string][]*Node[int]
	Set[K comparable] = map[K]struct{}
	Node[T any] struct {
		Next, prev *Node[T] `tag:"x"`
		Value      T
	}
	Square struct {
		*Node[string]
		side [2]float64
		_    int8
	}
)

const (
	First Celsius = iota * 1.5
	Second
	Big   = 1 << 70 >> 68
	Text  = "a\tb\u00e9" + `raw`
	Turn  = 2i + 'x'
	Width = unsafe.Sizeof(Square{}) + uintptr(len(Text))
)

var (
	Table       = [...]struct{ a, b int }{1: {1, 2}, {b: 0x1F}}
	Index, Last = Alias{"k": {{Value: 3}, nil}}, Sum(1.5, 2)
	shape Shape = &Square{}
)

func (s Square) Area() float64  { return s.side[0] * s.side[1] }
func (s *Square) Error() string { return s.Value[1:] + Text }

func (n *Node[T]) All(yield func(int, T) bool) {
	for i := 0; n != nil && yield(i, n.Value); i++ {
		n = n.Next
	}
}

func Sum[T Number](values ...T) (total T) {
	for _, value := range values {
		total += max(value, 0)
	}
	return
}

func Map[S ~[]E, E, R any](s S, f func(E) R) []R {
	result := make([]R, 0, len(s))
	for i := range len(s) {
		result = append(result, f(s[i]))
	}
	return result
}

//go:noinline
func Classify(x any, in <-chan int, out chan<- string) (n int, err error) {
	defer func() {
		if reason, ok := recover().(error); ok {
			err = reason
		}
	}()
	switch v := x.(type) {
	case nil, bool:
		goto done
	case Shape:
		go v.Area()
		n = int(Shape.Area(v)) % 7
	case []byte:
		n = copy(v[1:2:3], string(v)) &^ -n
	}
outer:
	for i, value := range Index["k"][0].All {
		select {
		case m, ok := <-in:
			if !ok || m<<uint(i) >= value {
				continue outer
			} else if m == 2 {
				break outer
			}
		case out <- string(rune(value)):
		default:
			panic(shape)
		}
	}
done:
	switch set := (Set[int]{n: {}}); {
	case real(complex(1, Last)) > 1:
		delete(set, 1)
		fallthrough
	default:
		clear(set)
		n, Table[1].a = *new(int), len(Map([]int{n}, func(x int) *int { return &x }))
	}
	return n + int(*(*uint8)(unsafe.Add(unsafe.Pointer(&Table), 1))), nil
}
