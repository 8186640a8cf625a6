package jgo.compile.check;

import java.util.List;
import jgo.compile.syntax.Expression;
import jgo.compile.types.Variable;

/** Package variables, perhaps blank, and the one expression that initializes them all. */
public record Initializer(List<Variable> variables, Expression value) {}
