/**
 * Go object files, in gc's format. Producers build {@link jgo.objfile.goobj.Symbol}s and hand them
 * to {@link jgo.objfile.goobj.ObjectWriter}; consumers read the bytes in place.
 */
@ApiStatus.Internal
package jgo.objfile.goobj;

import org.jetbrains.annotations.ApiStatus;
