package runtime

// A table maps addresses to records, without keeping alive what is at those addresses. The runtime
// cannot use Go's maps, which come from Go's sources.
type table struct {
	buckets []*entry
	count   int
}

// An entry is the first field of a record in a table. Several may have the same key.
type entry struct {
	key  uintptr
	next *entry
}

func (t *table) bucket(key uintptr) **entry {
	return &t.buckets[key*0x9e3779b97f4a7c15>>32&uintptr(len(t.buckets)-1)]
}

// find returns the first entry with a key, or nil.
//
//go:noinline
func (t *table) find(key uintptr) *entry {
	if t.count == 0 {
		return nil
	}
	return (*t.bucket(key)).seek(key)
}

// seek returns the first entry from this one on that has a key, or nil.
func (e *entry) seek(key uintptr) *entry {
	for e != nil && e.key != key {
		e = e.next
	}
	return e
}

//go:noinline
func (t *table) add(key uintptr, e *entry) {
	if t.count >= len(t.buckets) {
		larger := make([]*entry, max(8, 2*len(t.buckets)))
		old := t.buckets
		t.buckets = larger
		for _, chain := range old {
			for chain != nil {
				moved := chain
				chain = chain.next
				t.link(moved)
			}
		}
	}
	e.key = key
	t.link(e)
	t.count++
}

func (t *table) link(e *entry) {
	bucket := t.bucket(e.key)
	e.next, *bucket = *bucket, e
}

// remove takes out an entry, if it is there.
//
//go:noinline
func (t *table) remove(e *entry) {
	for link := t.bucket(e.key); *link != nil; link = &(*link).next {
		if *link == e {
			*link, e.next = e.next, nil
			t.count--
			return
		}
	}
}

// each shows every entry. The visitor may remove the one that it is shown.
//
//go:noinline
func (t *table) each(visit func(*entry)) {
	for _, chain := range t.buckets {
		for chain != nil {
			shown := chain
			chain = chain.next
			visit(shown)
		}
	}
}
