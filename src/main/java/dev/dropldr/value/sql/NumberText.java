package dev.dropldr.value.sql;

import java.util.Locale;
import java.util.Set;

/** Oracle writes a number with no exponent, no zeros at its end and none before its point. The databases do not. */
final class NumberText {
    /** How often {@link #ifNumber} has its value, counting once in {@code otherwise}. */
    static final int MENTIONS = 3;

    private static final Set<String> AGGREGATES = Set.of("COUNT", "SUM", "AVG", "MIN", "MAX");

    private NumberText() {}

    /** The SQL for the text of a value that is a number. */
    static String of(String number, boolean postgres) {
        if (!postgres) {
            return "REPLACE(TO_CHAR(CAST(" + number + " AS DECFLOAT(40))), '-0.', '-.')";
        }
        String trimmed = "regexp_replace(CAST(" + number + " AS VARCHAR), '([.][0-9]*[1-9])0+$|[.]0+$', E'\\\\1')";
        return "regexp_replace(" + trimmed + ", '^(-?)0[.]', E'\\\\1.')";
    }

    /** The same for a value whose type only the database knows. */
    static String ifNumber(String value, String otherwise, boolean postgres) {
        String test = postgres
                ? "CAST(pg_typeof(CASE WHEN false THEN " + value
                        + " END) AS VARCHAR) IN ('numeric', 'double precision', 'real')"
                : "(" + value + ") IS OF (DECFLOAT, NUMERIC, DOUBLE PRECISION, REAL)";
        return "CASE WHEN " + test + " THEN " + of(value, postgres) + " ELSE " + otherwise + " END";
    }

    /**
     * Whether {@link #ifNumber} is harmless. H2 evaluates a value to test its type, so a function or a query might draw
     * from a sequence twice. PostgreSQL does not, but allows no function that returns rows in a CASE.
     */
    static boolean canTest(Node value, boolean postgres) {
        if (value.kind() == Node.Kind.QUERY) {
            return postgres;
        }
        boolean opaque = value.kind() == Node.Kind.DATABASE_FUNCTION
                && !AGGREGATES.contains(value.name().toUpperCase(Locale.ROOT));
        return !opaque && value.operands().stream().allMatch(operand -> canTest(operand, postgres));
    }
}
