/** Gives each needed symbol a section and an offset in it. */
@ApiStatus.Internal
package jgo.link.layout;

import org.jetbrains.annotations.ApiStatus;
