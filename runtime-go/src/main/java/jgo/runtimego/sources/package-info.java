/** Finds or fetches Go's sources, and generates the files that the source archive lacks. */
package jgo.runtimego.sources;
