package dev.dropldr.target.h2;

import dev.dropldr.target.SqlText;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** H2 gives a bare {@code ?} its neighbour's type, so {@code LENGTH(name) * ?} would round a number before using it. */
final class NumberParameters {
    /** The most that a NUMBER has before its point. */
    private static final int WHOLE_DIGITS_MAX = 126;

    private NumberParameters() {}

    /** The query, with a type for each parameter whose argument is a number. */
    static String typed(String query, List<@Nullable Object> arguments) {
        if (arguments.stream().noneMatch(BigDecimal.class::isInstance)) {
            return query;
        }
        SqlText text = new SqlText(query);
        // A quotient of NUMERICs has few digits. Elsewhere they are better: as text, a DECFLOAT of 300 is 3E+2.
        boolean divides = text.tokens().stream().anyMatch(token -> token.is("/") || token.is("AVG"));
        Iterator<@Nullable Object> remaining = arguments.iterator();
        for (int at = 0; at < text.size() && remaining.hasNext(); at++) {
            if (text.follows(at, "?") && remaining.next() instanceof BigDecimal number) {
                int scale = Math.max(0, number.scale());
                String type = divides ? "DECFLOAT(40)" : "NUMERIC(" + (WHOLE_DIGITS_MAX + scale) + ", " + scale + ")";
                text.replace(at, 1, " CAST(? AS " + type + ")");
            }
        }
        return text.edited();
    }
}
