package jgo.compile.export;

import java.util.List;
import java.util.Map;
import jgo.compile.ssa.FunctionSummary;
import jgo.compile.tree.PackageCode;
import jgo.compile.types.Function;

/**
 * What a compiled package offers to its importers.
 *
 * @param summaries for each of the package's non-generic functions with a body, the summaries of
 *     its routines by their suffixes. A body that importers can reach is exported if it is generic
 *     or inlinable.
 * @param instances the symbols of the instances of generic code that the package's object holds
 */
public record ExportedCode(
    PackageCode code,
    Map<Function, Map<String, FunctionSummary>> summaries,
    List<String> instances) {}
