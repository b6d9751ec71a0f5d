package dev.dropldr.target.h2;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dropldr.target.SessionContract;
import dev.dropldr.testing.TestDatabase;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class H2ContractTest extends SessionContract {
    @TempDir
    Path folder;

    @Override
    protected TestDatabase newDatabase() {
        return TestDatabase.h2(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        COUNT(*) + ?                 | 1.255 | 2.255
        LENGTH('a?c') * ?            | 1.255 | 3.765
        MAX(?)                       | 1E+2  | 100
        LENGTH(CONCAT(3 * ?, 'x'))   | 1E+5  | 7
        ROUND(? * 1.0 / 3, 30)       | 1.255 | 0.418333333333333333333333333333
        """)
    void aNumberBoundInAQueryKeepsItsValueBesideWholeNumbers(String expression, BigDecimal bound, BigDecimal result) {
        assertThat((BigDecimal) session.evaluate("SELECT " + expression + " FROM dual", List.of(bound)))
                .isEqualByComparingTo(result);
    }
}
