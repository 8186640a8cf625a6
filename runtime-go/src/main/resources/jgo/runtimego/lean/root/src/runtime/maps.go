//go:build !jgo_bare

package runtime

import (
	"internal/abi"
	"internal/runtime/maps"
	_ "unsafe"
)

// The tables are Go's own, because package reflect walks them itself. That package defines the lookups
// and assignments that compiled code calls; here is the rest.

//go:linkname mapaccess2
//go:noescape
func mapaccess2(t *abi.MapType, m *maps.Map, key pointer) (pointer, bool)

//go:linkname mapassign
func mapassign(t *abi.MapType, m *maps.Map, key pointer) pointer

func makemap(t *abi.MapType, hint int, buffer *maps.Map) *maps.Map {
	return maps.NewMap(t, uintptr(max(hint, 0)), buffer, largestAllocation)
}

func makemap_small() *maps.Map { return maps.NewEmptyMap() }

func mapaccess1_fat(t *abi.MapType, m *maps.Map, key, zero pointer) pointer {
	element, _ := mapaccess2_fat(t, m, key, zero)
	return element
}

func mapaccess2_fat(t *abi.MapType, m *maps.Map, key, zero pointer) (pointer, bool) {
	if element, found := mapaccess2(t, m, key); found {
		return element, true
	}
	return zero, false
}

func mapdelete(t *abi.MapType, m *maps.Map, key pointer) { m.Delete(t, key) }
func mapclear(t *abi.MapType, m *maps.Map)               { m.Clear(t) }
func mapIterNext(iterator *maps.Iter)                    { iterator.Next() }

func mapIterStart(t *abi.MapType, m *maps.Map, iterator *maps.Iter) {
	iterator.Init(t, m)
	iterator.Next()
}

//go:linkname cloneMap maps.clone
func cloneMap(m eface) eface {
	return eface{m.typ, pointer((*maps.Map)(m.data).Clone((*abi.MapType)(pointer(m.typ))))}
}

// What the tables need.

//go:linkname nilMapError internal/runtime/maps.errNilAssign
var nilMapError error = errorString("assignment to entry in nil map")

//go:linkname fatalForMaps internal/runtime/maps.fatal
func fatalForMaps(message string) { fatal(message) }

//go:linkname randForMaps internal/runtime/maps.rand
func randForMaps() uint64 { return rand() }

//go:linkname moveForMaps internal/runtime/maps.typedmemmove
func moveForMaps(t *typeInfo, to, from pointer) { typedmemmove(t, to, from) }

//go:linkname clearForMaps internal/runtime/maps.typedmemclr
func clearForMaps(t *typeInfo, to pointer) { typedmemclr(t, to) }

//go:linkname newObjectForMaps internal/runtime/maps.newobject
func newObjectForMaps(t *typeInfo) pointer { return newobject(t) }

//go:linkname newArrayForMaps internal/runtime/maps.newarray
func newArrayForMaps(t *typeInfo, count int) pointer { return newArray(t, count) }

//go:linkname typeTextForMaps internal/runtime/maps.typeString
func typeTextForMaps(t *typeInfo) string { return t.text() }

// What reflect needs.

//go:linkname reflectMakeMap reflect.makemap
func reflectMakeMap(t *abi.MapType, hint int) *maps.Map { return makemap(t, hint, nil) }

//go:linkname reflectLookUp reflect.mapaccess
func reflectLookUp(t *abi.MapType, m *maps.Map, key pointer) pointer {
	return mapaccess1_fat(t, m, key, nil)
}

//go:linkname reflectLookUpString reflect.mapaccess_faststr
func reflectLookUpString(t *abi.MapType, m *maps.Map, key string) pointer {
	return reflectLookUp(t, m, pointer(&key))
}

//go:linkname reflectAssign reflect.mapassign0
func reflectAssign(t *abi.MapType, m *maps.Map, key, element pointer) {
	memmove(mapassign(t, m, onStack(key)), element, t.Elem.Size_)
}

//go:linkname reflectAssignString reflect.mapassign_faststr0
func reflectAssignString(t *abi.MapType, m *maps.Map, key string, element pointer) {
	reflectAssign(t, m, pointer(&key), element)
}

//go:linkname reflectDelete reflect.mapdelete
func reflectDelete(t *abi.MapType, m *maps.Map, key pointer) { m.Delete(t, key) }

//go:linkname reflectDeleteString reflect.mapdelete_faststr
func reflectDeleteString(t *abi.MapType, m *maps.Map, key string) {
	m.Delete(t, onStack(pointer(&key)))
}

//go:linkname reflectClearMap reflect.mapclear
func reflectClearMap(t *abi.MapType, m *maps.Map) { m.Clear(t) }

//go:linkname mapLength reflect.maplen
func mapLength(m *maps.Map) int {
	if m == nil {
		return 0
	}
	return int(m.Used())
}

//go:linkname liteMapLength internal/reflectlite.maplen
func liteMapLength(m *maps.Map) int { return mapLength(m) }
