/**
 * Runs the language tests of GOROOT/test, in this JVM and where they lie. {@link
 * jgo.testsuite.language.LanguageSuite} is the way in, and {@link jgo.testsuite.language.Main} its
 * command line.
 */
@ApiStatus.Internal
package jgo.testsuite.language;

import org.jetbrains.annotations.ApiStatus;
