package dev.dropldr.ledger;

import dev.dropldr.target.Session;
import java.util.Comparator;
import java.util.List;

/** A load that went wrong, and that neither a retry nor a later file of its name has made good. */
public record Outstanding(long id, String feed, Kind kind, Status status, String dataPath) {
    private static final String SELECT = """
            SELECT id, feed, status, data_path, kind FROM dropldr_loads l
            WHERE %s AND retried_by IS NULL AND data_pruned = 0 AND NOT EXISTS (
              SELECT 1 FROM dropldr_loads later
              WHERE later.file_name = l.file_name AND later.id > l.id AND later.feed || '' = l.feed
                AND later.status || '' <> 'duplicate' AND later.kind IN %s
                AND (l.kind <> 'backfill' OR later.data_path = l.data_path))""";

    /** Newest first. A failed rest or replay is none: its first load stays incomplete, or keeps its rejects. */
    public static List<Outstanding> failures(Session session) {
        return find(session, "status = 'failed' AND kind IN " + Kind.WHOLE_FILES);
    }

    /** The loads whose file grew afterwards, and whose rest was not loaded. Newest first. */
    public static List<Outstanding> incomplete(Session session) {
        return find(session, "incomplete = 1 AND status || '' IN ('loaded', 'duplicate')");
    }

    private static List<Outstanding> find(Session session, String condition) {
        List<Outstanding> found = new Statements(session)
                .all(
                        SELECT.formatted(condition, Kind.WHOLE_FILES),
                        row -> new Outstanding(
                                row.getLong(1),
                                row.getString(2),
                                Statements.word(row, "kind", Kind.class),
                                Statements.word(row, "status", Status.class),
                                String.valueOf(row.getString(4))));
        return found.stream()
                .sorted(Comparator.comparing(Outstanding::id).reversed())
                .toList();
    }
}
