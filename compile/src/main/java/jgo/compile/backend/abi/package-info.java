/** Go's calling conventions: where arguments and results go, and what the runtime is told of it. */
package jgo.compile.backend.abi;
