package jgo.compile.lower;

import java.util.List;
import java.util.Locale;
import jgo.compile.constant.StringConstant;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;
import jgo.compile.tree.Expression;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Interface;
import jgo.compile.types.Named;
import jgo.compile.types.Slice;
import jgo.compile.types.Struct;

/** The built-in print and println. */
final class Printing {
  private Printing() {}

  /** Takes the arguments and their values. Neighbouring constant text goes out in one write. */
  static void print(
      Emitter emitter, List<Expression> arguments, List<Operand> values, boolean line) {
    emitter.callRuntime("printlock");
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < values.size(); i++) {
      text.append(line && i > 0 ? " " : "");
      if (arguments.get(i) instanceof Expression.Literal(_, _, StringConstant constant)
          && !isRuntimeType(values.get(i).shape(), "quoted")) {
        text.append(constant.bytes());
      } else {
        flush(emitter, text);
        print(emitter, values.get(i));
      }
    }
    flush(emitter, text.append(line ? "\n" : ""));
    emitter.callRuntime("printunlock");
  }

  private static void flush(Emitter emitter, StringBuilder text) {
    switch (text.toString()) {
      case "" -> {}
      case " " -> emitter.callRuntime("printsp");
      case "\n" -> emitter.callRuntime("printnl");
      default ->
          print(emitter, Strings.constant(emitter, emitter.shape(Basic.STRING), text.toString()));
    }
    text.setLength(0);
  }

  private static void print(Emitter emitter, Operand value) {
    Shape shape = value.shape();
    Basic basic = shape.basic();
    if (basic.isInteger()) {
      String unsigned = isRuntimeType(shape, "hex") ? "printhex" : "printuint";
      Value wide = emitter.resize(value.scalar(), Scalar.I64, !basic.isUnsigned());
      emitter.callRuntime(basic.isUnsigned() ? unsigned : "printint", wide);
      return;
    }
    String name =
        switch (shape.underlying()) {
          case Basic.STRING -> isRuntimeType(shape, "quoted") ? "quoted" : "string";
          case Basic other when other.isConstantType() -> other.name().toLowerCase(Locale.ROOT);
          case Interface methods -> methods.isEmpty() ? "eface" : "iface";
          case Slice _ -> "slice";
          case Struct _, Array _ -> null;
          default -> shape.hasPointers() ? "pointer" : "uintptr";
        };
    if (name == null) {
      emitter.functions.error(emitter.position(), "illegal types for operand: print\n\t" + shape);
    } else {
      emitter.callRuntime("print" + name, value.values());
    }
  }

  private static boolean isRuntimeType(Shape shape, String name) {
    return shape.type() instanceof Named named
        && named.name().equals(name)
        && named.pkg().path().equals("runtime");
  }
}
