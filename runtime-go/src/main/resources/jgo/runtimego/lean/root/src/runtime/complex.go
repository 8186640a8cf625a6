package runtime

func complex128div(x, y complex128) complex128 {
	a, b, c, d := real(x), imag(x), real(y), imag(y)
	// Scaling by the larger part of the divisor avoids overflow.
	var re, im float64
	if magnitude(c) >= magnitude(d) {
		ratio := d / c
		scale := c + ratio*d
		re, im = (a+b*ratio)/scale, (b-a*ratio)/scale
	} else {
		ratio := c / d
		scale := d + ratio*c
		re, im = (a*ratio+b)/scale, (b*ratio-a)/scale
	}
	if re == re || im == im {
		return complex(re, im)
	}
	// Annex G of the C standard says when two NaNs stand for an infinity or a zero.
	infinity := floatOf(infinityBits)
	switch {
	case y == 0 && (a == a || b == b):
		return complex(withSignOf(infinity, c)*a, withSignOf(infinity, c)*b)
	case isInfinite(a, b) && isFinite(c, d):
		a, b = direction(a), direction(b)
		return complex(infinity*(a*c+b*d), infinity*(b*c-a*d))
	case isFinite(a, b) && isInfinite(c, d):
		c, d = direction(c), direction(d)
		return complex(0*(a*c+b*d), 0*(b*c-a*d))
	}
	return complex(re, im)
}

const signBit, infinityBits = 1 << 63, 0x7ff << 52

func bitsOf(x float64) uint64         { return *(*uint64)(pointer(&x)) }
func floatOf(bits uint64) float64     { return *(*float64)(pointer(&bits)) }
func magnitude(x float64) float64     { return floatOf(bitsOf(x) &^ signBit) }
func withSignOf(x, y float64) float64 { return floatOf(bitsOf(x) | bitsOf(y)&signBit) }
func isFinite(x, y float64) bool      { return x-x == y-y }

func isInfinite(x, y float64) bool {
	return bitsOf(x)&^signBit == infinityBits || bitsOf(y)&^signBit == infinityBits
}

// direction returns 1 for an infinity and 0 for all else, with the number's sign.
func direction(x float64) float64 {
	if isInfinite(x, 0) {
		return withSignOf(1, x)
	}
	return withSignOf(0, x)
}
