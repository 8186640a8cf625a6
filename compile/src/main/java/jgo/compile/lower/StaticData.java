package jgo.compile.lower;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import jgo.compile.constant.Constant;
import jgo.compile.constant.Constants;
import jgo.compile.constant.IntConstant;
import jgo.compile.constant.StringConstant;
import jgo.compile.ssa.Global;
import jgo.compile.symbols.Shape;
import jgo.compile.symbols.Symbols;
import jgo.compile.syntax.SourceMap;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Routine;
import jgo.compile.tree.Statement;
import jgo.compile.tree.Trees;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Pointer;
import jgo.compile.types.Slice;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import jgo.compile.types.Variable;
import jgo.objfile.goobj.Relocation;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;
import org.jspecify.annotations.Nullable;

/**
 * The package's variables, with as much of their initial values as can be data. The runtime depends
 * on this, since it uses its tables long before any initializer runs.
 */
final class StaticData {
  /** A part of a variable: where it is, and the expression that denotes it. */
  private record Site(Symbol symbol, int offset, Shape shape, Expression name) {}

  private final Functions functions;
  private final Symbols symbols;
  private final int word;
  private final boolean addressesAllowed;
  private final Map<Variable, Symbol> defined = new LinkedHashMap<>();
  private final List<Statement> remaining = new ArrayList<>();

  /** The variables whose whole value is data, and that no code has had a chance to change. */
  private final Set<Variable> settled = new HashSet<>();

  StaticData(Functions functions) {
    this.functions = functions;
    this.symbols = functions.symbols();
    this.word = functions.wordSize();
    // The FIPS module checks a sum of its data, which addresses fixed up at load time would break.
    this.addressesAllowed = !symbols.pkg().path().startsWith("crypto/internal/fips140");
  }

  /** Tells whether an expression is plainly the zero value of its shape. */
  static boolean isZero(Expression value, Shape shape) {
    return switch (value) {
      case Expression.Zero _ -> true;
      case Expression.Literal(_, _, StringConstant string) -> string.length() == 0;
      case Expression.Literal literal ->
          Arrays.stream(Arithmetic.bitsOf(shape.basic(), literal.value())).allMatch(b -> b == 0);
      case Expression.Composite composite ->
          composite.elements().isEmpty() && !(shape.underlying() instanceof Slice);
      default -> false;
    };
  }

  Symbol declare(Variable variable, @Nullable String linkname) {
    Symbol symbol = define(variable, symbols.declare(variable, linkname));
    return linkname == null ? symbol : symbol.set(SymbolFlag.LINKNAME);
  }

  /** Returns a new variable that no source names. */
  Variable hidden(Type type) {
    Variable variable =
        new Variable(
            ".static" + defined.size(), symbols.pkg(), SourceMap.NONE, Variable.Kind.PACKAGE, type);
    define(variable, symbols.declareHidden(variable));
    return variable;
  }

  Map<Variable, Symbol> defined() {
    return defined;
  }

  Symbol symbolOf(Variable variable) {
    return defined.get(variable);
  }

  /**
   * Turns what it can of the next initializer into data, and returns the statements that are left.
   */
  List<Statement> absorb(Statement statement) {
    remaining.clear();
    if (statement instanceof Statement.Assign(_, var targets, var values)
        && targets.size() == 1
        && targets.getFirst() instanceof Expression.PackageVariable target) {
      fill(whole(target.variable(), target.position()), values.getFirst());
      if (remaining.isEmpty()) {
        settled.add(target.variable());
      }
    } else {
      leave(statement);
    }
    return List.copyOf(remaining);
  }

  void emit(Predicate<Variable> isCoverageCounter) {
    defined.forEach(
        (variable, symbol) -> {
          Shape shape = shape(variable.type());
          boolean filled = symbol.data().length > 0;
          if (shape.hasPointers()) {
            // The linker's -X flag recognizes a string variable by its type.
            boolean string = shape.type() == Basic.STRING;
            Global type = string ? symbols.descriptors().of(shape) : shape.descriptor();
            symbol.setKind(filled ? SymbolKind.DATA : SymbolKind.BSS).setGoType(type.symbol());
          } else if (isCoverageCounter.test(variable)) {
            symbol.setKind(SymbolKind.COVERAGE_COUNTER);
          } else {
            symbol.setKind(filled ? SymbolKind.NOPTR_DATA : SymbolKind.NOPTR_BSS);
          }
          symbols.definitions().emit(symbol);
        });
  }

  private Symbol define(Variable variable, Global global) {
    Symbol symbol = new Symbol((SymbolName) global.symbol(), SymbolKind.BSS);
    defined.put(variable, symbol.setSize(shape(variable.type()).size()));
    return symbol;
  }

  private Site whole(Variable variable, int position) {
    Expression name = new Expression.PackageVariable(position, variable);
    return new Site(defined.get(variable), 0, shape(variable.type()), name);
  }

  private void fill(Site site, Expression value) {
    if (!tryFill(site, value)) {
      leave(new Statement.Assign(value.position(), List.of(site.name), List.of(value)));
    }
  }

  private void leave(Statement statement) {
    remaining.add(statement);
    Trees.forEachExpression(
        List.of(statement),
        expression -> {
          if (expression instanceof Expression.Call && !settled.isEmpty()) {
            settled.clear();
          }
        });
  }

  private boolean tryFill(Site site, Expression value) {
    if (value instanceof Expression.Zero) {
      return true;
    }
    if (site.shape.isInterface() && shape(value.type()) != site.shape) {
      return addressesAllowed && !shape(value.type()).isInterface() && box(site, value);
    }
    return switch (value) {
      case Expression.Literal(_, _, StringConstant text) -> string(site, text);
      case Expression.Literal literal -> number(site, literal.value());
      case Expression.Composite composite when !(site.shape.underlying() instanceof Slice) ->
          members(site, composite);
      case Expression.Convert convert -> convert(site, convert);
      case Expression.Call call ->
          call.function() instanceof Expression.FunctionName name
              && functions.inlinableBody(name.function()) instanceof Routine callee
              && ConstantCalls.evaluate(call, callee) instanceof Expression result
              && tryFill(site, result);
      case Expression.PackageVariable(_, Variable source) -> copy(site, source);
      default -> addressesAllowed && address(site, value);
    };
  }

  private boolean number(Site site, Constant value) {
    long[] bits = Arithmetic.bitsOf(site.shape.basic(), value);
    int size = (int) site.shape.size() / bits.length;
    for (int i = 0; i < bits.length; i++) {
      if (bits[i] != 0) {
        site.symbol.putInteger(site.offset + i * size, size, bits[i]);
      }
    }
    return true;
  }

  private boolean string(Site site, StringConstant text) {
    if (!text.bytes().isEmpty() && addressesAllowed) {
      putAddress(site, symbols.string(text.bytes()), 0);
      site.symbol.putInteger(site.offset + word, word, text.bytes().length());
    }
    return text.bytes().isEmpty() || addressesAllowed;
  }

  private boolean members(Site site, Expression.Composite composite) {
    for (Expression.Element element : composite.elements()) {
      int position = element.value().position();
      int index = (int) element.index();
      if (site.shape.underlying() instanceof Array) {
        Shape member = site.shape.element();
        Expression at = new Expression.Literal(position, Basic.INT, IntConstant.of(index));
        Expression name = new Expression.Index(position, member.type(), site.name, at);
        fill(part(site, index * member.size(), member, name), element.value());
      } else if (site.shape.declaredField(index).name().equals("_")) {
        leave(new Statement.Evaluate(element.value()));
      } else {
        Shape member = site.shape.fields().get(index);
        Expression name = new Expression.Field(position, member.type(), site.name, index);
        fill(part(site, site.shape.offsetOf(index), member, name), element.value());
      }
    }
    return true;
  }

  private static Site part(Site whole, long offset, Shape shape, Expression name) {
    return new Site(whole.symbol, whole.offset + (int) offset, shape, name);
  }

  private boolean convert(Site site, Expression.Convert convert) {
    Expression operand = convert.operand();
    Shape from = shape(operand.type());
    if (operand instanceof Expression.Literal(_, _, StringConstant text)
        && site.shape.underlying() instanceof Slice
        && site.shape.element().size() == 1
        && addressesAllowed) {
      Variable bytes = hidden(new Array(text.bytes().length(), Basic.UINT8));
      defined.get(bytes).setData(text.toByteArray());
      return slice(site, bytes, text.bytes().length());
    }
    boolean sameBits =
        Types.identical(from.underlying(), site.shape.underlying()) && !from.isInterface()
            || isPointer(from) && isPointer(site.shape);
    return (sameBits || site.shape.isInterface() || operand instanceof Expression.Zero)
        && tryFill(site, operand);
  }

  private static boolean isPointer(Shape shape) {
    return shape.underlying() instanceof Pointer || shape.basic() == Basic.UNSAFE_POINTER;
  }

  /** Copies another variable, unless it is a string, which the linker may yet be told to set. */
  private boolean copy(Site site, Variable source) {
    if (!settled.contains(source) || site.shape.basic().isString()) {
      return false;
    }
    Symbol original = defined.get(source);
    if (original.data().length > 0) {
      site.symbol.putBytes(site.offset, original.data());
    }
    for (Relocation each : original.relocations()) {
      int offset = site.offset + each.offset();
      site.symbol.add(
          new Relocation(offset, each.size(), each.type(), each.target(), each.addend()));
    }
    return true;
  }

  private boolean box(Site site, Expression value) {
    Shape concrete = shape(value.type());
    if (!concrete.isDirect()) {
      putAddress(part(site, word, concrete, site.name), filled(concrete, value), 0);
    } else if (value instanceof Expression.Composite
        || value instanceof Expression.Convert(_, _, Expression.Composite _)
        || !tryFill(part(site, word, concrete, site.name), value)) {
      // The data word has no name by which the rest of a literal could be assigned later.
      return false;
    }
    putAddress(site, symbols.itabs().typeWord(concrete, site.shape), 0);
    site.symbol.addMarker(RelocationType.USEIFACE, symbols.descriptors().of(concrete).symbol(), 0);
    return true;
  }

  private boolean address(Site site, Expression value) {
    switch (value) {
      case Expression.Composite literal -> {
        long length = Expressions.lengthOf(literal);
        Variable array = hidden(new Array(length, site.shape.element().type()));
        members(whole(array, literal.position()), literal);
        return slice(site, array, length);
      }
      case Expression.AddressOf(_, _, Expression.Composite literal) -> {
        return putAddress(site, filled(shape(literal.type()), literal), 0);
      }
      case Expression.AddressOf(_, _, Expression operand) -> {
        return addressOf(site, operand, 0);
      }
      case Expression.FunctionName name -> {
        return function(site, functions.declared(name.function(), name.typeArguments()));
      }
      case Expression.FunctionLiteral(_, _, Routine routine) when routine.captures().isEmpty() -> {
        return function(site, functions.literal(functions.initializerInstance(), routine));
      }
      default -> {
        return false;
      }
    }
  }

  private boolean addressOf(Site site, Expression variable, long offset) {
    return switch (variable) {
      case Expression.PackageVariable name ->
          putAddress(site, symbols.variable(name.variable()), offset);
      case Expression.Field(_, _, Expression struct, int index) ->
          addressOf(site, struct, offset + shape(struct.type()).offsetOf(index));
      case Expression.Index(_, Type type, Expression array, Expression.Literal index)
          when array.type().underlying() instanceof Array -> {
        long distance = Constants.toInt(index.value()).longValue() * shape(type).size();
        yield addressOf(site, array, offset + distance);
      }
      default -> false;
    };
  }

  private Global filled(Shape shape, Expression value) {
    Variable variable = hidden(shape.type());
    fill(whole(variable, value.position()), value);
    return symbols.variable(variable);
  }

  private boolean function(Site site, GoFunction function) {
    return putAddress(site, functions.valueOf(function), 0);
  }

  private boolean slice(Site site, Variable array, long length) {
    site.symbol.putInteger(site.offset + word, word, length);
    site.symbol.putInteger(site.offset + 2 * word, word, length);
    return putAddress(site, symbols.variable(array), 0);
  }

  private boolean putAddress(Site site, Global target, long offset) {
    site.symbol.putAddress(site.offset, word, target.symbol(), offset);
    return true;
  }

  private Shape shape(Type type) {
    return symbols.shapes().of(type);
  }
}
