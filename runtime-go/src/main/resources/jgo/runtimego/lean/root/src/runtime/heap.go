package runtime

import (
	"internal/runtime/sys"
	"unsafe"
)

// The heap is one range of addresses, with three bits for each of its words. Objects of any size
// and goroutines' stacks lie side by side, without headers or size classes.
//
// The starts bits always cut the words below top into objects, whether those are live, dead or never
// used. So any address at all can be marked safely, and sweeping is no more than looking for runs of
// words that are not used. Positions and sizes count words.
var heap struct {
	base     uintptr // the address of word 0
	groups   uintptr // the address of the bits
	capacity uintptr // how many words have memory
	top      uintptr // All words and bits from here on are zero, except this one's start bit.

	// Small objects are cut from the hole between these positions.
	next, limit uintptr

	// Requests of about the same size share a position below which no hole is left for them. A large
	// request thus skips small holes without wasting them.
	searched [64]uintptr

	claimed uintptr // since the last collection
	objects uint64  // how many were ever allocated
}

// A group holds the bits of 64 words.
type group struct {
	starts   uint64 // the first word of each object
	pointers uint64
	used     uint64 // reachable at the last collection, or claimed since
}

const (
	groupWords = 64
	allBits    = ^uint64(0)
)

func groupOf(position uintptr) *group {
	return (*group)(pointer(heap.groups + position/groupWords*unsafe.Sizeof(group{})))
}

func addressOf(position uintptr) uintptr { return heap.base + position*wordSize }

func positionOf(address uintptr) uintptr { return (address - heap.base) / wordSize }

// A plane is one of the three bitmaps, as the offset of its part in a group.
type plane uintptr

const (
	starts   = plane(unsafe.Offsetof(group{}.starts))
	pointers = plane(unsafe.Offsetof(group{}.pointers))
	used     = plane(unsafe.Offsetof(group{}.used))
)

func (p plane) bits(position uintptr) *uint64 {
	return (*uint64)(unsafe.Add(pointer(groupOf(position)), p))
}

func (p plane) has(position uintptr) bool { return *p.bits(position)>>(position%groupWords)&1 != 0 }

func (p plane) set(position uintptr) { *p.bits(position) |= 1 << (position % groupWords) }

// fill copies all zeros or all ones to a range.
//
//go:noinline
func (p plane) fill(from, to uintptr, value uint64) {
	for from < to {
		end := from | (groupWords - 1) + 1
		span := allBits << (from % groupWords)
		if end > to {
			span &^= allBits << (to % groupWords)
		}
		bits := p.bits(from)
		*bits = *bits&^span | value&span
		from = end
	}
}

// skip returns the end of the run of zeros or ones that starts at from, or limit if that is lower.
//
//go:noinline
func (p plane) skip(from, limit uintptr, value uint64) uintptr {
	for from < limit {
		if others := (*p.bits(from) ^ value) >> (from % groupWords); others != 0 {
			return min(limit, from+uintptr(sys.TrailingZeros64(others)))
		}
		from = from | (groupWords - 1) + 1
	}
	return limit
}

// The bits, the collector's list of work and the heap each grow upwards from an address. Linux puts
// nothing else there, even where addresses have only 39 bits, until all above is taken. Reserving the
// room instead would fail under a limit on addresses, and take an emulator seconds.
const (
	groupsAddress = 4 << 30
	workAddress   = 32 << 30
	heapAddress   = 64 << 30
	largestHeap   = 192 << 30

	// All three are shifted by up to this much, so that addresses cannot be guessed.
	largestShift = 16 << 30

	// heapStep is a size whose bits fill whole pages.
	heapStep = 4 << 20
)

func placeHeap() {
	shift := *wordAt(auxiliary(auxiliaryRandom) + wordSize) & (largestShift - largestPage)
	heap.base, heap.groups = heapAddress+shift, groupsAddress+shift
	collector.workStart = workAddress + shift
}

// extendHeap makes room for some words in all.
func extendHeap(words uintptr) {
	if words > largestHeap/wordSize {
		outOfMemory()
	}
	old, capacity := heap.capacity, roundUp(words, heapStep/wordSize)
	obtain(addressOf(old), (capacity-old)*wordSize)
	obtain(uintptr(pointer(groupOf(old))), (capacity-old)/groupWords*unsafe.Sizeof(group{}))
	heap.capacity = capacity
}

// claim takes between least and most zeroed words as one object without pointers. Only an action
// may call it, since growing a stack calls it too.
//
//go:noinline
func claim(least, most uintptr) (from, to uintptr) {
	searched := &heap.searched[sys.Len64(uint64(least))%64]
	for to = min(*searched, heap.top); ; {
		from = used.skip(to, heap.top, allBits)
		to = used.skip(from, min(from+most, heap.top), 0)
		if to-from >= least {
			break
		}
		if to == heap.top {
			to = from + most
			break
		}
	}
	if needed := to + 2*groupWords; needed > heap.capacity { // Bits just past the top are used too.
		extendHeap(needed)
	}
	*searched = to
	recycle(from, min(to, heap.top))
	heap.top = max(heap.top, to)
	heap.claimed += to - from
	used.fill(from, to, allBits)
	starts.set(from)
	starts.set(to)
	return from, to
}

func recycle(from, to uintptr) {
	const worthNewPages = 64 << 20
	if size := (to - from) * wordSize; size < worthNewPages {
		memclrNoHeapPointers(pointer(addressOf(from)), size)
	} else {
		wipe(addressOf(from), addressOf(to))
	}
	starts.fill(from, to+1, 0)
	pointers.fill(from, to, 0)
}

// giveBack returns the memory that the allocator will not need before the next collection.
func giveBack(needed uintptr) {
	for to := uintptr(0); to < heap.top; {
		from := used.skip(to, heap.top, allBits)
		to = used.skip(from, heap.top, 0)
		kept := min(needed, to-from)
		needed -= kept
		if from += kept; to < heap.top {
			release(addressOf(from), addressOf(to))
		} else if from = roundUp(from, groupWords); from < to {
			wipe(addressOf(from), addressOf(to))
			wipe(uintptr(pointer(groupOf(from))), uintptr(pointer(groupOf(to+groupWords))))
			heap.top = from
			starts.set(from)
		}
	}
}
