//go:build !jgo_bare

package runtime

import "internal/cpu"

func detectProcessor() {
	cpu.Initialize(variable("GODEBUG="))
	x86HasPOPCNT, x86HasSSE41, x86HasFMA = cpu.X86.HasPOPCNT, cpu.X86.HasSSE41, cpu.X86.HasFMA
}
