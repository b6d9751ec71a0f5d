package dev.dropldr.setup;

import dev.dropldr.fault.Culprit;
import dev.dropldr.fault.Failure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over the whole sample, in memory that does not grow with it. */
final class Census {
    final Csv csv;
    final Heading heading;
    final List<Profile> columns = new ArrayList<>();
    long rows;
    long emptyRows;

    /** The first line with a value beyond the header's, or the first record's, fields. */
    long widerLine;

    private final List<DateStyle> dateStyles = DateStyle.all();
    private long records;
    private int firstWidth;
    private boolean anyEnclosed;

    private Census(SampleFile sample, Csv csv, @Nullable Boolean header) throws IOException {
        this.csv = csv;
        this.heading = Heading.of(sample.head(csv), header);
        sample.read(csv, this::add);
        while (!columns.isEmpty()
                && columns.get(columns.size() - 1).values == 0
                && heading.name(columns.size() - 1).isEmpty()) {
            columns.remove(columns.size() - 1);
        }
        if (columns.isEmpty()) {
            throw new Failure(Culprit.DATA, "it holds no values; give a sample with a few records");
        }
    }

    /** Quotes that are out of place are data, but only in a file that encloses nothing. */
    static Census of(SampleFile sample, Csv csv, @Nullable Boolean header) throws IOException {
        try {
            return new Census(sample, csv, header);
        } catch (Failure failure) {
            if ("'".equals(csv.quote())) {
                return of(sample, new Csv(csv.separator(), "\""), header);
            }
            Census unquoted = new Census(sample, new Csv(csv.separator(), null), header);
            if (unquoted.anyEnclosed || unquoted.widerLine > 0) {
                throw failure;
            }
            return unquoted;
        }
    }

    private boolean add(Row row) {
        if (row.flawed()) {
            throw new Failure(
                    Culprit.DATA,
                    "line " + row.line() + " has text after a closing quote; double each quote inside a quoted value");
        }
        if (row.cells().size() > SampleFile.COLUMNS_MAX) {
            throw new Failure(
                    Culprit.DATA,
                    "line " + row.line() + " passes the limit of " + SampleFile.COLUMNS_MAX + " columns a table");
        }
        if (++records < heading.records() || (records == heading.records() && heading.header() == null)) {
            return true;
        }
        firstWidth = firstWidth == 0 ? row.cells().size() : firstWidth;
        while (columns.size() < row.cells().size()) {
            columns.add(new Profile(dateStyles));
        }
        if (records > heading.records()) {
            addValues(row);
        }
        return true;
    }

    private void addValues(Row row) {
        rows += row.filled() > 0 ? 1 : 0;
        emptyRows += row.filled() == 0 && !row.cells().isEmpty() ? 1 : 0;
        for (int column = 0; column < row.cells().size(); column++) {
            String cell = row.cell(column);
            columns.get(column).add(cell, row.line());
            anyEnclosed |= csv.quote() == null
                    && cell.strip().startsWith("\"")
                    && cell.strip().endsWith("\"");
            widerLine = widerLine == 0 && column >= firstWidth && !cell.isEmpty() ? row.line() : widerLine;
        }
    }
}
