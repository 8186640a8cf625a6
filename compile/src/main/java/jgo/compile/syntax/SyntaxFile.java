package jgo.compile.syntax;

import java.util.List;
import jgo.compile.syntax.Expression.Name;
import org.jspecify.annotations.Nullable;

/**
 * One parsed file.
 *
 * @param directives every directive of the file in order, for those such as go:linkname and
 *     go:cgo_* that may stand anywhere
 * @param strayDirectives those that precede no declaration, nor the package clause
 * @param buildVersion the least Go version that the go:build line allows, such as "go1.21"
 */
public record SyntaxFile(
    SourceFile source,
    int packagePosition,
    Name packageName,
    List<Declaration> declarations,
    List<Directive> directives,
    List<Directive> strayDirectives,
    @Nullable String buildVersion) {}
