package jgo.compile.types;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jgo.compile.constant.BoolConstant;
import jgo.compile.constant.IntConstant;
import jgo.compile.syntax.SourceMap;
import org.jspecify.annotations.Nullable;

/** The predeclared names and package unsafe. Nothing here changes, so all compilations share it. */
public final class Universe {
  public static final Alias BYTE = new Alias(typeName("byte"), List.of(), Basic.UINT8);
  public static final Alias RUNE = new Alias(typeName("rune"), List.of(), Basic.INT32);
  public static final Alias ANY = new Alias(typeName("any"), List.of(), Interface.EMPTY);
  public static final Named ERROR = errorType();
  public static final Named COMPARABLE = comparableType();
  public static final Const IOTA =
      new Const("iota", null, SourceMap.NONE, Basic.UNTYPED_INT, IntConstant.ZERO);
  public static final Nil NIL = new Nil();
  public static final GoPackage UNSAFE = unsafePackage();

  private static final Map<String, Entity> ENTITIES = entities();

  private Universe() {}

  public static Set<String> names() {
    return Collections.unmodifiableSet(ENTITIES.keySet());
  }

  public static @Nullable Entity lookup(String name) {
    return ENTITIES.get(name);
  }

  private static TypeName typeName(String name) {
    return new TypeName(name, null, SourceMap.NONE);
  }

  private static Named errorType() {
    Variable result = new Variable("", null, SourceMap.NONE, Variable.Kind.RESULT, Basic.STRING);
    Signature signature = new Signature(List.of(), List.of(result), false);
    Function method = new Function("Error", null, SourceMap.NONE, signature);
    Named error = new Named(typeName("error"));
    error.setDefinition(new Interface(List.of(method), List.of(), false));
    return error;
  }

  private static Named comparableType() {
    Interface constraint = new Interface(List.of(), List.of(), false);
    constraint.typeSet = new TypeSet(List.of(), null, true);
    Named comparable = new Named(typeName("comparable"));
    comparable.setDefinition(constraint);
    return comparable;
  }

  private static GoPackage unsafePackage() {
    GoPackage unsafe = new GoPackage("unsafe", "unsafe");
    TypeName pointer = new TypeName("Pointer", unsafe, SourceMap.NONE);
    pointer.setType(Basic.UNSAFE_POINTER);
    unsafe.declare(pointer);
    for (Builtin.Kind kind : Builtin.Kind.values()) {
      Builtin builtin = new Builtin(kind);
      if (builtin.isExported()) {
        unsafe.declare(builtin);
      }
    }
    return unsafe;
  }

  private static Map<String, Entity> entities() {
    List<Entity> all = new ArrayList<>(List.of(IOTA, NIL));
    for (Basic basic : EnumSet.range(Basic.BOOL, Basic.STRING)) {
      TypeName name = typeName(basic.toString());
      name.setType(basic);
      all.add(name);
    }
    all.addAll(List.of(BYTE.declaration(), RUNE.declaration(), ANY.declaration()));
    all.addAll(List.of(ERROR.declaration(), COMPARABLE.declaration()));
    all.add(new Const("true", null, SourceMap.NONE, Basic.UNTYPED_BOOL, BoolConstant.TRUE));
    all.add(new Const("false", null, SourceMap.NONE, Basic.UNTYPED_BOOL, BoolConstant.FALSE));
    for (Builtin.Kind kind : Builtin.Kind.values()) {
      Builtin builtin = new Builtin(kind);
      if (!builtin.isExported()) {
        all.add(builtin);
      }
    }
    Map<String, Entity> byName = new HashMap<>();
    for (Entity entity : all) {
      byName.put(entity.name(), entity);
    }
    return byName;
  }
}
