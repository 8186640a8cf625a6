/** The file through which a build tells the compiler and the linker where packages are. */
package jgo.objfile.importcfg;
