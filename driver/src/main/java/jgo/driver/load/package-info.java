/** Turns command-line patterns into a graph of packages. */
package jgo.driver.load;
