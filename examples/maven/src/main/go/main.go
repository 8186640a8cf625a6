// A native helper that a Java application ships for each system that it runs on.
package main

import "runtime"

func main() {
	println("helper for " + runtime.GOOS + "/" + runtime.GOARCH)
}
