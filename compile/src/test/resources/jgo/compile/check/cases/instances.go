package p

func settles[A, B any]() { settles[B, A]() }

func grows[/* ERROR instantiation cycle: */ T any]() { grows[[]T]() }
