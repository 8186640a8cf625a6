// Reflection searches a type's methods by bisection, so those that were removed still need names.
package main

import "reflect"

type many struct{}

func (many) A() int    { return 1 }
func (many) B([1]int8) {}
func (many) C([2]int8) {}
func (many) D([3]int8) {}
func (many) E([4]int8) {}

func main() {
	method := reflect.ValueOf(many{}).MethodByName("A")
	if !method.IsValid() || method.Call(nil)[0].Int() != 1 {
		println("method A is lost")
	}
}
