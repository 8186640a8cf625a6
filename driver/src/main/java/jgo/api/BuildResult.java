package jgo.api;

import java.util.List;

/**
 * How a build ended.
 *
 * @param succeeded whether the output was written; if not, any earlier output is as it was
 * @param diagnostics the errors, and any remarks that flags asked for
 */
public record BuildResult(boolean succeeded, List<Diagnostic> diagnostics) {}
