// A switch without a tag compares its cases with true, also those that are interfaces.
package main

type flag bool

func main() {
	for i, value := range []any{true, false, 3, nil, flag(true), []int{}} {
		taken := false
		switch {
		case value:
			taken = true
		}
		if taken != (i == 0) {
			println("value", i, "gives", taken)
		}
	}
}
