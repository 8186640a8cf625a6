package runtime

import "unsafe"

// firstmoduledata is the linker's description of the program.
var firstmoduledata struct {
	_             uintptr
	functionNames []byte
	unitFiles     []uint32
	fileNames     []byte
	pcTables      []byte
	functions     []byte
	index         []struct{ entry, record uint32 }
	buckets       uintptr
	_             [2]uintptr

	text, textEnd uintptr
	_             [2]uintptr
	data, dataEnd uintptr
	bss, bssEnd   uintptr
	_             [5]uintptr

	dataProgram, bssProgram uintptr
	types, _, readOnlyData  uintptr
	funcdata, _             uintptr

	_         [3]uintptr
	typeLinks []int32
	itabs     []*itab
	_         [8]uintptr
	initTasks []*initTask
	_         [12]uintptr
}

// leanTables tells the linker, by being defined, to leave out what this runtime never reads: the
// descriptions of arguments, and the lines and inlined calls of this package's own functions.
var leanTables bool

// A function is the record that the linker keeps for one. The offsets of its pc tables and of its
// funcdata follow it.
type function struct {
	entryOffset  uint32
	nameOffset   int32
	argumentSize int32
	deferReturn  uint32 // where a recovered panic resumes, if the function defers calls

	frameSizes, files, lines uint32

	tableCount uint32
	firstFile  uint32
	_          int32
	id, flags  uint8
	_          uint8
	dataCount  uint8
}

// The functions that the tools mark.
const (
	idPanic     = 10
	idPanicWrap = 15
	idFault     = 20
	idWrapper   = 23
)

const (
	flagTopFrame = 1 << 0
	flagAssembly = 1 << 2

	unknownArgumentSize = -1 << 31
)

// The pc tables.
const (
	tableUnsafePoints = 0
	tableStackMaps    = 1
	tableInlining     = 2
	tableBounds       = 4
)

// The kinds of funcdata.
const (
	dataArgumentMaps = 0
	dataLocalMaps    = 1
	dataStackObjects = 2
	dataInlinedCalls = 3
	dataOpenDefers   = 4
)

// functionAt returns the function that an address is in, or nil.
//
//go:noinline
func functionAt(pc uintptr) *function {
	type bucket struct {
		first uint32
		later [16]uint8
	}
	module := &firstmoduledata
	if pc < module.text || pc >= module.textEnd {
		return nil
	}
	offset := pc - module.text
	near := (*bucket)(pointer(module.buckets + offset/4096*unsafe.Sizeof(bucket{})))
	i := near.first + uint32(near.later[offset/256%16])
	for uintptr(module.index[i+1].entry) <= offset {
		i++
	}
	return (*function)(pointer(&module.functions[module.index[i].record]))
}

func (f *function) entry() uintptr { return firstmoduledata.text + uintptr(f.entryOffset) }

//go:noinline
func functionName(offset int32) string {
	return terminatedAt(uintptr(pointer(&firstmoduledata.functionNames[offset])))
}

func (f *function) trailer(index uint32) uint32 {
	return *(*uint32)(unsafe.Add(pointer(f), unsafe.Sizeof(*f)+4*uintptr(index)))
}

// data returns the address of a kind of funcdata, or 0.
//
//go:noinline
func (f *function) data(kind uint8) uintptr {
	if kind < f.dataCount {
		if offset := f.trailer(f.tableCount + uint32(kind)); offset != ^uint32(0) {
			return firstmoduledata.funcdata + uintptr(offset)
		}
	}
	return 0
}

// lookUp returns what a numbered pc table says of an instruction, or -1.
//
//go:noinline
func (f *function) lookUp(table uint32, pc uintptr) int {
	if table >= f.tableCount {
		return -1
	}
	return f.decode(f.trailer(table), pc)
}

// decode reads a table that alternates changes of the value and the lengths for which they hold.
//
//go:noinline
func (f *function) decode(table uint32, pc uintptr) int {
	if table == 0 {
		return -1
	}
	next := uintptr(pointer(&firstmoduledata.pcTables[table]))
	value := -1
	for end := f.entry(); end <= pc; {
		var change, length uintptr
		change, next = varintAt(next)
		if change == 0 && end != f.entry() {
			return -1
		}
		value += int(change>>1) ^ -int(change&1)
		length, next = varintAt(next)
		end += length * pcQuantum
	}
	return value
}

// position returns the place in the source that an instruction comes from.
//
//go:noinline
func (f *function) position(pc uintptr) (file string, line int) {
	number := f.decode(f.files, pc)
	if number < 0 {
		return "?", 0
	}
	offset := firstmoduledata.unitFiles[int(f.firstFile)+number]
	return terminatedAt(uintptr(pointer(&firstmoduledata.fileNames[offset]))), f.decode(f.lines, pc)
}

// mayYieldAt reports whether other goroutines may run while one stands at an instruction.
func (f *function) mayYieldAt(pc uintptr) bool {
	const unsafePoint = -2
	return f.flags&flagAssembly == 0 && f.lookUp(tableUnsafePoints, pc) != unsafePoint
}

// A sourceCall is a function of the source that is active at an instruction. It may be inlined.
type sourceCall struct {
	id         uint8
	nameOffset int32
	outer      uintptr // an instruction that stands for the call, if it was inlined
}

//go:noinline
func (f *function) sourceCallAt(pc uintptr) sourceCall {
	type inlinedCall struct {
		id                      uint8
		nameOffset, parentPC, _ int32
	}
	index := f.lookUp(tableInlining, pc)
	if index < 0 {
		return sourceCall{f.id, f.nameOffset, 0}
	}
	call := &(*[1 << 26]inlinedCall)(pointer(f.data(dataInlinedCalls)))[index]
	return sourceCall{call.id, call.nameOffset, f.entry() + uintptr(call.parentPC)}
}

// isInRuntime reports whether a function's name puts it in this package.
func isInRuntime(name string) bool { return hasPrefix(name, "runtime.") }
