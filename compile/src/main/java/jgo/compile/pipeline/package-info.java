/** Runs the stages after type checking, in order, for one package. Start reading here. */
@ApiStatus.Internal
package jgo.compile.pipeline;

import org.jetbrains.annotations.ApiStatus;
