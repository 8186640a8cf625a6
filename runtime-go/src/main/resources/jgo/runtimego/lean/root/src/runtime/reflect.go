package runtime

import _ "unsafe"

// What packages reflect and internal/reflectlite need, other than for maps and calls.

//go:linkname reflectName reflect.resolveNameOff
func reflectName(_ pointer, offset int32) pointer { return resolve(offset) }

//go:linkname reflectType reflect.resolveTypeOff
func reflectType(_ pointer, offset int32) pointer { return resolve(offset) }

//go:linkname reflectCode reflect.resolveTextOff
func reflectCode(_ pointer, offset int32) pointer { return pointer(resolveCode(offset)) }

//go:linkname liteName internal/reflectlite.resolveNameOff
func liteName(_ pointer, offset int32) pointer { return resolve(offset) }

//go:linkname liteType internal/reflectlite.resolveTypeOff
func liteType(_ pointer, offset int32) pointer { return resolve(offset) }

var reflectOffsets table

type reflectOffset struct {
	entry
	offset int32
}

// offsetOf returns the offset by which a descriptor can refer to something that reflect has made.
//
//go:linkname offsetOf reflect.addReflectOff
func offsetOf(made pointer) int32 {
	known := (*reflectOffset)(pointer(reflectOffsets.find(uintptr(made))))
	if known == nil {
		madeByReflect = append(madeByReflect, made)
		known = &reflectOffset{offset: int32(removed - len(madeByReflect))}
		reflectOffsets.add(uintptr(made), &known.entry)
	}
	return known.offset
}

//go:linkname typeLinks reflect.typelinks
func typeLinks() (sections []pointer, offsets [][]int32) {
	return []pointer{pointer(firstmoduledata.types)}, [][]int32{firstmoduledata.typeLinks}
}

//go:linkname getStaticuint64s
func getStaticuint64s() *[256]uint64 { return &staticuint64s }

//go:linkname reflectNew reflect.unsafe_New
func reflectNew(t *typeInfo) pointer { return newobject(t) }

//go:linkname liteNew internal/reflectlite.unsafe_New
func liteNew(t *typeInfo) pointer { return newobject(t) }

//go:linkname newArray reflect.unsafe_NewArray
func newArray(t *typeInfo, count int) pointer {
	if !fits(t, count) {
		panic(errorString("runtime: allocation size out of range"))
	}
	return allocate(t, uintptr(count))
}

//go:linkname reflectGrow reflect.growslice
func reflectGrow(element *typeInfo, old slice, room int) slice {
	wanted := old.length + room
	grown := growslice(old.data, wanted, old.capacity, wanted-old.capacity, element)
	grown.length = old.length
	return grown
}

//go:linkname checkSlice reflect.unsafeslice
func checkSlice(element *typeInfo, data pointer, length int) {
	if data == nil && length > 0 {
		panicunsafeslicenilptr()
	}
	if length < 0 || element.size != 0 && uintptr(length) > -uintptr(data)/element.size {
		panicunsafeslicelen()
	}
}

//go:linkname reflectMove reflect.memmove
func reflectMove(to, from pointer, size uintptr) { memmove(to, from, size) }

//go:linkname reflectMoveValue reflect.typedmemmove
func reflectMoveValue(t *typeInfo, to, from pointer) { typedmemmove(t, to, from) }

//go:linkname liteMoveValue internal/reflectlite.typedmemmove
func liteMoveValue(t *typeInfo, to, from pointer) { typedmemmove(t, to, from) }

//go:linkname reflectCopy reflect.typedslicecopy
func reflectCopy(element *typeInfo, to, from slice) int {
	return typedslicecopy(element, to.data, to.length, from.data, from.length)
}

//go:linkname reflectClear reflect.typedmemclr
func reflectClear(t *typeInfo, to pointer) { typedmemclr(t, to) }

//go:linkname reflectClearPart reflect.typedmemclrpartial
func reflectClearPart(_ *typeInfo, to pointer, _, size uintptr) { memclrNoHeapPointers(to, size) }

//go:linkname reflectClearArray reflect.typedarrayclear
func reflectClearArray(element *typeInfo, to pointer, length int) {
	memclrNoHeapPointers(to, element.size*uintptr(length))
}

//go:linkname isOutsideHeap reflect.verifyNotInHeapPtr
func isOutsideHeap(address uintptr) bool { return positionOf(address) >= heap.top }

//go:linkname reflectConvert reflect.ifaceE2I
func reflectConvert(methods *interfaceType, value eface, to *iface) {
	*to = iface{(*itab)(methods.mustHold(value.typ)), value.data}
}

//go:linkname liteConvert internal/reflectlite.ifaceE2I
func liteConvert(methods *interfaceType, value eface, to *iface) { reflectConvert(methods, value, to) }

//go:linkname reflectMakeChannel reflect.makechan
func reflectMakeChannel(t *elementType, capacity int) *hchan { return makechan(t, capacity) }

//go:linkname reflectChannelLength reflect.chanlen
func reflectChannelLength(c *hchan) int { return chanlen(c) }

//go:linkname liteChannelLength internal/reflectlite.chanlen
func liteChannelLength(c *hchan) int { return chanlen(c) }

//go:linkname reflectChannelCapacity reflect.chancap
func reflectChannelCapacity(c *hchan) int { return chancap(c) }

//go:linkname reflectClose reflect.chanclose
func reflectClose(c *hchan) { closechan(c) }

//go:linkname reflectSend reflect.chansend0
func reflectSend(c *hchan, value pointer, onlyTry bool) bool {
	if onlyTry {
		return selectnbsend(c, value)
	}
	chansend1(c, value)
	return true
}

//go:linkname reflectReceive reflect.chanrecv
func reflectReceive(c *hchan, onlyTry bool, to pointer) (selected, received bool) {
	if onlyTry {
		return selectnbrecv(to, c)
	}
	return true, chanrecv2(c, to)
}

type reflectCase struct {
	direction int
	_         *typeInfo
	selectCase
}

//go:linkname reflectSelect reflect.rselect
func reflectSelect(given []reflectCase) (chosen int, received bool) {
	const send, receive = 1, 2
	if len(given) == 0 {
		block()
	}
	// Each case has a place among the sends and one among the receives. Nil channels fill the rest.
	cases := make([]selectCase, 2*len(given))
	fallback := -1
	for i, each := range given {
		switch each.direction {
		case send:
			cases[i] = each.selectCase
		case receive:
			cases[len(given)+i] = each.selectCase
		default:
			fallback = i
		}
	}
	if chosen, received = selectgo(&cases[0], nil, nil, len(given), len(given), fallback < 0); chosen < 0 {
		return fallback, false
	}
	return chosen % len(given), received
}
