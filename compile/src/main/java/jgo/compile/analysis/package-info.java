/**
 * What several passes need to know about a procedure, and the edits of its graph that they share.
 */
@ApiStatus.Internal
package jgo.compile.analysis;

import org.jetbrains.annotations.ApiStatus;
