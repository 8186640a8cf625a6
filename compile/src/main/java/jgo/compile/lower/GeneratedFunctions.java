package jgo.compile.lower;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.FunctionSummary;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Algorithms;
import jgo.compile.symbols.Descriptors;
import jgo.compile.symbols.Shape;
import jgo.compile.symbols.Shapes;
import jgo.compile.symbols.Symbols;
import jgo.compile.symbols.TypeNames;
import jgo.compile.syntax.SourceMap;
import jgo.compile.tree.Linkage;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Function;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Member;
import jgo.compile.types.MethodSets;
import jgo.compile.types.Named;
import jgo.compile.types.Names;
import jgo.compile.types.Pointer;
import jgo.compile.types.Signature;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import jgo.compile.types.Variable;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.SymbolName;
import org.jspecify.annotations.Nullable;

/** The functions that have no source: forwarders, and those that compare and hash. */
final class GeneratedFunctions {
  private final Functions functions;
  private final int position;

  GeneratedFunctions(Functions functions, int position) {
    this.functions = functions;
    this.position = position;
  }

  /** Returns the function for a method that is promoted, or declared on another receiver. */
  GoFunction forwarder(Shape receiver, @Nullable GoPackage pkg, String name) {
    // A pointer that the collector must not see is boxed, so its methods are reached through two.
    boolean boxed = MethodSets.lookup(receiver.type(), pkg, name) == null;
    Shape owner = boxed ? receiver.element() : receiver;
    Member member = MethodSets.lookup(owner.type(), pkg, name);
    GoFunction function =
        declare(
            methodName(receiver, pkg, name),
            () -> shapes().signature(receiver.type(), member.method().signature()),
            emitter -> forward(emitter, member, boxed));
    function.with(Callee.Trait.WRAPPER);
    String home = receiver.isInterface() ? null : Descriptors.homeOf(receiver.type());
    if (home != null && !home.equals(functions.symbols().pkg().path())) {
      return function;
    }
    boolean instance =
        Types.dereference(receiver.type()) instanceof Named named
            && !named.typeArguments().isEmpty();
    return functions.offer(function, instance);
  }

  /** Returns the code of a method value. It captures the receiver, or a copy's address. */
  GoFunction bound(Shape receiver, @Nullable GoPackage pkg, String name) {
    Signature signature = MethodSets.lookup(receiver.type(), pkg, name).method().signature();
    Consumer<Emitter> body =
        emitter -> {
          List<Operand> arguments = emitter.parameters();
          Value[] captured = emitter.captures();
          Operand value =
              receiver.isSplit()
                  ? Operand.of(receiver, captured)
                  : new Operand.Stored(receiver, captured[0], false);
          emitter.returnValues(Calls.method(emitter, value, pkg, name, arguments));
        };
    Shape captured = receiver.isSplit() ? receiver : receiver.pointer();
    return shared(methodName(receiver, pkg, name) + "-fm", signature, body)
        .with(Callee.Trait.WRAPPER)
        .withCaptures(Locals.captures(shapes(), List.of(captured), new BitSet()));
  }

  /** Returns the entry to a function in the convention that it is not defined in. */
  GoFunction otherConvention(GoFunction target, boolean definedHere) {
    if (!functions.hasTwoConventions()) {
      return target;
    }
    Abi abi = target.symbol().abi() == Abi.ABI0 ? Abi.INTERNAL : Abi.ABI0;
    SymbolName symbol = new SymbolName(target.symbol().name(), abi);
    GoFunction function =
        functions.named(
            abi + " " + symbol.name(),
            () ->
                new GoFunction(functions, symbol, target.displayName(), position, target::signature)
                    .with(Callee.Trait.WRAPPER, Callee.Trait.ABI_WRAPPER, Callee.Trait.NO_SPLIT)
                    .with(Callee.Trait.DUPLICATE_OK, Callee.Trait.NO_INLINE)
                    .withBody(emitter -> crossConventions(emitter, target)));
    if (target.has(Callee.Trait.LINKNAME)) {
      function.with(Callee.Trait.LINKNAME);
    }
    return definedHere ? functions.offer(function, false) : function;
  }

  Callee equality(Shape shape) {
    Signature signature = signature(Basic.UNSAFE_POINTER, Basic.UNSAFE_POINTER, Basic.BOOL);
    Consumer<Emitter> body =
        emitter -> {
          List<Operand> addresses = emitter.parameters();
          Place left = new Place.Memory(shape, addresses.getFirst().scalar(), 0);
          Place right = new Place.Memory(shape, addresses.getLast().scalar(), 0);
          Value equal =
              emitter.truthOf(
                  (yes, no) -> {
                    Comparisons.requireEqualMembers(emitter, left, right, no);
                    emitter.jump(yes);
                  });
          emitter.returnValues(List.of(Operand.of(emitter.shape(Basic.BOOL), equal)));
        };
    return shared("type:.eq." + TypeNames.unique(shape.type()), signature, body)
        .with(Callee.Trait.NO_INLINE);
  }

  Callee hash(Shape shape) {
    Signature signature = signature(Basic.UNSAFE_POINTER, Basic.UINTPTR, Basic.UINTPTR);
    Consumer<Emitter> body =
        emitter -> {
          List<Operand> parameters = emitter.parameters();
          Operand seed = parameters.getLast();
          int hash = emitter.variable(seed.scalar());
          mix(emitter, new Place.Memory(shape, parameters.getFirst().scalar(), 0), hash);
          emitter.returnValues(List.of(Operand.of(seed.shape(), emitter.get(hash))));
        };
    return shared("type:.hash." + TypeNames.unique(shape.type()), signature, body);
  }

  /** Returns the function that gives the itab for an assertion site and a dynamic type. */
  Callee cacheSearch() {
    Signature signature = signature(Basic.UINTPTR, Basic.UINTPTR, Basic.UINTPTR);
    return shared("go:findItab", signature, Interfaces::searchCache)
        .withResults((site, type) -> Interfaces.knownItab(functions.symbols().itabs(), site, type))
        .with(Callee.Trait.WRAPPER, Callee.Trait.NO_INLINE);
  }

  /** Hashes member by member as the runtime's typehash does, since reflect's maps use that. */
  private static void mix(Emitter emitter, Place.Memory place, int hash) {
    Shape shape = place.shape();
    String family = Algorithms.family(shape);
    if (family != null || shape.isPlainMemory()) {
      Value address = emitter.address(place);
      Value seed = emitter.get(hash);
      boolean fixed = shape.size() == Integer.BYTES || shape.size() == Long.BYTES;
      String name = family != null ? family + "hash" : "memhash" + shape.size() * Byte.SIZE;
      Value[] mixed =
          family != null || fixed
              ? emitter.callRuntime(name, address, seed)
              : emitter.callRuntime("memhash", address, seed, emitter.word(shape.size()));
      emitter.set(hash, mixed[0]);
    } else if (shape.underlying() instanceof Array) {
      emitter.repeat(
          emitter.word(shape.length()),
          index ->
              mix(
                  emitter,
                  emitter.element(shape.element(), place.base(), place.offset(), index),
                  hash));
    } else {
      for (int i = 0; i < shape.fields().size(); i++) {
        if (!shape.declaredField(i).name().equals("_")) {
          mix(emitter, (Place.Memory) place.field(i), hash);
        }
      }
    }
  }

  private static void forward(Emitter emitter, Member member, boolean boxed) {
    List<Operand> parameters = emitter.parameters();
    Operand receiver = parameters.getFirst();
    if (boxed) {
      receiver = emitter.read(emitter.follow(receiver));
    }
    Function method = member.method();
    if (member.path().length == 0 && isPointer(receiver.shape()) && !method.hasPointerReceiver()) {
      emitter.panicIf(emitter.isZero(receiver.scalar()), "panicwrap");
    }
    Place place = emitter.placeOf(receiver);
    for (int field : member.path()) {
      place = valueAt(emitter, place).field(field);
    }
    Operand target;
    if (!method.hasPointerReceiver()) {
      target = emitter.read(valueAt(emitter, place));
    } else if (isPointer(place.shape())) {
      target = emitter.read(place);
    } else {
      Shape pointer = place.shape().pointer();
      target = Operand.of(pointer, emitter.asAddress(pointer.scalar(), emitter.address(place)));
    }
    List<Operand> rest = parameters.subList(1, parameters.size());
    emitter.returnValues(Calls.method(emitter, target, method.pkg(), method.name(), rest));
  }

  private static Place valueAt(Emitter emitter, Place place) {
    return isPointer(place.shape()) ? emitter.follow(emitter.read(place)) : place;
  }

  private static boolean isPointer(Shape shape) {
    return shape.type() instanceof Pointer;
  }

  private void crossConventions(Emitter emitter, GoFunction target) {
    List<Operand> arguments = emitter.parameters();
    List<Operand> results = Calls.direct(emitter, opaque(target), arguments);
    if (target.has(Callee.Trait.WRAPPER)) {
      // To scan the frame of reflect's stubs, the runtime reads the first argument that they
      // passed.
      emitter.emit(Op.KEEP_ALIVE, Scalar.VOID, arguments.getFirst().scalar());
    }
    emitter.returnValues(results);
  }

  /** Returns a function as seen from outside, so that its body stays out of its own wrapper. */
  private GoFunction opaque(GoFunction target) {
    return new GoFunction(
            functions, target.symbol(), target.displayName(), position, target::signature)
        .withSummary(
            () ->
                Objects.requireNonNullElseGet(
                    target.has(Linkage.Property.EXTERNAL) ? target.knownSummary() : null,
                    () -> FunctionSummary.leaking(target.signature())));
  }

  private static String methodName(Shape receiver, @Nullable GoPackage pkg, String name) {
    GoPackage home = null;
    String prefix;
    if (Types.dereference(receiver.type()) instanceof Named named && named.pkg() != null) {
      home = named.pkg();
      String type = TypeNames.unqualified(named);
      prefix = Symbols.qualified(home, isPointer(receiver) ? "(*" + type + ")" : type);
    } else {
      prefix = "go:(" + TypeNames.unique(receiver.type()) + ")";
    }
    boolean foreign = !Names.isExported(name) && pkg != home;
    return prefix + "." + (foreign ? Symbols.qualified(pkg, name) : name);
  }

  private GoFunction shared(String name, Signature signature, Consumer<Emitter> body) {
    return functions.named(
        name,
        () ->
            functions.offer(declare(name, () -> shapes().signature(null, signature), body), false));
  }

  private GoFunction declare(
      String name, Supplier<CallSignature> signature, Consumer<Emitter> body) {
    return new GoFunction(functions, SymbolName.internal(name), name, position, signature)
        .with(Callee.Trait.DUPLICATE_OK)
        .withBody(body);
  }

  private static Signature signature(Type first, Type second, Type result) {
    return new Signature(List.of(unnamed(first), unnamed(second)), List.of(unnamed(result)), false);
  }

  private static Variable unnamed(Type type) {
    return new Variable("", null, SourceMap.NONE, Variable.Kind.PARAMETER, type);
  }

  private Shapes shapes() {
    return functions.symbols().shapes();
  }
}
