package p

func f(a int, /* ERROR syntax error: missing parameter name */ []string) {}

func g() {
	if x /* ERROR syntax error: cannot use x := 1 as value */ := 1 {
	}
	h(1 /* ERROR syntax error: unexpected literal 2 in argument list; possibly missing comma or ) */ 2)
	for i := 0; i < 1; j /* ERROR syntax error: cannot declare in post statement of for loop */ := 1 {
	}
}

/* ERROR syntax error: non-declaration statement outside function body */ x := 1

var _ = /* ERROR more than one character in rune literal */ 'ab'
