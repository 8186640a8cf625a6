/** Gives each needed symbol a section and an offset in it. */
package jgo.link.layout;
