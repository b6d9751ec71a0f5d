package dev.dropldr.value.sql;

/** Oracle writes a number with no exponent, no zeros at its end and none before its point. The databases do not. */
final class NumberText {
    /** How often {@link #ifNumber} has its value, counting once in {@code otherwise}. */
    static final int MENTIONS = 3;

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
                ? "CAST(pg_typeof(" + value + ") AS VARCHAR) IN ('numeric', 'double precision', 'real')"
                : "(" + value + ") IS OF (DECFLOAT, NUMERIC, DOUBLE PRECISION, REAL)";
        return "CASE WHEN " + test + " THEN " + of(value, postgres) + " ELSE " + otherwise + " END";
    }
}
