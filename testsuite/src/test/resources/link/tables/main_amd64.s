// No NOPTR and no type: the pointer map must come from the Go declaration.
DATA ·fromAssembly+0(SB)/8, $0
DATA ·fromAssembly+8(SB)/8, $5
GLOBL ·fromAssembly(SB), $16
