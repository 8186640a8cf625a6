package jgo.asm;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import jgo.arch.Position;
import jgo.asm.Token.Kind;
import jgo.objfile.tool.ToolException;
import org.jspecify.annotations.Nullable;

/** Obeys the {@code #} directives and expands macros. Its first error ends the file. */
final class Preprocessor {
  private static final int MAXIMUM_DEPTH = 100;
  private static final int MAXIMUM_EXPANDED_TOKENS = 10_000_000;

  /** An open file or macro expansion. An exhausted one stays until the next read, and so counts. */
  private sealed interface Source {}

  private record OpenFile(Lexer lexer) implements Source {}

  private record Expansion(Iterator<Token> tokens) implements Source {}

  /** An open {@code #ifdef}; {@code taken} ignores the conditionals around it. */
  private record Conditional(Token directive, boolean taken, boolean outerActive) {}

  private final SourceFiles files;
  private final String mainFile;
  private final Map<String, Macro> macros = new HashMap<>();
  private final Deque<Source> sources = new ArrayDeque<>();
  private final Deque<Conditional> conditionals = new ArrayDeque<>();
  private @Nullable Token unread;
  private boolean atLineStart = true;
  private int expandedTokens;

  /** Opens a file; each definition is {@code name} or {@code name=value}. */
  Preprocessor(SourceFiles files, String file, List<String> definitions) throws IOException {
    this.files = files;
    this.mainFile = file;
    for (String definition : definitions) {
      predefine(definition);
    }
    sources.push(new OpenFile(files.open(file)));
  }

  Token next() {
    while (true) {
      Token token = read();
      boolean startsLine = atLineStart;
      atLineStart = token.endsLine();
      if (token.kind() == Kind.END) {
        if (!conditionals.isEmpty()) {
          throw conditionals.peek().directive().error("unclosed #ifdef or #ifndef");
        }
        return token;
      } else if (startsLine && token.is("#")) {
        directive(read());
        atLineStart = true;
      } else if (isActive()) {
        if (token.kind() != Kind.NAME || !expand(token)) {
          return token;
        }
        atLineStart = startsLine;
      }
    }
  }

  private Token read() {
    if (unread != null) {
      Token token = unread;
      unread = null;
      return token;
    }
    while (true) {
      Source source = sources.element();
      if (source instanceof OpenFile(Lexer lexer)) {
        Token token = lexer.next();
        if (token.kind() != Kind.END || sources.size() == 1) {
          return token;
        }
      } else if (source instanceof Expansion(Iterator<Token> tokens) && tokens.hasNext()) {
        return tokens.next();
      }
      sources.pop();
    }
  }

  private boolean isActive() {
    Conditional innermost = conditionals.peek();
    return innermost == null || (innermost.taken() && innermost.outerActive());
  }

  private void directive(Token word) {
    switch (word.text()) {
      case "ifdef", "ifndef" -> {
        boolean defined = macros.containsKey(name(word).text());
        conditionals.push(
            new Conditional(word, defined == word.text().equals("ifdef"), isActive()));
        endLine(word);
      }
      case "else", "endif" -> {
        Conditional closed = conditionals.poll();
        if (closed == null) {
          throw word.error("unmatched #" + word);
        } else if (word.text().equals("else")) {
          conditionals.push(
              new Conditional(closed.directive(), !closed.taken(), closed.outerActive()));
        }
        endLine(word);
      }
      default -> {
        if (isActive()) {
          activeDirective(word);
        } else if (!word.endsLine()) {
          restOfLine();
        }
      }
    }
  }

  private void activeDirective(Token word) {
    switch (word.text()) {
      case "define" -> define(name(word));
      case "undef" -> {
        Token name = name(word);
        if (macros.remove(name.text()) == null) {
          throw name.error("#undef for undefined macro: " + name);
        }
        endLine(word);
      }
      case "include" -> {
        String name = fileName(word);
        endLine(word);
        push(new OpenFile(files.include(name, mainFile, word)), word, "#include nested too deeply");
      }
      case "line" -> line(word);
      case "pragma" -> restOfLine();
      default -> throw word.error("unexpected token after '#': " + word);
    }
  }

  private void line(Token word) {
    Token number = read();
    long line = number.kind() == Kind.INTEGER ? Literals.integer(number) : 0;
    if (line <= 0 || line > 1 << 30) {
      throw word.error("expected line number after #line");
    }
    Position position = new Position(fileName(word), (int) line);
    endLine(word);
    if (sources.peek() instanceof OpenFile(Lexer lexer)) {
      lexer.moveTo(position);
    }
  }

  private void predefine(String definition) {
    String[] parts = definition.split("=", 2);
    Lexer name = new Lexer("-D", parts[0]);
    Token first = name.next();
    if (first.kind() != Kind.NAME || !name.next().endsLine()) {
      throw new ToolException("-D: \"" + parts[0] + "\" is not an identifier name");
    }
    sources.push(new OpenFile(new Lexer("-D", parts.length == 2 ? parts[1] : "1")));
    macros.put(first.text(), new Macro(null, restOfLine()));
    sources.pop();
  }

  private void define(Token name) {
    Token after = read();
    List<String> parameters = null;
    if (after.is("(") && !after.spaced()) {
      parameters = new ArrayList<>();
      for (List<Token> parameter : arguments(name)) {
        if (parameter.size() != 1
            || parameter.getFirst().kind() != Kind.NAME
            || parameters.contains(parameter.getFirst().text())) {
          throw name.error("bad parameter list in definition of macro " + name);
        }
        parameters.add(parameter.getFirst().text());
      }
    } else {
      unread = after;
    }
    if (macros.put(name.text(), new Macro(parameters, restOfLine())) != null) {
      throw name.error("redefinition of macro: " + name);
    }
  }

  /** A backslash continues the line, but keeps the newline, which separates statements. */
  private List<Token> restOfLine() {
    List<Token> tokens = new ArrayList<>();
    for (Token token = read(); !token.endsLine(); token = read()) {
      if (token.is("\\")) {
        token = read();
        if (token.kind() != Kind.NEWLINE && !token.is("\\")) {
          throw token.error("can only escape \\ or newline in definition for macro");
        }
      }
      tokens.add(token);
    }
    return tokens;
  }

  /** Starts to expand a name, and returns whether it was the use of a macro. */
  private boolean expand(Token name) {
    Macro macro = macros.get(name.text());
    if (macro == null) {
      return false;
    }
    List<List<Token>> arguments = List.of();
    List<String> parameters = macro.parameters();
    if (parameters != null) {
      Token after = read();
      if (!after.is("(")) {
        unread = after;
        return false;
      }
      arguments = arguments(name);
      if (arguments.isEmpty() && parameters.size() == 1) {
        arguments = List.of(List.of());
      } else if (arguments.size() != parameters.size()) {
        throw name.error("wrong arg count for macro " + name);
      }
    }
    List<Token> tokens =
        macro.expand(arguments, name.position(), MAXIMUM_EXPANDED_TOKENS - expandedTokens);
    expandedTokens += tokens.size();
    push(new Expansion(tokens.iterator()), name, "recursive macro invocation: " + name);
    return true;
  }

  /** Reads a list, after its opening parenthesis and through its closing one. */
  private List<List<Token>> arguments(Token name) {
    List<List<Token>> arguments = new ArrayList<>();
    List<Token> argument = new ArrayList<>();
    int nesting = 0;
    for (Token token = read(); nesting > 0 || !token.is(")"); token = read()) {
      if (token.endsLine()) {
        throw name.error("unterminated arg list for macro " + name);
      } else if (nesting == 0 && token.is(",")) {
        arguments.add(argument);
        argument = new ArrayList<>();
      } else {
        nesting += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        argument.add(token);
      }
    }
    if (!arguments.isEmpty() || !argument.isEmpty()) {
      arguments.add(argument);
    }
    return arguments;
  }

  private void push(Source source, Token cause, String complaint) {
    if (sources.size() > MAXIMUM_DEPTH) {
      throw cause.error(complaint + " (the limit is " + MAXIMUM_DEPTH + " levels)");
    }
    sources.push(source);
  }

  private Token name(Token directive) {
    Token name = read();
    if (name.kind() != Kind.NAME) {
      throw directive.error("expected identifier after #" + directive + ", found " + name);
    }
    return name;
  }

  private String fileName(Token directive) {
    Token name = read();
    if (name.kind() != Kind.STRING) {
      throw directive.error("expected a quoted file name after #" + directive + ", found " + name);
    }
    return new String(Literals.string(name), StandardCharsets.UTF_8);
  }

  private void endLine(Token directive) {
    Token end = read();
    if (!end.endsLine()) {
      throw end.error("expected newline after #" + directive + ", found " + end);
    }
  }
}
