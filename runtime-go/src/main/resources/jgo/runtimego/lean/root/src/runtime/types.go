package runtime

import "unsafe"

// A typeInfo is the part that all type descriptors share.
type typeInfo struct {
	size         uintptr
	pointerBytes uintptr // the length of the prefix that may hold pointers
	hash         uint32
	flags        uint8
	_, _         uint8
	kind         uint8
	equal        func(x, y pointer) bool
	mask         *uint64 // a bit for each word of that prefix
	nameOffset   int32
	_            int32
}

const (
	typeHasMethods  = 1 << 0
	typeExtraStar   = 1 << 1
	typeIsNamed     = 1 << 2
	typePlainMemory = 1 << 3
	typeLacksMask   = 1 << 4
	typeIsDirect    = 1 << 5
)

const (
	kindBool = 1 + iota
	kindInt
	kindInt8
	kindInt16
	kindInt32
	kindInt64
	kindUint
	kindUint8
	kindUint16
	kindUint32
	kindUint64
	kindUintptr
	kindFloat32
	kindFloat64
	kindComplex64
	kindComplex128
	kindArray
	kindChan
	kindFunc
	kindInterface
	kindMap
	kindPointer
	kindSlice
	kindString
	kindStruct
)

// An elementType is an array, channel, pointer or slice type. Only an array has a length.
type elementType struct {
	typeInfo
	element *typeInfo
	_       uintptr
	length  uintptr
}

type structType struct {
	typeInfo
	_      name
	fields []field
}

type field struct {
	name   name
	typ    *typeInfo
	offset uintptr
}

type interfaceType struct {
	typeInfo
	packagePath name
	methods     []wantedMethod
}

type wantedMethod struct{ name, signature int32 }

type funcType struct {
	typeInfo
	parameters, results uint16
}

// A methodTable follows the descriptor of a type that has a name or methods.
type methodTable struct {
	packagePath int32
	count, _    uint16
	offset, _   uint32
}

type method struct{ name, signature, code, _ int32 }

func (t *typeInfo) asElement() *elementType { return (*elementType)(pointer(t)) }

func (t *typeInfo) asInterface() *interfaceType { return (*interfaceType)(pointer(t)) }

func (t *typeInfo) fields() []field { return (*structType)(pointer(t)).fields }

//go:noinline
func (t *typeInfo) text() string {
	text := nameAt(t.nameOffset).text()
	if t.flags&typeExtraStar != 0 {
		return text[1:]
	}
	return text
}

func (t *typeInfo) methodTable() *methodTable {
	if t.flags&typeHasMethods == 0 {
		return nil
	}
	var ownWords uintptr
	switch t.kind {
	case kindFunc, kindPointer, kindSlice:
		ownWords = 1
	case kindChan:
		ownWords = 2
	case kindArray:
		ownWords = 3
	case kindInterface, kindStruct:
		ownWords = 4
	case kindMap:
		ownWords = 8
	}
	return (*methodTable)(unsafe.Add(pointer(t), unsafe.Sizeof(*t)+ownWords*wordSize))
}

func (t *typeInfo) packagePath() string {
	if table := t.methodTable(); table != nil {
		return nameAt(table.packagePath).text()
	}
	if t.kind == kindStruct || t.kind == kindInterface {
		return t.asInterface().packagePath.text() // A struct has it in the same place.
	}
	return ""
}

func (table *methodTable) method(index uint16) *method {
	return &(*[1 << 16]method)(unsafe.Add(pointer(table), table.offset))[index]
}

// signature returns the types of the parameters and of the results.
func (t *funcType) signature() (parameters, results []*typeInfo) {
	const variadic = 1 << 15
	list := unsafe.Add(pointer(t), unsafe.Sizeof(*t))
	if t.flags&typeHasMethods != 0 {
		list = unsafe.Add(list, unsafe.Sizeof(methodTable{}))
	}
	all := (*[1 << 17]*typeInfo)(list)
	return all[:t.parameters], all[t.parameters:][:t.results&^variadic]
}

// A name is the address of a byte of flags, a text with its length, and optional parts.
type name uintptr

const (
	nameIsExported = 1 << 0
	nameHasTag     = 1 << 1
	nameHasPackage = 1 << 2
)

func nameAt(offset int32) name { return name(resolve(offset)) }

//go:noinline
func (n name) text() string {
	if n == 0 {
		return ""
	}
	length, start := varintAt(uintptr(n) + 1)
	return textAt(start, int(length))
}

// owner returns the package of a name that is not exported. Most leave it to the type that has them.
func (n name) owner(usual name) string {
	flags := byteAt(uintptr(n))
	if flags&nameHasPackage == 0 {
		return usual.text()
	}
	length, next := varintAt(uintptr(n) + 1)
	if flags&nameHasTag != 0 {
		length, next = varintAt(next + length)
	}
	return nameAt(*(*int32)(pointer(next + length))).text()
}

// removed is the offset of what the linker left out. Lower offsets count what reflect has made.
const removed = -1

var madeByReflect []pointer

// resolve returns the name or the type that a descriptor refers to by offset.
//
//go:noinline
func resolve(offset int32) pointer {
	switch {
	case offset > 0:
		return pointer(firstmoduledata.types + uintptr(offset))
	case offset < removed:
		return madeByReflect[removed-1-offset]
	}
	return nil
}

//go:noinline
func resolveCode(offset int32) uintptr {
	switch {
	case offset == removed:
		return codeOf(unreachableMethod)
	case offset < removed:
		return uintptr(resolve(offset))
	}
	return firstmoduledata.text + uintptr(offset)
}

func codeOf(function func()) uintptr { return **(**uintptr)(pointer(&function)) }

func unreachableMethod() { fatal("unreachable method called. linker bug?") }
