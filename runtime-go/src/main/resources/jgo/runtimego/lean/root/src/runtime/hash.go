//go:build !jgo_bare

package runtime

import (
	"internal/runtime/math"
	"internal/runtime/sys"
	"unsafe"
)

// hashKeys differ from run to run, so that colliding keys cannot be prepared.
var hashKeys [3]uint64

// fold multiplies two words, and combines the halves of the product.
func fold(x, y uint64) uint64 {
	high, low := math.Mul64(x, y)
	return high ^ low
}

func hashPair(first, second uint64, seed, size uintptr) uintptr {
	return uintptr(fold(fold(first^hashKeys[0], second^hashKeys[1]^uint64(seed)), hashKeys[2]^uint64(size)<<1))
}

func load64(data pointer, offset uintptr) uint64 { return *(*uint64)(unsafe.Add(data, offset)) }

func load32(data pointer, offset uintptr) uint64 {
	return uint64(*(*uint32)(unsafe.Add(data, offset)))
}

//go:linkname memhash
//go:noinline
func memhash(data pointer, seed, size uintptr) uintptr {
	var first, last uint64
	switch {
	case size > 16:
		for offset := uintptr(0); offset < size-16; offset += 16 {
			seed = uintptr(fold(load64(data, offset)^hashKeys[2], load64(data, offset+8)^hashKeys[0]^uint64(seed)))
		}
		first, last = load64(data, size-16), load64(data, size-8)
	case size >= 8:
		first, last = load64(data, 0), load64(data, size-8)
	case size >= 4:
		first, last = load32(data, 0), load32(data, size-4)
	case size > 0:
		bytes := (*[3]byte)(data)
		first = uint64(bytes[0]) | uint64(bytes[size/2])<<8 | uint64(bytes[size-1])<<16
	}
	return hashPair(first, last, seed, size)
}

func memhash0(_ pointer, seed uintptr) uintptr      { return seed }
func memhash8(data pointer, seed uintptr) uintptr   { return memhash(data, seed, 1) }
func memhash16(data pointer, seed uintptr) uintptr  { return memhash(data, seed, 2) }
func memhash128(data pointer, seed uintptr) uintptr { return memhash(data, seed, 16) }

func memhash32(data pointer, seed uintptr) uintptr {
	return hashPair(load32(data, 0), load32(data, 0), seed, 4)
}

func memhash64(data pointer, seed uintptr) uintptr {
	return hashPair(load64(data, 0), load64(data, 0), seed, 8)
}

// memhash_varlen is the code of closures that hold a size.
//
//go:nosplit
func memhash_varlen(data pointer, seed uintptr) uintptr {
	return memhash(data, seed, *wordAt(sys.GetClosurePtr() + wordSize))
}

func strhash(data pointer, seed uintptr) uintptr {
	text := *(*string)(data)
	return memhash(pointer(unsafe.StringData(text)), seed, uintptr(len(text)))
}

// hashFloat gives both zeros one hash. A NaN equals no key, so it may as well avoid the other NaNs.
//
//go:noinline
func hashFloat(value float64, seed uintptr) uintptr {
	bits := bitsOf(value)
	if value == 0 {
		bits = 0
	} else if value != value {
		bits = rand()
	}
	return hashPair(bits, bits, seed, 8)
}

func f32hash(data pointer, seed uintptr) uintptr { return hashFloat(float64(*(*float32)(data)), seed) }
func f64hash(data pointer, seed uintptr) uintptr { return hashFloat(*(*float64)(data), seed) }

func c64hash(data pointer, seed uintptr) uintptr {
	return f32hash(unsafe.Add(data, 4), f32hash(data, seed))
}

func c128hash(data pointer, seed uintptr) uintptr {
	return f64hash(unsafe.Add(data, 8), f64hash(data, seed))
}

func interhash(data pointer, seed uintptr) uintptr {
	value := (*iface)(data)
	return hashDynamic(value.tab.dynamicType(), value.data, seed)
}

func nilinterhash(data pointer, seed uintptr) uintptr {
	value := (*eface)(data)
	return hashDynamic(value.typ, value.data, seed)
}

func hashDynamic(t *typeInfo, data pointer, seed uintptr) uintptr {
	switch {
	case t == nil:
		return seed
	case t.equal == nil:
		panic(errorString(runtimeError + "hash of unhashable type " + t.text()))
	case t.flags&typeIsDirect != 0:
		return hashPair(uint64(uintptr(data)), uint64(t.hash), seed, 8)
	}
	return typehash(t, data, seed^uintptr(t.hash))
}

// typehash hashes a value of any comparable type.
//
//go:linkname typehash reflect.typehash
func typehash(t *typeInfo, data pointer, seed uintptr) uintptr {
	if t.flags&typePlainMemory != 0 {
		return memhash(data, seed, t.size)
	}
	switch t.kind {
	case kindFloat32:
		return f32hash(data, seed)
	case kindFloat64:
		return f64hash(data, seed)
	case kindComplex64:
		return c64hash(data, seed)
	case kindComplex128:
		return c128hash(data, seed)
	case kindString:
		return strhash(data, seed)
	case kindInterface:
		if len(t.asInterface().methods) == 0 {
			return nilinterhash(data, seed)
		}
		return interhash(data, seed)
	case kindArray:
		element := t.asElement().element
		for i := range t.asElement().length {
			seed = typehash(element, unsafe.Add(data, i*element.size), seed)
		}
	case kindStruct:
		for _, field := range t.fields() {
			if field.name.text() != "_" {
				seed = typehash(field.typ, unsafe.Add(data, field.offset), seed)
			}
		}
	default:
		panic(errorString(runtimeError + "hash of unhashable type " + t.text()))
	}
	return seed
}
