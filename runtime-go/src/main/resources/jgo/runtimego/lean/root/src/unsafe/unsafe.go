// Package unsafe is built into the compiler. This file only lets a build without Go's sources find it.
package unsafe
