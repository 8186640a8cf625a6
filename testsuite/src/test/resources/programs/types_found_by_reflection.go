// Reflection finds a program's own descriptors by name, even those whose values no code puts in an
// interface. They must be whole.
package main

import "reflect"

type name struct{ first, last string }

func (n *name) String() string { return n.first }

// These are the only mentions of the types.
func recognized(value any) bool {
	switch value.(type) {
	case [3]string, chan name, struct{ A, B string }, **name, *[2]name, [1]struct{ C [2]string }:
		return true
	}
	return false
}

func main() {
	text, named := reflect.TypeFor[string](), reflect.TypeFor[name]()
	for _, made := range []reflect.Type{
		reflect.ArrayOf(3, text),
		reflect.ChanOf(reflect.BothDir, named),
		reflect.StructOf([]reflect.StructField{{Name: "A", Type: text}, {Name: "B", Type: text}}),
		reflect.PointerTo(reflect.PointerTo(named)),
		reflect.PointerTo(reflect.ArrayOf(2, named)),
		reflect.ArrayOf(1, reflect.StructOf([]reflect.StructField{{Name: "C", Type: reflect.ArrayOf(2, text)}})),
	} {
		first, second := reflect.New(made).Elem().Interface(), reflect.New(made).Elem().Interface()
		if !recognized(first) {
			println(made.String(), "is not the program's type")
		}
		if first != second || !map[any]bool{first: true}[second] {
			println("two zero values of", made.String(), "differ")
		}
	}
}
