package jgo.runtimego.calls;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The Go file that declares every runtime function which the compiler may call. */
public final class RuntimeCalls {
  public static final String FILE_NAME = "calls.go";

  private RuntimeCalls() {}

  public static byte[] source() {
    try (InputStream stream = RuntimeCalls.class.getResourceAsStream(FILE_NAME)) {
      return stream.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
