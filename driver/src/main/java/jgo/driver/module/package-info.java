/** Modules: go.mod, go.work and vendor lists, and the folder that provides an import path. */
package jgo.driver.module;
