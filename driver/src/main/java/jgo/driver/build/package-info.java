/** Runs the tools over a graph of packages, in parallel and through the cache. */
package jgo.driver.build;
