/**
 * Builds Go programs and lists their symbols from Java, in the caller's JVM. Start at {@link
 * jgo.api.GoToolchain}. This is jgo's only public package.
 */
package jgo.api;
