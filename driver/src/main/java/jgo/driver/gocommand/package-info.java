/** {@code jgo go}: Go's own go command, built by jgo, in a GOROOT whose build tools are jgo's. */
package jgo.driver.gocommand;
