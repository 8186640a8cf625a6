package jgo.testsuite.language;

import com.google.common.base.Enums;
import java.util.Locale;
import java.util.Optional;

/** What the first comment of a test asks for. */
enum Action {
  COMPILE(Kind.COMPILE),
  COMPILEDIR(Kind.COMPILE),
  BUILD(Kind.COMPILE),
  BUILDDIR(Kind.COMPILE),
  ERRORCHECK(Kind.ERRORS),
  ERRORCHECKDIR(Kind.ERRORS),
  ERRORCHECKANDRUNDIR(Kind.ERRORS),
  ERRORCHECKOUTPUT(Kind.ERRORS),
  RUN(Kind.RUN),
  BUILDRUN(Kind.RUN),
  RUNOUTPUT(Kind.RUN),
  RUNDIR(Kind.RUN),
  RUNINDIR(Kind.RUN),
  BUILDRUNDIR(Kind.RUN);

  private final Kind kind;

  Action(Kind kind) {
    this.kind = kind;
  }

  Kind kind() {
    return kind;
  }

  /** Empty for a word such as skip or asmcheck, which asks for nothing that is about Go. */
  static Optional<Action> named(String word) {
    return Enums.getIfPresent(Action.class, word.toUpperCase(Locale.ROOT)).toJavaUtil();
  }
}
