package jgo.compile.coverage;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.annotations.SerializedName;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import jgo.compile.constant.BoolConstant;
import jgo.compile.constant.IntConstant;
import jgo.compile.constant.StringConstant;
import jgo.compile.tree.Expression;
import jgo.compile.tree.PackageCode;
import jgo.compile.tree.Statement;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Pointer;
import jgo.compile.types.Tuple;
import jgo.compile.types.Variable;
import jgo.objfile.tool.GoRelease;
import jgo.objfile.tool.ToolException;

/**
 * What the cover tool says, in the file of {@code -coveragecfg}, of the code that it wrote. That
 * code counts by itself; the compiler only registers it and has the linker gather its counters.
 *
 * @param description the variable that describes the package's blocks
 * @param identity the variable that gets the number under which the package is registered
 * @param counterPrefix how the name of every array of counters starts
 */
public record Coverage(
    @SerializedName("MetaVar") String description,
    @SerializedName("MetaLen") int descriptionSize,
    @SerializedName("MetaHash") String hash,
    @SerializedName("PkgIdVar") String identity,
    @SerializedName("CounterPrefix") String counterPrefix,
    @SerializedName("CounterMode") String mode,
    @SerializedName("CounterGranularity") String granularity) {
  private static final String TEST_MAIN = "testmain";

  /** The runtime numbers these from one. */
  private static final List<String> MODES = List.of("set", "count", "atomic", "regonly", TEST_MAIN);

  private static final List<String> GRANULARITIES = List.of("perblock", "perfunc");

  /** Reads a configuration; {@code file} is for messages. */
  public static Coverage parse(String file, String json) {
    try {
      Coverage coverage = new Gson().fromJson(json, Coverage.class);
      if (coverage != null && coverage.isComplete()) {
        return coverage;
      }
    } catch (JsonParseException e) {
      throw new ToolException(file + ": invalid coveragecfg: not JSON", e);
    }
    throw new ToolException(file + ": invalid coveragecfg: not what go tool cover writes");
  }

  private boolean isComplete() {
    return Stream.of(description, hash, identity, counterPrefix, mode, granularity)
            .allMatch(Objects::nonNull)
        && hash.matches("[0-9a-f]{32}")
        && MODES.contains(mode)
        && GRANULARITIES.contains(granularity);
  }

  public boolean isCounter(Variable variable) {
    return variable.name().startsWith(counterPrefix)
        && !variable.name().equals(description)
        && !variable.name().equals(identity);
  }

  /** Registers the package before any of its code runs; a program then starts the reporting. */
  public PackageCode register(PackageCode code) {
    List<Statement> statements = new ArrayList<>(code.initializer().body());
    int position = variable(code, description).position();
    boolean inTest = mode.equals(TEST_MAIN);
    if (!inTest) {
      statements.addFirst(registration(code, position));
    }
    if (code.pkg().path().equals("main")) {
      Expression argument = new Expression.Literal(position, Basic.BOOL, BoolConstant.of(inTest));
      statements.add(
          new Statement.Evaluate(
              new Expression.RuntimeCall(
                  position, new Tuple(List.of()), "startCoverage", List.of(argument))));
    }
    return code.withInitializer(code.initializer().withBody(statements));
  }

  private Statement registration(PackageCode code, int position) {
    Expression blocks = variable(code, description);
    Expression address = new Expression.AddressOf(position, new Pointer(blocks.type()), blocks);
    int fixed = GoRelease.coverageIdentity(code.pkg().path());
    List<Expression> arguments =
        List.of(
            new Expression.Convert(position, Basic.UNSAFE_POINTER, address),
            number(position, Basic.UINT32, descriptionSize),
            hashLiteral(position),
            new Expression.Literal(
                position, Basic.STRING, StringConstant.ofText(code.pkg().path())),
            number(position, Basic.INT, fixed),
            number(position, Basic.UINT8, MODES.indexOf(mode) + 1),
            number(position, Basic.UINT8, GRANULARITIES.indexOf(granularity) + 1));
    Expression call = new Expression.RuntimeCall(position, Basic.UINT32, "addCovMeta", arguments);
    return new Statement.Assign(position, List.of(variable(code, identity)), List.of(call));
  }

  private Expression hashLiteral(int position) {
    List<Expression.Element> bytes = new ArrayList<>();
    for (byte each : HexFormat.of().parseHex(hash)) {
      bytes.add(
          new Expression.Element(
              bytes.size(), number(position, Basic.UINT8, Byte.toUnsignedInt(each))));
    }
    return new Expression.Composite(position, new Array(bytes.size(), Basic.UINT8), bytes);
  }

  private static Expression number(int position, Basic type, int value) {
    return new Expression.Literal(position, type, IntConstant.of(value));
  }

  private static Expression variable(PackageCode code, String name) {
    if (!(code.pkg().lookup(name) instanceof Variable variable)) {
      throw new ToolException("invalid coveragecfg: the package has no variable " + name);
    }
    return new Expression.PackageVariable(variable.position(), variable);
  }
}
