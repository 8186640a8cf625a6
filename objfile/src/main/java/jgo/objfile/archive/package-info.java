/** The ar files that hold a package's export data and objects. */
package jgo.objfile.archive;
