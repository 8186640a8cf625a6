// Workloads that spend their time in the runtime.
package main

import (
	"os"
	"os/exec"
	"sync"
)

func init() {
	workloads["allocate trees"] = allocateTrees
	workloads["ping-pong on a channel"] = pingPong
	workloads["start goroutines"] = startGoroutines
	workloads["start println"] = startProgram("-println")
	workloads["start fmt"] = startProgram("-fmt")
}

type pair struct{ left, right *pair }

func pairs(depth int) *pair {
	if depth == 0 {
		return nil
	}
	return &pair{pairs(depth - 1), pairs(depth - 1)}
}

var keptPairs, latestPairs *pair

// allocateTrees makes 64 MiB of garbage beside 8 MiB that live, so each run has several collections.
func allocateTrees() func() int {
	keptPairs = pairs(19)
	return repeat(256, func() int {
		latestPairs = pairs(14)
		return 1
	})
}

func pingPong() func() int {
	there, back := make(chan int), make(chan int)
	go func() {
		for n := range there {
			back <- n
		}
	}()
	return repeat(10_000, func() int {
		there <- 1
		return <-back
	})
}

func startGoroutines() func() int {
	return func() int {
		var group sync.WaitGroup
		for range 10_000 {
			group.Go(func() {})
		}
		group.Wait()
		return 0
	}
}

// startProgram runs the program whose name is this one's with a suffix.
func startProgram(suffix string) workload {
	return func() func() int {
		return func() int { return must(0, exec.Command(os.Args[0]+suffix).Run()) }
	}
}
