/** The tools that the driver can run, and the two small ones that it provides itself. */
package jgo.driver.tools;
