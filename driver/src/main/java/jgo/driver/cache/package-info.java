/** The build cache: files named by a hash of all that went into them. */
package jgo.driver.cache;
