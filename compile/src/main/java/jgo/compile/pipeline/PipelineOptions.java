package jgo.compile.pipeline;

import java.util.function.UnaryOperator;
import jgo.arch.Target;
import jgo.compile.coverage.Coverage;
import jgo.compile.inspect.Inspector;
import jgo.compile.lower.Debugging;
import jgo.compile.lower.Embeds;
import jgo.compile.optimize.Remarks;
import org.jspecify.annotations.Nullable;

/**
 * How to compile a package.
 *
 * @param level the number in GOAMD64, and 1 on other architectures
 * @param runtime whether the package follows the runtime's rules
 * @param verify whether to check the SSA after each pass, and the allocation of registers
 * @param ownFileName gives the name that the object records for one of the package's files
 */
public record PipelineOptions(
    Target target,
    int level,
    boolean runtime,
    boolean optimize,
    boolean inline,
    boolean boundsChecks,
    boolean writeBarriers,
    boolean shared,
    Debugging debugging,
    Inspector inspector,
    boolean verify,
    int threads,
    int remarkLevel,
    Remarks remarks,
    AssemblySymbols assembly,
    Embeds.Source embedded,
    @Nullable Coverage coverage,
    UnaryOperator<String> ownFileName) {}
