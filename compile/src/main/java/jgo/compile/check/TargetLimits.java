package jgo.compile.check;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.Call;
import jgo.compile.types.Array;
import jgo.compile.types.Channel;
import jgo.compile.types.Function;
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
  private final Map<Type, Boolean> notInHeap = new IdentityHashMap<>();

  TargetLimits(Checker checker) {
    super(checker);
  }

  void check() {
    checks.forEach(Runnable::run);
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
      case Interface literal -> {
        if (reaches(literal, literal, new HashSet<>())) {
          error(
              syntax,
              "invalid recursive type: anonymous interface refers to itself (see"
                  + " https://go.dev/issue/56103)");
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

  /** Whether spelling out the methods of unnamed interfaces leads to the target. */
  private static boolean reaches(Type type, Interface target, Set<Interface> seen) {
    List<Type> parts = Types.parts(type);
    if (type instanceof Interface literal) {
      parts =
          seen.add(literal) ? literal.methods().stream().map(Function::type).toList() : List.of();
    }
    return parts.stream()
        .map(Types::unalias)
        .anyMatch(
            part -> part == target || !(part instanceof Named) && reaches(part, target, seen));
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
