/** Source files as the go command sees them: build constraints, imports and directives. */
package jgo.driver.source;
