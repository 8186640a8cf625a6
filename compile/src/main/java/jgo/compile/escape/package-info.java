/** Finds the allocations that must be on the heap, and what each function does with pointers. */
package jgo.compile.escape;
