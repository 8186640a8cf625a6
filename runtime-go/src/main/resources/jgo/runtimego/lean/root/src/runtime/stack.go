package runtime

const (
	firstStackSize = 2048

	// stackReserve is the room below the guard, for small frames and chains of nosplit functions.
	stackReserve = 800 + 128

	// yieldGuard fails every stack check, which brings the goroutine to stackCheckFailed.
	yieldGuard = ^uintptr(0)
)

var (
	largestStack uintptr = 1_000_000_000

	// morestack runs this action.
	stackAction = stackCheckFailed

	// preempt answers a request to yield.
	preempt func(*g) *g
)

func (g *g) holds(address uintptr) bool { return address-g.stackLow < g.stackHigh-g.stackLow }

//go:noinline
func (g *g) allocateStack(size uintptr) {
	from, to := claim(size/wordSize+1, size/wordSize+1)
	// The odd word lets the stack pointer be a multiple of 16.
	g.stackLow = roundUp(addressOf(from), 2*wordSize)
	g.stackHigh = addressOf(to) &^ (2*wordSize - 1)
}

// stackCheckFailed answers a stack check. The function checks again, so one step is enough.
func stackCheckFailed(g *g) *g {
	if thread.lastGuard == yieldGuard {
		thread.request = 0
		return preempt(g)
	}
	return growStack(g)
}

// growStack is the action that moves a goroutine to a stack of twice the size.
func growStack(g *g) *g {
	low, high := g.stackLow, g.stackHigh
	size := 2 * (high - low)
	if size > largestStack {
		print("runtime: goroutine stack exceeds ", largestStack, "-byte limit\n")
		fatalIn(g, "stack overflow")
	}
	g.allocateStack(size)
	distance := g.stackHigh - high
	lowest := g.sp - 2*wordSize
	memmove(pointer(lowest+distance), pointer(lowest), high-lowest)
	g.sp += distance

	// The two stacks do not overlap, so a slot may be visited twice.
	adjust := visitor(func(slot uintptr) {
		if *wordAt(slot)-low < high-low {
			*wordAt(slot) += distance
		}
	})
	g.visitRoots(adjust)
	var f frame
	for f.startIn(g); f.function != nil; f.next() {
		if f.size != 0 {
			adjust(f.framePointer())
		}
		objects := f.visitLive(adjust)
		for i := range objects {
			if address := f.addressOf(&objects[i]); address != 0 {
				adjust.object(address, &objects[i])
			}
		}
	}
	release(low, high)
	return g
}

// visitRoots shows the pointers into a goroutine's stack that are not in its frames' maps. Each link
// is shown before it is followed.
//
//go:noinline
func (g *g) visitRoots(visit visitor) {
	visit(uintptr(pointer(&g.framePointer)))
	visit(uintptr(pointer(&g.closure)))
	for i := range g.waiting {
		visit(uintptr(pointer(&g.waiting[i].data)))
	}
	visit.chain(uintptr(pointer(&g.deferred)))
	visit.chain(uintptr(pointer(&g.panicking)))
	visit.chain(uintptr(pointer(&g.dynamic)))
}

// chain shows a list of records, each of which starts with its link.
//
//go:noinline
func (visit visitor) chain(link uintptr) {
	for ; link != 0; link = *wordAt(link) {
		visit(link)
	}
}
