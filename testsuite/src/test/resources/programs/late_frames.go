// A function that makes its frame only on some paths survives a moving stack, a collection and a
// panic on any of them.
package main

import "runtime"

//go:noinline
func deepen(depth int) int {
	var room [64]int
	room[depth%64] = depth
	if depth == 0 {
		runtime.GC()
		return 0
	}
	return deepen(depth-1) + room[depth%64] - depth
}

//go:noinline
func lookUp(table []int, index int, fallback *int) int {
	if index >= 0 {
		return table[index]
	}
	return deepen(-index) + *fallback
}

//go:noinline
func grow(all []*int, count int) []*int {
	for range count {
		all = append(all, all[0])
	}
	return all
}

func recovered(index int) (result int) {
	local := 7
	defer func() {
		deepen(500)
		if recover() != nil {
			result = local
		}
	}()
	return lookUp([]int{1, 2}, index, &local)
}

func main() {
	for index, want := range map[int]int{1: 2, -300: 7, 2: 7} {
		got := make(chan int)
		go func() { got <- recovered(index) + *grow([]*int{new(int)}, 100)[100] }()
		if result := <-got; result != want {
			println("index", index, "gives", result)
		}
	}
}
