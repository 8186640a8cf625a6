package runtime

func printfloat32(value float32) { printFloat(uint64(*(*uint32)(pointer(&value))), 23, 8, false) }
func printfloat64(value float64) { printFloat(*(*uint64)(pointer(&value)), 52, 11, false) }

func printcomplex64(value complex64) {
	parts := (*[2]uint32)(pointer(&value))
	printComplex(uint64(parts[0]), uint64(parts[1]), 23, 8)
}

func printcomplex128(value complex128) {
	parts := (*[2]uint64)(pointer(&value))
	printComplex(parts[0], parts[1], 52, 11)
}

//go:noinline
func printComplex(re, im uint64, fractionBits, exponentBits uint) {
	printByte('(')
	printFloat(re, fractionBits, exponentBits, false)
	printFloat(im, fractionBits, exponentBits, true)
	printstring("i)")
}

// printFloat prints the fewest digits that identify a number, as strconv's format 'g' does.
//
//go:noinline
func printFloat(bits uint64, fractionBits, exponentBits uint, withSign bool) {
	fraction := bits & (1<<fractionBits - 1)
	highest := 1<<exponentBits - 1
	exponent := int(bits>>fractionBits) & highest
	isNaN := exponent == highest && fraction != 0
	switch {
	case bits>>(fractionBits+exponentBits) != 0 && !isNaN:
		printByte('-')
	case withSign || exponent == highest && !isNaN:
		printByte('+')
	}
	switch {
	case isNaN:
		printstring("NaN")
	case exponent == highest:
		printstring("Inf")
	case exponent == 0 && fraction == 0:
		printByte('0')
	default:
		nearerBelow := fraction == 0 && exponent > 1
		if exponent > 0 {
			fraction |= 1 << fractionBits
		}
		var digits [24]byte
		count, point := shortest(&digits, fraction, max(exponent, 1)-highest/2-int(fractionBits), nearerBelow)
		printDecimal(digits[:count], point)
	}
}

// printDecimal prints 0.digits times a power of ten.
func printDecimal(digits []byte, point int) {
	exponent := point - 1
	scientific := exponent < -4 || exponent >= 6
	if scientific {
		point = 1
	}
	for i := min(0, point-1); i < max(len(digits), point); i++ {
		if i == point {
			printByte('.')
		}
		digit := byte(0)
		if 0 <= i && i < len(digits) {
			digit = digits[i]
		}
		printByte('0' + digit)
	}
	if scientific {
		sign := "e+"
		if exponent < 0 {
			sign, exponent = "e-", -exponent
		}
		printstring(sign)
		if exponent < 10 {
			printByte('0')
		}
		printuint(uint64(exponent))
	}
}

// shortest finds the digits of mantissa times a power of two by exact arithmetic. The number is
// value/unit, and any within below/unit or above/unit of it reads back as the same float.
func shortest(digits *[24]byte, mantissa uint64, exponent int, nearerBelow bool) (count, point int) {
	var numbers [5]natural
	value, below, above, unit, sum := &numbers[0], &numbers[1], &numbers[2], &numbers[3], &numbers[4]
	value[0], value[1], below[0], above[0], unit[0] = uint32(mantissa<<2), uint32(mantissa>>30), 2, 2, 4
	if nearerBelow {
		below[0] = 1
	}
	numerators, denominator := numbers[:3], numbers[3:4]
	for ; exponent > 0; exponent-- {
		multiply(numerators, 2)
	}
	for ; exponent < 0; exponent++ {
		multiply(denominator, 2)
	}
	// The ends of the interval round to an even mantissa, and so belong to it.
	tie := int(^mantissa & 1)
	for ; sum.add(value, above, 1).compare(unit)+tie > 0; point++ {
		multiply(denominator, 10)
	}
	for {
		multiply(numerators, 10)
		digit := byte(0)
		for ; value.compare(unit) >= 0; digit++ {
			value.add(value, unit, -1)
		}
		mayRoundDown := below.compare(value)+tie > 0
		mayRoundUp := sum.add(value, above, 1).compare(unit)+tie > 0
		if mayRoundUp && (!mayRoundDown || sum.add(value, value, 1).compare(unit)+int(digit&1) > 0) {
			digit++
		}
		if digit == 0 && count == 0 {
			point--
			continue
		}
		digits[count] = digit
		count++
		if mayRoundDown || mayRoundUp {
			return count, point
		}
	}
}

// A natural is large enough for any float64 as a fraction. Its lowest part comes first.
type natural [36]uint32

// add sets z to x + factor*y, which must not be negative.
//
//go:noinline
func (z *natural) add(x, y *natural, factor int64) *natural {
	carry := int64(0)
	for i := range z {
		carry += int64(x[i]) + factor*int64(y[i])
		z[i] = uint32(carry)
		carry >>= 32
	}
	return z
}

//go:noinline
func multiply(numbers []natural, factor int64) {
	for i := range numbers {
		numbers[i].add(&numbers[i], &numbers[i], factor-1)
	}
}

//go:noinline
func (x *natural) compare(y *natural) int {
	for i := len(x) - 1; i >= 0; i-- {
		if x[i] < y[i] {
			return -1
		} else if x[i] > y[i] {
			return 1
		}
	}
	return 0
}
