package runtime

// A frame is a position in a walk up the current stack or a suspended one.
//
//	      amd64                      arm64
//	      arguments                  arguments
//	top:  .                    top:  the caller's return address
//	      return address             the caller's saved frame pointer
//	      saved frame pointer        locals
//	      locals               sp:   return address
//	sp:   outgoing arguments         saved frame pointer
type frame struct {
	function *function // nil after the last frame
	pc       uintptr   // an address inside the instruction at which it stands
	sp, top  uintptr
	size     uintptr
	link     uintptr // the return address of a function that has not saved it
	faulted  bool    // it stands at a fault, and not at a call
	dynamic  *dynamicCall
}

// startAfter begins a walk at the frame to which a call returns.
func (f *frame) startAfter(returnAddress, sp uintptr) {
	*f = frame{dynamic: thread.current.dynamic}
	f.enter(returnAddress-1, sp)
}

// startIn begins a walk at the youngest frame of a suspended goroutine.
//
//go:noinline
func (f *frame) startIn(g *g) {
	*f = frame{link: g.link, dynamic: g.dynamic}
	if c := g.interrupted; c != nil {
		f.link = c.link()
		f.enter(c.pc, c.sp)
	} else {
		f.enter(g.pc-1, g.sp)
	}
}

//go:noinline
func (f *frame) enter(pc, sp uintptr) {
	if pc != f.pc { // A deep stack is mostly one call over and over.
		f.pc = pc
		if f.function = functionAt(pc); f.function == nil {
			return
		}
		f.size = uintptr(f.function.decode(f.function.frameSizes, pc))
	}
	f.sp, f.top = sp, sp+f.size
	if !hasLinkRegister {
		f.top += wordSize
	}
	if f.dynamic != nil && f.dynamic.code == f.function.entry() {
		for uintptr(pointer(f.dynamic)) < sp {
			f.dynamic = f.dynamic.outer
		}
		f.top += f.dynamic.size
	}
}

// next moves to the caller.
//
//go:noinline
func (f *frame) next() {
	if f.function.flags&flagTopFrame != 0 {
		f.function = nil
		return
	}
	returnAddress, sp := f.link, f.top
	if !hasLinkRegister {
		returnAddress = *wordAt(f.top - wordSize)
	} else if f.top != f.sp {
		returnAddress = *wordAt(f.sp)
	}
	if f.faulted = f.function.id == idFault; !f.faulted {
		f.enter(returnAddress-1, sp)
		return
	}
	if hasLinkRegister {
		f.link = *wordAt(sp)
		sp += 2 * wordSize
	}
	f.enter(returnAddress, sp)
}

// arguments returns the address of the first argument on the stack.
func (f *frame) arguments() uintptr {
	if hasLinkRegister {
		return f.top + wordSize
	}
	return f.top
}

// localsEnd returns the address from which the offsets of locals count.
func (f *frame) localsEnd() uintptr {
	if hasLinkRegister {
		return f.top - wordSize
	}
	return f.top - 2*wordSize
}

// framePointer returns where the caller's frame pointer is saved, if the frame has a size.
func (f *frame) framePointer() uintptr {
	if hasLinkRegister {
		return f.sp - wordSize
	}
	return f.localsEnd()
}

// A visitor is shown the addresses of words that hold pointers. Some may hold stale ones.
type visitor func(slot uintptr)

//go:noinline
func (visit visitor) mask(start, mask, words uintptr) {
	for i := uintptr(0); i < words; i++ {
		if byteAt(mask+i/8)>>(i%8)&1 != 0 {
			visit(start + i*wordSize)
		}
	}
}

// stackMaps is a list of masks, which follow it.
type stackMaps struct{ count, words uint32 }

func (maps *stackMaps) mask(index int) uintptr {
	return uintptr(pointer(maps)) + 8 + uintptr(index)*uintptr((maps.words+7)/8)
}

// A stackObject is a variable whose address is taken. It is live only while something points to it.
type stackObject struct {
	offset             int32
	size, pointerBytes uint32
	mask               uint32
}

// visitLive shows the live pointers of a frame, and returns its stack objects.
func (f *frame) visitLive(visit visitor) []stackObject {
	function, pc := f.function, f.pc
	if f.faulted { // There is no map for the fault, and only deferred calls can still run.
		if function.deferReturn == 0 {
			return nil
		}
		pc = function.entry() + uintptr(function.deferReturn)
	}
	index := max(0, function.lookUp(tableStackMaps, pc))
	if maps := (*stackMaps)(pointer(function.data(dataArgumentMaps))); maps != nil {
		visit.mask(f.arguments(), maps.mask(index), uintptr(maps.words))
	} else if function.argumentSize == unknownArgumentSize && function.id == idWrapper {
		f.visitReflectStub(visit)
	}
	if maps := (*stackMaps)(pointer(function.data(dataLocalMaps))); maps != nil && f.size != 0 {
		visit.mask(f.localsEnd()-uintptr(maps.words)*wordSize, maps.mask(index), uintptr(maps.words))
	}
	if list := function.data(dataStackObjects); list != 0 {
		return (*[1 << 26]stackObject)(pointer(list + wordSize))[:*wordAt(list)]
	}
	return nil
}

// addressOf returns where a stack object is, or 0 if the frame does not hold it yet.
func (f *frame) addressOf(object *stackObject) uintptr {
	switch {
	case object.offset >= 0:
		return f.arguments() + uintptr(object.offset)
	case f.size == 0:
		return 0
	}
	return f.localsEnd() + uintptr(object.offset)
}

func (visit visitor) object(address uintptr, object *stackObject) {
	mask := firstmoduledata.readOnlyData + uintptr(object.mask)
	visit.mask(address, mask, uintptr(object.pointerBytes/wordSize))
}

// visitReflectStub shows the pointers of the assembly through which reflect receives calls. It has
// no maps, but keeps a description of the call where its first outgoing argument goes.
func (f *frame) visitReflectStub(visit visitor) {
	type description struct {
		_    uintptr
		mask *struct {
			words uint32
			bits  uintptr
		}
		parameterSize uintptr
	}
	outgoing := f.sp
	if hasLinkRegister {
		outgoing += wordSize
	}
	call := (*description)(pointer(*wordAt(outgoing)))
	words := uintptr(call.mask.words)
	if hasResults := byteAt(outgoing+4*wordSize) != 0; !hasResults {
		words = min(words, call.parameterSize/wordSize)
	}
	visit.mask(f.arguments(), call.mask.bits, words)
	saved := (*registers)(pointer(f.sp + stubRegistersOffset))
	for i := range saved.pointers {
		visit(uintptr(pointer(&saved.pointers[i])))
	}
}
