// This program imports nothing and has no map. It prints what is wrong, and then "done".
package main

func check(ok bool, what string) {
	if !ok {
		println("wrong:", what)
	}
}

func recovered(f func()) (text string) {
	defer func() { text = recover().(error).Error() }()
	f()
	return
}

func panics() {
	const prefix = "runtime error: "
	var p *int
	var value any = "text"
	zero, short := 0, []int{1, 2}
	check(recovered(func() { *p = 1 }) == prefix+"invalid memory address or nil pointer dereference", "nil")
	check(recovered(func() { zero /= zero }) == prefix+"integer divide by zero", "division")
	check(recovered(func() { short[zero+5]++ }) == prefix+"index out of range [5] with length 2", "index")
	check(recovered(func() { _ = value.(int) }) == "interface conversion: interface {} is string, not int", "assertion")
}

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

func (t *tree) all(yield func(*tree) bool) {
	if t != nil && yield(t) {
		t.left.all(yield)
		t.right.all(yield)
	}
}

var garbage *tree

// descend has a pointer to the stack and one to the heap in each frame, while the stack moves, the
// collector runs and a panic is recovered from.
func descend(depth int, total *int) {
	mine, kept := 0, grow(2)
	defer func() {
		if depth == 100 {
			recover()
		}
		*total += mine + kept.size()
	}()
	if depth == 0 {
		for range 60 {
			garbage = grow(14)
		}
		panic("bottom")
	}
	descend(depth-1, &mine)
}

func stacks() {
	total := 0
	descend(20000, &total)
	check(total == 3*20001, "a deep stack")
	count := 0
	for range grow(10).all {
		count++
	}
	check(count == 1023, "a loop over a function")
}

func channels() {
	numbers, squares, quit := make(chan int), make(chan int, 3), make(chan bool)
	for range 50 {
		go func() {
			for {
				select {
				case n := <-numbers:
					squares <- n * n
				case <-quit:
					return
				}
			}
		}()
	}
	go func() {
		for n := range 1000 {
			numbers <- n
		}
	}()
	sum := 0
	for range 1000 {
		sum += <-squares
	}
	close(quit)
	check(sum == 332833500, "channels")
}

// A goroutine that makes no call is suspended, with its only pointer to a tree in a register.
func preemption() {
	started := make(chan bool)
	go func() {
		ring := &tree{}
		ring.left = &tree{left: ring}
		started <- true
		for ring.right == nil {
			ring = ring.left
		}
		println("wrong: the ring was freed")
	}()
	<-started
	for range 60 {
		garbage = grow(14)
	}
}

func main() {
	panics()
	stacks()
	channels()
	preemption()
	println("done", 1.5, -3, true)
}
