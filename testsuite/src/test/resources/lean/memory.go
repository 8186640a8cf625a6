// This program allocates some GiB while it keeps 10 MiB, and then has 100,000 goroutines at once. It
// prints its peak resident KiB at the start and after each of the two.
package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

type item struct {
	owner *item
	bytes []byte
}

func churn(total int) {
	const kept = 10 << 20
	var queue []*item
	random, live := uint32(1), 0
	for done := 0; done < total; {
		random = random*1664525 + 1013904223
		size := 16 + int(random>>8)%(32<<(random>>28%12)) // up to 64 KiB, and mostly small
		made := &item{bytes: make([]byte, size)}
		made.owner, made.bytes[size-1] = made, byte(size)
		queue = append(queue, made)
		done, live = done+size, live+size
		for live > kept {
			// Objects die in no order, which leaves holes of every size.
			i := int(random>>4) % len(queue)
			old := queue[i]
			if size := len(old.bytes); old.owner != old || old.bytes[size-1] != byte(size) {
				panic("a live object was reused")
			}
			last := len(queue) - 1
			queue[i], queue[last] = queue[last], nil
			queue, live = queue[:last], live-len(old.bytes)
		}
	}
}

func chain(length int) int {
	first := make(chan int)
	last := first
	for range length {
		from, to := last, make(chan int)
		go func() { to <- 1 + <-from }()
		last = to
	}
	go func() { first <- 0 }()
	return <-last
}

func peak() string {
	status, _ := os.ReadFile("/proc/self/status")
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	return strings.Fields(rest)[0]
}

func main() {
	gibibytes, _ := strconv.Atoi(os.Args[1])
	fmt.Println(peak())
	churn(gibibytes << 30)
	fmt.Println(peak())
	if chain(100_000) != 100_000 {
		panic("a goroutine did not run")
	}
	fmt.Println(peak())
}
