/** The compiler's command line: its flags, the files that they name, and what it prints. */
@ApiStatus.Internal
package jgo.compile.command;

import org.jetbrains.annotations.ApiStatus;
