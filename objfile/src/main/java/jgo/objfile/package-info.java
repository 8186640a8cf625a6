/** The file formats of a Go toolchain, and the few types that every tool shares. */
@ApiStatus.Internal
package jgo.objfile;

import org.jetbrains.annotations.ApiStatus;
