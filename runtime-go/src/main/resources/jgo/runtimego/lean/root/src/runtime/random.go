package runtime

import _ "unsafe"

var randomState uint64

// rand steps a counter that the kernel seeds, and scrambles it as SplitMix64 does.
//
//go:linkname rand
//go:noinline
func rand() uint64 {
	if randomState == 0 {
		randomState = uint64(*wordAt(auxiliary(auxiliaryRandom)))
	}
	randomState += 0x9e3779b97f4a7c15
	bits := (randomState ^ randomState>>30) * 0xbf58476d1ce4e5b9
	bits = (bits ^ bits>>27) * 0x94d049bb133111eb
	return bits ^ bits>>31
}

//go:linkname randn
func randn(limit uint32) uint32 { return uint32(rand() >> 32 * uint64(limit) >> 32) }
