// An address that reflect returns as an integer keeps its object alive once it is converted, even
// if the statement makes more calls.
package main

import (
	"reflect"
	"runtime"
	"unsafe"
	"weak"
)

var watched weak.Pointer[[64]int]

//go:noinline
func fresh() reflect.Value {
	object := new([64]int)
	watched = weak.Make(object)
	return reflect.ValueOf(object)
}

func survives() bool {
	runtime.GC()
	return watched.Value() != nil
}

//go:noinline
func report(address unsafe.Pointer, alive bool) {
	if !alive {
		println("the object at", address, "was collected")
	}
}

func main() {
	report(unsafe.Pointer(fresh().Pointer()), survives())
	report(unsafe.Pointer((*int)(unsafe.Pointer(fresh().Elem().UnsafeAddr()))), survives())
}
