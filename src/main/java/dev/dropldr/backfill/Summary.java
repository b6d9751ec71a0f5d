package dev.dropldr.backfill;

import dev.dropldr.backfill.Outcome.End;
import dev.dropldr.fault.Printable;
import java.io.PrintStream;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A line for each file as it ends, and at last a table whose counts add up. */
final class Summary {
    private static final int STRANGERS_SHOWN_MAX = 10;

    private final PrintStream out;
    private final Map<End, Long> files = new EnumMap<>(End.class);
    private final long startNanos = System.nanoTime();
    private int tasks;
    private int ended;
    private int strangers;
    private long loaded;
    private long rejected;
    private long discarded;
    private boolean unclean;

    Summary(PrintStream out) {
        this.out = out;
    }

    void say(String line) {
        out.println(Printable.visible(line));
    }

    void leftAlone(List<String> lines) {
        strangers = lines.size();
        lines.stream().limit(STRANGERS_SHOWN_MAX).forEach(this::say);
        if (strangers > STRANGERS_SHOWN_MAX) {
            say(strangers - STRANGERS_SHOWN_MAX + " more are left alone");
        }
    }

    void notTried(String why) {
        files.merge(End.NOT_TRIED, 1L, Long::sum);
        say("not loaded: " + why);
    }

    void expect(int toLoad, long loadedBefore) {
        tasks = toLoad;
        files.put(End.LOADED_BEFORE, loadedBefore);
    }

    void add(Outcome outcome) {
        files.merge(outcome.end(), 1L, Long::sum);
        loaded += outcome.loaded();
        rejected += outcome.rejected();
        discarded += outcome.discarded();
        unclean |= outcome.status() == 2;
        say("[" + ++ended + "/" + tasks + "] " + outcome.text());
    }

    boolean isComplete() {
        return ended == tasks;
    }

    /** Returns the exit status. */
    int finish() {
        long open = count(End.NOT_TRIED) + tasks - ended;
        out.println();
        row("files loaded", count(End.LOADED));
        row("loaded before", count(End.LOADED_BEFORE));
        row("duplicates", count(End.DUPLICATE));
        row("failed", count(End.FAILED));
        row("still to load", open);
        row("left alone", strangers);
        row("records loaded", loaded);
        row("rejected", rejected);
        row("discarded", discarded);
        row("seconds", Duration.ofNanos(System.nanoTime() - startNanos).toSeconds());
        if (open + count(End.FAILED) > 0) {
            say("Once the cause is mended, run the same command again: it loads only what is missing.");
            return 1;
        }
        return unclean ? 2 : 0;
    }

    private long count(End end) {
        return files.getOrDefault(end, 0L);
    }

    private void row(String label, long number) {
        out.printf(Locale.ROOT, "%-15s%12d%n", label, number);
    }
}
