// Touches what each port does in its own way: system calls, threads, signals or exceptions, stack
// growth, barriers, atomics, wide arithmetic and jump tables. It prints the same everywhere.
package main

import (
	"os"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
)

type tree struct{ left, right *tree }

func grow(depth int) *tree {
	if depth == 0 {
		return nil
	}
	return &tree{grow(depth - 1), grow(depth - 1)}
}

func (t *tree) size() int {
	if t == nil {
		return 0
	}
	return 1 + t.left.size() + t.right.size()
}

func descend(depth int, outer *int) int {
	if depth == 0 {
		runtime.GC()
		return *outer
	}
	inner := *outer + 1
	return descend(depth-1, &inner)
}

func failure(action func()) (message string) {
	defer func() { message = recover().(error).Error() }()
	action()
	return
}

//go:noinline
func step(operation int, x int64) int64 {
	switch operation {
	case 0:
		return x * 0x1234567
	case 1:
		return x << 21
	case 2:
		return x / 1000003
	case 3:
		return -x
	case 4:
		return x ^ x>>35
	case 5:
		return int64(float64(x) / 4)
	case 6:
		return x % (1<<33 + 1)
	case 7:
		return x + 1<<40
	}
	return x
}

// A loop without calls ends only if the runtime can interrupt it.
func preempt() {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var done atomic.Bool
	go done.Store(true)
	for !done.Load() {
	}
}

func say(text string) { os.Stdout.WriteString(text + "\n") }

var (
	nothing *tree
	zero    int
)

func main() {
	say(runtime.GOOS + "/" + runtime.GOARCH + " " + os.Args[1])

	var nodes atomic.Int64
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { nodes.Add(int64(grow(17).size()) << 20) })
	}
	group.Wait()
	say(strconv.FormatInt(nodes.Load(), 10))
	say(strconv.Itoa(descend(10000, &zero)))

	x := int64(987654321)
	for operation := range 9 {
		x = step(operation, x)
	}
	say(strconv.FormatInt(x, 10))

	say(failure(func() { nothing = nothing.left }))
	say(failure(func() { zero = 1 / zero }))
	say(failure(func() { zero = len(os.Args[zero+5]) }))
	preempt()
	os.Exit(7)
}
