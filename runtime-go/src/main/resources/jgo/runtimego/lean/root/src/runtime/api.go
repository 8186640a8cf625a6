package runtime

import _ "unsafe"

const (
	GOOS     string = "linux"
	Compiler        = "gc"
)

// The linker fills these.
var defaultGOROOT, buildVersion, modinfo string

// GOROOT returns the root of Go's sources, from the environment or else from the build.
func GOROOT() string {
	if root := variable("GOROOT="); root != "" {
		return root
	}
	return defaultGOROOT
}

// Version returns the Go release.
func Version() string { return buildVersion }

// GOMAXPROCS returns 1, and changes nothing.
func GOMAXPROCS(int) int { return 1 }

// NumCPU returns how many processors the process may use. Its goroutines use one.
func NumCPU() int {
	var mask [1024]byte
	size := system4(sysGetaffinity, 0, uintptr(len(mask)), uintptr(pointer(&mask)), 0)
	count := 0
	for _, bits := range mask[:max(size, 0)] {
		for ; bits != 0; bits &= bits - 1 {
			count++
		}
	}
	return max(count, 1)
}

// NumGoroutine returns how many goroutines exist.
func NumGoroutine() int { return scheduler.count }

// NumCgoCall returns 0.
func NumCgoCall() int64 { return 0 }

// Gosched lets the other goroutines run.
//
//go:noinline
func Gosched() { suspend(yield) }

// LockOSThread does nothing: every goroutine stays on the one thread.
func LockOSThread() {}

// UnlockOSThread does nothing.
func UnlockOSThread() {}

// KeepAlive keeps its argument reachable until it is called. The compiler expands the call.
//
//go:noinline
func KeepAlive(any) {}

// Breakpoint executes a trap.
func Breakpoint()

// GC collects garbage.
//
//go:noinline
func GC() {
	forcedCycles++
	suspend(collect)
	suspend(yield) // Finalizers that are due come first.
}

var forcedCycles uint32

// MemStats describes the heap. ReadMemStats leaves the fields that mean nothing here at zero.
type MemStats struct {
	Alloc, TotalAlloc, Sys, Lookups, Mallocs, Frees uint64

	HeapAlloc, HeapSys, HeapIdle, HeapInuse, HeapReleased, HeapObjects uint64

	StackInuse, StackSys, MSpanInuse, MSpanSys, MCacheInuse, MCacheSys uint64
	BuckHashSys, GCSys, OtherSys                                       uint64

	NextGC, LastGC, PauseTotalNs uint64
	PauseNs, PauseEnd            [256]uint64
	NumGC, NumForcedGC           uint32
	GCCPUFraction                float64
	EnableGC, DebugGC            bool

	BySize [61]struct {
		Size           uint32
		Mallocs, Frees uint64
	}
}

// ReadMemStats fills in the present figures.
//
//go:noinline
func ReadMemStats(s *MemStats) {
	c := &collector
	configureCollector()
	*s = MemStats{Mallocs: heap.objects, NumGC: c.cycles, NumForcedGC: forcedCycles, EnableGC: true}
	for g := scheduler.newest; g != nil; g = g.older {
		s.StackInuse += uint64(g.stackHigh - g.stackLow)
	}
	recent := uint64(heap.claimed-(heap.limit-heap.next)) * wordSize
	s.TotalAlloc = c.wordsEver*wordSize + recent
	s.HeapAlloc = uint64(c.liveWords)*wordSize + recent - s.StackInuse
	s.HeapObjects = min(s.Mallocs, uint64(c.liveObjects)+heap.objects-c.objectsBefore)
	s.HeapSys = uint64(heap.top)*wordSize - s.StackInuse
	s.GCSys = uint64(uintptr(pointer(groupOf(heap.top))) - heap.groups)
	s.NextGC = uint64(c.liveWords+c.allowance) * wordSize
	s.Alloc, s.HeapInuse, s.HeapIdle = s.HeapAlloc, s.HeapAlloc, s.HeapSys-s.HeapAlloc
	s.Frees, s.StackSys, s.Sys = s.Mallocs-s.HeapObjects, s.StackInuse, s.HeapSys+s.StackInuse+s.GCSys
}

// What package runtime/debug can do here.

//go:linkname setCollectorPercent runtime/debug.setGCPercent
func setCollectorPercent(percent int32) (old int32) {
	configureCollector()
	old, collector.percent = int32(collector.percent), int(max(percent, -1))
	pace()
	return old
}

//go:linkname freeMemory runtime/debug.freeOSMemory
func freeMemory() {
	suspend(func(g *g) *g {
		collect(g)
		giveBack(0)
		return g
	})
}

//go:linkname setLargestStack runtime/debug.setMaxStack
func setLargestStack(size uintptr) (old uintptr) {
	old, largestStack = largestStack, size
	return old
}

//go:linkname setPanicOnFault runtime/debug.setPanicOnFault
func setPanicOnFault(wanted bool) (old bool) {
	faultError = func(address uintptr) error { return addressError(address) }
	old, thread.current.panicOnFault = thread.current.panicOnFault, wanted
	return old
}

//go:linkname moduleInfo runtime/debug.modinfo
func moduleInfo() string { return modinfo }
