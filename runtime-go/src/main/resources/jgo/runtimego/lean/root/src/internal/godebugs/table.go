// Package godebugs tells a build without Go's sources which defaults depend on a module's Go version.
// The lean runtime reads only one of them itself.
package godebugs

var All = []struct {
	Name, Package, Old string
	Changed            int
}{
	{Name: "panicnil", Package: "runtime", Changed: 21, Old: "1"},
}
