package p

var _ /* ERROR channel element type too large (>64kB) */ chan [1 << 16]byte
var _ /* ERROR type [1152921504606846976]int larger than address space */ [1 << 60]int

func /* ERROR missing function body */ external()
