/** {@code jgo go}: Go's own go command, built by jgo, in a GOROOT whose build tools are jgo's. */
@ApiStatus.Internal
package jgo.driver.gocommand;

import org.jetbrains.annotations.ApiStatus;
