package runtime

import "unsafe"

// The compiler offers room in the caller's frame for a short result that does not escape.
const bufferLength = 32

type stringBuffer [bufferLength]byte

func (buffer *stringBuffer) room(length int) []byte {
	if buffer != nil && length <= len(buffer) {
		return buffer[:length]
	}
	return (*[largestAllocation]byte)(allocateBytes(uintptr(length)))[:length:length]
}

func asString(bytes []byte) string { return *(*string)(pointer(&bytes)) }

func totalLength(parts []string) (length int) {
	for _, part := range parts {
		length += len(part)
	}
	return length
}

func fillWith(bytes []byte, parts []string) []byte {
	rest := bytes
	for _, part := range parts {
		rest = rest[copy(rest, part):]
	}
	return bytes
}

// join returns a copy of some strings as one.
func join(buffer *stringBuffer, parts []string) string {
	return asString(fillWith(buffer.room(totalLength(parts)), parts))
}

//go:noinline
func concatstrings(buffer *stringBuffer, parts []string) string {
	length := totalLength(parts)
	for _, part := range parts {
		if len(part) == length && (buffer != nil || !isOnStack(pointer(unsafe.StringData(part)))) {
			return part
		}
	}
	return asString(fillWith(buffer.room(length), parts))
}

func isOnStack(p pointer) bool { return thread.current != nil && thread.current.holds(uintptr(p)) }

func concatstring2(buffer *stringBuffer, a, b string) string {
	return concatstrings(buffer, []string{a, b})
}

func concatstring3(buffer *stringBuffer, a, b, c string) string {
	return concatstrings(buffer, []string{a, b, c})
}

func concatstring4(buffer *stringBuffer, a, b, c, d string) string {
	return concatstrings(buffer, []string{a, b, c, d})
}

func concatstring5(buffer *stringBuffer, a, b, c, d, e string) string {
	return concatstrings(buffer, []string{a, b, c, d, e})
}

func concatbytes(buffer *stringBuffer, parts []string) []byte {
	length := totalLength(parts)
	if buffer != nil && length <= len(buffer) {
		*buffer = stringBuffer{}
		return fillWith(buffer[:length], parts)
	}
	return fillWith(makeBytes(length), parts)
}

//go:linkname makeBytes internal/bytealg.MakeNoZero
func makeBytes(length int) []byte {
	if uint(length) > largestAllocation {
		panicmakeslicelen()
	}
	capacity := roomFor(uintptr(length))
	return (*[2 * largestAllocation]byte)(allocateBytes(capacity))[:length:capacity]
}

func stringtoslicebyte(buffer *stringBuffer, text string) []byte {
	return concatbytes(buffer, []string{text})
}

func slicebytetostring(buffer *stringBuffer, data pointer, length int) string {
	if length == 1 {
		return textAt(uintptr(pointer(&staticuint64s[*(*byte)(data)])), 1)
	}
	bytes := buffer.room(length)
	memmove(pointer(unsafe.SliceData(bytes)), data, uintptr(length))
	return asString(bytes)
}

func stringtoslicerune(buffer *[bufferLength]rune, text string) (runes []rune) {
	if count := countrunes(text); buffer != nil && count <= len(buffer) {
		clear(buffer[:])
		runes = buffer[:count]
	} else {
		runes = make([]rune, count, roomFor(4*uintptr(count))/4)
	}
	i := 0
	for _, r := range text {
		runes[i] = r
		i++
	}
	return runes
}

func slicerunetostring(buffer *stringBuffer, runes []rune) string {
	var scratch [4]byte
	length := 0
	for _, r := range runes {
		length += encodeRune(scratch[:], r)
	}
	bytes := buffer.room(length)
	length = 0
	for _, r := range runes {
		length += encodeRune(bytes[length:], r)
	}
	return asString(bytes)
}

func intstring(buffer *[4]byte, value int64) string {
	if buffer == nil {
		buffer = (*[4]byte)(allocateBytes(4))
	}
	r := rune(value)
	if int64(r) != value {
		r = replacementRune
	}
	return asString(buffer[:encodeRune(buffer[:], r)])
}

func countrunes(text string) (count int) {
	for range text {
		count++
	}
	return count
}

const replacementRune = '\uFFFD'

// encodedLength returns how many bytes a rune takes in UTF-8, or 0 if it is no character.
func encodedLength(r rune) int {
	switch code := uint32(r); {
	case code < 0x80:
		return 1
	case code < 0x800:
		return 2
	case 0xd800 <= code && code < 0xe000 || code > 0x10ffff:
		return 0
	case code < 0x10000:
		return 3
	}
	return 4
}

func encodeRune(bytes []byte, r rune) int {
	length := encodedLength(r)
	if length == 1 {
		bytes[0] = byte(r)
		return 1
	}
	if length == 0 {
		r, length = replacementRune, 3
	}
	for i := length - 1; i > 0; i-- {
		bytes[i] = 0x80 | byte(r)&0x3f
		r >>= 6
	}
	bytes[0] = ^(0xff >> uint(length)) | byte(r)
	return length
}

// decoderune decodes a character that is not ASCII, and returns where the next one starts.
func decoderune(text string, at int) (r rune, next int) {
	length := 0
	for first := text[at]; first&0x80 != 0; first <<= 1 {
		length++
	}
	if length < 2 || length > min(4, len(text)-at) {
		return replacementRune, at + 1
	}
	r = rune(text[at] & (0x7f >> uint(length)))
	for i := 1; i < length; i++ {
		if text[at+i]&0xc0 != 0x80 {
			return replacementRune, at + 1
		}
		r = r<<6 | rune(text[at+i]&0x3f)
	}
	if encodedLength(r) != length {
		return replacementRune, at + 1
	}
	return r, at + length
}
