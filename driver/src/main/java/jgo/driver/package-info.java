/** The jgo command: package loading, the build graph and the cache. */
package jgo.driver;
