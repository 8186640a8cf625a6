// Initializers that can be noticed must run, although nothing uses their variables.
package main

import (
	"reflect"
	"sync"
)

type box struct{ next *box }

func (b *box) method() {}

var (
	effects int
	shared  = new(box)
)

func count() *box { effects++; return nil }

func throughParameter(b *box) *box { b.next = b; return b }

func throughReassigned() *box {
	b := &box{}
	b = shared.next
	b.next = nil
	return b
}

func calls(f func() *box) *box { return f() }

func generic[T any](value T) *T {
	if effects > 0 {
		count()
	}
	return &value
}

var (
	_1 = count()
	_2 = &box{next: count()}
	_3 = []any{1, map[int]*box{1: count()}}
	_4 = calls(count)
	_5 = generic(1)
	_6 = throughParameter(shared)
	_7 = func() bool { effects += 10; return shared.next == shared }()
	_8 = throughReassigned()
)

// These are harmless, and used only through other variables.

func made(next *box) *box {
	b := new(box)
	b.next = next
	return b
}

var (
	inner   = made(shared)
	outer   = []*box{{made(inner)}}
	address = &outer
	once    = sync.OnceValue(func() *box { return (*address)[0].next.next })
	bound   = made(nil).method
)

// A method that nothing calls still makes its type implement an interface.

type marked struct{}

func (marked) mark(box) {}

// This type is compared only as a key.
type key struct {
	name  string
	value float64
}

func main() {
	if effects != 15 || !_7 || shared.next != nil {
		println("an initializer did not run:", effects)
	}
	if once() != inner || inner.next != shared || bound == nil {
		println("a variable lacks its value")
	}
	var value any = marked{}
	type marker interface{ mark(box) }
	if _, ok := value.(marker); !ok || !reflect.TypeOf(value).Implements(reflect.TypeFor[marker]()) {
		println("a method is missing")
	}
	if m := (map[key]int{{"a", 1}: 2}); m[key{"a", float64(effects - 14)}] != 2 {
		println("a key is missing")
	}
}
