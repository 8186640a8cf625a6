package runtime

import (
	"internal/runtime/sys"
	_ "unsafe"
)

// An Error is a run-time error.
type Error interface {
	error

	// RuntimeError does nothing. It tells these errors from others.
	RuntimeError()
}

// An errorString is a whole message, so that raising and printing one needs no memory.
type errorString string

func (e errorString) Error() string { return string(e) }
func (errorString) RuntimeError()   {}

// A fixedError is one that every program has. Unlike an errorString it needs no method that forwards
// from a pointer, whose own panic would bring in the allocator.
type fixedError struct{ text string }

func (e *fixedError) Error() string { return e.text }
func (*fixedError) RuntimeError()   {}

var nilError = fixedError{nilDereference}

const (
	runtimeError   = "runtime error: "
	nilDereference = runtimeError + "invalid memory address or nil pointer dereference"
)

// A PanicNilError is what recover returns after panic(nil).
type PanicNilError struct{ _ [0]*PanicNilError }

func (*PanicNilError) Error() string { return "panic called with nil argument" }
func (*PanicNilError) RuntimeError() {}

var panicNil PanicNilError

// An addressError is a fault that a program asked to recover from.
type addressError uintptr

func (addressError) Error() string   { return nilDereference }
func (addressError) RuntimeError()   {}
func (e addressError) Addr() uintptr { return uintptr(e) }

// Package math/bits panics with these.
//
//go:linkname divideError
//go:linkname overflowError
var (
	divideError   error = &fixedError{runtimeError + "integer divide by zero"}
	overflowError error = &fixedError{runtimeError + "integer overflow"}
)

func panicdivide()       { panic(divideError) }
func panicoverflow()     { panic(overflowError) }
func panicshift()        { panic(errorString(runtimeError + "negative shift amount")) }
func panicmakeslicelen() { panic(errorString(runtimeError + "makeslice: len out of range")) }
func panicmakeslicecap() { panic(errorString(runtimeError + "makeslice: cap out of range")) }

func panicunsafeslicelen() { panic(errorString(runtimeError + "unsafe.Slice: len out of range")) }

func panicunsafeslicenilptr() {
	panic(errorString(runtimeError + "unsafe.Slice: ptr is nil and len is not zero"))
}

func panicunsafestringlen() { panic(errorString(runtimeError + "unsafe.String: len out of range")) }

func panicunsafestringnilptr() {
	panic(errorString(runtimeError + "unsafe.String: ptr is nil and len is not zero"))
}

func panicrangestate(state int) {
	const misuse = runtimeError + "range function "
	const done, panicked, exhausted = 0, 2, 3
	switch state {
	case done:
		panic(errorString(misuse + "continued iteration after function for loop body returned false"))
	case panicked:
		panic(errorString(misuse + "continued iteration after loop body panic"))
	case exhausted:
		panic(errorString(misuse + "continued iteration after whole loop exit"))
	}
	panic(errorString(misuse + "recovered a loop body panic and did not resume panicking"))
}

// panicwrap reports a nil receiver to a forwarder whose name has the form pkg.(*T).M.
func panicwrap() {
	name := shortName(functionName(functionAt(sys.GetCallerPC() - 1).nameOffset))
	open := indexByte(name, '(')
	end := open + indexByte(name[open:], ')')
	receiver := name[open+len("(*") : end]
	panic(errorString("value method " + name[:open] + receiver + name[end+1:] +
		" called using nil *" + receiver + " pointer"))
}

// A TypeAssertionError explains a failed type assertion.
type TypeAssertionError struct {
	from, have, want *typeInfo
	missingMethod    string
}

func (*TypeAssertionError) RuntimeError() {}

func (e *TypeAssertionError) Error() string {
	const conversion = "interface conversion: "
	from, want := "interface", e.want.text()
	if e.from != nil {
		from = e.from.text()
	}
	if e.have == nil {
		return conversion + from + " is nil, not " + want
	}
	have := e.have.text()
	if e.missingMethod != "" {
		return conversion + have + " is not " + want + ": missing method " + e.missingMethod
	}
	hint := ""
	if have == want {
		hint = " (types from different scopes)"
		if e.have.packagePath() != e.want.packagePath() {
			hint = " (types from different packages)"
		}
	}
	return conversion + from + " is " + have + ", not " + want + hint
}

func panicdottypeE(have, want, from *typeInfo) {
	panic(&TypeAssertionError{from: from, have: have, want: want})
}

func panicdottypeI(have *itab, want, from *typeInfo) {
	panicdottypeE(have.dynamicType(), want, from)
}

func panicnildottype(want *typeInfo) { panic(&TypeAssertionError{want: want}) }

// A boundsError is an index or a slice expression that is out of range.
type boundsError struct {
	index, limit int
	kind         int
	isNegative   bool
}

// For each kind of check: the message, and that for a negative index.
var boundsMessages = [...][2]string{
	{"index out of range [%] with length #", "index out of range [%]"},
	{"[:%] with length #", "[:%]"},
	{"[:%] with capacity #", "[:%]"},
	{"[%:#]", "[%:]"},
	{"[::%] with length #", "[::%]"},
	{"[::%] with capacity #", "[::%]"},
	{"[:%:#]", "[:%:]"},
	{"[%:#:]", "[%::]"},
	{"cannot convert slice with length # to array or pointer to array with length %"},
}

func (*boundsError) RuntimeError() {}

func (e *boundsError) Error() string {
	return printed(func() {
		message := boundsMessages[e.kind][0]
		if e.isNegative {
			message = boundsMessages[e.kind][1]
		}
		print(runtimeError)
		if message[0] == '[' {
			print("slice bounds out of range ")
		}
		for i := range len(message) {
			switch {
			case message[i] == '#':
				print(e.limit)
			case message[i] != '%':
				print(message[i : i+1])
			case e.isNegative:
				print(e.index)
			default:
				print(uint(e.index))
			}
		}
	})
}

// boundsFailure is called by panicBounds. A pc table says which registers hold the two numbers, or
// gives their values if they are small constants.
func boundsFailure(returnAddress uintptr, registers *[16]int) {
	const indexInRegister, limitInRegister, indexIsSigned = 1, 2, 4
	code := functionAt(returnAddress-1).lookUp(tableBounds, returnAddress-1)
	operands := code / len(boundsMessages)
	e := boundsError{index: operands >> 2 & 31, limit: operands >> 7, kind: code % len(boundsMessages)}
	if operands&indexInRegister != 0 {
		e.index = registers[operands>>3&15]
		e.isNegative = operands&indexIsSigned != 0 && e.index < 0
	}
	if operands&limitInRegister != 0 {
		e.limit = registers[e.limit]
	}
	failure := new(boundsError)
	*failure = e
	panic(failure)
}
