package runtime

// eachCall shows the calls of the source from a frame upwards, until visit returns false. Forwarders
// are left out, unless they are where a panic began.
//
//go:noinline
func (f *frame) eachCall(visit func(pc uintptr, call sourceCall) bool) {
	callee := uint8(0)
	for ; f.function != nil; f.next() {
		for pc := f.pc; pc != 0; {
			call := f.function.sourceCallAt(pc)
			shown := call.id != idWrapper || callee == idPanic || callee == idFault || callee == idPanicWrap
			if shown && !visit(pc, call) {
				return
			}
			callee, pc = call.id, call.outer
		}
	}
}

// printGoroutine prints a blank line and the youngest frames of a suspended goroutine.
func printGoroutine(g *g) {
	print("\n")
	printFrames(g)
}

//go:noinline
func printFrames(g *g) {
	const mostFrames = 100
	print("goroutine ", g.id, " [", stateNames[g.state], "]:\n")
	var f frame
	f.startIn(g)
	count := 0
	f.eachCall(func(pc uintptr, call sourceCall) bool {
		name := functionName(call.nameOffset)
		if call.id == idPanic && count > 0 {
			name = "panic"
		}
		if isInRuntime(name) {
			return true
		}
		if count++; count > mostFrames {
			print("...additional frames elided...\n")
			return false
		}
		printName(name)
		if call.outer == 0 && f.function.argumentSize == 0 {
			print("()")
		} else {
			print("(...)")
		}
		printPosition(f.function, pc, call.outer == 0)
		return true
	})
	if creator := functionAt(g.createdAt - 1); creator != nil {
		print("created by ")
		printName(functionName(creator.sourceCallAt(g.createdAt - 1).nameOffset))
		if g.parent != 0 {
			print(" in goroutine ", g.parent)
		}
		printPosition(creator, g.createdAt-1, true)
	}
}

func printAllGoroutines(except *g) {
	g := scheduler.newest
	for g != nil && g.older != nil {
		g = g.older
	}
	for ; g != nil; g = g.newer {
		if g != except {
			printGoroutine(g)
		}
	}
}

//go:noinline
func printPosition(f *function, pc uintptr, withOffset bool) {
	file, line := f.position(pc)
	if f.files == 0 {
		print("\n\tin the runtime\n")
		return
	}
	print("\n\t", file, ":", line)
	if withOffset {
		print(" +", hex(pc+1-f.entry()))
	}
	print("\n")
}

//go:noinline
func printName(name string) {
	before, gap, after := splitName(name)
	print(before, gap, after)
}

func shortName(name string) string {
	before, gap, after := splitName(name)
	return before + gap + after
}

// splitName puts dots in place of a function's type arguments.
func splitName(name string) (before, gap, after string) {
	open, end := indexByte(name, '['), len(name)
	for end > 0 && name[end-1] != ']' {
		end--
	}
	if open < 0 || end <= open {
		return name, "", ""
	}
	return name[:open], "[...]", name[end:]
}

//go:noinline
func indexByte(text string, wanted byte) int {
	for i := range len(text) {
		if text[i] == wanted {
			return i
		}
	}
	return -1
}
