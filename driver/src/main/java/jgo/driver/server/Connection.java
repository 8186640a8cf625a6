package jgo.driver.server;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jgo.driver.Frontend;
import jgo.objfile.tool.Host;
import jgo.objfile.tool.Invocation;

/** One client, for which this stands as the front end of its command. */
final class Connection implements Frontend {
  private static final int STANDARD_OUTPUT = 1;
  private static final int STANDARD_ERROR = 2;
  private static final int EXIT_CODE = 3;
  private static final int PROGRAM = 4;

  private final SocketChannel channel;
  private final DataInputStream input;
  private final Invocation invocation;
  private final boolean terminal;
  private final Path launcher;

  /** Reads the request. */
  Connection(SocketChannel channel) throws IOException {
    this.channel = channel;
    this.input = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
    List<String> process = readList();
    List<String> arguments = readList();
    Map<String, String> environment = new HashMap<>();
    for (String setting : readList()) {
      String[] halves = setting.split("=", 2);
      environment.putIfAbsent(halves[0], halves[halves.length - 1]);
    }
    this.terminal = Boolean.parseBoolean(process.get(1));
    this.launcher = Path.of(process.get(2));
    this.invocation =
        new Invocation(
            arguments,
            Path.of(process.getFirst()),
            environment,
            stream(STANDARD_OUTPUT, false),
            stream(STANDARD_ERROR, true),
            Host.NONE);
  }

  Invocation invocation() {
    return invocation;
  }

  @Override
  public boolean isTerminal() {
    return terminal;
  }

  @Override
  public Optional<Path> launcher() {
    return Optional.of(launcher);
  }

  /** Has the client become the program, which thus gets its streams and signals. */
  @Override
  public int execute(String program, List<String> arguments, Invocation caller) throws IOException {
    finish(PROGRAM, arguments.size(), program);
    return 0;
  }

  void exit(int code) throws IOException {
    finish(EXIT_CODE, code, "");
  }

  /** Returns when the client has gone, having ended or been interrupted. */
  void awaitHangUp() throws IOException {
    input.transferTo(OutputStream.nullOutputStream());
  }

  private void finish(int kind, int number, String text) throws IOException {
    invocation.out().flush();
    invocation.err().flush();
    send(kind, number, ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8)));
  }

  private synchronized void send(int kind, int number, ByteBuffer body) throws IOException {
    ByteBuffer frame = ByteBuffer.allocate(1 + 2 * Integer.BYTES + body.remaining());
    frame.put((byte) kind).putInt(number).putInt(body.remaining()).put(body).flip();
    while (frame.hasRemaining()) {
      channel.write(frame);
    }
  }

  private PrintStream stream(int kind, boolean flushLines) {
    OutputStream frames =
        new OutputStream() {
          @Override
          public void write(int single) throws IOException {
            write(new byte[] {(byte) single}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            send(kind, 0, ByteBuffer.wrap(bytes, offset, length));
          }
        };
    return new PrintStream(new BufferedOutputStream(frames), flushLines, StandardCharsets.UTF_8);
  }

  private List<String> readList() throws IOException {
    List<String> list = new ArrayList<>();
    for (int count = input.readInt(); count > 0; count--) {
      list.add(new String(input.readNBytes(input.readInt()), StandardCharsets.UTF_8));
    }
    return list;
  }
}
