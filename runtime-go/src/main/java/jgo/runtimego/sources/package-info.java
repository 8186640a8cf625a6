/** Finds or fetches Go's sources, and generates the files that the source archive lacks. */
@ApiStatus.Internal
package jgo.runtimego.sources;

import org.jetbrains.annotations.ApiStatus;
