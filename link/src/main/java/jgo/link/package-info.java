/** The linker: archives to an executable. */
@ApiStatus.Internal
package jgo.link;

import org.jetbrains.annotations.ApiStatus;
