package dev.dropldr.inbox;

import dev.dropldr.config.Feed;
import dev.dropldr.disk.FileName;
import dev.dropldr.disk.Stamp;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what is new in the inbox and among the claims. A file that it knows already costs it no system call. */
final class Scanner {
    /** Files that land closer together than this came as one batch, in no order of their own. */
    private static final Duration SAME_ARRIVAL = Duration.ofMillis(10);

    private final Workshop shop;
    private final Set<Path> neverData = new HashSet<>();
    private final Set<Path> notRegular = new HashSet<>();

    private record Found(Path path, Feed feed, Stamp stamp) {}

    Scanner(Workshop shop) {
        this.shop = shop;
    }

    /** Another feed may take a name now. */
    void forgetNames() {
        neverData.clear();
    }

    void scanInbox() throws IOException {
        Set<Path> listed =
                new LinkedHashSet<>(shop.disk().list(shop.home().folders().inbox()));
        neverData.retainAll(listed);
        notRegular.retainAll(listed);
        List<Found> found = new ArrayList<>();
        for (Path path : shop.backlog().reconcile(listed)) {
            Feed feed = neverData.contains(path) ? null : feedOf(path);
            Stamp stamp = feed == null ? null : shop.disk().stat(path);
            if (feed != null && stamp != null && stamp.regular()) {
                found.add(new Found(path, feed, stamp));
            } else if (stamp != null && notRegular.add(path)) {
                shop.events().notice(FileName.of(path) + " is left alone: it is a link, a folder or a pipe");
            }
        }
        found.sort(Comparator.comparing(file -> file.stamp().touched()));
        Instant now = shop.clock().instant();
        List<Waiting> files = new ArrayList<>();
        Instant previous = Instant.MIN;
        Instant arrived = Instant.MIN;
        for (Found file : found) {
            Instant touched = file.stamp().touched();
            arrived = touched.isAfter(previous.plus(SAME_ARRIVAL)) ? touched : arrived;
            previous = touched;
            Rank rank = new Rank(arrived, FileName.of(file.path()));
            files.add(new Waiting(file.feed(), rank, file.path(), file.stamp(), now, null));
        }
        shop.backlog().addScanned(files);
    }

    private @Nullable Feed feedOf(Path path) {
        FileName name = FileName.of(path);
        if (!shop.patterns().isNoData(name)) {
            List<Feed> feeds = shop.patterns().feedsOf(name);
            if (feeds.size() == 1) {
                return feeds.get(0);
            }
            if (!feeds.isEmpty()) {
                shop.events().problem(name + " waits: " + Patterns.whyNotOne(feeds));
            } else if (!shop.home().folders().inbox().equals(shop.home().folder())) {
                shop.events().notice(name + " is left alone: " + Patterns.whyNotOne(feeds));
            }
        }
        neverData.add(path);
        return null;
    }

    void scanClaims() throws IOException {
        shop.claims().tenancy().takeOver("");
        for (Claim claim : shop.claims().own()) {
            // A worker removes a claim before the backlog forgets it, so one that is still there is no worker's.
            if (!shop.backlog().knows(claim) && shop.disk().exists(claim.folder())) {
                shop.backlog().found(claim);
            }
        }
    }
}
