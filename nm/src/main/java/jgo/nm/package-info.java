/** The symbol lister for objects, archives and executables. */
package jgo.nm;
