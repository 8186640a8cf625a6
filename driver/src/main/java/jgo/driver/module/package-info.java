/** Modules: go.mod, go.work and vendor lists, and the folder that provides an import path. */
@ApiStatus.Internal
package jgo.driver.module;

import org.jetbrains.annotations.ApiStatus;
