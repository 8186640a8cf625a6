package runtime

// report prints the panics that nothing recovered from, and ends the program.
func (p *panicking) report() {
	for each := p; each != nil; each = each.link {
		if older := each.link; older != nil && *efaceOf(&older.value) == *efaceOf(&each.value) {
			older.isRepeated = true
		}
		each.describe()
	}
	p.print()
	if p.fault.number != 0 {
		p.fault.print()
	}
	suspend(func(g *g) *g {
		printGoroutine(g)
		exit(2)
		return nil
	})
}

// describe asks the value's methods for its text. They may panic in turn.
func (p *panicking) describe() {
	if p.isDescribed {
		return
	}
	p.isDescribed = true
	if code := p.textMethod(); code != 0 {
		// A func value that points to the code takes the data word as its argument.
		closure := &code
		p.text = (*(*func(pointer) string)(pointer(&closure)))(efaceOf(&p.value).data)
		p.hasText = true
	}
}

// textMethod returns the code of the value's Error or String method, or 0. Unlike a type assertion, it
// needs no memory.
func (p *panicking) textMethod() uintptr {
	if neverTrue {
		// These calls make the linker keep such methods.
		_, _ = someError.Error(), someStringer.String()
	}
	t := efaceOf(&p.value).typ
	if t == nil || t.methodTable() == nil {
		return 0
	}
	var textFunction any = (func() string)(nil)
	table := t.methodTable()
	for i := range table.count { // They are sorted, so Error comes first.
		m := table.method(i)
		if name := nameAt(m.name).text(); name == "Error" || name == "String" {
			if resolve(m.signature) == pointer(efaceOf(&textFunction).typ) {
				return resolveCode(m.code)
			}
		}
	}
	return 0
}

var (
	someError    error
	someStringer interface{ String() string }
)

// print prints a chain of panics, oldest first.
func (p *panicking) print() {
	if older := p.link; older != nil {
		older.print()
		if older.isRepeated {
			return
		}
		if !older.isExit && !p.isExit {
			print("\t")
		}
	}
	if p.isExit {
		return
	}
	print("panic: ")
	if p.hasText {
		printIndented(p.text)
	} else {
		printValue(*efaceOf(&p.value))
	}
	switch {
	case p.isRecovered && p.isRepeated:
		print(" [recovered, repanicked]")
	case p.isRecovered:
		print(" [recovered]")
	}
	print("\n")
}

// printValue prints a value of a basic kind as a constant, and any other as an address.
func printValue(value eface) {
	t, data := value.typ, value.data
	switch {
	case t == nil:
		print("nil")
		return
	case t.kind > kindComplex128 && t.kind != kindString:
		print("(", t.text(), ") ", data)
		return
	}
	// Only the predeclared types have no package.
	before, after := "", ""
	if t.packagePath() != "" {
		print(t.text())
		switch t.kind {
		case kindString:
			before, after = `("`, `")`
		case kindComplex64, kindComplex128:
		default:
			before, after = "(", ")"
		}
	}
	print(before)
	switch {
	case t.kind == kindString:
		printIndented(*(*string)(data))
	case t.kind == kindBool:
		print(*(*bool)(data))
	case t.kind <= kindUintptr:
		var bits uint64
		memmove(pointer(&bits), data, t.size)
		if unused := (64 - 8*t.size) % 64; t.kind <= kindInt64 {
			print(int64(bits<<unused) >> unused)
		} else {
			print(bits)
		}
	case t.kind == kindFloat32:
		print(*(*float32)(data))
	case t.kind == kindFloat64:
		print(*(*float64)(data))
	case t.kind == kindComplex64:
		print(*(*complex64)(data))
	default:
		print(*(*complex128)(data))
	}
	print(after)
}

//go:noinline
func printIndented(text string) {
	printlock()
	for i := range len(text) {
		printByte(text[i])
		if text[i] == '\n' {
			printByte('\t')
		}
	}
	printunlock()
}

// fatal ends the program with a message and the current goroutine's frames.
//
//go:noinline
func fatal(message string) {
	asAction(func(g *g) *g {
		fatalIn(g, message)
		return nil
	})
}

// fatalIn is fatal for an action. The goroutine may be nil.
//
//go:noinline
func fatalIn(g *g, message string) {
	print("fatal error: ", message, "\n")
	if g != nil {
		printGoroutine(g)
	}
	exit(2)
}
