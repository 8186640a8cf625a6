// The runtime functions that compiled code calls. Any runtime that jgo links against defines them.
//
// A parameter's type says what escape analysis may assume of the pointers in it. The aliases
// below name the cases; under any other type, the callee neither keeps nor returns them. What
// follows two underscores in a name marks a use with other flows, and is no part of the symbol.
// A final N stands for a number.
package runtime

import "unsafe"

type (
	pointer = unsafe.Pointer

	// static is the address of a descriptor, an itab or a cache, which the collector need not see.
	static = uintptr

	// Nothing is written through read, as nothing is through a string.
	read = unsafe.Pointer

	// kept may be stored in the heap.
	kept       = unsafe.Pointer
	keptAny    = any
	keptString = string
	keptSlice  = []byte

	// What contentsKept points to may be copied to the heap.
	contentsKept = unsafe.Pointer

	// returned may be, or point into, the first result.
	returned = unsafe.Pointer

	// grown is both returned and contentsKept.
	grown = unsafe.Pointer
)

// Allocation and copying.

func newobject(typ static) pointer
func mallocgcTinySizeN(size uintptr, typ static, zero bool) pointer
func mallocgcSmallNoScanSCN(size uintptr, typ static, zero bool) pointer
func mallocgcSmallScanNoHeaderSCN(size uintptr, typ static, zero bool) pointer
func makeslice(element static, length, capacity int) pointer
func growslice(old grown, length, oldCapacity, added int, element static) []byte
func growslice__noPointers(old returned, length, oldCapacity, added int, element static) []byte
func growsliceBuf(old grown, length, oldCapacity, added int, element static, buffer returned, room int) []byte
func moveSlice(element static, old contentsKept, length, capacity int) []byte
func moveSliceNoScan(elementSize uintptr, old read, length, capacity int) []byte
func memmove(to pointer, from read, size uintptr)
func memclrNoHeapPointers(to pointer, size uintptr)
func memclrHasPointers(to pointer, size uintptr)
func typedmemmove(typ static, to pointer, from contentsKept)
func typedmemclr(typ static, to pointer)
func typedslicecopy(element static, to pointer, toLength int, from contentsKept, fromLength int) int

// Panics, deferred calls and goroutines.

func gopanic(value keptAny)
func gorecover() any
func panicdivide()
func panicoverflow()
func panicshift()
func panicwrap()
func panicmakeslicelen()
func panicmakeslicecap()
func panicunsafeslicelen()
func panicunsafeslicenilptr()
func panicunsafestringlen()
func panicunsafestringnilptr()
func panicrangestate(state int)
func panicdottypeE(have, want, from static)
func panicdottypeI(have, want, from static)
func panicnildottype(want static)
func deferproc(function kept)
func deferprocStack(record pointer)
func deferprocat(function kept, frame any)
func deferrangefunc() any
func deferreturn()
func newproc(function kept)

// Printing.

func printlock()
func printunlock()
func printsp()
func printnl()
func printbool(bool)
func printint(int64)
func printuint(uint64)
func printhex(uint64)
func printuintptr(uintptr)
func printfloat32(float32)
func printfloat64(float64)
func printcomplex64(complex64)
func printcomplex128(complex128)
func printstring(string)
func printquoted(string)
func printpointer(pointer)
func printslice([]byte)
func printeface(any)
func printiface(any)

// Strings. A buffer may be nil. Without one, a concatenation never returns an operand that is on
// the stack; with one, the result lasts no longer than the buffer, and so than the operands.

func concatstring2(buffer returned, a, b string) string
func concatstring3(buffer returned, a, b, c string) string
func concatstring4(buffer returned, a, b, c, d string) string
func concatstring5(buffer returned, a, b, c, d, e string) string
func concatstrings(buffer returned, parts []string) string
func concatbytes(buffer returned, parts []string) []byte
func cmpstring(a, b string) int
func intstring(buffer returned, r int64) string
func slicebytetostring(buffer returned, data read, length int) string
func slicerunetostring(buffer returned, runes []rune) string
func stringtoslicebyte(buffer returned, s string) []byte
func stringtoslicerune(buffer returned, s string) []rune
func decoderune(s string, at int) (r rune, next int)
func countrunes(s string) int

// Interfaces.

func convT16(value uint16) pointer
func convT32(value uint32) pointer
func convT64(value uint64) pointer
func convTstring(value keptString) pointer
func convTslice(value keptSlice) pointer
func typeAssert(site, typ static) static
func efaceeq(typ static, x, y pointer) bool
func ifaceeq(itab static, x, y pointer) bool

// Equality and hashing.

func memequal(x, y read, size uintptr) bool
func memhash(data pointer, seed, size uintptr) uintptr
func memhash32(data pointer, seed uintptr) uintptr
func memhash64(data pointer, seed uintptr) uintptr
func f32hash(data pointer, seed uintptr) uintptr
func f64hash(data pointer, seed uintptr) uintptr
func c64hash(data pointer, seed uintptr) uintptr
func c128hash(data pointer, seed uintptr) uintptr
func strhash(data pointer, seed uintptr) uintptr
func interhash(data pointer, seed uintptr) uintptr
func nilinterhash(data pointer, seed uintptr) uintptr

// Maps. Whatever is stored in a map escapes, so what is read from one has no origin to track.

func makemap(typ static, hint int, buffer returned) pointer
func makemap_small() pointer
func mapaccess1(typ static, m, key pointer) pointer
func mapaccess1_fat(typ static, m, key, zero pointer) pointer
func mapaccess1_fast32(typ static, m pointer, key uint32) pointer
func mapaccess1_fast64(typ static, m pointer, key uint64) pointer
func mapaccess1_faststr(typ static, m pointer, key string) pointer
func mapaccess2(typ static, m, key pointer) (pointer, bool)
func mapaccess2_fat(typ static, m, key, zero pointer) (pointer, bool)
func mapaccess2_fast32(typ static, m pointer, key uint32) (pointer, bool)
func mapaccess2_fast64(typ static, m pointer, key uint64) (pointer, bool)
func mapaccess2_faststr(typ static, m pointer, key string) (pointer, bool)
func mapassign(typ static, m pointer, key contentsKept) pointer
func mapassign_fast32(typ static, m pointer, key uint32) pointer
func mapassign_fast32ptr(typ static, m pointer, key kept) pointer
func mapassign_fast64(typ static, m pointer, key uint64) pointer
func mapassign_fast64ptr(typ static, m pointer, key kept) pointer
func mapassign_faststr(typ static, m pointer, key keptString) pointer
func mapdelete(typ static, m, key pointer)
func mapdelete_fast32(typ static, m pointer, key uint32)
func mapdelete_fast64(typ static, m pointer, key uint64)
func mapdelete_faststr(typ static, m pointer, key string)
func mapclear(typ static, m pointer)
func mapIterStart(typ static, m, iterator pointer)
func mapIterNext(iterator pointer)

// Channels.

func makechan(typ static, capacity int) pointer
func chansend1(channel pointer, value contentsKept)
func chanrecv1(channel, to pointer)
func chanrecv2(channel, to pointer) bool
func closechan(channel pointer)
func chanlen(channel pointer) int
func chancap(channel pointer) int
func selectnbsend(channel pointer, value contentsKept) bool
func selectnbrecv(to, channel pointer) (selected, received bool)
func selectgo(cases, order, pcs pointer, sends, receives int, block bool) (chosen int, received bool)
func block()

// Arithmetic.

func complex128div(x, y complex128) complex128

// What only the targets with 32-bit words need.

func int64div(x, y int64) int64
func int64mod(x, y int64) int64
func uint64div(x, y uint64) uint64
func uint64mod(x, y uint64) uint64
func int64tofloat32(x int64) float32
func int64tofloat64(x int64) float64
func uint64tofloat32(x uint64) float32
func uint64tofloat64(x uint64) float64
func float64toint64(x float64) int64
func float64touint64(x float64) uint64
func float64touint32(x float64) uint32
func goPanicExtendIndex(high, low, limit int)
func goPanicExtendIndexU(high, low, limit int)
func goPanicExtendSliceAlen(high, low, limit int)
func goPanicExtendSliceAlenU(high, low, limit int)
func goPanicExtendSliceAcap(high, low, limit int)
func goPanicExtendSliceAcapU(high, low, limit int)
func goPanicExtendSliceB(high, low, limit int)
func goPanicExtendSliceBU(high, low, limit int)
func goPanicExtendSlice3Alen(high, low, limit int)
func goPanicExtendSlice3AlenU(high, low, limit int)
func goPanicExtendSlice3Acap(high, low, limit int)
func goPanicExtendSlice3AcapU(high, low, limit int)
func goPanicExtendSlice3B(high, low, limit int)
func goPanicExtendSlice3BU(high, low, limit int)
func goPanicExtendSlice3C(high, low, limit int)
func goPanicExtendSlice3CU(high, low, limit int)

// Coverage.

func addCovMeta(meta kept, size uint32, hash [16]byte, path keptString, fixedID int, mode, granularity uint8) uint32

//go:linkname startCoverage runtime/coverage.initHook
func startCoverage(inTest bool)
