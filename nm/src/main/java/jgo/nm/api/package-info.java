/** A package's exported API as Go declarations, from the export data of jgo, gc or gccgo. */
package jgo.nm.api;
