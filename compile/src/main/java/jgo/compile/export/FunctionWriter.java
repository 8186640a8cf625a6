package jgo.compile.export;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jgo.compile.ssa.FunctionSummary;
import jgo.compile.tree.PackageCode.FunctionCode;
import jgo.compile.types.Function;
import jgo.compile.types.Signature;
import jgo.objfile.export.ContainerWriter;
import jgo.objfile.export.ElementWriter;
import jgo.objfile.export.Section;

/**
 * Writes the linkage, summaries and bodies of the package's own functions.
 *
 * <p>Importers can reach an unexported method only through an exported body that names it. The
 * other unexported methods are written as not inlinable, which keeps their bodies, and all that
 * those lead to, out of the data of every package downstream.
 */
final class FunctionWriter {
  private final ExportedCode exported;
  private final ContainerWriter container;
  private final NameWriter names;
  private final TypeWriter types;
  private final ExportWriter declarations;
  private final Map<Function, FunctionCode> codes = new IdentityHashMap<>();
  private final Map<Function, Integer> written = new IdentityHashMap<>();
  private final Set<String> mentioned = new HashSet<>();
  private final Map<String, List<Function>> awaitingMention = new HashMap<>();

  FunctionWriter(
      ExportedCode exported,
      ContainerWriter container,
      NameWriter names,
      TypeWriter types,
      ExportWriter declarations) {
    this.exported = exported;
    this.container = container;
    this.names = names;
    this.types = types;
    this.declarations = declarations;
    for (FunctionCode code : exported.code().functions()) {
      codes.put(code.function(), code);
    }
  }

  /** Writes a method of an exported type, at once or when some body names it. */
  void addMethod(Function method) {
    if (isReachable(method)) {
      facts(method);
    } else {
      awaitingMention.computeIfAbsent(method.name(), _ -> new ArrayList<>()).add(method);
    }
  }

  /** Notes a method's name in a body. Inlining may resolve it to any method with that name. */
  void mention(String name) {
    if (mentioned.add(name)) {
      awaitingMention.getOrDefault(name, List.of()).forEach(this::facts);
    }
  }

  /** Returns the number of the element that holds a function's {@link FunctionFacts}. */
  int facts(Function function) {
    Integer index = written.get(function);
    if (index == null) {
      ElementWriter out = container.element();
      describe(function).write(out);
      index = out.intern(Section.BODY);
      written.put(function, index);
    }
    return index;
  }

  private FunctionFacts describe(Function function) {
    FunctionCode code = Objects.requireNonNull(codes.get(function), function.name());
    Map<String, FunctionSummary> summaries = exported.summaries().getOrDefault(function, Map.of());
    FunctionSummary summary = summaries.get("");
    boolean inlinable = summary != null && summary.isInlinable() && isReachable(function);
    if (code.body() != null && (inlinable || isGeneric(function))) {
      ElementWriter out = container.element();
      new BodyWriter(out, names, types, declarations).routine(code.body());
      return new FunctionFacts(code.linkage(), summaries, out.intern(Section.BODY));
    }
    if (summary != null) {
      summaries =
          Map.of("", summary.isInlinable() ? FunctionSummary.opaque(summary.flows()) : summary);
    }
    return new FunctionFacts(code.linkage(), summaries, FunctionFacts.NO_BODY);
  }

  private boolean isReachable(Function function) {
    return function.signature().receiver() == null
        || function.isExported()
        || isGeneric(function)
        || mentioned.contains(function.name());
  }

  private static boolean isGeneric(Function function) {
    Signature signature = function.signature();
    return !signature.typeParameters().isEmpty() || !signature.receiverTypeParameters().isEmpty();
  }
}
