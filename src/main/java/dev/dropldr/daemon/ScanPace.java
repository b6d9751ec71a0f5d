package dev.dropldr.daemon;

import java.time.Duration;

/** Keeps a flood of events from making the scan take a core from the loads. */
final class ScanPace {
    private static final Duration QUICK_SCAN = Duration.ofMillis(30);
    private static final Duration REST_MAX = Duration.ofMillis(500);
    /** The scan rests this many times as long as it has worked. */
    private static final int REST_FACTOR = 4;
    /** It may put off this much rest, so that a few files that land together do not wait for each other. */
    private static final Duration OWED_MAX = Duration.ofMillis(150);

    private long tookBefore;
    private long endBefore;
    private long filedBefore;
    private long owed;

    /** @param filed how many files have been filed so far */
    long restNanos(long startNanos, long endNanos, long filed, boolean urgent) {
        long took = endNanos - startNanos;
        // Files that come one by one would each wait out the rest, and cost only a scan or two.
        boolean eager = urgent || (filed == filedBefore + 1 && took < QUICK_SCAN.toNanos());
        // One slow scan is no reason to keep the next file waiting.
        long earned = eager ? 0 : Math.min(Math.min(took, tookBefore) * REST_FACTOR, REST_MAX.toNanos());
        owed = (owed == 0 ? 0 : Math.max(0, owed - (startNanos - endBefore))) + earned;
        filedBefore = filed;
        tookBefore = took;
        endBefore = endNanos;
        return eager ? 0 : Math.max(0, owed - OWED_MAX.toNanos());
    }
}
