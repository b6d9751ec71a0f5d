package dev.dropldr.ops;

import dev.dropldr.config.Deadlines;
import dev.dropldr.config.Feed;
import dev.dropldr.inbox.Survey;
import dev.dropldr.ledger.Entry;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one feed is doing.
 *
 * @param last its last good load
 * @param known false if the ledger could not be read
 * @param findings the worst first
 */
public record FeedView(
        String name,
        boolean known,
        @Nullable Entry last,
        List<Survey.Lying> waiting,
        @Nullable ZonedDateTime nextDue,
        List<Finding> findings) {

    /** @param facts null if the ledger could not be read */
    static FeedView of(
            Feed feed,
            LedgerFacts.@Nullable OfFeed facts,
            List<Finding> inInbox,
            List<Survey.Lying> waiting,
            Words words) {
        List<Finding> findings = new ArrayList<>(facts == null ? List.of() : facts.findings());
        Deadlines deadlines = feed.due() == null ? null : new Deadlines(feed.due());
        if (deadlines != null && facts != null) {
            Instant arrival = Stream.concat(
                            Stream.ofNullable(facts.lastArrival()),
                            waiting.stream().map(Survey.Lying::arrived))
                    .max(Comparator.naturalOrder())
                    .orElse(null);
            ZonedDateTime missed = deadlines.missed(words.now(), arrival);
            if (missed != null) {
                String last = arrival == null ? "no file yet" : "last file " + words.age(arrival) + " ago";
                findings.add(new Finding(
                        Level.TROUBLE, feed.name(), "missing", "due " + words.time(missed) + ", " + last, null));
            }
        }
        findings.addAll(inInbox);
        findings.sort(Comparator.comparing(Finding::level));
        return new FeedView(
                feed.name(),
                facts != null,
                facts == null ? null : facts.last(),
                waiting,
                deadlines == null ? null : deadlines.next(words.now()),
                findings);
    }

    public Level level() {
        return Level.worst(findings.stream());
    }

    /** Null if nothing waits. */
    public @Nullable String whyWaiting() {
        return findings.stream()
                .filter(found -> found.state().equals("waiting"))
                .map(Finding::text)
                .findFirst()
                .orElse(null);
    }

    public String state() {
        if (level() != Level.OK) {
            return findings.get(0).state();
        }
        return !known ? "unknown" : last == null ? "new" : "ok";
    }
}
