package dev.dropldr.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dropldr.plan.Condition;
import dev.dropldr.plan.Literal;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Conditions as the log shows them: {@code JOB = 0X41(character 'A')}. */
final class ConditionText {
    private ConditionText() {}

    static String all(List<Condition> conditions) {
        StringJoiner text = new StringJoiner(" and ");
        for (Condition test : conditions) {
            String subject =
                    test.field() != null ? test.field().toString() : range(test.start(), test.end(), test.text());
            text.add(subject + comparison(test.equal(), test.text()));
        }
        return text.toString();
    }

    /** With no end, the range is as long as the text. */
    static String range(int start, int end, @Nullable Literal text) {
        int length = text == null ? 1 : Math.max(1, bytes(text).length);
        return start + ":" + (end > 0 ? end : start + length - 1);
    }

    static String comparison(boolean equal, @Nullable Literal text) {
        String operator = equal ? " = " : " != ";
        if (text == null) {
            return operator + "BLANKS";
        }
        return operator + "0X" + HexFormat.of().formatHex(bytes(text)) + "(character '" + characters(text) + "')";
    }

    static String characters(Literal text) {
        return new String(bytes(text), UTF_8);
    }

    private static byte[] bytes(Literal text) {
        return text.hex() ? HexFormat.of().parseHex(text.value()) : text.value().getBytes(UTF_8);
    }
}
