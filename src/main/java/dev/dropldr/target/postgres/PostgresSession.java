package dev.dropldr.target.postgres;

import dev.dropldr.fault.Culprit;
import dev.dropldr.fault.Failure;
import dev.dropldr.plan.Name;
import dev.dropldr.plan.TableName;
import dev.dropldr.plan.TablePlan.Partition;
import dev.dropldr.target.ColumnInput;
import dev.dropldr.target.Table;
import dev.dropldr.target.jdbc.AbandonableWriter;
import dev.dropldr.target.jdbc.Insert;
import dev.dropldr.target.jdbc.InsertWriter;
import dev.dropldr.target.jdbc.JdbcSession;
import dev.dropldr.target.jdbc.RowAccess;
import dev.dropldr.target.jdbc.Sql;
import dev.dropldr.value.Interval;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PGInterval;

final class PostgresSession extends JdbcSession {
    /** The first half of our advisory locks' keys: "drop" in ASCII. The second is a hash of the table's name. */
    private static final int LOCK_SPACE = 0x64726F70;

    private static final int INSERT_ROWS = 1000;

    /** In use, a foreign key's target, not a table, or not ours to truncate. */
    private static final Set<String> CANNOT_TRUNCATE = Set.of("55P03", "0A000", "42809", "42501");

    /** The tables described in this transaction, by their SQL names. */
    private final Map<String, Relation> relations = new HashMap<>();

    private final ScalarQueries scalars;
    private final KnownRelations known;
    private final Runnable wakeWalWriter;
    private boolean hasSavepoint;

    PostgresSession(Connection connection, KnownRelations known, Runnable wakeWalWriter) {
        super(connection, PostgresErrors.INSTANCE);
        this.scalars = new ScalarQueries(connection, this::onlyValue);
        this.known = known;
        this.wakeWalWriter = wakeWalWriter;
    }

    @Override
    protected @Nullable Table find(TableName name) throws SQLException {
        Relation relation = known.describe(connection, name);
        if (relation == null) {
            return null;
        }
        relations.put(relation.table().sql(), relation);
        return relation.table();
    }

    @Override
    public boolean exists(TableName name) {
        return attempt(() -> Catalog.exists(connection, name));
    }

    private Relation relation(Table table) {
        if (!relations.containsKey(table.sql())) {
            describe(new TableName(new Name(table.schema(), true), new Name(table.name(), true)));
        }
        return Objects.requireNonNull(relations.get(table.sql()));
    }

    @Override
    protected List<String> childrenOf(Table parent) throws SQLException {
        return Catalog.childrenOf(connection, relation(parent));
    }

    /** This takes no round trip. */
    @Override
    protected boolean refersTo(Table child, Table parent) {
        return relation(child).parents().contains(relation(parent).oid());
    }

    @Override
    protected void lockInOrder(List<Table> tables, boolean exclusive) throws SQLException {
        String function = exclusive ? "pg_advisory_xact_lock(" : "pg_advisory_xact_lock_shared(";
        StringJoiner locks = new StringJoiner(", ", "SELECT ", "");
        for (Table table : tables) {
            locks.add(function + LOCK_SPACE + ", '" + table.sql().hashCode() + "'::int4)");
        }
        // As a prepared statement it is planned once for a connection.
        try (PreparedStatement statement = connection.prepareStatement(locks.toString())) {
            statement.execute();
        }
    }

    /**
     * TRUNCATE never waits. Whoever has the table open may be a load that has described it and is queueing behind
     * our lock, and waiting for that would be a deadlock. The rows are then deleted.
     */
    @Override
    public void empty(List<Table> truncated, List<Table> replaced) {
        super.empty(truncated.isEmpty() || truncated(truncated) ? List.of() : truncated, replaced);
    }

    private boolean truncated(List<Table> tables) {
        StringJoiner names = new StringJoiner(", ");
        for (Table table : distinct(tables)) {
            names.add(table.sql());
        }
        try {
            return Step.run(connection, "LOCK " + names + " NOWAIT; TRUNCATE " + names, none -> {}, done -> true);
        } catch (SQLException error) {
            if (error.getSQLState() == null || !CANNOT_TRUNCATE.contains(error.getSQLState())) {
                throw failure(error);
            }
            return false;
        }
    }

    @Override
    protected AbandonableWriter newWriter(Table table, @Nullable Partition partition, List<ColumnInput> inputs)
            throws SQLException {
        Relation relation = relation(table);
        if (relation.mayDefer()) {
            Sql.execute(connection, "SET CONSTRAINTS ALL IMMEDIATE");
        }
        boolean copies = relation.takesCopy();
        for (ColumnInput input : inputs) {
            copies &= input.sql().equals("?");
        }
        if (copies) {
            return new CopyWriter(connection, relation, inputs, wakeWalWriter);
        }
        // COPY overrides an identity column too.
        Insert insert = Insert.of(table.sql(), "OVERRIDING SYSTEM VALUE VALUES", inputs);
        return new InsertWriter(
                connection,
                insert,
                new InsertWriter.Driver(PostgresBinder::bindColumn, PostgresErrors.INSTANCE, INSERT_ROWS, 0, false));
    }

    @Override
    protected RowAccess rowAccess() {
        return new PostgresRows(connection);
    }

    @Override
    protected String numberType() {
        return "numeric";
    }

    /** A second savepoint of one name would nest inside the first. */
    @Override
    public void setSavepoint() {
        execute(hasSavepoint ? "RELEASE " + SAVEPOINT + "; " + SAVEPOINT : SAVEPOINT);
        hasSavepoint = true;
    }

    @Override
    protected @Nullable Object scalar(String query, List<@Nullable Object> arguments) throws SQLException {
        return scalars.run(query, arguments);
    }

    @Override
    protected Interval interval(ResultSet result, int column, String type) throws SQLException {
        PGInterval parts = result.getObject(column, PGInterval.class);
        Duration time = Duration.ofDays(parts.getDays())
                .plusHours(parts.getHours())
                .plusMinutes(parts.getMinutes())
                .plusSeconds(parts.getWholeSeconds())
                .plusNanos(parts.getMicroSeconds() * 1000L);
        return new Interval(parts.getYears() * 12 + parts.getMonths(), time);
    }

    @Override
    public long[] nextValues(String sequence, int count) {
        // One array costs both sides far less than a row for each value. A count that the planner could see
        // would have it plan each call anew.
        String query = "SELECT ARRAY(SELECT nextval((SELECT COALESCE(to_regclass(?), lower(?)::regclass)))"
                + " FROM (SELECT generate_series(1, (SELECT ?))) AS steps)";
        Long[] values = attempt(() -> Sql.query(
                        connection(), query, row -> (Long[]) row.getArray(1).getArray(), sequence, sequence, count))
                .get(0);
        return Arrays.stream(values).mapToLong(Long::longValue).toArray();
    }

    /** After whatever name the URL gave, within the 63 bytes that the server keeps. A pooler passes it on. */
    @Override
    public void signAs(String daemon) {
        String sign =
                "SELECT set_config('application_name', left(current_setting('application_name'), 30) || ?, false)";
        attempt(() -> Sql.query(connection, sign, row -> true, " " + daemon));
        commit();
    }

    /** A user may end its own sessions. */
    @Override
    public void endSessionsOf(String daemon) {
        String end = """
                SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                WHERE datname = current_database() AND right(application_name, length(?)) = ?""";
        attempt(() -> Sql.query(connection, end, row -> true, " " + daemon, " " + daemon));
    }

    @Override
    public String respell(String sql) {
        return OracleSpelling.forPostgres(sql);
    }

    @Override
    public String dialect() {
        return "postgres";
    }

    /** The server answers the COMMIT of a failed transaction with a rollback, and no error. */
    @Override
    public void commit() {
        if (attempt(() -> Step.transactionHasFailed(connection))) {
            rollback();
            throw new Failure(Culprit.SETUP, "nothing was committed, as a statement of the transaction had failed");
        }
        super.commit();
    }

    @Override
    protected void transactionEnded() {
        super.transactionEnded();
        relations.clear();
        scalars.forget();
        hasSavepoint = false;
    }
}
