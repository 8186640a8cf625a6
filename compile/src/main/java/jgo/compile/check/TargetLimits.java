package jgo.compile.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.Call;
import jgo.compile.syntax.Expression.InterfaceSyntax;
import jgo.compile.types.Array;
import jgo.compile.types.Channel;
import jgo.compile.types.Interface;
import jgo.compile.types.MapType;
import jgo.compile.types.Named;
import jgo.compile.types.Sizes;
import jgo.compile.types.Struct;
import jgo.compile.types.Type;
import jgo.compile.types.Types;

/** What the language allows but the implementation cannot do: checked once all types are right. */
final class TargetLimits extends Rules {
  private static final long MAX_CHANNEL_ELEMENT = 1 << 16;

  private final List<Runnable> checks = new ArrayList<>();
  private final Map<Integer, Interface> interfaces = new TreeMap<>();
  private final Map<Interface, Boolean> openInterfaces = new HashMap<>();
  private final Map<Type, Boolean> notInHeap = new IdentityHashMap<>();

  TargetLimits(Checker checker) {
    super(checker);
  }

  void check() {
    interfaces.forEach(
        (position, type) -> {
          if (isEndless(type)) {
            error(
                position,
                "invalid recursive type: anonymous interface refers to itself (see"
                    + " https://go.dev/issue/56103)");
          }
        });
    checks.forEach(Runnable::run);
  }

  void noteInterface(InterfaceSyntax syntax, Interface type) {
    interfaces.put(syntax.position(), type);
  }

  /** Notes a type literal, and returns the type. */
  Type noteType(Expression syntax, Type type) {
    checks.add(() -> checkLiteral(syntax, type));
    return type;
  }

  void noteTypeArgument(int position, Type type) {
    checks.add(
        () ->
            requireInHeap(
                position,
                type,
                "cannot use incomplete (or unallocatable) type as a type argument: %s"));
  }

  void noteAllocation(Call call, Type type) {
    checks.add(
        () ->
            requireInHeap(
                call.position(),
                type,
                "%s can't be allocated in Go; it is incomplete (or unallocatable)"));
  }

  private void requireInHeap(int position, Type type, String complaint) {
    if (isNotInHeap(type)) {
      error(position, complaint, type);
    }
  }

  private void checkLiteral(Expression syntax, Type type) {
    switch (type) {
      case MapType map -> {
        if (isNotInHeap(map.key()) || isNotInHeap(map.element())) {
          error(
              syntax,
              "incomplete (or unallocatable) map %s not allowed",
              isNotInHeap(map.key()) ? "key" : "value");
        }
      }
      case Channel channel -> {
        if (isNotInHeap(channel.element())) {
          error(syntax, "chan of incomplete (or unallocatable) type not allowed");
        } else if (sizeOf(channel.element()) >= MAX_CHANNEL_ELEMENT) {
          error(syntax, "channel element type too large (>64kB)");
        }
      }
      default -> {
        if (isTooLarge(type) && Types.parts(type).stream().noneMatch(this::isTooLarge)) {
          error(
              syntax,
              type instanceof Array ? "type %s larger than address space" : "type %s too large",
              type);
        }
      }
    }
  }

  /** Whether spelling out the methods of unnamed interfaces would never end. Says so only once. */
  private boolean isEndless(Type type) {
    if (!(Types.unalias(type) instanceof Interface literal)) {
      return !(Types.unalias(type) instanceof Named)
          && Types.parts(Types.unalias(type)).stream().anyMatch(this::isEndless);
    }
    Boolean open = openInterfaces.putIfAbsent(literal, true);
    if (open != null) {
      return open;
    }
    boolean endless = literal.methods().stream().anyMatch(method -> isEndless(method.type()));
    openInterfaces.put(literal, false);
    return endless;
  }

  private boolean isTooLarge(Type type) {
    long size = sizeOf(type);
    return size == Sizes.TOO_LARGE
        || size >= (checker.options.sizes().wordSize() == 8 ? 1L << 50 : 1L << 31);
  }

  private long sizeOf(Type type) {
    return UnsafeBuiltins.hasVariableSize(type) ? 0 : checker.options.sizes().sizeOf(type);
  }

  private boolean isNotInHeap(Type type) {
    Type actual = Types.unalias(type);
    if (actual instanceof Named named
        && named.name().equals("nih")
        && named.pkg().path().equals("internal/runtime/sys")) {
      return true;
    }
    if (!(actual.underlying() instanceof Struct) && !(actual.underlying() instanceof Array)) {
      return false;
    }
    Boolean known = notInHeap.get(actual);
    if (known == null) {
      known = Types.parts(actual.underlying()).stream().anyMatch(this::isNotInHeap);
      notInHeap.put(actual, known);
    }
    return known;
  }
}
