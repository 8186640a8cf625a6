/**
 * The passes between lowering and the back end. {@link jgo.compile.optimize.Optimizer} runs them,
 * and those of the packages inline, escape and expand.
 */
@ApiStatus.Internal
package jgo.compile.optimize;

import org.jetbrains.annotations.ApiStatus;
