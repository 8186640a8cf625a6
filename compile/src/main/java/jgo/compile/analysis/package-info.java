/**
 * What several passes need to know about a procedure, and the edits of its graph that they share.
 */
package jgo.compile.analysis;
