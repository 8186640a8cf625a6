package jgo.compile.lower;

import com.google.common.base.Suppliers;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.FunctionSummary;
import jgo.compile.ssa.Global;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;
import jgo.compile.tree.Linkage;
import jgo.objfile.goobj.SymbolName;
import org.jspecify.annotations.Nullable;

/** A function symbol, and how to build its body if it has one. */
final class GoFunction implements Callee {
  private final Functions functions;
  private final SymbolName symbol;
  private final String displayName;
  private final int position;
  private final Supplier<CallSignature> signature;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private Supplier<@Nullable FunctionSummary> summary = () -> null;
  private @Nullable Consumer<Emitter> body;
  private @Nullable Captures captures;
  private @Nullable Linkage linkage;

  /** The symbols whose addresses some parameters, or a literal's captures, always are. */
  private Map<Integer, Global> knownParameters = Map.of();

  private @Nullable Map<Integer, Global> knownCaptures;
  private BiFunction<Global, Global, @Nullable Global> results = (_, _) -> null;

  GoFunction(
      Functions functions,
      SymbolName symbol,
      String displayName,
      int position,
      Supplier<CallSignature> signature) {
    this.functions = functions;
    this.symbol = symbol;
    this.displayName = displayName;
    this.position = position;
    this.signature = Suppliers.memoize(signature::get);
  }

  GoFunction copy() {
    return copy(symbol);
  }

  private GoFunction copy(SymbolName name) {
    GoFunction copy = new GoFunction(functions, name, displayName, position, signature);
    copy.traits.addAll(traits);
    copy.body = body;
    copy.linkage = linkage;
    copy.knownParameters = knownParameters;
    return copy.withCaptures(captures);
  }

  GoFunction with(Trait... more) {
    Collections.addAll(traits, more);
    return this;
  }

  GoFunction withBody(Consumer<Emitter> builder) {
    body = builder;
    return this;
  }

  GoFunction withSummary(Supplier<@Nullable FunctionSummary> known) {
    summary = Suppliers.memoize(known::get);
    return this;
  }

  GoFunction withResults(BiFunction<Global, Global, @Nullable Global> known) {
    results = known;
    return this;
  }

  GoFunction withCaptures(@Nullable Captures fields) {
    captures = fields;
    return this;
  }

  GoFunction withLinkage(Linkage declared) {
    linkage = declared;
    for (Linkage.Property property : declared.properties()) {
      switch (property) {
        case NO_SPLIT -> with(Trait.NO_SPLIT);
        case CGO_UNSAFE_ARGUMENTS -> with(Trait.NO_INLINE, Trait.UNSAFE_ARGUMENTS);
        case NO_INLINE, UINTPTR_ESCAPES, UINTPTR_KEEP_ALIVE -> with(Trait.NO_INLINE);
        case SYSTEM_STACK -> with(Trait.SYSTEM_STACK);
        case NO_WRITE_BARRIER -> with(Trait.NO_WRITE_BARRIER);
        case NO_WRITE_BARRIER_RECURSIVE ->
            with(Trait.NO_WRITE_BARRIER, Trait.NO_WRITE_BARRIER_RECURSIVE);
        case YES_WRITE_BARRIER_RECURSIVE ->
            with(Trait.YES_WRITE_BARRIER_RECURSIVE, Trait.NO_INLINE);
        case EXTERNAL, ABI0, NO_ESCAPE, UNINSTRUMENTED -> {}
      }
    }
    return declared.linkname() == null ? this : with(Trait.LINKNAME);
  }

  boolean has(Linkage.Property property) {
    return linkage != null && linkage.has(property);
  }

  @Override
  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  @Override
  public SymbolName symbol() {
    return symbol;
  }

  @Override
  public String displayName() {
    return displayName;
  }

  @Override
  public int position() {
    return position;
  }

  @Override
  public CallSignature signature() {
    return signature.get();
  }

  @Override
  public @Nullable Captures captures() {
    return captures;
  }

  @Override
  public @Nullable FunctionSummary knownSummary() {
    return summary.get();
  }

  @Override
  public @Nullable Global resultFor(Global first, Global second) {
    return results.apply(first, second);
  }

  @Override
  public Procedure lower() {
    Emitter emitter = new Emitter(new Procedure(this, functions), functions);
    Objects.requireNonNull(body, displayName).accept(emitter);
    Procedure procedure = emitter.finish();
    // First, as the literals of an instance are shared by all its versions.
    substitute(procedure, Op.CAPTURE, Objects.requireNonNullElse(knownCaptures, Map.of()));
    if (!has(Trait.DEBUGGABLE)) {
      emitter.closures.forEach(closure -> ((GoFunction) closure.code).learnCaptures(closure));
    }
    substitute(procedure, Op.PARAMETER, knownParameters);
    return procedure;
  }

  /** Only an instance has a body in every package, and brackets that tracebacks leave out. */
  @Override
  public @Nullable Callee specializedOn(SortedMap<Integer, Global> values) {
    int end = symbol.name().lastIndexOf(']');
    if (linkage == null
        || end < 0
        || !has(Trait.DUPLICATE_OK)
        || has(Trait.RUNTIME)
        || !knownParameters.isEmpty()) {
      return null;
    }
    StringBuilder known = new StringBuilder();
    values.forEach(
        (input, value) ->
            known.append(';').append(input).append('=').append(value.addressAt(0).symbol().name()));
    String name = new StringBuilder(symbol.name()).insert(end, known).toString();
    return functions.named(
        name,
        () -> {
          GoFunction version = copy(new SymbolName(name, symbol.abi()));
          version.knownParameters = values;
          return functions.offer(version, true);
        });
  }

  private void learnCaptures(Value.Closure closure) {
    if (knownCaptures == null) {
      knownCaptures = new HashMap<>();
      for (int i = 0; i < closure.operandCount(); i++) {
        if (closure.operand(i) instanceof Value.Address address && !captures.byReference().get(i)) {
          knownCaptures.put(i, address.global);
        }
      }
    }
  }

  private static void substitute(Procedure procedure, Op kind, Map<Integer, Global> known) {
    if (known.isEmpty()) {
      return;
    }
    for (Value value : procedure.entry().takeValues()) {
      if (value.op() == kind && known.get(((Value.Indexed) value).index) instanceof Global global) {
        value.replaceWith(procedure.address(value.type(), global));
      } else {
        procedure.entry().add(value);
      }
    }
  }

  @Override
  public String toString() {
    return symbol.name();
  }
}
