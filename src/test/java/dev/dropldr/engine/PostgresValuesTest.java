package dev.dropldr.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dropldr.testing.TestDatabase;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PostgresValuesTest {
    private final LoadRig rig = new LoadRig(TestDatabase.postgres());

    @AfterEach
    void closeDatabase() {
        rig.database.database().close();
    }

    @Test
    void intervalsAndBytesLoadAsPostgresWritesThem() {
        rig.database.execute("CREATE TABLE t (id int, i interval, b bytea)");
        rig.load(
                "LOAD DATA INTO TABLE t FIELDS CSV TRAILING NULLCOLS (id RECNUM, i, b)",
                "1 year 2 mons -3 days -04:05:06.5,\\xdead",
                "-00:30:00,BEEF",
                "P1Y2M3DT4H",
                "90 minutes",
                "-3 04:05:06",
                "1-6",
                "1.5 mons",
                "2 fortnights");
        assertThat(rig.rows("SELECT i::text, b FROM t ORDER BY id"))
                .containsExactly(
                        "1 year 2 mons -3 days -04:05:06.5|DEAD",
                        "-00:30:00|BEEF",
                        "1 year 2 mons 3 days 04:00:00|null",
                        "01:30:00|null",
                        "-3 days -04:05:06|null",
                        "1 year 6 mons|null");
    }

    @Test
    void aFunctionGetsItsArgumentsInItsOwnTypes() {
        rig.database.execute(
                "CREATE TABLE t (s text)",
                "CREATE FUNCTION f(d date, n smallint, s text) RETURNS text LANGUAGE sql AS 'SELECT (d + n) || s'");
        rig.load("LOAD DATA INTO TABLE t FIELDS CSV (s \"f(to_date(:s, 'YYYYMMDD'), 1, 50)\")", "19130204", "20200228");
        assertThat(rig.rows("SELECT s FROM t ORDER BY s")).containsExactly("1913-02-0550", "2020-02-2950");
    }

    @Test
    void aQuotientKeepsAsManyDigitsAsItsColumnDoes() {
        rig.database.execute("CREATE TABLE t (n int, whole int, cents numeric(9, 2), free numeric, s text)");
        rig.load(
                "LOAD DATA INTO TABLE t FIELDS CSV (n, whole EXPRESSION \":n / 24\", cents EXPRESSION \":n / 24\","
                        + " free EXPRESSION \":n / 24\", s EXPRESSION \"trunc(:n / 24, 3)\")",
                "-12",
                "3",
                "16");
        assertThat(rig.rows("SELECT whole, cents, free, s FROM t ORDER BY n"))
                .containsExactly("-1|-0.5|-0.5|-.5", "0|0.13|0.125|.125", "1|0.67|0." + "6".repeat(37) + "7|.666");
    }

    @Test
    void aNulFromASqlStringRejectsOnlyItsRecord() {
        rig.database.execute("CREATE TABLE t (s text)");
        rig.load("LOAD DATA INTO TABLE t FIELDS CSV (s \"'a' || chr(:s)\")", "0", "98", "233");
        assertThat(rig.rows("SELECT s FROM t ORDER BY ascii(substr(s, 2))")).containsExactly("ab", "aé");
    }
}
