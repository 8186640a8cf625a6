/** The ar files that hold a package's export data and objects. */
@ApiStatus.Internal
package jgo.objfile.archive;

import org.jetbrains.annotations.ApiStatus;
