package runtime

// output gathers the text of one print statement, so that it is written whole.
var output struct {
	buffer [512]byte
	length int
	depth  int

	// While capturing, text goes to captured for as long as it fits.
	capturing bool
	captured  []byte
}

// A hex is printed in hexadecimal.
type hex uint64

//go:noinline
func printlock() {
	scheduler.pinned++
	output.depth++
}

//go:noinline
func printunlock() {
	if output.depth--; output.depth == 0 {
		flush()
	}
	scheduler.pinned--
}

//go:noinline
func flush() {
	text := output.buffer[:output.length]
	output.length = 0
	if output.capturing {
		output.captured = output.captured[copy(output.captured, text):]
		return
	}
	for len(text) > 0 {
		written := write(2, pointer(&text[0]), int32(len(text)))
		if written <= 0 {
			return
		}
		text = text[written:]
	}
}

// capture fills a buffer with what a function prints, and returns the length.
func capture(buffer []byte, body func()) int {
	output.capturing = true
	output.captured = buffer
	body()
	length := len(buffer) - len(output.captured)
	output.capturing, output.captured = false, nil
	return length
}

// printed returns the one short line that a function prints.
func printed(body func()) string {
	const longest = 128
	buffer := (*[longest]byte)(allocateBytes(longest))
	return textAt(uintptr(pointer(buffer)), capture(buffer[:], body))
}

//go:noinline
func printByte(b byte) {
	if output.length == len(output.buffer) {
		flush()
	}
	output.buffer[output.length] = b
	output.length++
}

//go:noinline
func printstring(text string) {
	for i := range len(text) {
		printByte(text[i])
	}
}

func printsp() { printByte(' ') }
func printnl() { printByte('\n') }

func printbool(value bool) {
	if value {
		printstring("true")
	} else {
		printstring("false")
	}
}

//go:noinline
func printDigits(value, base uint64) {
	if value >= base {
		printDigits(value/base, base)
	}
	printByte("0123456789abcdef"[value%base])
}

func printuint(value uint64) { printDigits(value, 10) }

func printint(value int64) {
	if value < 0 {
		printByte('-')
		value = -value
	}
	printuint(uint64(value))
}

func printhex(value uint64) {
	printstring("0x")
	printDigits(value, 16)
}

func printuintptr(value uintptr) { printhex(uint64(value)) }
func printpointer(value pointer) { printhex(uint64(uintptr(value))) }

func printslice(s slice) { print("[", s.length, "/", s.capacity, "]", s.data) }
func printeface(e eface) { print("(", e.typ, ",", e.data, ")") }
func printiface(e eface) { printeface(e) }
