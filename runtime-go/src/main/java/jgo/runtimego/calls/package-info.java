/** The contract between compiled code and a runtime: the calls, declared in Go. */
package jgo.runtimego.calls;
