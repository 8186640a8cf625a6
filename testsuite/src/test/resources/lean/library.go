// This program uses the packages that the lean runtime promises. Either runtime prints the same.
package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"iter"
	"maps"
	"math"
	"os"
	"os/exec"
	"reflect"
	"runtime"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
	"unicode"
)

type record struct {
	Name   string         `json:"name"`
	Scores map[string]int `json:"scores"`
	Next   *record        `json:"next,omitempty"`
}

func (r record) Greet(times int, pad [40]string) string { return strings.Repeat(r.Name+pad[39], times) }

func data() {
	var r record
	err := json.Unmarshal([]byte(`{"name":"é","scores":{"b":2,"a":1},"next":{"name":"x"}}`), &r)
	text, _ := json.Marshal(r)
	fmt.Println(string(text), err, slices.Sorted(maps.Keys(maps.Clone(r.Scores))))
	words := strings.FieldsFunc("c,a b", func(r rune) bool { return !unicode.IsLetter(r) })
	sort.Strings(words)
	_, err = strconv.Atoi("x")
	fmt.Printf("%q %.3f %v\n", words, math.Sqrt2, errors.Is(err, strconv.ErrSyntax))

	greet := reflect.ValueOf(r).MethodByName("Greet")
	made := reflect.MakeFunc(greet.Type(), func(in []reflect.Value) []reflect.Value {
		runtime.GC()
		return greet.Call(in)
	})
	fmt.Println(made.Interface().(func(int, [40]string) string)(2, [40]string{39: fmt.Sprint(1)}))

	next, stop := iter.Pull(slices.Values(words))
	defer stop()
	fmt.Println(next())
}

func files() {
	fmt.Println(os.WriteFile("note", []byte("one\ntwo\n"), 0o600))
	text, _ := os.ReadFile("note")
	_, err := os.Open("missing")
	fmt.Println(bytes.Count(text, []byte("\n")), err, os.Remove("note"))

	// More than a pipe holds, so that each side has to wait for the other.
	r, w, _ := os.Pipe()
	r.SetReadDeadline(time.Now().Add(time.Millisecond))
	_, err = r.Read(text)
	r.SetReadDeadline(time.Time{})
	go func() {
		io.Copy(w, strings.NewReader(strings.Repeat("line\n", 100_000)))
		w.Close()
	}()
	lines := 0
	for scanner := bufio.NewScanner(r); scanner.Scan(); {
		lines++
	}
	fmt.Println(lines, err)

	// The child ends only if another goroutine feeds it while this one waits.
	child := exec.Command("wc", "-l")
	child.Stdin = strings.NewReader(strings.Repeat("line\n", 100_000))
	text, err = child.Output()
	fmt.Printf("%q %v\n", text, err)
}

func concurrency() {
	var group sync.WaitGroup
	var lock sync.Mutex
	sum := 0
	for i := range 100 {
		group.Go(func() {
			lock.Lock()
			defer lock.Unlock()
			before := sum
			runtime.Gosched()
			sum = before + i
		})
	}
	group.Wait()

	var fired atomic.Bool
	time.AfterFunc(time.Millisecond, func() { fired.Store(true) })
	for !fired.Load() {
	}
	ticker := time.NewTicker(time.Millisecond)
	<-ticker.C
	<-ticker.C
	ticker.Stop()
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Millisecond)
	defer cancel()
	select {
	case <-ctx.Done():
	case <-time.After(time.Hour):
	}
	start := time.Now()
	time.Sleep(3 * time.Millisecond)
	fmt.Println(sum, ctx.Err(), time.Since(start) >= 3*time.Millisecond)

	finalized := make(chan string)
	runtime.SetFinalizer(&record{Name: "finalized"}, func(r *record) { finalized <- r.Name })
	runtime.GC()
	fmt.Println(<-finalized)
}

type temperature float64

// fail ends the program in one of the ways that the runtime reports.
func fail(how string) {
	switch how {
	case "error":
		panic(fmt.Errorf("two\nlines: %w", io.EOF))
	case "value":
		panic(temperature(21.5))
	case "nested":
		defer func() { panic(fmt.Sprint("after ", recover())) }()
		panic(1)
	case "nil":
		var r *record
		fmt.Println(r.Name)
	case "map":
		record{}.Scores["a"]++
	case "deadlock":
		<-make(chan int)
	case "quit":
		syscall.Kill(os.Getpid(), syscall.SIGUSR1) // It has no effect.
		syscall.Kill(os.Getpid(), syscall.SIGQUIT)
		time.Sleep(time.Minute)
	case "unlock":
		new(sync.Mutex).Unlock()
	}
}

func main() {
	how := flag.String("fail", "", "how to fail")
	flag.Parse()
	fail(*how)
	os.Setenv("LEAN", "set")
	fmt.Println(flag.Args(), os.Getenv("LEAN"), os.Getenv("PATH") != "")
	data()
	files()
	concurrency()
}
