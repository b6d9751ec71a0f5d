package dev.dropldr.control;

import dev.dropldr.plan.FieldNames;
import dev.dropldr.plan.Method;
import org.jspecify.annotations.Nullable;

/** The clauses that read alike in more than one place. */
final class CommonClauses {
    private CommonClauses() {}

    /** What follows FIELD NAMES. */
    static FieldNames fieldNames(Tokens tokens) {
        if (tokens.accept("NONE")) {
            return FieldNames.NONE;
        }
        boolean first = tokens.either("FIRST", "ALL");
        tokens.accept("FILE", "FILES");
        if (tokens.accept("IGNORE")) {
            return first ? FieldNames.FIRST_FILE_IGNORE : FieldNames.ALL_FILES_IGNORE;
        }
        return first ? FieldNames.FIRST_FILE : FieldNames.ALL_FILES;
    }

    /** The load method that is next, if one is. RESUME is DB2's way to write it. */
    static @Nullable Method method(Tokens tokens) {
        if (!tokens.accept("RESUME")) {
            return tokens.acceptOneOf(Method.values());
        }
        boolean wrapped = tokens.accept("(");
        boolean keepsRows = tokens.either("YES", "NO");
        boolean replaces = !keepsRows && tokens.accept("REPLACE");
        if (wrapped) {
            tokens.expect(")");
            replaces = replaces || (!keepsRows && tokens.accept("REPLACE"));
        }
        return keepsRows ? Method.APPEND : replaces ? Method.REPLACE : Method.INSERT;
    }
}
