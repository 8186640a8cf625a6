package p

import /* ERROR "unsafe" imported and not used */ "unsafe"

func jumps(n int) int {
	goto /* ERROR goto end jumps over declaration of m at p.go:7:2 */ end
	m := n
	_ = m
end:
	for range n {
		switch n {
		case 1, /* ERROR duplicate case 1 (constant of type int) in expression switch */ 1:
			continue
		default:
			/* ERROR cannot fallthrough final case in switch */ fallthrough
		}
	}
	/* ERROR break is not in a loop, switch, or select */ break
/* ERROR missing return */ }

func values(shift uint, pairs func(func(int, string) bool)) {
	/* ERROR declared and not used: unused */ unused := 0
	unused = 1
	var _ float64 = /* ERROR invalid operation: shifted operand 1 (type float64) must be integer */ 1 << shift
	var _ byte = /* ERROR cannot use 256 (untyped int constant) as byte value in variable declaration (overflows) */ 256
	_ = map[any]int{1: 0, 1.0: 0, /* ERROR duplicate key 1 in map literal */ 1: 0}
	for _, text := range pairs {
		var _ error = /* ERROR cannot use text (variable of type string) as error value in variable declaration: string does not implement error (missing method Error) */ text
	}
}
