package jgo.compile.check;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.ArraySyntax;
import jgo.compile.syntax.Expression.CompositeLiteral;
import jgo.compile.syntax.Expression.Element;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Field;
import jgo.compile.types.MapType;
import jgo.compile.types.Member;
import jgo.compile.types.Names;
import jgo.compile.types.Pointer;
import jgo.compile.types.Slice;
import jgo.compile.types.Struct;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import org.jspecify.annotations.Nullable;

/** Struct, array, slice and map literals. */
final class CompositeLiterals extends Rules {
  CompositeLiterals(Checker checker) {
    super(checker);
  }

  /** Checks a literal; {@code elided} is the type that an enclosing literal implies for it. */
  @Nullable Operand check(CompositeLiteral literal, @Nullable Type elided) {
    if (literal.type() instanceof ArraySyntax open && open.length() == null) {
      Type element = checker.types.valueType(open.element());
      Type type =
          checker.limits.noteType(
              open, new Array(indexed(literal, element, Indexing.UNKNOWN), element));
      checker.types.record(open, type);
      return Operand.value(literal, type);
    }
    Type type = literal.type() != null ? checker.types.type(literal.type()) : elided;
    if (type == null) {
      useElements(literal);
      return fail(literal, "missing type in composite literal");
    }
    Type core = Types.coreType(type);
    if (literal.type() == null && core instanceof Pointer pointer) {
      core = Types.coreType(pointer.element());
    }
    switch (core) {
      case Struct struct -> struct(literal, type, struct);
      case Array array -> indexed(literal, array.element(), array.length());
      case Slice slice -> indexed(literal, slice.element(), Indexing.UNKNOWN);
      case MapType map -> map(literal, map);
      case null, default -> {
        useElements(literal);
        if (core != Basic.INVALID) {
          String role = literal.type() == null ? " element" : "";
          error(
              literal,
              "invalid composite literal%s type %s%s",
              role,
              type,
              core == null ? " (no common underlying type)" : "");
        }
        return null;
      }
    }
    return Operand.value(literal, type);
  }

  void useElements(CompositeLiteral literal) {
    for (Element element : literal.elements()) {
      checker.expressions.use(element.value());
    }
  }

  private Operand element(Expression syntax, Type type, String context) {
    Operand operand =
        syntax instanceof CompositeLiteral literal && literal.type() == null
            ? checker.expressions.record(literal, check(literal, type))
            : value(syntax);
    checker.assignability.assign(operand, type, context);
    return operand;
  }

  private void struct(CompositeLiteral literal, Type type, Struct struct) {
    List<Element> elements = literal.elements();
    boolean keyed = elements.isEmpty() || elements.getFirst().key() != null;
    BitSet given = new BitSet();
    for (int i = 0; i < elements.size(); i++) {
      Element element = elements.get(i);
      if (keyed != (element.key() != null)) {
        error(
            keyed ? element.value() : element.key(),
            "mixture of field:value and value elements in struct literal");
        checker.expressions.use(element.value());
        continue;
      }
      Operand operand = value(element.value());
      if (!keyed && i >= struct.fields().size()) {
        error(element.value(), "too many values in struct literal of type %s", type);
        return;
      }
      Field field = keyed ? keyedField(element.key(), type, struct, given) : struct.fields().get(i);
      if (field != null && !field.isExported() && field.pkg() != checker.pkg) {
        error(
            element.value(),
            "implicit assignment to unexported field %s in struct literal of type %s",
            field.name(),
            type);
      } else if (field != null) {
        checker.assignability.assign(operand, field.type(), "struct literal");
      }
    }
    if (!keyed && elements.size() < struct.fields().size()) {
      error(literal.closePosition(), "too few values in struct literal of type %s", type);
    }
  }

  private @Nullable Field keyedField(Expression key, Type type, Struct struct, BitSet given) {
    if (!(key instanceof Name name)) {
      return fail(key, "invalid field name %s in struct literal", key);
    }
    int index = name.isBlank() ? -1 : struct.indexOf(checker.pkg, name.text());
    if (index < 0) {
      return fail(key, "%s", whyUnknown(name, type, struct));
    }
    if (given.get(index)) {
      error(key, "duplicate field name %s in struct literal", key);
    }
    given.set(index);
    Field field = struct.fields().get(index);
    Member member = new Member(new int[0], index, struct, field, null, false);
    checker.expressions.record(key, Operand.value(key, field.type())).selection =
        new Selection(Selection.Kind.FIELD, struct, member);
    return field;
  }

  private String whyUnknown(Name name, Type type, Struct struct) {
    String unknown = format("unknown field %s in struct literal of type %s", name, type);
    for (Field field : struct.fields()) {
      if (name.isBlank() || !field.name().equalsIgnoreCase(name.text())) {
        continue;
      }
      if (field.isExported() || field.pkg() == checker.pkg) {
        return unknown + ", but does have " + field.name();
      } else if (field.name().equals(name.text())) {
        return format(
            "cannot refer to unexported field %s in struct literal of type %s", name, type);
      } else if (Names.isExported(name.text())) {
        return unknown + ", but does have unexported " + field.name();
      }
    }
    return unknown;
  }

  /** Checks the elements of an array or slice, and returns the length that they need. */
  private long indexed(CompositeLiteral literal, Type elementType, long length) {
    // Until a key appears the indices are consecutive, and there is no need to remember them.
    long consecutive = 0;
    Set<Long> taken = null;
    long next = 0;
    long needed = 0;
    for (Element element : literal.elements()) {
      boolean valid = true;
      if (element.key() != null) {
        taken = taken == null ? new HashSet<>() : taken;
        long key = constantKey(element.key(), length);
        valid = key >= 0;
        next = valid ? key : next;
      } else if (length >= 0 && next >= length) {
        error(element.value(), "index %s is out of bounds (>= %s)", next, length);
        valid = false;
      }
      if (taken == null) {
        consecutive++;
      } else if (valid && (next < consecutive || !taken.add(next))) {
        error(
            element.key() != null ? element.key() : element.value(),
            "duplicate index %s in array or slice literal",
            next);
      }
      needed = Math.max(needed, ++next);
      element(element.value(), elementType, "array or slice literal");
    }
    return needed;
  }

  private long constantKey(Expression key, long length) {
    long index = checker.indexing.bound(key, length);
    if (index < 0 && !checker.result.operands.get(key.id()).isInvalid()) {
      error(key, "index %s must be integer constant", key);
    }
    return index;
  }

  private void map(CompositeLiteral literal, MapType map) {
    DistinctConstants keys = new DistinctConstants();
    for (Element element : literal.elements()) {
      if (element.key() == null) {
        error(element.value(), "missing key in map literal");
        checker.expressions.use(element.value());
        continue;
      }
      Operand key = element(element.key(), map.key(), "map literal");
      if (key.isConstant() && keys.add(key, Types.isInterface(map.key())) != null) {
        error(element.key(), "duplicate key %s in map literal", key.value);
      }
      element(element.value(), map.element(), "map literal");
    }
  }
}
