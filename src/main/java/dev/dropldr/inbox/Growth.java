package dev.dropldr.inbox;

import dev.dropldr.config.Feed;
import dev.dropldr.disk.FileName;
import dev.dropldr.disk.Stamp;
import dev.dropldr.ledger.Kind;
import dev.dropldr.ledger.Load;
import dev.dropldr.ledger.Part;
import dev.dropldr.ledger.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Notices a file that still grows after it was filed away, as its sender has it open. */
final class Growth {
    static final int FILES_MAX = 5000;
    private static final Duration WATCH_FOR = Duration.ofHours(24);
    private static final Duration LOOK_EVERY_MAX = Duration.ofMinutes(1);

    private final Workshop shop;
    private final Map<Path, Watch> watches = new LinkedHashMap<>();

    private static final class Watch {
        final Path path;
        final Load load;
        final Instant since;
        Instant looked = Instant.EPOCH;

        Watch(Path path, Load load, Instant since) {
            this.path = path;
            this.load = load;
            this.since = since;
        }
    }

    Growth(Workshop shop) {
        this.shop = shop;
    }

    synchronized void watch(Load load) {
        if (load.status() == Status.UNDO
                || load.isOriginal(Part.DATA)
                || (load.file().continues() != null && load.status() != Status.LOADED)) {
            return;
        }
        Path path = shop.filing().place(load, Part.DATA);
        watches.remove(path);
        // No sender has a command's copy open.
        boolean dropped = load.file().kind() == Kind.FILE || load.file().kind() == Kind.REST;
        if (dropped && !load.incomplete() && !load.trail().pruned().contains(Part.DATA)) {
            watches.put(path, new Watch(path, load, shop.clock().instant()));
        }
        if (watches.size() > FILES_MAX) {
            watches.remove(watches.keySet().iterator().next());
        }
    }

    /** Looks at the files whose turn it is: the longer a file has lain still, the less often. */
    void look() {
        Instant now = shop.clock().instant();
        for (Watch watch : due(now)) {
            Load load = watch.load;
            Stamp stamp = statIfReachable(watch.path);
            if (stamp == null || !stamp.regular() || stamp.size() <= load.file().bytes()) {
                continue;
            }
            Claim claim = shop.claims().forRestOf(load);
            for (Feed feed : shop.patterns().feeds()) {
                if (feed.name().equals(load.file().feed()) && !shop.backlog().knows(claim)) {
                    Rank rank = new Rank(
                            load.file().arrived(), FileName.parse(load.file().name()));
                    Waiting rest = new Waiting(feed, rank, watch.path, stamp, now, load);
                    rest.claim = claim;
                    shop.backlog().add(rest);
                }
            }
        }
    }

    private @Nullable Stamp statIfReachable(Path file) {
        try {
            return shop.disk().stat(file);
        } catch (IOException e) {
            // The next file that is to go there reports the folder, and this one is looked at again.
            return null;
        }
    }

    /** False if a later load has filed another file under the same name. */
    synchronized boolean isLatestAt(Path path, Load load) {
        Watch watch = watches.get(path);
        return watch == null || watch.load.id() == load.id();
    }

    /** The rest of this load's file has been dealt with. */
    synchronized void forget(Load load) {
        watches.values().removeIf(watch -> watch.load.id() == load.id());
    }

    private synchronized List<Watch> due(Instant now) {
        watches.values().removeIf(watch -> now.isAfter(watch.since.plus(WATCH_FOR)));
        List<Watch> due = new ArrayList<>();
        for (Watch watch : watches.values()) {
            Duration every =
                    Collections.min(List.of(Duration.between(watch.since, now).dividedBy(10), LOOK_EVERY_MAX));
            if (!now.isBefore(watch.looked.plus(every))) {
                watch.looked = now;
                due.add(watch);
            }
        }
        return due;
    }
}
