package main

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"fmt"
	"go/format"
	"io"
	"regexp"
	"strings"
)

func init() {
	workloads["library/flate"] = compress
	workloads["library/fmt"] = printing
	workloads["library/gofmt"] = gofmt
	workloads["library/json"] = marshal
	workloads["library/regexp"] = search
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func prose() []byte { return []byte(strings.Join(words(8000, 2000), " ")) }

func compress() func() int {
	text := prose()
	writer := must(flate.NewWriter(nil, flate.DefaultCompression))
	return func() int {
		var packed bytes.Buffer
		writer.Reset(&packed)
		must(writer.Write(text))
		must(0, writer.Close())
		return packed.Len() + int(must(io.Copy(io.Discard, flate.NewReader(&packed))))
	}
}

func printing() func() int {
	names := words(5000, 1000)
	return func() int {
		var out strings.Builder
		for i, name := range names {
			fmt.Fprintf(&out, "%-8s %5d %x %.2f\n", name, i, i, float64(i)/7)
		}
		return out.Len()
	}
}

func gofmt() func() int {
	source := []byte("package p\n")
	for i, name := range words(150, 1<<20) {
		source = fmt.Appendf(source, "// %s adds.\nfunc %[1]s(s []int) (n int) {for _, v := range s {if v>%d {n+=v*2}};return}\n", name, i)
	}
	return func() int { return len(must(format.Source(source))) }
}

type record struct {
	Name   string
	Weight float64
	Tags   []string
}

func marshal() func() int {
	var records []record
	for i, name := range words(1000, 1000) {
		records = append(records, record{name, float64(i) / 3, words(i%5, 100)})
	}
	return func() int {
		var back []record
		text := must(json.Marshal(records))
		must(0, json.Unmarshal(text, &back))
		return len(text) + len(back)
	}
}

func search() func() int {
	text, pattern := prose(), regexp.MustCompile(`\bw(\d*7)\s+\w+[05]\b`)
	return func() int { return len(pattern.FindAllIndex(text, -1)) }
}
