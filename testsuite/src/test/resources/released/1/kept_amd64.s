TEXT ·Bonus(SB), $0-8
	MOVQ $42, ret+0(FP)
	RET
