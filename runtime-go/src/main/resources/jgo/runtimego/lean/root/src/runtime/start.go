package runtime

import _ "unsafe"

// process is where the kernel left the argument count, the arguments, the environment and the
// auxiliary vector.
var process uintptr

// An initTask is followed by the addresses of the functions that initialize a package.
type initTask struct{ done, count uint32 }

// The linker fills these.
var (
	runtime_inittasks []*initTask
	godebugDefault    string
)

var (
	mainGoroutine g
	bootAction    = boot
)

// boot is the first action.
func boot(*g) *g {
	placeHeap()
	for i := range staticuint64s {
		staticuint64s[i] = uint64(i)
	}
	catchSignals()
	mainGoroutine.prepare(main)
	return &mainGoroutine
}

//go:linkname programMain main.main
func programMain()

func main() {
	prepareLibrary()
	initialize(runtime_inittasks)
	initialize(firstmoduledata.initTasks)
	programMain()
	exit(0)
}

//go:noinline
func initialize(tasks []*initTask) {
	for _, task := range tasks {
		if task.done == 0 {
			task.done = 1
			for i := range uintptr(task.count) {
				// The address of a word that holds an entry point is a func value.
				step := uintptr(pointer(task)) + (i+1)*wordSize
				(*(*func())(pointer(&step)))()
			}
		}
	}
}

func argumentList() uintptr { return process + wordSize }

func environmentList() uintptr { return argumentList() + (*wordAt(process)+1)*wordSize }

// stringsOf returns the strings of one of those lists. They are copies, for the sake of programs
// that overwrite the originals to change their title.
func stringsOf(list uintptr) []string {
	var all []string
	for ; *wordAt(list) != 0; list += wordSize {
		all = append(all, join(nil, []string{terminatedAt(*wordAt(list))}))
	}
	return all
}

const (
	auxiliaryPageSize     = 6
	auxiliaryCapabilities = 16
	auxiliaryRandom       = 25
	auxiliaryKernelCode   = 33
)

func auxiliaryList() uintptr {
	entry := environmentList()
	for *wordAt(entry) != 0 {
		entry += wordSize
	}
	return entry + wordSize
}

// getAuxv returns the keys and values of that list, for golang.org/x/sys.
//
//go:linkname getAuxv
func getAuxv() (words []uintptr) {
	for entry := auxiliaryList(); *wordAt(entry) != 0; entry += 2 * wordSize {
		words = append(words, *wordAt(entry), *wordAt(entry + wordSize))
	}
	return words
}

// auxiliary returns an entry of the auxiliary vector, or 0.
//
//go:noinline
func auxiliary(key uintptr) uintptr {
	for entry := auxiliaryList(); *wordAt(entry) != 0; entry += 2 * wordSize {
		if *wordAt(entry) == key {
			return *wordAt(entry + wordSize)
		}
	}
	return 0
}

// variable returns the value that an environment variable had when the program started.
//
//go:noinline
func variable(nameAndSign string) string {
	for list := environmentList(); *wordAt(list) != 0; list += wordSize {
		if entry := terminatedAt(*wordAt(list)); hasPrefix(entry, nameAndSign) {
			return entry[len(nameAndSign):]
		}
	}
	return ""
}

// debugSetting returns the first byte of a GODEBUG setting, or 0. The last mention counts.
func debugSetting(nameAndSign string) (value byte) {
	for _, settings := range [...]string{godebugDefault, variable("GODEBUG=")} {
		for i := 0; i+len(nameAndSign) < len(settings); i++ {
			if (i == 0 || settings[i-1] == ',') && hasPrefix(settings[i:], nameAndSign) {
				value = settings[i+len(nameAndSign)]
			}
		}
	}
	return value
}

//go:noinline
func hasPrefix(text, prefix string) bool {
	return len(text) >= len(prefix) && text[:len(prefix)] == prefix
}

// mapinitnoop stands for the initializer of a variable that the linker removed.
func mapinitnoop() {}
