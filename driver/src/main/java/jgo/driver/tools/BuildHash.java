package jgo.driver.tools;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Identifies the code of the running jgo, whether it comes in jars or in folders of classes. */
final class BuildHash {
  private static final List<String> PACKAGES =
      List.of("objfile", "arch", "asm", "runtimego", "compile", "link", "driver");
  private static final int DIGITS = 16;

  private BuildHash() {}

  static String ofClassPath() {
    Hasher hasher = Hashing.sha256().newHasher();
    try {
      for (String name : PACKAGES) {
        for (URL url :
            Collections.list(BuildHash.class.getClassLoader().getResources("jgo/" + name))) {
          URL place =
              url.openConnection() instanceof JarURLConnection jar ? jar.getJarFileURL() : url;
          addFiles(Path.of(URI.create(place.toString())), hasher);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return hasher.hash().toString().substring(0, DIGITS);
  }

  private static void addFiles(Path root, Hasher hasher) throws IOException {
    try (Stream<Path> walk = Files.walk(root)) {
      for (Path file : walk.filter(Files::isRegularFile).sorted().toList()) {
        hasher.putBytes(Files.readAllBytes(file));
      }
    }
  }
}
