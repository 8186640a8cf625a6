package jgo.driver.load;

import java.nio.file.Path;
import jgo.driver.module.GoModule;
import org.jspecify.annotations.Nullable;

/** Where a package is. Standard packages and lists of files have no module. */
record Location(String importPath, Path folder, boolean standard, @Nullable GoModule module) {}
