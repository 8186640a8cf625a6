package jgo.driver.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import jgo.driver.Jgo;
import jgo.driver.build.Toolchain;
import jgo.objfile.tool.Invocation;
import org.jspecify.annotations.Nullable;

/**
 * Serves any number of commands at once on a Unix socket, until it is idle, outdated or stopped.
 */
public final class Server {
  private static final Duration IDLE_LIMIT = Duration.ofMinutes(15);
  private static final Duration CHECK_INTERVAL = Duration.ofSeconds(2);
  private static final int BACKLOG = 1024;

  private final Jgo jgo;
  private final Path socket;
  private final ServerSocketChannel listener;
  private final AtomicInteger running = new AtomicInteger();
  private volatile long lastUsed = System.nanoTime();

  /** Starts to listen. The client has made sure that no other user can reach the socket. */
  public Server(Jgo jgo, Path socket) throws IOException {
    this.jgo = jgo;
    this.socket = socket;
    Files.deleteIfExists(socket);
    this.listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    listener.bind(UnixDomainSocketAddress.of(socket), BACKLOG);
  }

  /** Returns once the server has stopped and the commands that it had accepted have ended. */
  public void run(BooleanSupplier isCurrent) throws IOException {
    try (ExecutorService calls = Executors.newVirtualThreadPerTaskExecutor();
        ScheduledExecutorService watch = Executors.newSingleThreadScheduledExecutor()) {
      long interval = CHECK_INTERVAL.toMillis();
      watch.scheduleWithFixedDelay(
          () -> stopIfUnwanted(isCurrent), interval, interval, TimeUnit.MILLISECONDS);
      while (accept() instanceof SocketChannel client) {
        running.incrementAndGet();
        calls.execute(() -> serve(client));
      }
    }
  }

  private @Nullable SocketChannel accept() throws IOException {
    try {
      return listener.accept();
    } catch (ClosedChannelException e) {
      return null;
    }
  }

  private void stopIfUnwanted(BooleanSupplier isCurrent) {
    boolean idle = running.get() == 0 && System.nanoTime() - lastUsed > IDLE_LIMIT.toNanos();
    if (idle || !Files.exists(socket) || !isCurrent.getAsBoolean()) {
      stop();
    }
  }

  private synchronized void stop() {
    try {
      if (listener.isOpen()) {
        Files.deleteIfExists(socket);
        listener.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void serve(SocketChannel client) {
    Thread worker = null;
    try (client) {
      Connection connection = new Connection(client);
      worker = Toolchain.newThread(() -> answer(connection, client));
      worker.start();
      connection.awaitHangUp();
    } catch (IOException e) {
      // The client is gone, or has been dropped so that it runs the command itself.
    } finally {
      if (worker != null) {
        worker.interrupt();
      }
      lastUsed = System.nanoTime();
      running.decrementAndGet();
    }
  }

  private void answer(Connection connection, SocketChannel client) {
    try (client) {
      Invocation invocation = connection.invocation();
      connection.exit(administer(invocation) ? 0 : jgo.run(invocation, connection));
    } catch (IOException e) {
      // Nobody is left to tell.
    }
  }

  private boolean administer(Invocation invocation) {
    if (invocation.arguments().equals(List.of("server", "stop"))) {
      stop();
      return true;
    }
    if (invocation.arguments().equals(List.of("server", "status"))) {
      invocation.out().println("running: process " + ProcessHandle.current().pid() + ", " + socket);
      return true;
    }
    return false;
  }
}
