package jgo.testsuite.language;

/** Ends a test. The first line of the message is its cause. */
final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  Failure(String message) {
    super(message);
  }
}
