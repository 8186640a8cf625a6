/**
 * The warm JVM that runs commands for the native client, {@code client.go}.
 *
 * <p>A request is three lists of strings: the folder and whether standard error is a terminal; the
 * arguments; the environment. The answer is a series of frames, each a kind, a number and some
 * bytes. Integers and lengths are four bytes, big-endian.
 */
@ApiStatus.Internal
package jgo.driver.server;

import org.jetbrains.annotations.ApiStatus;
