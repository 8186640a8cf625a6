package jgo.compile.syntax;

/**
 * A part of a syntax tree. Nodes are records, whose {@code equals} walks whole subtrees: compare
 * them with {@code ==}, and key tables on their ids.
 */
public sealed interface Node permits Expression, Statement, Declaration {
  /**
   * The position that gc gives the node, and so the line of its code: the operator of an operation
   * or assignment, the dot or opening bracket of a suffix, the name of a declaration, and otherwise
   * the first token. {@link Syntax#start} finds the first token of an expression.
   */
  int position();
}
