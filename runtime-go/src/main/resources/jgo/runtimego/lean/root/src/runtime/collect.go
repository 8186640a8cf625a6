package runtime

import (
	"internal/runtime/sys"
	"unsafe"
)

// The collector stops the program and sets the used bits of all that it can reach.
var collector struct {
	allowance uintptr // how many words may be claimed before the next collection
	percent   int     // of the live words; negative if only the program may start a collection

	isConfigured bool

	// The list of work is a stack. It has memory up to workLimit.
	workStart, workEnd, workLimit uintptr

	globals [2]uintptr // the masks of the data and of the bss

	liveWords, liveObjects uintptr
	objectsBefore          uint64
	wordsEver              uint64
	cycles                 uint32

	// afterMarking deals with finalizers, cleanups and weak pointers.
	afterMarking func()
}

const leastAllowance = 4 << 20 / wordSize

// work names the pointers of one object in one group, which have yet to be followed.
type work struct {
	address  uintptr
	pointers uint64
}

// collect is the action that finds the garbage.
func collect(caller *g) *g {
	c := &collector
	if c.cycles == 0 {
		configureCollector()
		prepareCollector()
	}
	c.cycles++
	c.wordsEver += uint64(heap.claimed - (heap.limit - heap.next))
	c.liveWords, c.liveObjects, c.objectsBefore = 0, 0, heap.objects
	heap.next, heap.limit, heap.claimed = 0, 0, 0
	clear(heap.searched[:])
	scheduler.spare = nil
	if emptyPools != nil {
		emptyPools()
	}

	used.fill(0, heap.top, 0)
	// With every stack marked, pointers that lead into one are not followed.
	for g := scheduler.newest; g != nil; g = g.older {
		mark(g.stackLow)
	}
	for g := scheduler.newest; g != nil; g = g.older {
		markStack(g)
		drain()
	}
	module := &firstmoduledata
	markGlobals(module.data, module.dataEnd, c.globals[0])
	markGlobals(module.bss, module.bssEnd, c.globals[1])
	if c.afterMarking != nil {
		c.afterMarking()
	}

	if kept := c.workStart + largestPage; c.workLimit > kept {
		system4(sysMunmap, kept, c.workLimit-kept, 0, 0)
		c.workLimit = kept
	}
	pace()
	if needed := min(c.allowance, max(c.liveWords, leastAllowance)); heap.top > c.liveWords+2*needed {
		giveBack(needed + needed/2)
	}
	return caller
}

// configureCollector reads GOGC, once.
//
//go:noinline
func configureCollector() {
	c := &collector
	if c.isConfigured {
		return
	}
	c.isConfigured, c.percent = true, 100
	if setting := variable("GOGC="); setting == "off" {
		c.percent = -1
	} else if percent := decimal(setting); percent >= 0 {
		c.percent = percent
	}
	pace()
}

// decimal returns the value of up to nine digits, or -1 for any other text.
func decimal(text string) (value int) {
	if text == "" || len(text) > 9 {
		return -1
	}
	for i := range len(text) {
		if text[i]-'0' > 9 {
			return -1
		}
		value = 10*value + int(text[i]-'0')
	}
	return value
}

// pace lets the heap grow in proportion to what the next collection will cost.
func pace() {
	c, module := &collector, &firstmoduledata
	if c.percent < 0 {
		c.allowance = largestAllocation
		return
	}
	cost := c.liveWords + (module.bssEnd-module.data)/wordSize
	c.allowance = max(cost, leastAllowance, heap.top/groupWords) / 100 * uintptr(c.percent)
}

func prepareCollector() {
	c, module := &collector, &firstmoduledata
	obtain(c.workStart, largestPage)
	c.workEnd, c.workLimit = c.workStart, c.workStart+largestPage
	c.globals[0] = expand(module.dataProgram, (module.dataEnd-module.data)/wordSize)
	c.globals[1] = expand(module.bssProgram, (module.bssEnd-module.bss)/wordSize)
}

// expand returns the mask that the linker wrote as a program. A byte n below 128 is followed by n
// bits; 128 is followed by n and c, and repeats the last n bits c times; 0 ends the program.
func expand(program, words uintptr) (mask uintptr) {
	mask = obtain(0, words/8+wordSize)
	for length := uintptr(0); byteAt(program) != 0; {
		count := uintptr(byteAt(program))
		program++
		source, from := program, uintptr(0)
		if count < 0x80 {
			program += (count + 7) / 8
		} else {
			var period uintptr
			period, program = varintAt(program)
			count, program = varintAt(program)
			source, from, count = mask, length-period, count*period
		}
		for ; count > 0; count, from, length = count-1, from+1, length+1 {
			if byteAt(source+from/8)>>(from%8)&1 != 0 {
				*(*byte)(pointer(mask + length/8)) |= 1 << (length % 8)
			}
		}
	}
	return mask
}

//go:noinline
func markGlobals(from, to, mask uintptr) {
	for ; from < to; from, mask = from+groupWords*wordSize, mask+wordSize {
		addWork(from, uint64(*wordAt(mask)))
		drain()
	}
}

// isUnmarked reports whether an address is in an object that has not been reached.
func isUnmarked(address uintptr) bool {
	position := positionOf(address)
	return position < heap.top && !used.has(position)
}

func mark(address uintptr) {
	if isUnmarked(address) {
		markObject(positionOf(address))
	}
}

// startOf returns the first word of the object that holds a word.
func startOf(position uintptr) uintptr {
	lower := groupOf(position).starts & (2<<(position%groupWords) - 1)
	for position &^= groupWords - 1; lower == 0; lower = groupOf(position).starts {
		position -= groupWords
	}
	return position + uintptr(sys.Len64(lower)-1)
}

//go:noinline
func markObject(position uintptr) {
	start := startOf(position)
	span := allBits << (start % groupWords)
	ends := groupOf(start).starts & (span << 1)
	for position = start &^ (groupWords - 1); ; {
		bits := groupOf(position)
		span &= ends&-ends - 1
		bits.used |= span
		if found := bits.pointers & span; found != 0 {
			addWork(addressOf(position), found)
		}
		if ends != 0 {
			break
		}
		position += groupWords
		span, ends = allBits, groupOf(position).starts
	}
	collector.liveWords += position + uintptr(sys.TrailingZeros64(ends)) - start
	collector.liveObjects++
}

func addWork(address uintptr, pointers uint64) {
	c := &collector
	*(*work)(pointer(c.workEnd)) = work{address, pointers}
	if c.workEnd += unsafe.Sizeof(work{}); c.workEnd == c.workLimit {
		c.workLimit = obtain(c.workLimit, largestPage) + largestPage
	}
}

// drain marks all that the marked objects lead to.
//
//go:noinline
func drain() {
	for c := &collector; c.workEnd != c.workStart; {
		c.workEnd -= unsafe.Sizeof(work{})
		next := *(*work)(pointer(c.workEnd))
		for bits := next.pointers; bits != 0; bits &= bits - 1 {
			mark(*wordAt(next.address + uintptr(sys.TrailingZeros64(bits))*wordSize))
		}
	}
}

// markStack marks what a goroutine's frames point to.
//
// It borrows the stack's own bits: pointers for the words that something points to, and starts for
// the stack objects that are done. A variable outlives all that points to it, so one walk from the
// youngest frame finds every live object.
func markStack(g *g) {
	visit := visitor(func(slot uintptr) {
		if target := *wordAt(slot); g.holds(target) {
			pointers.set(positionOf(target))
		} else {
			mark(target)
		}
	})
	g.visitRoots(visit)
	var f frame
	f.startIn(g)
	lowest := f.sp
	if g.interrupted != nil {
		// Between calls there are no maps. This is the only place where the collector guesses.
		visit.all(g.sp, g.signalStack+signalStackSize)
		if f.function.flags&flagAssembly != 0 {
			f.next()
		}
		visit.all(lowest, f.arguments()+uintptr(f.function.argumentSize))
		f.next()
	}
	for ; f.function != nil; f.next() {
		objects := f.visitLive(visit)
		for again := len(objects) > 0; again; {
			again = false
			for i := range objects {
				again = visit.ifReached(f.addressOf(&objects[i]), &objects[i]) || again
			}
		}
	}
	pointers.fill(positionOf(lowest), positionOf(g.stackHigh), 0)
	starts.fill(positionOf(lowest), positionOf(g.stackHigh), 0)
	release(g.stackLow, lowest-stackReserve)
}

func (visit visitor) all(from, to uintptr) {
	for ; from < to; from += wordSize {
		visit(from)
	}
}

// ifReached visits a stack object the first time that something points to it.
func (visit visitor) ifReached(address uintptr, object *stackObject) bool {
	from := positionOf(address)
	to := from + uintptr(object.size)/wordSize
	if address == 0 || starts.has(from) || pointers.skip(from, to, 0) == to {
		return false
	}
	starts.set(from)
	visit.object(address, object)
	return true
}
