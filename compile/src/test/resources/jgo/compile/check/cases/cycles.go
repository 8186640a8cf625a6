package p

import "unsafe"

type List struct{ next *List }
type Pairs = []Pair
type Pair struct{ rest Box[Pairs] }
type Box[T any] struct{ value T }
type Ordered[T Ordered[T]] interface{ Less(T) bool }

type /* ERROR invalid recursive type Self */ Self struct{ inner Box[Self] }
type /* ERROR invalid recursive type: Loop refers to itself */ Loop = []Loop
type /* ERROR invalid recursive type: Sized refers to itself */ Sized [unsafe.Sizeof(Sized{})]byte

var /* ERROR initialization cycle for count */ count = next()

func next() int { return count + 1 }

func measures([unsafe.Sizeof(measures)]byte) {}

type Endless[T any] struct{ *Endless[*T] }

var _ = Endless[int]{}. /* ERROR Endless[int]{}.absent undefined (type Endless[int] has no field or method absent) */ absent
