package dev.dropldr.ledger;

import dev.dropldr.target.Session;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what backfills have done before. */
public final class Backfills {
    private final Statements statements;

    /**
     * As little of a load as a backfill needs, since it may hold millions of them.
     *
     * @param held whether its content still counts as loaded by this very load
     */
    public record Row(long id, String claim, long bytes, long modifiedMillis, boolean held) {}

    public Backfills(Session session) {
        this.statements = new Statements(session);
    }

    /** Oldest first. */
    public List<Row> of(String feed) {
        String sql = "SELECT id, claim, file_bytes, file_modified_ms, content_key FROM dropldr_loads"
                + " WHERE feed = ? AND kind = 'backfill' ORDER BY id";
        return statements.all(
                sql,
                row -> new Row(
                        row.getLong(1), row.getString(2), row.getLong(3), row.getLong(4), row.getString(5) != null),
                feed);
    }

    /** The name of the process that made this load. */
    public @Nullable String authorOf(Load load) {
        return statements.first("SELECT daemon FROM dropldr_loads WHERE id = ?", row -> row.getString(1), load.id());
    }
}
