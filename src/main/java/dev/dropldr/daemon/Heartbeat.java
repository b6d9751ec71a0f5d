package dev.dropldr.daemon;

import dev.dropldr.inbox.Inbox;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Beats on a thread of its own, which waits for no file lock and no load. */
final class Heartbeat {
    private static final Duration LEAVE_WAIT = Duration.ofSeconds(2);

    private final CountDownLatch ending = new CountDownLatch(1);
    private final Thread thread;

    Heartbeat(Inbox inbox) {
        thread = Daemon.startThread("dropldr-heartbeat", () -> run(inbox));
    }

    private void run(Inbox inbox) {
        try {
            while (!ending.await(inbox.beatEvery().toMillis(), TimeUnit.MILLISECONDS)) {
                inbox.beat();
            }
            inbox.leave();
        } catch (InterruptedException e) {
            throw new IllegalStateException("the heartbeat is never interrupted", e);
        }
    }

    /** Takes the daemon off the ledger's list, unless the database hangs. */
    void end() throws InterruptedException {
        ending.countDown();
        thread.join(LEAVE_WAIT.toMillis());
    }
}
