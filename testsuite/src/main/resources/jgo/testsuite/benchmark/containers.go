package main

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
)

func init() {
	workloads["generic/heap"] = heap
	workloads["generic/iterators"] = iterators
	workloads["generic/set"] = set
	workloads["generic/sort"] = sortRecords
	workloads["generic/tree"] = tree
}

type ordered[T any] interface{ before(T) bool }

type task struct{ due, id int }

func (t task) before(other task) bool { return t.due < other.due }

type queue[T ordered[T]] struct{ items []T }

func (q *queue[T]) push(item T) {
	q.items = append(q.items, item)
	for i := len(q.items) - 1; i > 0 && q.items[i].before(q.items[(i-1)/2]); i = (i - 1) / 2 {
		q.items[i], q.items[(i-1)/2] = q.items[(i-1)/2], q.items[i]
	}
}

func (q *queue[T]) pop() T {
	first, last := q.items[0], len(q.items)-1
	q.items[0], q.items = q.items[last], q.items[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && q.items[child+1].before(q.items[child]) {
			child++
		}
		if !q.items[child].before(q.items[i]) {
			break
		}
		q.items[i], q.items[child] = q.items[child], q.items[i]
	}
	return first
}

func heap() func() int {
	times := numbers[int](10000, 1<<20)
	var tasks queue[task]
	return func() (order int) {
		for id, due := range times {
			tasks.push(task{due, id})
		}
		for range times {
			order = order*31 + tasks.pop().id
		}
		return order
	}
}

func filter[T any](all iter.Seq[T], wanted func(T) bool) iter.Seq[T] {
	return func(yield func(T) bool) {
		for each := range all {
			if wanted(each) && !yield(each) {
				return
			}
		}
	}
}

func transform[T, U any](all iter.Seq[T], change func(T) U) iter.Seq[U] {
	return func(yield func(U) bool) {
		for each := range all {
			if !yield(change(each)) {
				return
			}
		}
	}
}

func iterators() func() int {
	values := numbers[int](1<<12, 1000)
	return repeat(100, func() (total int) {
		large := filter(slices.Values(values), func(n int) bool { return n > 10 })
		for square := range transform(large, func(n int) int { return n * n }) {
			total += square
		}
		return total
	})
}

type members[T comparable] map[T]struct{}

func distinct[T comparable](values []T) int {
	seen := members[T]{}
	for _, value := range values {
		seen[value] = struct{}{}
	}
	return len(seen)
}

func words(count, limit int) (all []string) {
	for _, n := range numbers[int](count, limit) {
		all = append(all, "w"+strconv.Itoa(n))
	}
	return all
}

func set() func() int {
	integers, texts := numbers[int](30000, 3000), words(30000, 3000)
	return func() int { return distinct(integers) + distinct(texts) }
}

func sortRecords() func() int {
	var tasks []task
	for id, due := range numbers[int](10000, 1<<20) {
		tasks = append(tasks, task{due, id})
	}
	return func() int {
		sorted := slices.Clone(tasks)
		slices.SortFunc(sorted, func(a, b task) int { return cmp.Compare(a.due, b.due) })
		return sorted[100].due
	}
}

type node[K cmp.Ordered, V any] struct {
	key         K
	value       V
	left, right *node[K, V]
}

func entry[K cmp.Ordered, V any](link **node[K, V], key K) *V {
	for *link != nil {
		switch cmp.Compare(key, (*link).key) {
		case -1:
			link = &(*link).left
		case 1:
			link = &(*link).right
		default:
			return &(*link).value
		}
	}
	*link = &node[K, V]{key: key}
	return &(*link).value
}

func tree() func() int {
	keys := numbers[int](15000, 5000)
	return func() int {
		var root *node[int, int]
		for _, key := range keys {
			*entry(&root, key)++
		}
		return *entry(&root, keys[0])
	}
}
