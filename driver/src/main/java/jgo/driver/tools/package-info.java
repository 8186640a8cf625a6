/** The tools that the driver can run, and the two small ones that it provides itself. */
@ApiStatus.Internal
package jgo.driver.tools;

import org.jetbrains.annotations.ApiStatus;
