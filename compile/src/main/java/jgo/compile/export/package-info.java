/**
 * Export data: {@link jgo.compile.export.ExportWriter} writes what importers need of a package, and
 * {@link jgo.compile.export.Imports} reads it back on demand. Each writer has a reader of the same
 * name beside it, and docs/formats.md describes the layout.
 */
@ApiStatus.Internal
package jgo.compile.export;

import org.jetbrains.annotations.ApiStatus;
