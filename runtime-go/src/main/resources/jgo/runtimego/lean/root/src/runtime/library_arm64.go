//go:build !jgo_bare

package runtime

import "internal/cpu"

func detectProcessor() {
	cpu.HWCap = uint(auxiliary(auxiliaryCapabilities))
	cpu.Initialize(variable("GODEBUG="))
	arm64HasATOMICS = cpu.ARM64.HasATOMICS
}
