/** A separate judge of register allocation, slot sharing and stack maps. */
package jgo.compile.backend.verify;
