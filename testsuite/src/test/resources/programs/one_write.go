// Constant text goes out in one write, so that two processes' lines do not mingle.
package main

import "syscall"

func main() {
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_DGRAM, 0)
	if err != nil {
		panic(err)
	}
	saved, _ := syscall.Dup(2)
	syscall.Dup3(ends[0], 2, 0)
	println("one", "line")
	syscall.Dup3(saved, 2, 0)

	buffer := make([]byte, 64)
	count, _ := syscall.Read(ends[1], buffer)
	if first := string(buffer[:count]); first != "one line\n" {
		println("the first write was", first)
	}
}
