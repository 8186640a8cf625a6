/** End-to-end tests, Go's own suites, and comparisons with gc. */
package jgo.testsuite;
