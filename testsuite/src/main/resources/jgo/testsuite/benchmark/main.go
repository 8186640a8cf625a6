// Workloads that measure generated code. With no argument, this lists them. With a name, it runs
// that one and prints its shortest time in nanoseconds, and its result.
package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"time"
)

// A workload prepares its input and returns the work to time, which gives the same result each time.
type workload func() func() int

var workloads = map[string]workload{}

const patience = 250 * time.Millisecond

func main() {
	if len(os.Args) == 1 {
		for _, name := range slices.Sorted(maps.Keys(workloads)) {
			fmt.Println(name)
		}
		return
	}
	work := workloads[os.Args[1]]()
	result := work()
	best := time.Hour
	for began := time.Now(); time.Since(began) < patience; {
		start := time.Now()
		work()
		best = min(best, time.Since(start))
	}
	fmt.Println(best.Nanoseconds(), result)
}

// numbers returns the same scattered values below a limit on every run.
func numbers[T int | int32 | byte | float64](count, limit int) []T {
	values := make([]T, count)
	state := uint64(count)
	for i := range values {
		state = state*6364136223846793005 + 1442695040888963407
		values[i] = T(int(state>>33) % limit)
	}
	return values
}

// repeat makes a short piece of work long enough to time.
func repeat(times int, work func() int) func() int {
	return func() (total int) {
		for range times {
			total += work()
		}
		return total
	}
}
