/** The compiler's command line: its flags, the files that they name, and what it prints. */
package jgo.compile.command;
