// Tables exercises each table that the linker builds for the runtime.
package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"weak"
)

var version = "unset"

var fromAssembly struct {
	pointer *[64]int
	number  int
}

// Too large for the compiler to give it a pointer mask.
var large struct {
	padding [300]int
	entries [20000]struct {
		number  int
		pointer *[64]int
	}
}

var unusedMap = map[string]int{"a": 1, "b": len(os.Args)}

type greeter struct{}

func (greeter) String() string { return "by interface" }
func (greeter) Named() string  { return "by name" }
func (greeter) Unused() string { return "never" }

func caller() string {
	pc, _, _, _ := runtime.Caller(0)
	frame, _ := runtime.CallersFrames([]uintptr{pc + 1}).Next()
	return frame.Function
}

func recovered() (result any) {
	for range 1 {
		defer func() { result = recover() }()
	}
	panic("recovered")
}

//go:noinline
func store(slot **[64]int) weak.Pointer[[64]int] {
	*slot = new([64]int)
	return weak.Make(*slot)
}

func main() {
	first, second := store(&fromAssembly.pointer), store(&large.entries[19999].pointer)
	runtime.GC()
	fmt.Println(first.Value() != nil, second.Value() != nil, fromAssembly.number)
	fmt.Println(greeter{}, reflect.ValueOf(greeter{}).MethodByName("Named").Call(nil)[0])
	fmt.Println(reflect.SliceOf(reflect.TypeOf(greeter{})) == reflect.TypeOf([]greeter{}))
	fmt.Println(caller(), recovered())
	info, _ := debug.ReadBuildInfo()
	fmt.Println(version, runtime.Version(), info.Path)
	fmt.Printf("%.4x\n", sha256.Sum256(nil))
}
