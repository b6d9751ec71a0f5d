package dev.dropldr.engine;

import dev.dropldr.target.Batch;
import dev.dropldr.target.TableWriter;
import java.util.List;

/**
 * Decides when a segment goes to the database. Rows for a table that can refuse none flow through one stream in small
 * segments. Otherwise a segment is as large as memory allows, since each costs a savepoint and some round trips, and
 * its rows are sent ahead while it fills, to keep the server busy.
 */
final class Sender implements AutoCloseable {
    private static final int PIECE_BYTES = 64 << 10;

    private final Batch[] batches;
    private final Segment segment;
    private final Attempts attempts;
    private final Isolator isolator;
    private final Runnable progress;
    private final boolean mayRefuse;
    private final boolean streams;
    private final boolean sendsAhead;
    private final boolean readsOwnRows;
    private final BufferBudget.Share share;
    private boolean large;

    /** The size of the share for which the arrays were last made. */
    private long reserved;

    private long nextLookAtBytes;
    /** Set while the database is refusing rows: sending a whole segment on trust would then be wasted. */
    private boolean wary;

    /** @param progress run after each piece, since a segment can take many seconds to fill or to send */
    Sender(Load load, List<TableWriter> writers, Segment segment, Runnable progress) {
        this.progress = progress;
        this.segment = segment;
        batches = new Batch[writers.size()];
        boolean anyMayRefuse = false;
        for (int i = 0; i < batches.length; i++) {
            batches[i] = writers.get(i).batch();
            anyMayRefuse |= writers.get(i).mayRefuse();
        }
        mayRefuse = anyMayRefuse;
        sendsAhead = !load.calls().used();
        streams = !mayRefuse && batches.length == 1;
        readsOwnRows = load.calls().readsOwnRows();
        share = load.context().buffers().newShare();
        nextLookAtBytes = Math.min(segmentBytesMax(), PIECE_BYTES);
        attempts = new Attempts(load, writers, segment, mayRefuse, progress);
        isolator = new Isolator(attempts, writers, segment);
        if (streams) {
            load.calls().beforeEach(attempts::endStream);
        }
    }

    boolean mayRefuse() {
        return mayRefuse;
    }

    /** Called after each record or run. False when the segment must be settled before it takes another. */
    boolean wantsMore() {
        long bytes = segment.bytes();
        for (Batch batch : batches) {
            bytes += batch.bytes();
        }
        if (bytes < nextLookAtBytes) {
            return true;
        }
        progress.run();
        // Records that give no row are settled without the database.
        boolean anyRow = bytes > segment.bytes();
        if (bytes >= segmentBytesMax() && anyRow && !large && !streams && !readsOwnRows) {
            large = true;
            share.renew();
        }
        nextLookAtBytes = Math.min(segmentBytesMax(), bytes + 2 * PIECE_BYTES);
        if (bytes >= segmentBytesMax() || !(streams || wary || !sendsAhead || attempts.sendAhead())) {
            return false;
        }
        if (large && reserved != share.bytes() && bytes > share.bytes() / 8) {
            reserveShare(bytes);
        }
        return true;
    }

    private long segmentBytesMax() {
        // The rest is for records that are shaped otherwise than those by which the share was divided.
        long usable = share.bytes() - share.bytes() / 32;
        return readsOwnRows ? 0 : streams ? Math.min(usable, 2 * PIECE_BYTES) : usable;
    }

    /** Divides the share among the arrays, in the proportions that the records so far have shown. */
    private void reserveShare(long bytesHeld) {
        reserved = share.bytes();
        double times = (double) reserved / bytesHeld;
        segment.reserve(times);
        for (Batch batch : batches) {
            batch.reserve(times);
        }
    }

    /**
     * Sends the rest of the segment, and marks the records that the database refuses.
     *
     * @param last whether no segment follows
     * @return how many of its records are settled: fewer than all only once more than {@code rejectsAllowed} are refused
     */
    int settle(long rejectsAllowed, boolean last) {
        int settled = segment.size();
        int rejectedBefore = segment.rejections();
        Attempts.Refused refused = wary ? null : attempts.send(0, settled, last || !streams);
        if (wary || refused != null) {
            settled = isolator.isolate(refused, rejectsAllowed);
            wary = segment.rejections() > rejectedBefore;
        }
        attempts.endSegment();
        for (Batch batch : batches) {
            batch.truncate(0);
        }
        if (large) {
            share.renew();
        }
        nextLookAtBytes = Math.min(segmentBytesMax(), PIECE_BYTES);
        return settled;
    }

    @Override
    public void close() {
        share.close();
    }
}
