package dev.dropldr.target.postgres;

import dev.dropldr.fault.Culprit;
import dev.dropldr.fault.Failure;
import dev.dropldr.target.ColumnInput;
import dev.dropldr.target.Refusal;
import dev.dropldr.target.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.postgresql.PGStatement;

/**
 * Asks in one query which of a batch's rows will clash with a key. A failed COPY names at most one row and undoes all
 * before it, so this is far cheaper than finding them by failing. The answer is advice: the server still decides.
 */
final class KeyScreen {

    private final Connection connection;
    private final CopyBatch batch;
    /** The batch's columns that the query takes, each as an array. */
    private final List<Integer> sent = new ArrayList<>();

    private final List<String> selects = new ArrayList<>();
    private final List<Lead> leads = new ArrayList<>();
    private boolean anyForeignKey;

    /** A unique key's first column in the batch, and the query of its highest value in the table. */
    private record Lead(int column, String highest) {}

    KeyScreen(Connection connection, long table, List<ColumnInput> inputs, CopyBatch batch) throws SQLException {
        this.connection = connection;
        this.batch = batch;
        List<String> names = inputs.stream().map(input -> input.column().name()).toList();
        for (Keys.Key key : Keys.of(connection, table)) {
            List<Integer> columns = key.columns().stream().map(names::indexOf).toList();
            if (columns.stream().allMatch(column -> column < 0)) {
                // Defaults fill it, as a sequence does: the file has no say.
                continue;
            }
            if (columns.stream().anyMatch(column -> column < 0 || batch.types[column].isParsedByServer())) {
                selects.clear();
                return;
            }
            add(key, columns);
        }
    }

    private void add(Keys.Key key, List<Integer> columns) {
        List<String> values = new ArrayList<>();
        StringJoiner same = new StringJoiner(" AND ");
        for (int i = 0; i < columns.size(); i++) {
            if (!sent.contains(columns.get(i))) {
                sent.add(columns.get(i));
            }
            values.add("b.c" + columns.get(i) + "::" + key.types().get(i));
            same.add("t." + key.lookedUp().get(i) + " = " + values.get(i));
        }
        String complete = " FROM b WHERE (" + String.join(", ", values) + ") IS NOT NULL";
        String found = "SELECT FROM " + key.table() + " t WHERE " + same;
        if (!key.unique()) {
            anyForeignKey = true;
            selects.add("SELECT n" + complete + " AND NOT EXISTS (" + found + ")");
            return;
        }
        // Keys mostly ascend, and one above the table's highest needs no look-up.
        String lead = key.lookedUp().get(0);
        String highest =
                "(SELECT " + lead + " FROM " + key.table() + " WHERE " + lead + " IS NOT NULL ORDER BY 1 DESC LIMIT 1)";
        leads.add(new Lead(columns.get(0), highest));
        selects.add("SELECT n FROM b WHERE CASE WHEN " + values.get(0) + " <= " + highest + " THEN EXISTS (" + found
                + " OFFSET 0) END");
        selects.add("SELECT n FROM (SELECT n, row_number() OVER (PARTITION BY " + String.join(", ", values)
                + " ORDER BY n) AS place" + complete + ") r WHERE place > 1");
    }

    BitSet suspects() throws SQLException {
        BitSet rows = new BitSet();
        if (selects.isEmpty() || batch.rows() == 0) {
            return rows;
        }
        try {
            int[] asked = doubtfulRows();
            for (long place : asked.length == 0 ? List.<Long>of() : numbers(query(), asked)) {
                rows.set(asked[(int) place - 1]);
            }
        } catch (SQLException error) {
            if (PostgresErrors.INSTANCE.refusalOrFailure(error, Refusal.UNKNOWN_ROW) instanceof Failure failure
                    && failure.culprit() != Culprit.SETUP) {
                throw error;
            }
            // The loader need not have the right to read the tables.
            selects.clear();
        }
        return rows;
    }

    private int[] doubtfulRows() throws SQLException {
        if (anyForeignKey) {
            return IntStream.range(0, batch.rows()).toArray();
        }
        BitSet rows = new BitSet();
        for (Lead lead : leads) {
            long[] keys = batch.wholeNumbers(lead.column());
            if (keys == null) {
                rows.set(0, batch.rows());
            } else {
                String highest = "SELECT COALESCE(" + lead.highest() + "::int8, '" + Long.MIN_VALUE + "')";
                rows.or(AscendingKeys.doubtful(
                        keys, numbers(highest, new int[0]).get(0)));
            }
        }
        return rows.stream().toArray();
    }

    /** @param rows those that the query takes as parameters, if it has any */
    private List<Long> numbers(String query, int[] rows) throws SQLException {
        Step.Binding binding = statement -> {
            // A kept plan would be one made for the table as small as it was.
            statement.unwrap(PGStatement.class).setPrepareThreshold(0);
            for (int i = 0; i < sent.size() && rows.length > 0; i++) {
                batch.bindColumn(statement, i + 1, sent.get(i), rows);
            }
        };
        return Step.run(connection, query, binding, done -> Sql.readAll(done.getResultSet(), row -> row.getLong(1)));
    }

    private String query() {
        StringJoiner arrays = new StringJoiner(", ");
        StringJoiner names = new StringJoiner(", ");
        for (int column : sent) {
            arrays.add("?::" + batch.types[column].sqlName() + "[]");
            names.add("c" + column);
        }
        return "WITH b AS NOT MATERIALIZED (SELECT * FROM unnest(" + arrays + ") WITH ORDINALITY AS u (" + names
                + ", n)) " + String.join(" UNION ALL ", selects);
    }
}
