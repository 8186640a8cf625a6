/** The exact values of Go's constants, and arithmetic on them. */
package jgo.compile.constant;
