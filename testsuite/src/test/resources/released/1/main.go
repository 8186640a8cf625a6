package main

import "kept"

func hold() {
	local := 9
	kept.Hold(&local)
}

func main() {
	hold()
	println(kept.Greeting, kept.Big>>68, kept.Third*6 == 2, kept.Bonus(), kept.Held())
	println(kept.Named{Key: "k", Value: 5}.Get(), kept.Containers(3))
	for _, each := range kept.Operators(7, 2) {
		print(each, ";")
	}
	println()
	println(kept.Control("text"))
}
