// Api prints what go/importer sees in the packages of an importcfg file.
package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
)

var positions = token.NewFileSet()

func main() {
	config, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	files := map[string]string{}
	for line := range strings.Lines(string(config)) {
		if entry, ok := strings.CutPrefix(strings.TrimSpace(line), "packagefile "); ok {
			path, file, _ := strings.Cut(entry, "=")
			files[path] = file
		}
	}
	open := func(path string) (io.ReadCloser, error) { return os.Open(files[path]) }
	for _, path := range os.Args[2:] {
		// A fresh importer each time shows that every file stands alone.
		pkg, err := importer.ForCompiler(positions, "gc", open).Import(path)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(pkg)
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				describe(pkg.Scope().Lookup(name))
			}
		}
	}
}

func describe(object types.Object) {
	place := positions.Position(object.Pos())
	fmt.Printf("%s:%d: %T %s ", filepath.Base(place.Filename), place.Line, object, object.Name())
	if generic, ok := object.Type().(interface{ TypeParams() *types.TypeParamList }); ok {
		for parameter := range generic.TypeParams().TypeParams() {
			fmt.Printf("[%v %v]", parameter, parameter.Constraint())
		}
	}
	switch object := object.(type) {
	case *types.Const:
		fmt.Println(object.Type(), object.Val().Kind(), object.Val().ExactString())
	case *types.Func:
		signature := object.Signature()
		fmt.Print(signature.Recv(), signature.Params(), signature.Variadic())
		for result := range signature.Results().Variables() {
			// gc invents names such as #rv1 for the results of some functions.
			name, _, _ := strings.Cut(result.Name(), "#")
			fmt.Print(" ", name, " ", result.Type())
		}
		fmt.Println()
	case *types.TypeName:
		fmt.Println(object.IsAlias(), object.Type().Underlying())
		for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
			describe(method.Obj())
		}
	default:
		fmt.Println(object.Type(), object.Type().Underlying())
	}
}
