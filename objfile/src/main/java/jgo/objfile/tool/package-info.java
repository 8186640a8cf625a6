/** What every tool shares: how it is called, how it reports, and gc's flag syntax. */
@ApiStatus.Internal
package jgo.objfile.tool;

import org.jetbrains.annotations.ApiStatus;
