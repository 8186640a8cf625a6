/** Runs the tools over a graph of packages, in parallel and through the cache. */
@ApiStatus.Internal
package jgo.driver.build;

import org.jetbrains.annotations.ApiStatus;
