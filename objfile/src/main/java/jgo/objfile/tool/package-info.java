/** What every tool shares: how it is called, how it reports, and gc's flag syntax. */
package jgo.objfile.tool;
