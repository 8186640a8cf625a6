// A type that becomes an interface only in a function that always panics keeps its methods.
package main

type failure struct{}

func (failure) Error() string { return "kept" }

//go:noinline
func fail() { panic(failure{}) }

func main() {
	defer func() {
		if got := recover().(error).Error(); got != "kept" {
			println("got", got)
		}
	}()
	fail()
}
