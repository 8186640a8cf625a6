package jgo.driver.source;

import com.google.common.hash.HashCode;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import jgo.driver.cache.Cache;
import jgo.driver.cache.FileState;
import jgo.driver.source.Header.Mention;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the hashes and headers of one folder's files, so that an unchanged file costs one stat.
 */
public final class FolderIndex {
  private static final int FORMAT = 1;
  private static final int BUFFER_SIZE = 8192;
  private static final int HASH_BYTES = 32;

  private record Entry(FileState state, SourceFile file) {}

  private final Path folder;
  private final Path store;
  private final Clock clock;
  private final Map<String, Entry> entries = new HashMap<>();
  private boolean changed;

  /** The folder's files, and its state when they were listed, if it had settled by then. */
  private List<String> files = List.of();

  private @Nullable FileState listed;

  /** Opens the index of a folder that is kept in the given file. */
  public FolderIndex(Path folder, Path store, Clock clock) {
    this.folder = folder;
    this.store = store;
    this.clock = clock;
    // The file is gzipped for the sake of its checksum.
    try (InputStream file = Files.newInputStream(store);
        InputStream plain = new GZIPInputStream(file, BUFFER_SIZE)) {
      read(new DataInputStream(new ByteArrayInputStream(plain.readAllBytes())));
    } catch (IOException _) {
      entries.clear(); // Missing or damaged: the files themselves have the answers.
    }
  }

  /** Returns the names in a folder, sorted. */
  public static List<String> list(Path folder) throws IOException {
    try (Stream<Path> paths = Files.list(folder)) {
      return paths.map(path -> path.getFileName().toString()).sorted().toList();
    }
  }

  /** Like {@link #list}, reading the folder only if it has changed. */
  public synchronized List<String> names() throws IOException {
    FileState state = FileState.of(folder);
    if (!state.equals(listed)) {
      boolean settled = state.isSettled(clock);
      files = list(folder);
      listed = settled ? state : null;
    }
    return files;
  }

  /** Returns a file of the folder, reading it only if it has changed. */
  public synchronized SourceFile scan(String name) throws IOException {
    Path path = folder.resolve(name);
    FileState state = FileState.of(path);
    if (entries.get(name) instanceof Entry known && known.state().equals(state)) {
      return known.file();
    }
    boolean settled = state.isSettled(clock);
    SourceFile file = SourceFile.scan(path);
    if (settled) {
      entries.put(name, new Entry(state, file));
      changed = true;
    }
    return file;
  }

  /** Keeps what was learned for the next build. */
  public synchronized void save() throws IOException {
    if (!changed) {
      return;
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(bytes)))) {
      write(out);
    }
    Cache.publish(bytes.toByteArray(), store);
    changed = false;
  }

  private void write(DataOutputStream out) throws IOException {
    out.writeInt(FORMAT);
    out.writeInt(entries.size());
    for (Entry entry : entries.values()) {
      SourceFile file = entry.file();
      out.writeUTF(file.name());
      out.writeLong(entry.state().identity());
      out.writeLong(entry.state().changed());
      out.writeLong(file.size());
      out.write(file.hash().asBytes());
      out.writeUTF(file.header().constraint());
      out.writeUTF(file.header().packageName());
      writeMentions(out, file.header().imports());
      writeMentions(out, file.header().embeds());
      writeMentions(out, file.header().debugSettings());
    }
  }

  private void read(DataInputStream in) throws IOException {
    if (in.readInt() != FORMAT) {
      return;
    }
    for (int left = in.readInt(); left > 0; left--) {
      String name = in.readUTF();
      FileState state = new FileState(in.readLong(), in.readLong(), in.readLong());
      byte[] hash = new byte[HASH_BYTES];
      in.readFully(hash);
      Header header =
          new Header(
              in.readUTF(), in.readUTF(), readMentions(in), readMentions(in), readMentions(in));
      SourceFile file =
          new SourceFile(folder.resolve(name), state.size(), HashCode.fromBytes(hash), header);
      entries.put(name, new Entry(state, file));
    }
  }

  private static void writeMentions(DataOutputStream out, List<Mention> mentions)
      throws IOException {
    out.writeInt(mentions.size());
    for (Mention mention : mentions) {
      out.writeUTF(mention.text());
      out.writeInt(mention.line());
      out.writeInt(mention.column());
    }
  }

  private static List<Mention> readMentions(DataInputStream in) throws IOException {
    List<Mention> mentions = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      mentions.add(new Mention(in.readUTF(), in.readInt(), in.readInt()));
    }
    return mentions;
  }
}
