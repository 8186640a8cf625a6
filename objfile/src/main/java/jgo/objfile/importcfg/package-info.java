/** The file through which a build tells the compiler and the linker where packages are. */
@ApiStatus.Internal
package jgo.objfile.importcfg;

import org.jetbrains.annotations.ApiStatus;
