package dev.dropldr.ops;

import dev.dropldr.config.Feed;
import dev.dropldr.config.Home;
import dev.dropldr.inbox.Survey;
import dev.dropldr.ledger.Entry;
import dev.dropldr.ledger.History;
import dev.dropldr.ledger.Outstanding;
import dev.dropldr.ledger.Status;
import dev.dropldr.target.Session;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that an overview takes from the database, read in one go. */
record LedgerFacts(
        Map<String, OfFeed> feeds,
        List<Finding> archive,
        Fleet fleet,
        @Nullable Night night) {
    private static final int LOADS_WITH_REJECTS_MAX = 500;
    private static final int DUPLICATES_MAX = 100;

    record OfFeed(@Nullable Entry last, @Nullable Instant lastArrival, List<Finding> findings) {
        static final OfFeed NOTHING = new OfFeed(null, null, List.of());
    }

    /** Before any daemon has run. */
    static LedgerFacts none(@Nullable ArchiveCheck archive) {
        return new LedgerFacts(
                Map.of(), archive == null ? List.of() : archive.findings(ids -> Map.of()), Fleet.NONE, null);
    }

    static LedgerFacts read(
            Session session, Home home, Words words, Survey inbox, @Nullable ArchiveCheck archive, boolean withNight) {
        if (!History.exists(session)) {
            return none(archive);
        }
        History history = new History(session);
        List<Outstanding> failures = Outstanding.failures(session);
        List<Outstanding> incomplete = Outstanding.incomplete(session);
        List<Entry> rejecting =
                history.withRejects(Status.LOADED, words.now().minus(FeedLedger.LATELY), LOADS_WITH_REJECTS_MAX);
        List<Entry> duplicates = history.latest(
                new History.Filter(null, null, Status.DUPLICATE, words.now().minus(FeedLedger.LATELY), null),
                DUPLICATES_MAX);
        Map<Long, Long> lastReplays = history.lastReplays();
        Map<String, OfFeed> feeds = new HashMap<>();
        for (Feed feed : home.feeds()) {
            FeedLedger ledger = new FeedLedger(feed, home, words, session);
            List<Finding> findings = Stream.of(
                            ledger.failures(failures),
                            ledger.incomplete(incomplete),
                            ledger.empty(),
                            ledger.rejects(rejecting, lastReplays),
                            ledger.duplicates(duplicates),
                            ledger.gaps(inbox.waitingIn(feed)))
                    .flatMap(List::stream)
                    .toList();
            feeds.put(feed.name(), new OfFeed(ledger.last(), ledger.lastArrival(), findings));
        }
        return new LedgerFacts(
                feeds,
                archive == null ? List.of() : archive.findings(history::dataPaths),
                Fleet.read(session, home.folders().inbox()),
                withNight ? Night.read(history, words) : null);
    }
}
