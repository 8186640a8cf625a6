/** Unpacks the lean runtime, whose Go and assembly files are resources of this package. */
package jgo.runtimego.lean;
