package jgo.compile.syntax;

/** The classes of token. Keywords come last, from {@link #BREAK} on. */
enum Token {
  EOF("EOF"),
  NAME("name"),
  LITERAL("literal"),
  OPERATOR("op"),
  ASSIGN_OPERATOR("op="),
  INCREMENT("opop"),
  ASSIGN("="),
  DEFINE(":="),
  ARROW("<-"),
  STAR("*"),
  LEFT_PAREN("("),
  LEFT_BRACKET("["),
  LEFT_BRACE("{"),
  RIGHT_PAREN(")"),
  RIGHT_BRACKET("]"),
  RIGHT_BRACE("}"),
  COMMA("comma"),
  SEMICOLON("semicolon or newline"),
  COLON(":"),
  DOT("."),
  ELLIPSIS("..."),
  BREAK("break"),
  CASE("case"),
  CHAN("chan"),
  CONST("const"),
  CONTINUE("continue"),
  DEFAULT("default"),
  DEFER("defer"),
  ELSE("else"),
  FALLTHROUGH("fallthrough"),
  FOR("for"),
  FUNC("func"),
  GO("go"),
  GOTO("goto"),
  IF("if"),
  IMPORT("import"),
  INTERFACE("interface"),
  MAP("map"),
  PACKAGE("package"),
  RANGE("range"),
  RETURN("return"),
  SELECT("select"),
  STRUCT("struct"),
  SWITCH("switch"),
  TYPE("type"),
  VAR("var");

  private final String spelling;

  Token(String spelling) {
    this.spelling = spelling;
  }

  boolean isKeyword() {
    return ordinal() >= BREAK.ordinal();
  }

  /** Whether a newline after this token stands for a semicolon. */
  boolean endsStatement() {
    return switch (this) {
      case NAME, LITERAL, INCREMENT, RIGHT_PAREN, RIGHT_BRACKET, RIGHT_BRACE -> true;
      case BREAK, CONTINUE, FALLTHROUGH, RETURN -> true;
      default -> false;
    };
  }

  /** Whether this keyword can only begin a statement, so that parsing can resume at it. */
  boolean beginsStatement() {
    return switch (this) {
      case BREAK, CONST, CONTINUE, DEFER, FALLTHROUGH, FOR, GO, GOTO, IF -> true;
      case RETURN, SELECT, SWITCH, TYPE, VAR -> true;
      default -> false;
    };
  }

  boolean beginsType() {
    return switch (this) {
      case NAME, STAR, ARROW, FUNC, LEFT_BRACKET, CHAN, MAP, STRUCT, INTERFACE, LEFT_PAREN -> true;
      default -> false;
    };
  }

  @Override
  public String toString() {
    return spelling;
  }
}
