package runtime

import "unsafe"

type eface struct {
	typ  *typeInfo
	data pointer
}

type iface struct {
	tab  *itab
	data pointer
}

func efaceOf(value *any) *eface { return (*eface)(pointer(value)) }

// An itab is followed by the addresses of the type's methods, in the interface's order.
type itab struct {
	methods *interfaceType
	typ     *typeInfo
	hash    uint32
}

func (tab *itab) dynamicType() *typeInfo {
	if tab == nil {
		return nil
	}
	return tab.typ
}

// Small values are boxed without allocating.
var (
	staticuint64s [256]uint64

	//go:linkname zeroVal
	zeroVal [1024]byte
)

func convT16(value uint16) pointer { return convT64(uint64(value)) }
func convT32(value uint32) pointer { return convT64(uint64(value)) }

func convT64(value uint64) pointer {
	if value < uint64(len(staticuint64s)) {
		return pointer(&staticuint64s[value])
	}
	box := new(uint64)
	*box = value
	return pointer(box)
}

func convTstring(value string) pointer {
	if value == "" {
		return pointer(&zeroVal)
	}
	box := new(string)
	*box = value
	return pointer(box)
}

func convTslice(value []byte) pointer {
	if value == nil {
		return pointer(&zeroVal)
	}
	box := new([]byte)
	*box = value
	return pointer(box)
}

// find returns the code with which a type implements one of an interface's methods, or 0.
//
//go:noinline
func (methods *interfaceType) find(wanted *wantedMethod, t *typeInfo) uintptr {
	table := t.methodTable()
	if table == nil {
		return 0
	}
	name, signature := nameAt(wanted.name), resolve(wanted.signature)
	for i := range table.count {
		m := table.method(i)
		if other := nameAt(m.name); resolve(m.signature) == signature && other.text() == name.text() {
			if byteAt(uintptr(other))&nameIsExported != 0 ||
				other.owner(nameAt(table.packagePath)) == name.owner(methods.packagePath) {
				return resolveCode(m.code)
			}
		}
	}
	return 0
}

// missing returns the name of the first method that a type lacks.
func (methods *interfaceType) missing(t *typeInfo) string {
	for i := range methods.methods {
		if wanted := &methods.methods[i]; methods.find(wanted, t) == 0 {
			return nameAt(wanted.name).text()
		}
	}
	return ""
}

// itabs has an answer for each pair that the program has asked about, under the concrete type.
var itabs table

type itabAnswer struct {
	entry
	methods *interfaceType
	tab     *itab
}

// typeWord returns the first word of an interface that holds a type, or nil if it cannot.
func (methods *interfaceType) typeWord(t *typeInfo) pointer {
	if len(methods.methods) == 0 {
		return pointer(t)
	}
	key := uintptr(pointer(t))
	for e := itabs.find(key); e != nil; e = e.next.seek(key) {
		if known := (*itabAnswer)(pointer(e)); known.methods == methods {
			return pointer(known.tab)
		}
	}
	answer := &itabAnswer{methods: methods, tab: methods.newItab(t)}
	itabs.add(key, &answer.entry)
	return pointer(answer.tab)
}

// newItab prefers the compiler's itab, since interfaces are compared by the address of theirs.
func (methods *interfaceType) newItab(t *typeInfo) *itab {
	for _, tab := range firstmoduledata.itabs {
		if tab.typ == t && tab.methods == methods {
			return tab
		}
	}
	if methods.missing(t) != "" {
		return nil
	}
	const header = unsafe.Sizeof(itab{})
	tab := (*itab)(allocateBytes(header + uintptr(len(methods.methods))*wordSize))
	*tab = itab{methods, t, t.hash} // Types are never freed.
	for i := range methods.methods {
		*wordAt(uintptr(pointer(tab)) + header + uintptr(i)*wordSize) = methods.find(&methods.methods[i], t)
	}
	return tab
}

func (methods *interfaceType) mustHold(t *typeInfo) pointer {
	if t == nil {
		panicnildottype(&methods.typeInfo)
	}
	word := methods.typeWord(t)
	if word == nil {
		panic(&TypeAssertionError{have: t, want: &methods.typeInfo, missingMethod: methods.missing(t)})
	}
	return word
}

// An assertionSite is an assertion to an interface. Compiled code searches its cache first.
type assertionSite struct {
	cache   *assertionCache
	methods *interfaceType
	canFail bool
}

// An assertionCache is a table with linear probing, of mask+1 entries, and is at most half full.
type assertionCache struct {
	mask    uintptr
	entries [1]cachedAssertion
}

type cachedAssertion struct{ typ, tab uintptr }

var emptyTypeAssertCache assertionCache

func (c *assertionCache) all() []cachedAssertion {
	return (*[1 << 30]cachedAssertion)(pointer(&c.entries))[:c.mask+1]
}

// count is the word after the entries. The empty cache has none.
func (c *assertionCache) count() *uintptr { return &c.all()[c.mask+1].typ }

func (c *assertionCache) add(answer cachedAssertion) {
	i := uintptr((*typeInfo)(pointer(answer.typ)).hash) & c.mask
	for c.all()[i].typ != 0 {
		i = (i + 1) & c.mask
	}
	c.all()[i] = answer
	*c.count()++
}

func typeAssert(site *assertionSite, t *typeInfo) (tab pointer) {
	switch {
	case !site.canFail:
		tab = site.methods.mustHold(t)
	case t == nil:
		return nil
	default:
		tab = site.methods.typeWord(t)
	}
	if old := site.cache; old == &emptyTypeAssertCache || 2**old.count() > old.mask {
		length := 4 * (old.mask + 1)
		site.cache = (*assertionCache)(allocateBytes((length + 1) * unsafe.Sizeof(cachedAssertion{})))
		site.cache.mask = length - 1
		for _, answer := range old.all() {
			if answer.typ != 0 {
				site.cache.add(answer)
			}
		}
	}
	site.cache.add(cachedAssertion{uintptr(pointer(t)), uintptr(tab)})
	return tab
}
