package p

func _() {
	_ = /* ERROR built-in min requires go1.21 or later (-lang was set to go1.20; check go.mod) */ min(1, 2)
	_ = /* ERROR new(1) requires go1.26 or later (-lang was set to go1.20; check go.mod) */ new(1)
	for range /* ERROR cannot range over 3 (untyped int constant): requires go1.22 or later (-lang was set to go1.20; check go.mod) */ 3 {
	}
}
