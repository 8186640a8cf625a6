/**
 * Go's types and the entities that names denote, with the relations between them that need no
 * source: identity, substitution, method sets, sizes and spelling.
 *
 * <p>Once a package is checked, any number of threads may read its types. Derived facts (type sets,
 * instances, layouts) are computed without locks: racing threads get equivalent results. What an
 * importer supplies late runs as a {@link jgo.compile.types.Deferred} under the importer's one
 * lock, so no two locks are ever held together.
 */
@ApiStatus.Internal
package jgo.compile.types;

import org.jetbrains.annotations.ApiStatus;
