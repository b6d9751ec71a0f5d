package dev.dropldr.target.postgres;

import dev.dropldr.fault.Failure;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Keeps the server's WAL writer awake during a large COPY. Left alone it sleeps for 200 ms at a time, in which a COPY
 * fills the WAL buffers and must then write and sync them itself. Only a commit wakes it, so a second connection
 * commits empty transactions. Nothing depends on them: if that connection is refused, loads are a tenth slower.
 */
final class WalWriter {
    /** A quarter of the usual {@code wal_buffers}. */
    static final int WAKE_EVERY_BYTES = 4 << 20;

    private static final Duration IDLE_MAX = Duration.ofMillis(500);
    private static final Duration PAUSE_AFTER_REFUSAL = Duration.ofMinutes(10);

    interface Connector {
        Connection connect() throws SQLException;
    }

    private final Connector connector;
    private final Semaphore wanted = new Semaphore(0);
    private final AtomicBoolean running = new AtomicBoolean();

    WalWriter(Connector connector) {
        this.connector = connector;
    }

    /** Returns at once. */
    void wake() {
        if (wanted.availablePermits() == 0) {
            wanted.release();
        }
        if (running.compareAndSet(false, true)) {
            Thread thread = new Thread(this::run, "postgres-wal");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private void run() {
        try {
            if (!commitWhileWanted()) {
                Thread.sleep(PAUSE_AFTER_REFUSAL.toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            running.set(false);
        }
    }

    private boolean commitWhileWanted() throws InterruptedException {
        try (Connection connection = connector.connect();
                Statement statement = connection.createStatement()) {
            while (wanted.tryAcquire(IDLE_MAX.toMillis(), TimeUnit.MILLISECONDS)) {
                statement.execute("SELECT txid_current()");
            }
            return true;
        } catch (SQLException | Failure refused) {
            return false;
        }
    }
}
