package runtime

import _ "unsafe"

// An attachment is a finalizer, a cleanup or a weak pointer. Its key is the address that it watches.
type attachment struct {
	entry
	kind    attachmentKind
	task    interface{ run(object pointer) }
	object  pointer  // set once a finalizer is due
	weak    *uintptr // the address, or 0 once the object is unreachable
	nextDue *attachment
}

type attachmentKind uint8

const (
	finalizerKind attachmentKind = iota
	cleanupKind
	weakKind
)

var attachments struct {
	table
	due       *attachment
	hasRunner bool
}

func attach(object pointer, a *attachment) {
	forceToHeap(object)
	collector.afterMarking = settleAttachments
	attachments.add(uintptr(object), &a.entry)
	KeepAlive(object)
}

func findAttachment(object pointer, kind attachmentKind) *attachment {
	for e := attachments.find(uintptr(object)); e != nil; e = e.next.seek(uintptr(object)) {
		if a := (*attachment)(pointer(e)); a.kind == kind {
			return a
		}
	}
	return nil
}

// eachUnreached shows the attachments of one kind whose objects are not marked.
//
//go:noinline
func eachUnreached(kind attachmentKind, visit func(*attachment)) {
	attachments.each(func(e *entry) {
		if a := (*attachment)(pointer(e)); a.kind == kind && isUnmarked(a.key) {
			visit(a)
		}
	})
}

func settleAttachments() {
	// What a finalizer can reach must last until it has run, so chains are finalized from their heads.
	eachUnreached(finalizerKind, func(a *attachment) {
		from := startOf(positionOf(a.key))
		for to := starts.skip(from+1, heap.top, 0); from < to; from++ {
			if pointers.has(from) {
				mark(*wordAt(addressOf(from)))
			}
		}
		drain()
	})
	eachUnreached(weakKind, func(a *attachment) {
		*a.weak = 0
		attachments.remove(&a.entry)
	})
	eachUnreached(finalizerKind, func(a *attachment) {
		a.object = pointer(a.key)
		mark(a.key)
		a.becomeDue()
	})
	drain()
	eachUnreached(cleanupKind, (*attachment).becomeDue)
	if attachments.due != nil && !attachments.hasRunner {
		attachments.hasRunner = true
		go runAttachments()
	}
}

func (a *attachment) becomeDue() {
	attachments.remove(&a.entry)
	a.nextDue, attachments.due = attachments.due, a
}

func runAttachments() {
	for a := attachments.due; a != nil; a = attachments.due {
		task, object := a.task, a.object
		attachments.due = a.nextDue
		a.task, a.object, a.nextDue = nil, nil, nil // A Cleanup may still point to it.
		task.run(object)
	}
	attachments.hasRunner = false
}

// A finalizer is a function with one parameter, which is a pointer or an interface.
type finalizer struct {
	function  pointer
	typeWord  pointer // if the parameter is an interface
	frameSize uintptr
}

func (f *finalizer) run(object pointer) {
	var arguments registers
	arguments.integers[0] = uintptr(object)
	if f.typeWord != nil {
		arguments.integers[0], arguments.integers[1] = uintptr(f.typeWord), uintptr(object)
	}
	reflectcall(nil, f.function, nil, 0, 0, uint32(f.frameSize), &arguments)
	KeepAlive(object)
}

// SetFinalizer has a function called with an object once that is unreachable. Nil removes the function.
//
//go:noinline
func SetFinalizer(object, function any) {
	const problem = "runtime.SetFinalizer: "
	target, callee := *efaceOf(&object), *efaceOf(&function)
	switch {
	case target.typ == nil:
		fatal(problem + "first argument is nil")
	case target.typ.kind != kindPointer:
		fatal(problem + "first argument is " + target.typ.text() + ", not pointer")
	case callee.typ != nil && callee.typ.kind != kindFunc:
		fatal(problem + "second argument is " + callee.typ.text() + ", not a function")
	}
	switch old := findAttachment(target.data, finalizerKind); {
	case callee.typ != nil && old != nil:
		fatal(problem + "finalizer already set")
	case callee.typ != nil:
		f := newFinalizer(target.typ, callee)
		if f == nil {
			fatal(problem + "cannot pass " + target.typ.text() + " to finalizer " + callee.typ.text())
		}
		attach(target.data, &attachment{kind: finalizerKind, task: f})
	case old != nil:
		attachments.remove(&old.entry)
	}
}

// newFinalizer returns nil if the function does not accept the type.
func newFinalizer(t *typeInfo, function eface) *finalizer {
	parameters, results := (*funcType)(pointer(function.typ)).signature()
	if len(parameters) != 1 {
		return nil
	}
	f := &finalizer{function: function.data, frameSize: 2 * wordSize}
	for _, result := range results {
		f.frameSize += roundUp(result.size, wordSize)
	}
	switch wanted := parameters[0]; {
	case wanted.kind == kindInterface:
		if f.typeWord = wanted.asInterface().typeWord(t); f.typeWord == nil {
			return nil
		}
	case wanted.kind != kindPointer || wanted.asElement().element != t.asElement().element:
		return nil
	}
	return f
}

// A Cleanup can be stopped before it runs.
type Cleanup struct{ attachment *attachment }

type cleanupTask[S any] struct {
	function func(S)
	argument S
}

func (c *cleanupTask[S]) run(pointer) { c.function(c.argument) }

// AddCleanup has a function called with an argument once an object is unreachable.
func AddCleanup[T, S any](object *T, function func(S), argument S) Cleanup {
	return addCleanup(pointer(object), &cleanupTask[S]{function, argument}, argument)
}

//go:noinline
func addCleanup(object pointer, task interface{ run(pointer) }, argument any) Cleanup {
	if object == nil {
		panic("runtime.AddCleanup: ptr is nil")
	}
	if e := efaceOf(&argument); e.typ != nil && e.typ.kind == kindPointer && e.data == object {
		panic("runtime.AddCleanup: ptr is equal to arg, cleanup will never run")
	}
	a := &attachment{kind: cleanupKind, task: task}
	attach(object, a)
	return Cleanup{a}
}

// Stop cancels a cleanup that is not due yet.
//
//go:noinline
func (c Cleanup) Stop() {
	if c.attachment != nil {
		attachments.remove(&c.attachment.entry)
	}
}

//go:linkname weakHandle weak.runtime_registerWeakPointer
func weakHandle(object pointer) *uintptr {
	a := findAttachment(object, weakKind)
	if a == nil {
		a = &attachment{kind: weakKind, weak: new(uintptr(object))}
		attach(object, a)
	}
	return a.weak
}

//go:linkname weakTarget weak.runtime_makeStrongFromWeak
func weakTarget(handle *uintptr) pointer { return pointer(*handle) }
