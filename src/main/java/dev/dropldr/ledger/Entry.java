package dev.dropldr.ledger;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A load, with the rest of what an operator is shown of it.
 *
 * @param causes the first few causes of its rejects
 */
public record Entry(
        Load load,
        Instant started,
        List<RejectCause> causes,
        @Nullable String controlSha256,
        @Nullable String version) {

    static final String COLUMNS = Loads.COLUMNS + ", started_at, reject_causes, control_sha256, dropldr_version";

    public long id() {
        return load.id();
    }

    public String feed() {
        return load.file().feed();
    }

    /** Escaped as in the daemon's log. */
    public String file() {
        return load.file().name();
    }

    public Kind kind() {
        return load.file().kind();
    }

    public Status status() {
        return load.status();
    }

    public Totals totals() {
        return load.totals();
    }

    /** How many of its records have rows in the tables now. */
    public long kept() {
        return status() == Status.LOADED ? totals().loaded() : 0;
    }

    public Instant committed() {
        return load.trail().committed();
    }

    static Entry read(ResultSet row) throws SQLException {
        return new Entry(
                Loads.read(row),
                Statements.instant(row, "started_at"),
                RejectCause.parse(row.getString("reject_causes")),
                row.getString("control_sha256"),
                row.getString("dropldr_version"));
    }
}
