/** Source files as the go command sees them: build constraints, imports and directives. */
@ApiStatus.Internal
package jgo.driver.source;

import org.jetbrains.annotations.ApiStatus;
