package jgo.nm.api;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jgo.nm.api.Api.Declaration;
import jgo.nm.api.Api.Kind;

/** Lists the declarations in gccgo's export data, which is text with one to a line. */
final class GccgoApi {
  private static final Pattern COMPLEX = Pattern.compile("(.*[0-9])?([-+][0-9.]+E-?[0-9]+)i|(.*)i");

  private final GccgoText in;
  private final GccgoTypes types;
  private final List<Supplier<Declaration>> declarations;
  private String packageName = "";

  private GccgoApi(byte[] text) {
    this.in = new GccgoText(text);
    this.types = new GccgoTypes(in);
    this.declarations = types.declarations;
  }

  static boolean recognizes(byte[] text) {
    return new String(text, 0, Math.min(text.length, 3), StandardCharsets.ISO_8859_1)
        .matches("v[123];");
  }

  static Api read(byte[] text) {
    GccgoApi reader = new GccgoApi(text);
    while (!reader.in.atEnd()) {
      reader.readLine();
    }
    if (reader.packageName.isEmpty()) {
      throw new IllegalArgumentException("no package line");
    }
    return new Api(reader.packageName, GccgoTypes.all(reader.declarations));
  }

  private void readLine() {
    if (in.skip("package ")) {
      readPackage();
    } else if (in.skip("prefix ")) {
      types.namePackage(in.word() + "." + packageName, "");
    } else if (in.skip("pkgpath ")) {
      types.namePackage(in.word(), "");
    } else if (in.skip("import ") || in.skip("indirectimport ")) {
      String name = in.word();
      types.namePackage(in.word(), name);
    } else if (in.skip("type ")) {
      readType();
      return;
    } else if (in.skip("func ")) {
      readFunction();
      return;
    } else if (in.skip("var ")) {
      String name = in.word();
      Supplier<TypeText> type = types.mention();
      add(name, () -> new Declaration(Kind.VAR, name, "var " + name + " " + type.get().inline()));
    } else if (in.skip("const ")) {
      readConstant();
    }
    in.until("\n");
  }

  /** The first such line names this package, and any others the packages that it mentions. */
  private void readPackage() {
    String name = in.word();
    packageName = packageName.isEmpty() ? name : packageName;
  }

  /** What is left of the line, if anything, is then passed over as a line of no known kind. */
  private void readType() {
    if (in.at("<")) {
      types.mention();
    } else {
      types.define(Integer.parseInt(in.word()));
    }
  }

  private void readFunction() {
    types.skipRemarks();
    String name = in.word();
    Supplier<String> signature = types.signature();
    in.endFunction();
    add(name, () -> new Declaration(Kind.FUNC, name, "func " + name + signature.get()));
  }

  private void readConstant() {
    String name = in.word();
    Supplier<TypeText> type = in.at("<") ? types.mention() : () -> new TypeText("");
    in.expect("=");
    String value = value();
    add(name, () -> GoSyntax.constant(name, type.get().inline(), value));
  }

  private String value() {
    in.skip("$");
    if (in.skip("convert(")) {
      types.mention();
      in.expect(",");
      return value();
    }
    if (in.at("\"")) {
      return in.quoted();
    }
    String word = in.word();
    Matcher complex = COMPLEX.matcher(word);
    if (complex.matches()) {
      String imaginary = Objects.requireNonNullElse(complex.group(2), complex.group(3));
      return GoSyntax.complex(
          real(Objects.requireNonNullElse(complex.group(1), "0")), real(imaginary));
    }
    if (word.endsWith("'")) {
      return GoSyntax.rune(new BigInteger(word.substring(0, word.length() - 1)));
    }
    return word.contains(".") ? real(word) : word;
  }

  private static String real(String text) {
    return GoSyntax.real(new BigDecimal(text));
  }

  private void add(String name, Supplier<Declaration> declaration) {
    if (GoSyntax.isExported(name)) {
      declarations.add(declaration);
    }
  }
}
