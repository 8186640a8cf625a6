package p

type Number interface{ ~int | ~float64 }
type Predicate[T any] func(T) bool
type Set[T comparable] = map[T]bool

func sum[T Number](values ...T) (total T) { return }
func same[T any](x T) T                   { return x }
func zero[T any]() (x T)                  { return }
func pair[A, B any](A, B)                 {}
func test[T any](T, Predicate[T])         {}
func isType[T any](x error) bool          { _, ok := x.(T); return ok }

func _(both chan int, receiving Predicate[<-chan int], n int) {
	var _ float64 = sum(1, 2.5)
	var _ func(string) string = same
	pair[any](n, n)
	test(both, receiving)

	sum(1, /* ERROR in call to sum, mismatched types untyped int and untyped string (cannot infer T) */ "")
	sum[/* ERROR string does not satisfy Number (string missing in ~int | ~float64) */ string]()
	zero /* ERROR in call to zero, cannot infer T (declared at p.go:9:11) */ ()
	_ = /* ERROR cannot use generic function same without instantiation */ same
	var _ Set[/* ERROR []int does not satisfy comparable */ []int]
}
