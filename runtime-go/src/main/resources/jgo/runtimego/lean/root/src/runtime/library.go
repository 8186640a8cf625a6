//go:build !jgo_bare

package runtime

import (
	_ "internal/bytealg"        // It defines memequal and cmpstring.
	_ "internal/runtime/atomic" // Package sync/atomic jumps into it.
	_ "unsafe"
)

// prepareLibrary sets what Go's packages read before their initializers have run.
func prepareLibrary() {
	for i := range hashKeys {
		hashKeys[i] = rand() | 1
	}
	detectProcessor()
}

//go:linkname fatalForCrypto crypto/internal/fips140.fatal
func fatalForCrypto(message string) { fatal(message) }

//go:linkname fatalForEntropy crypto/internal/sysrand.fatal
func fatalForEntropy(message string) { fatal(message) }

//go:linkname fatalForRand crypto/rand.fatal
func fatalForRand(message string) { fatal(message) }

//go:linkname fipsIndicator crypto/internal/fips140.getIndicator
func fipsIndicator() uint8 { return thread.current.fipsIndicator }

//go:linkname setFipsIndicator crypto/internal/fips140.setIndicator
func setFipsIndicator(value uint8) { thread.current.fipsIndicator = value }

//go:linkname isFipsBypassed crypto/fips140.isBypassed
func isFipsBypassed() bool { return thread.current.fipsBypass }

//go:linkname bypassFips crypto/fips140.setBypass
func bypassFips() { thread.current.fipsBypass = true }

//go:linkname enforceFips crypto/fips140.unsetBypass
func enforceFips() { thread.current.fipsBypass = false }
