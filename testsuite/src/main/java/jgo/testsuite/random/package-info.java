/**
 * Random Go programs, which must print the same under gc and jgo. {@link
 * jgo.testsuite.random.RandomProgram} writes one, {@link jgo.testsuite.random.Comparison} runs many
 * at once, and {@link jgo.testsuite.random.Shrinker} makes one that differs small.
 */
@ApiStatus.Internal
package jgo.testsuite.random;

import org.jetbrains.annotations.ApiStatus;
