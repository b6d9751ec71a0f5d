package dev.dropldr.target.postgres;

import dev.dropldr.target.Batch;
import dev.dropldr.target.ColumnInput;
import dev.dropldr.target.Refusal;
import dev.dropldr.target.jdbc.AbandonableWriter;
import dev.dropldr.target.jdbc.Cleanup;
import dev.dropldr.target.jdbc.Names;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;

/** Streams rows into one COPY from the first {@code send} to {@code finish}, where any refusal comes to light. */
final class CopyWriter implements AbandonableWriter {
    /** The server holds a whole message in memory, and starts on it only when all of it is there. */
    private static final int MESSAGE_BYTES_MAX = 128 << 10;

    private final Connection connection;
    private final long table;
    private final List<ColumnInput> inputs;
    private final CopyManager copies;
    private final CopyBatch batch;
    private final String sql;
    private final boolean mayRefuse;
    private final CopyContext context;
    private final Runnable wakeWalWriter;
    private long bytesSinceWake;
    private @Nullable CopyIn copy;
    private @Nullable KeyScreen screen;

    CopyWriter(Connection connection, Relation relation, List<ColumnInput> inputs, Runnable wakeWalWriter)
            throws SQLException {
        this.wakeWalWriter = wakeWalWriter;
        this.connection = connection;
        this.table = relation.oid();
        this.inputs = inputs;
        copies = connection.unwrap(PGConnection.class).getCopyAPI();
        batch = CopyBatch.of(relation.typesOf(inputs));
        sql = "COPY " + relation.table().sql() + " " + Names.columnList(inputs) + " FROM STDIN (FORMAT "
                + batch.format() + ")";
        mayRefuse = relation.mayRefuse(inputs);
        context = new CopyContext(relation.table());
    }

    @Override
    public Batch batch() {
        return batch;
    }

    @Override
    public boolean mayRefuse() {
        return mayRefuse;
    }

    @Override
    public void send(int from, int to) {
        if (from == to) {
            return;
        }
        try {
            CopyIn open = copy;
            if (open == null) {
                open = copies.copyIn(sql);
                copy = open;
                write(open, batch.header());
            }
            int end = batch.startOf(to);
            for (int at = batch.startOf(from); at < end; at += MESSAGE_BYTES_MAX) {
                open.writeToCopy(batch.buffer, at, Math.min(end - at, MESSAGE_BYTES_MAX));
                count(Math.min(end - at, MESSAGE_BYTES_MAX));
            }
        } catch (SQLException error) {
            throw refused(error);
        }
    }

    private void count(int bytes) {
        bytesSinceWake += bytes;
        if (bytesSinceWake >= WalWriter.WAKE_EVERY_BYTES) {
            bytesSinceWake = 0;
            wakeWalWriter.run();
        }
    }

    @Override
    public void finish() {
        CopyIn open = copy;
        if (open == null) {
            return;
        }
        try {
            write(open, batch.trailer());
            // Its count is not checked: a trigger may drop rows on purpose.
            open.endCopy();
            copy = null;
        } catch (SQLException error) {
            throw refused(error);
        }
    }

    @Override
    public BitSet suspects() {
        try {
            if (screen == null) {
                screen = new KeyScreen(connection, table, inputs, batch);
            }
            return screen.suspects();
        } catch (SQLException error) {
            throw PostgresErrors.INSTANCE.failure(error);
        }
    }

    private static void write(CopyIn open, byte[] bytes) throws SQLException {
        if (bytes.length > 0) {
            open.writeToCopy(bytes, 0, bytes.length);
        }
    }

    private RuntimeException refused(SQLException error) {
        abandon();
        RuntimeException sorted = PostgresErrors.INSTANCE.refusalOrFailure(error, Refusal.UNKNOWN_ROW);
        return sorted instanceof Refusal refusal ? context.locate(refusal, error) : sorted;
    }

    @Override
    public void abandon() {
        CopyIn open = copy;
        copy = null;
        if (open != null && open.isActive()) {
            Cleanup.quietly(open::cancelCopy);
        }
    }

    @Override
    public void close() {
        abandon();
    }
}
