package runtime

func memequal0(x, y pointer) bool   { return true }
func memequal8(x, y *uint8) bool    { return *x == *y }
func memequal16(x, y *uint16) bool  { return *x == *y }
func memequal32(x, y *uint32) bool  { return *x == *y }
func memequal64(x, y *uint64) bool  { return *x == *y }
func f32equal(x, y *float32) bool   { return *x == *y }
func f64equal(x, y *float64) bool   { return *x == *y }
func c64equal(x, y *complex64) bool { return *x == *y }
func strequal(x, y *string) bool    { return *x == *y }

func memequal128(x, y *[2]uint64) bool { return x[0] == y[0] && x[1] == y[1] }
func c128equal(x, y *complex128) bool  { return *x == *y }

func interequal(x, y *iface) bool    { return x.tab == y.tab && ifaceeq(x.tab, x.data, y.data) }
func nilinterequal(x, y *eface) bool { return x.typ == y.typ && efaceeq(x.typ, x.data, y.data) }

func ifaceeq(tab *itab, x, y pointer) bool { return efaceeq(tab.dynamicType(), x, y) }

//go:noinline
func efaceeq(t *typeInfo, x, y pointer) bool {
	switch {
	case t == nil:
		return true
	case t.equal == nil:
		panicUncomparable(t)
	case t.flags&typeIsDirect != 0:
		return x == y
	}
	return t.equal(x, y)
}

func panicUncomparable(t *typeInfo) {
	panic(errorString(runtimeError + "comparing uncomparable type " + t.text()))
}
