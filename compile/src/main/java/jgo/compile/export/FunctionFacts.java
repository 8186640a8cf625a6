package jgo.compile.export;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import jgo.compile.ssa.FunctionSummary;
import jgo.compile.tree.Linkage;
import jgo.objfile.export.ElementReader;
import jgo.objfile.export.ElementWriter;
import jgo.objfile.export.Section;

/**
 * What is known of a function beyond its type.
 *
 * @param body the number of the body's element, or {@link #NO_BODY}
 */
record FunctionFacts(Linkage linkage, Map<String, FunctionSummary> summaries, int body) {
  static final int NO_BODY = -1;

  private static final Linkage.Property[] PROPERTIES = Linkage.Property.values();
  private static final FunctionSummary.Sink[] SINKS = FunctionSummary.Sink.values();

  void write(ElementWriter out) {
    long properties = 0;
    for (Linkage.Property property : linkage.properties()) {
      properties |= 1L << property.ordinal();
    }
    out.unsigned(properties).optionalText(linkage.linkname()).unsigned(summaries.size());
    for (Map.Entry<String, FunctionSummary> entry : new TreeMap<>(summaries).entrySet()) {
      write(out.text(entry.getKey()), entry.getValue());
    }
    out.bool(body != NO_BODY);
    if (body != NO_BODY) {
      out.reference(Section.BODY, body);
    }
  }

  private static void write(ElementWriter out, FunctionSummary summary) {
    out.signed(summary.inlineCost()).unsigned(summary.benefits()).unsigned(summary.flows().size());
    for (FunctionSummary.Flow flow : summary.flows()) {
      out.signed(flow.input()).signed(flow.dereferences()).code(flow.sink()).signed(flow.target());
    }
  }

  static FunctionFacts read(ElementReader in) {
    Set<Linkage.Property> properties = EnumSet.noneOf(Linkage.Property.class);
    for (long bits = in.unsigned(); bits != 0; bits &= bits - 1) {
      properties.add(PROPERTIES[Long.numberOfTrailingZeros(bits)]);
    }
    Linkage linkage = new Linkage(in.optionalText(), properties);
    Map<String, FunctionSummary> summaries = new TreeMap<>();
    for (int count = in.count(); count > 0; count--) {
      summaries.put(in.text(), readSummary(in));
    }
    return new FunctionFacts(
        linkage, Collections.unmodifiableMap(summaries), in.bool() ? in.reference() : NO_BODY);
  }

  private static FunctionSummary readSummary(ElementReader in) {
    int cost = (int) in.signed();
    long benefits = in.unsigned();
    FunctionSummary.Flow[] flows = new FunctionSummary.Flow[in.count()];
    for (int i = 0; i < flows.length; i++) {
      flows[i] =
          new FunctionSummary.Flow(
              (int) in.signed(), (int) in.signed(), SINKS[in.count()], (int) in.signed());
    }
    return new FunctionSummary(cost, benefits, List.of(flows));
  }
}
