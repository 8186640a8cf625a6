// The program that the debugger tests step through. They find lines by the marks in comments.
package main

type point struct{ x, y int }

type shape interface{ area() int }

func (p point) area() int {
	a := p.x * p.y
	return a // area
}

const answer = 42

var total int

func largest[T int | float64](values []T) T {
	best := values[0]
	for _, value := range values {
		if value > best {
			best = value
		}
	}
	return best // largest
}

func twice(n int) int {
	return 2*n + total // twice
}

//go:noinline
func report(name string, n int) {
	kept := twice(n)
	println(name, n) // report
	println(name, kept)
}

func worker(jobs chan int, done chan bool) {
	for job := range jobs {
		total += job
	}
	done <- true
}

func main() {
	names := map[string]int{"one": 1}
	jobs, done := make(chan int, 2), make(chan bool)
	go worker(jobs, done)
	var s shape = point{6, 7}
	size := s.area()        // call
	words := []string{"go"} // after call
	count := 0
	bump := func() {
		count += size // closure
	}
	bump()
	if size := "inner"; len(words) > 0 {
		println(size) // shadow
	}
	ratio := largest([]float64{0.5, 2.5})
	report(words[0], size) // end
	close(jobs)
	<-done
	println(names["one"], count, ratio > 2, size)
}
