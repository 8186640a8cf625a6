package jgo.compile.elaborate;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Local;
import jgo.compile.types.Array;
import jgo.compile.types.Pointer;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/** The local variables of one declaration, and what the code does to them, in source order. */
final class Variables {
  private record Home(Frame frame, int repetitionDepth) {}

  private final Map<Variable, Local> declared = new IdentityHashMap<>();
  private final Map<Local, Home> homes = new IdentityHashMap<>();

  Local declare(Frame frame, Variable variable) {
    Local local = new Local(variable.name(), variable.type(), variable.position());
    local.setScopeEnd(frame.scopeEnd);
    declared.put(variable, local);
    return place(frame, local);
  }

  Local temporary(Frame frame, Type type, int position) {
    return place(frame, new Local("", type, position));
  }

  /** Counts a variable as declared at the frame's present depth. */
  Local place(Frame frame, Local local) {
    homes.put(local, new Home(frame, frame.repetitionDepth));
    return local;
  }

  Local find(Variable variable) {
    return Objects.requireNonNull(declared.get(variable), variable.name());
  }

  /** Returns a use of a variable, which every routine from here out to its own then captures. */
  Expression use(Frame frame, Local local, int position) {
    for (Frame user = frame; user != homes.get(local).frame; user = user.parent) {
      user.captures.add(local);
      local.setCaptured();
    }
    return new Expression.LocalVariable(position, local);
  }

  /** Notes an assignment. Call it after the assigned values, whose closures come first. */
  void assigned(Expression target) {
    if (root(target) instanceof Local local) {
      local.setConstant(null);
      Home home = homes.get(local);
      if (local.isCaptured() || home.frame.repetitionDepth > home.repetitionDepth) {
        local.setChangesAfterCapture();
      }
    }
  }

  static Expression addressOf(Expression variable, int position) {
    if (root(variable) instanceof Local local) {
      local.setAddressTaken();
    }
    return new Expression.AddressOf(position, new Pointer(variable.type()), variable);
  }

  /** Returns the local variable that an expression is, or may be, a part of. */
  private static @Nullable Local root(Expression expression) {
    return switch (expression) {
      case Expression.LocalVariable variable -> variable.local();
      case Expression.Field field -> root(field.operand());
      case Expression.Index index
          when !Types.all(index.operand().type(), type -> !(type instanceof Array)) ->
          root(index.operand());
      default -> null;
    };
  }
}
