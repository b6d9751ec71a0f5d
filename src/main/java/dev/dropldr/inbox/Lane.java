package dev.dropldr.inbox;

import dev.dropldr.config.Bucket;
import dev.dropldr.config.Feed;
import java.time.Instant;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One feed's waiting files, in their order. It is used under the backlog's lock. */
final class Lane {
    volatile Feed feed;
    final Trouble trouble;
    NavigableSet<Waiting> files;
    /** Whether its control file and tables were found in order, and so whether {@link #ordered} is known. */
    boolean checked;

    boolean ordered = true;
    /** Set while another daemon has an earlier file. */
    Instant notBefore = Instant.MIN;

    /** When its bucket was last listed; null while that goes on. */
    @Nullable
    Instant listed = Instant.MIN;

    Lane(Feed feed, Events events) {
        this.feed = feed;
        this.trouble = new Trouble("feed " + feed.name(), events);
        this.files = inOrderOf(feed);
    }

    private static NavigableSet<Waiting> inOrderOf(Feed feed) {
        // Two drops of one name can arrive within one tick of the file system's clock: the claimed one was first.
        return new TreeSet<>(Comparator.comparing((Waiting file) -> file.claim == null && Rank.claimedGoFirst(feed))
                .thenComparing(file -> file.rank, Rank.orderOf(feed))
                .thenComparing(file -> file.claim == null)
                .thenComparing(file -> file.path));
    }

    /** Takes another version of its feed, which is checked at once, as it may have been mended. */
    void change(Feed other) {
        NavigableSet<Waiting> reordered = inOrderOf(other);
        files.forEach(reordered::add);
        files = reordered;
        feed = other;
        checked = false;
        trouble.endPause();
    }

    /** A clock that was set back does not delay it. */
    boolean isListingDue(Instant now) {
        Bucket bucket = feed.bucket();
        return bucket != null && listed != null && (now.isBefore(listed) || !now.isBefore(listed.plus(bucket.poll())));
    }

    /** The first file that may start, as far as this feed goes. */
    @Nullable
    Waiting next(Predicate<Waiting> free) {
        for (Waiting file : files) {
            if (file.ready && free.test(file) && (file.confirmed || !ordered)) {
                return file;
            }
            if (ordered) {
                break;
            }
        }
        return null;
    }

    /** Whether, with no help from anyone, a file will be loaded. */
    boolean expectsLoad() {
        return ordered
                ? !files.isEmpty() && files.first().block == null
                : files.stream().anyMatch(file -> file.block == null);
    }
}
