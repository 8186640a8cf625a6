package jgo.nm.api;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import jgo.nm.api.GoSyntax.Parameter;

/**
 * Reads gccgo's numbered types. Versions 1 and 2 define each where it is first mentioned; version 3
 * lists them all first, in any order. So spelling is put off until everything has been read.
 */
final class GccgoTypes {
  /** The predeclared types, by the negatives of their numbers, from 1. */
  private static final List<String> PREDECLARED =
      List.of(
          """
          int8 int16 int32 int64 uint8 uint16 uint32 uint64 float32 float64 int uint uintptr ? bool \
          string complex64 complex128 error byte rune any\
          """
              .split(" "));

  private final GccgoText in;
  private final Map<Integer, Supplier<TypeText>> byNumber = new HashMap<>();

  /** The names of imported packages, by path. */
  private final Map<String, String> packageNames = new HashMap<>();

  /** The package's exported types and their exported methods. */
  final List<Supplier<Api.Declaration>> declarations = new ArrayList<>();

  GccgoTypes(GccgoText in) {
    this.in = in;
  }

  /** A name that is not exported is written {@code .path.name}. */
  static String unqualified(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  void namePackage(String path, String name) {
    packageNames.put(path, name);
  }

  /** Reads {@code <type N>}, with the definition that may be in it. */
  Supplier<TypeText> mention() {
    in.expect("<type");
    int number = Integer.parseInt(in.word());
    if (!in.at(">")) {
      define(number);
    }
    in.expect(">");
    return () ->
        number < 0
            ? new TypeText(PREDECLARED.get(-number - 1))
            : Optional.ofNullable(byNumber.get(number))
                .orElseThrow(IllegalArgumentException::new)
                .get();
  }

  void define(int number) {
    byNumber.put(number, in.at("\"") ? named() : structure());
  }

  Supplier<String> signature() {
    List<Supplier<Parameter>> parameters = parameters();
    List<Supplier<Parameter>> results = new ArrayList<>();
    if (in.at("<type")) {
      Supplier<TypeText> result = mention();
      results.add(() -> new Parameter("", result.get().inline()));
    } else if (in.at("(")) {
      results.addAll(parameters());
    }
    return () -> GoSyntax.signature(all(parameters), all(results));
  }

  /** Passes over remarks such as that a method is not for interfaces. */
  void skipRemarks() {
    while (in.skip("/*")) {
      in.until("*/");
    }
  }

  private Supplier<TypeText> named() {
    String full = in.quoted().replace("\"", "");
    String name = unqualified(full);
    String path =
        full.substring(
            full.startsWith(".") ? 1 : 0, Math.max(0, full.length() - name.length() - 1));
    if (in.at("\"")) {
      namePackage(path, in.quoted().replace("\"", ""));
    }
    in.skip("notinheap");
    String operator = in.skip("=") ? " = " : " ";
    Supplier<TypeText> definition = mention();
    boolean isListed = path.isEmpty() && GoSyntax.isExported(name);
    if (isListed) {
      declarations.add(
          () ->
              new Api.Declaration(
                  Api.Kind.TYPE, name, "type " + name + operator + definition.get().declared()));
    }
    readMethods(name, isListed);
    return () -> new TypeText(qualifier(path) + name);
  }

  private String qualifier(String path) {
    String name =
        path.isEmpty()
            ? ""
            : packageNames.getOrDefault(path, path.substring(path.lastIndexOf('/') + 1));
    return name.isEmpty() ? "" : name + ".";
  }

  private void readMethods(String type, boolean isListed) {
    in.skip("\n");
    while (in.startsWith(" func ")) {
      in.expect("func");
      skipRemarks();
      List<Supplier<Parameter>> receivers = parameters();
      String name = in.word();
      Supplier<String> signature = signature();
      in.endFunction();
      if (isListed && GoSyntax.isExported(name)) {
        declarations.add(
            () -> GoSyntax.method(type, receivers.get(0).get(), name, signature.get()));
      }
    }
  }

  private Supplier<TypeText> structure() {
    if (in.skip("*any")) {
      return () -> new TypeText("unsafe.Pointer");
    } else if (in.skip("*")) {
      return around(element -> "*" + element);
    } else if (in.skip("[")) {
      String length = in.until("]").strip();
      return around(element -> "[" + length + "]" + element);
    } else if (in.skip("map [")) {
      Supplier<TypeText> key = mention();
      in.expect("]");
      return around(element -> "map[" + key.get().inline() + "]" + element);
    } else if (in.skip("chan")) {
      boolean receivesOnly = in.skip("<-");
      boolean sendsOnly = in.skip("-<");
      return around(element -> GoSyntax.channel(!receivesOnly, !sendsOnly, element));
    } else if (in.skip("struct")) {
      List<Supplier<TypeText.Member>> fields = members(this::field);
      return () -> TypeText.struct(all(fields));
    } else if (in.skip("interface")) {
      List<Supplier<TypeText.Member>> members = members(this::interfaceMember);
      return () -> TypeText.iface(all(members));
    }
    Supplier<String> signature = signature();
    return () -> new TypeText("func" + signature.get());
  }

  private Supplier<TypeText> around(UnaryOperator<String> spell) {
    Supplier<TypeText> element = mention();
    return () -> new TypeText(spell.apply(element.get().inline()));
  }

  private List<Supplier<TypeText.Member>> members(Supplier<Supplier<TypeText.Member>> read) {
    List<Supplier<TypeText.Member>> members = new ArrayList<>();
    in.expect("{");
    while (!in.skip("}")) {
      members.add(read.get());
      in.expect(";");
    }
    return members;
  }

  private Supplier<TypeText.Member> field() {
    String name = unqualified(in.word());
    Supplier<TypeText> type = mention();
    String tag = in.at("\"") ? in.quoted() : "";
    return () -> {
      String text = type.get().inline();
      boolean embedded = name.equals("?");
      return TypeText.Member.field(
          embedded ? unqualified(text.replace("*", "")) : name, embedded, text, tag);
    };
  }

  private Supplier<TypeText.Member> interfaceMember() {
    String name = unqualified(in.word());
    if (name.equals("?")) {
      Supplier<TypeText> embedded = mention();
      return () -> new TypeText.Member(embedded.get().inline(), true);
    }
    Supplier<String> signature = signature();
    return () -> new TypeText.Member(name + signature.get(), GoSyntax.isExported(name));
  }

  private List<Supplier<Parameter>> parameters() {
    List<Supplier<Parameter>> parameters = new ArrayList<>();
    in.expect("(");
    while (!in.skip(")")) {
      // A name that gccgo made up has a character that no identifier has.
      String written = in.word();
      String name = CharMatcher.anyOf("?$.").matchesAnyOf(written) ? "" : written;
      if (in.skip("<esc:")) {
        in.until(">");
      }
      String dots = in.skip("...") ? "..." : "";
      Supplier<TypeText> type = mention();
      parameters.add(() -> new Parameter(name, dots + type.get().inline()));
      in.skip(",");
    }
    return parameters;
  }

  static <T> List<T> all(List<Supplier<T>> suppliers) {
    return suppliers.stream().map(Supplier::get).toList();
  }
}
