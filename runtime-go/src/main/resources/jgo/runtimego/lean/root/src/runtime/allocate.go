package runtime

const (
	// largestAllocation is the size above which a request is a mistake, and not just too much.
	largestAllocation = 1 << 48

	// An object of up to smallWords may leave the rest of a hole unused. The allocator takes no hole
	// under leastHoleWords, and zeroes mostHoleWords at a time so that they stay in the cache.
	smallWords     = groupWords
	leastHoleWords = 4
	mostHoleWords  = 2048

	// A large object starts at a line of the cache, for the sake of loops over vectors.
	alignedWords = 256
	lineWords    = 8
)

// zerobase is the address of all that has no size.
var zerobase uintptr

// take returns the position of a new, zeroed object of at least one word.
func take(words uintptr) uintptr {
	position := heap.next
	if position+words > heap.limit {
		return takeElsewhere(words)
	}
	heap.next = position + words
	heap.objects++
	starts.set(position + words)
	return position
}

//go:noinline
func takeElsewhere(words uintptr) (position uintptr) {
	heap.objects++
	asAction(func(caller *g) *g {
		configureCollector()
		// Without a caller, an action is in progress, and its own pointers are in no stack map.
		if heap.claimed+words > collector.allowance && caller != nil {
			collect(caller)
		}
		if words >= alignedWords {
			position, _ = claim(words+lineWords-1, words+lineWords-1)
			position = roundUp(position, lineWords)
		} else if words > smallWords {
			position, _ = claim(words, words)
		} else {
			position, heap.limit = claim(max(words, leastHoleWords), mostHoleWords)
			heap.next = position + words
			starts.set(heap.next)
		}
		return caller
	})
	return position
}

// addPointers notes the pointers among up to 64 words.
func addPointers(position uintptr, mask uint64) {
	shift := position % groupWords
	groupOf(position).pointers |= mask << shift
	if rest := mask >> 1 >> (groupWords - 1 - shift); rest != 0 {
		groupOf(position + groupWords).pointers |= rest
	}
}

// allocatePlain serves the compiler's calls for a known size without pointers.
func allocatePlain(size uintptr) pointer {
	return pointer(addressOf(take((size + wordSize - 1) / wordSize)))
}

// allocateSmall serves the compiler's calls for a known small size with pointers.
func allocateSmall(size uintptr, t *typeInfo) pointer {
	position := take(size / wordSize)
	addPointers(position, *t.mask)
	return pointer(addressOf(position))
}

//go:noinline
func allocateBytes(size uintptr) pointer {
	if size == 0 {
		return pointer(&zerobase)
	}
	return allocatePlain(size)
}

// allocate returns zeroed room for count values, whose size the caller has checked.
//
//go:noinline
func allocate(t *typeInfo, count uintptr) pointer {
	object := allocateBytes(t.size * count)
	describe(positionOf(uintptr(object)), t, count)
	return object
}

// describe notes the pointers of count values.
func describe(position uintptr, t *typeInfo, count uintptr) {
	words, prefix := t.size/wordSize, t.pointerBytes/wordSize
	if prefix == 0 || count == 0 {
		return
	}
	end := position + words*count
	switch {
	case t.flags&typeLacksMask != 0:
		for ; position < end; position += words {
			describeParts(position, t)
		}
	case words <= groupWords:
		mask := *t.mask & lowBits(prefix)
		for ; words <= groupWords/2 && words < end-position; words *= 2 {
			mask |= mask << words
		}
		for ; position < end; position += words {
			addPointers(position, mask&lowBits(end-position))
		}
	default:
		masks := (*[1 << 30]uint64)(pointer(t.mask))
		for ; position < end; position += words {
			for i := uintptr(0); i < prefix; i += groupWords {
				addPointers(position+i, masks[i/groupWords]&lowBits(prefix-i))
			}
		}
	}
}

func describeParts(position uintptr, t *typeInfo) {
	if t.kind == kindArray {
		describe(position, t.asElement().element, t.asElement().length)
		return
	}
	for _, field := range t.fields() {
		describe(position+field.offset/wordSize, field.typ, 1)
	}
}

func lowBits(count uintptr) uint64 { return 1<<count - 1 }

func newobject(t *typeInfo) pointer { return allocate(t, 1) }

// fits reports whether count values are few enough to ask for.
func fits(t *typeInfo, count int) bool {
	const surely = 1 << 24
	return uintptr(count)|t.size < surely ||
		count >= 0 && (t.size == 0 || uintptr(count) <= largestAllocation/t.size)
}
