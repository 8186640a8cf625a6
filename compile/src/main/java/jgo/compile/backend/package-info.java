/**
 * From optimized SSA to machine code. {@link jgo.compile.backend.CodeGenerator} lists the stages;
 * an architecture is one subpackage and one line in {@link jgo.compile.backend.Architecture}.
 */
@ApiStatus.Internal
package jgo.compile.backend;

import org.jetbrains.annotations.ApiStatus;
