package jgo.compile.lower;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import jgo.compile.constant.StringConstant;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Linkage;
import jgo.compile.types.Basic;
import jgo.compile.types.Function;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Named;
import jgo.compile.types.Signature;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import jgo.compile.types.Variable;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.SymbolName;
import org.jspecify.annotations.Nullable;

/** Calls of functions and methods, and method values. */
final class Calls {
  /** In package reflect, these look methods up on behalf of their callers. */
  private static final Set<String> METHOD_LOOKUPS =
      Set.of(
          "reflect.(*rtype).Method",
          "reflect.(*rtype).MethodByName",
          "reflect.(*interfaceType).Method",
          "reflect.(*interfaceType).MethodByName",
          "reflect.Value.Method",
          "reflect.Value.MethodByName");

  private final Lowering lowering;
  private final Emitter emitter;

  Calls(Lowering lowering) {
    this.lowering = lowering;
    this.emitter = lowering.emitter;
  }

  static List<Operand> direct(Emitter emitter, Callee callee, List<Operand> arguments) {
    List<Operand> results =
        emit(emitter, Op.CALL, callee.signature(), callee, List.of(), arguments);
    if (callee.has(Callee.Trait.NO_RETURN)) {
      emitter.unreachable();
    }
    return results;
  }

  /** Calls a method in the method set of a value's type. */
  static List<Operand> method(
      Emitter emitter, Operand receiver, @Nullable GoPackage pkg, String name, List<Operand> rest) {
    if (receiver.shape().isInterface()) {
      return Interfaces.call(emitter, receiver, pkg, name, rest);
    }
    List<Operand> arguments = new ArrayList<>(rest);
    arguments.addFirst(receiver);
    return direct(emitter, emitter.functions.method(receiver.shape(), pkg, name), arguments);
  }

  /** Emits a call whose operands are some scalars and then some values; returns its results. */
  static List<Operand> emit(
      Emitter emitter,
      Op op,
      CallSignature signature,
      @Nullable Callee callee,
      List<Value> leading,
      List<Operand> arguments) {
    List<Value> operands = emitter.flatten(arguments, new ArrayList<>(leading));
    int destination = operands.size();
    for (CallSignature.Item result : signature.results()) {
      if (result.parts() == null) {
        operands.add(emitter.temporary(result.type()));
      }
    }
    Value[] scalars = emitter.call(new Value.Call(op, signature, callee, Emitter.array(operands)));
    List<Operand> results = new ArrayList<>();
    int next = 0;
    for (CallSignature.Item result : signature.results()) {
      Shape shape = (Shape) result.type();
      if (shape.isSplit()) {
        results.add(Operand.of(shape, Arrays.copyOfRange(scalars, next, next + result.width())));
        next += result.width();
      } else {
        results.add(new Operand.Stored(shape, operands.get(destination++), true));
      }
    }
    return results;
  }

  /** Returns the function that a function's or a method's name denotes. */
  GoFunction callee(Expression name) {
    if (name instanceof Expression.MethodName method) {
      markMethodLookup(method.name(), method.type(), null);
      return emitter.functions.method(
          lowering.shape(method.receiver()), method.pkg(), method.name());
    }
    Expression.FunctionName function = (Expression.FunctionName) name;
    List<Type> arguments = lowering.instance.substitution().apply(function.typeArguments());
    return emitter.functions.declared(function.function(), arguments);
  }

  /** Makes a call whose operands have been advanced. */
  List<Operand> perform(Expression.Call call) {
    Expression function = call.function();
    Signature signature = (Signature) lowering.shape(function).underlying();
    switch (function) {
      case Expression.FunctionName name -> {
        return named(call, name, signature);
      }
      case Expression.MethodName name -> {
        return direct(emitter, callee(name), arguments(call, signature));
      }
      case Expression.Method method -> {
        Operand receiver = lowering.expressions.value(method.receiver());
        List<Operand> arguments = arguments(call, signature);
        markMethodLookup(method.name(), method.type(), call);
        List<Operand> results = method(emitter, receiver, method.pkg(), method.name(), arguments);
        if (!receiver.shape().isInterface()) {
          keepPointers(
              call, emitter.functions.method(receiver.shape(), method.pkg(), method.name()));
        }
        return results;
      }
      default -> {
        List<Value> closure = List.of(lowering.expressions.value(function).scalar());
        CallSignature convention = emitter.symbols.shapes().signature(null, signature);
        return emit(
            emitter, Op.CALL_CLOSURE, convention, null, closure, arguments(call, signature));
      }
    }
  }

  List<Operand> perform(Expression.RuntimeCall call) {
    List<Operand> arguments = lowering.expressions.values(call.arguments());
    emitter.at(call.position());
    if (call.name().equals(Expression.RuntimeCall.KEEP_ALIVE)) {
      for (Value part : emitter.flatten(arguments, new ArrayList<>())) {
        emitter.emit(Op.KEEP_ALIVE, Scalar.VOID, part);
      }
      return List.of();
    }
    return direct(emitter, emitter.functions.runtimeFunction(call.name()), arguments);
  }

  /** Returns the func value of a method with its receiver. */
  Value bind(Expression.Method method) {
    Operand receiver = lowering.expressions.value(method.receiver());
    emitter.at(method.position());
    markMethodLookup(method.name(), method.type(), null);
    Shape shape = receiver.shape();
    if (shape.isInterface()) {
      emitter.emit(Op.NIL_CHECK, Scalar.VOID, receiver.part(0));
    }
    GoFunction code = emitter.functions.generated().bound(shape, method.pkg(), method.name());
    if (shape.size() == 0) {
      return emitter.pointerTo(emitter.functions.valueOf(code));
    }
    Value[] captured =
        shape.isSplit()
            ? receiver.values()
            : new Value[] {emitter.initialize(emitter.temporary(shape), receiver)};
    return emitter.add(new Value.Closure(code, captured.clone()));
  }

  private List<Operand> named(
      Expression.Call call, Expression.FunctionName name, Signature signature) {
    Function function = name.function();
    if (function.pkg().path().equals("internal/abi") && function.name().startsWith("FuncPCABI")) {
      return List.of(Operand.of(lowering.shape(call), entryOf(call, function)));
    }
    GoFunction callee = callee(name);
    List<Operand> arguments =
        Intrinsics.copiesString(function)
                && signature.parameters().getFirst().type() == Basic.STRING
            ? borrowedArgument(call)
            : arguments(call, signature);
    if (Intrinsics.expand(emitter, function, callee, arguments) instanceof List<Operand> results) {
      return results;
    }
    List<Operand> results = direct(emitter, callee, arguments);
    keepPointers(call, callee);
    return results;
  }

  /** Returns the address of a function's code, for FuncPCABI0 and FuncPCABIInternal. */
  private Value entryOf(Expression.Call call, Function intrinsic) {
    Expression argument = call.arguments().getFirst();
    Abi abi = intrinsic.name().equals("FuncPCABI0") ? Abi.ABI0 : Abi.INTERNAL;
    if (argument instanceof Expression.FunctionName name) {
      SymbolName entry = callee(name).symbol();
      if (entry.abi() != abi && emitter.functions.hasTwoConventions()) {
        emitter.functions.error(
            call.position(),
            "internal/abi.%s expects an %s function, %s is defined as %s"
                .formatted(
                    intrinsic.name(),
                    abi.spelling(),
                    name.function().name(),
                    entry.abi().spelling()));
      }
      return emitter.addressOf(() -> entry);
    }
    Operand value = lowering.expressions.value(argument);
    if (abi == Abi.ABI0) {
      emitter.functions.error(call.position(), "internal/abi.FuncPCABI0 expects func expression");
    }
    return emitter.load(emitter.word(), value.values()[value.values().length - 1], 0);
  }

  /** Keeps alive, or on the heap, the pointers that a call's arguments show as uintptr. */
  private void keepPointers(Expression.Call call, GoFunction callee) {
    boolean escapes = callee.has(Linkage.Property.UINTPTR_ESCAPES);
    if (!escapes
        && !callee.has(Linkage.Property.UINTPTR_KEEP_ALIVE)
        && !callee.has(Linkage.Property.EXTERNAL)) {
      return;
    }
    for (Expression argument : call.arguments()) {
      for (Value pointer : lowering.expressions.originsOf(argument)) {
        if (escapes) {
          emitter.emit(Op.ESCAPE, Scalar.VOID, pointer);
        }
        emitter.emit(Op.KEEP_ALIVE, Scalar.VOID, pointer);
      }
    }
  }

  /** Returns one value for each parameter, and leaves the position at the call. */
  private List<Operand> arguments(Expression.Call call, Signature signature) {
    List<Operand> values = lowering.expressions.values(call.arguments());
    emitter.at(call.position());
    List<Variable> parameters = signature.parameters();
    int fixed = parameters.size() - (signature.variadic() && !call.spread() ? 1 : 0);
    List<Operand> arguments = new ArrayList<>();
    for (int i = 0; i < fixed; i++) {
      Shape shape = emitter.shape(parameters.get(i).type());
      arguments.add(Conversions.convert(emitter, values.get(i), shape));
    }
    if (fixed < parameters.size()) {
      Shape slice = emitter.shape(parameters.getLast().type());
      arguments.add(pack(slice, values.subList(fixed, values.size())));
    }
    return arguments;
  }

  private List<Operand> borrowedArgument(Expression.Call call) {
    Operand text = lowering.expressions.borrowed(call.arguments().getFirst());
    emitter.at(call.position());
    return List.of(text);
  }

  private Operand pack(Shape slice, List<Operand> values) {
    if (values.isEmpty()) {
      return emitter.zero(slice);
    }
    List<Operand> elements =
        values.stream().map(value -> Conversions.convert(emitter, value, slice.element())).toList();
    return Slices.literal(emitter, slice, Operand.arrayOf(elements), () -> "... argument");
  }

  /** Tells the linker which methods reflection may call, if this looks like reflect's lookup. */
  private void markMethodLookup(String name, Type type, Expression.@Nullable Call call) {
    if (!name.equals("Method") && !name.equals("MethodByName")
        || METHOD_LOOKUPS.contains(lowering.instance.symbol())) {
      return;
    }
    List<Variable> results = ((Signature) lowering.shape(type).underlying()).results();
    if (results.isEmpty()
        || !(Types.unalias(results.getFirst().type()) instanceof Named result)
        || result.pkg() == null
        || !result.pkg().path().equals("reflect")) {
      return;
    }
    if (call != null
        && !call.arguments().isEmpty()
        && call.arguments().getFirst() instanceof Expression.Literal(_, _, StringConstant wanted)) {
      emitter.mark(RelocationType.USENAMEDMETHOD, emitter.symbols.string(wanted.bytes()), 0);
    } else {
      emitter.mark(RelocationType.KEEP, emitter.symbols.reflectedMethods(), 0);
    }
  }
}
