package dev.dropldr.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExternalTableTest extends OnEachDatabase {
    private void define(String columns, String parameters, String limit, String content) {
        rig.write("a.dat", content);
        rig.run("CREATE TABLE e (" + columns
                + ") ORGANIZATION EXTERNAL (TYPE ORACLE_LOADER DEFAULT DIRECTORY d ACCESS PARAMETERS (" + parameters
                + ") LOCATION ('a*.dat')) " + limit);
    }

    @Test
    void itLastsAcrossRunsShowsItsFilesAsTheyAreAndIsReadOnly() {
        define("n NUMBER, s VARCHAR2(5)", "SKIP 1 LOGFILE 'e.log'", "", "first\n1,a\n");
        assertThat(rig.run("SELECT * FROM e")).containsExactly("1|a");
        rig.write("a2.dat", "first\n2,b,extra\n");
        assertThat(rig.run("SELECT * FROM e; SELECT COUNT(*) FROM e")).containsExactly("1|a", "2|b", "2");
        assertThat(rig.home.resolve("e.log")).content().contains("accepted: 1", "accepted: 2");
        assertThat(
                        rig.run(
                                "SELECT table_name, reject_limit FROM user_external_tables; SELECT * FROM user_external_locations"))
                .containsExactly("E|0", "E|a*.dat|SYS|D");
        for (String write :
                List.of("INSERT INTO e VALUES (1, 'a')", "UPDATE e SET n = 1", "DELETE e", "CREATE INDEX i ON e (n)")) {
            assertThatThrownBy(() -> rig.run(write)).hasMessageContaining("ORA-30657");
        }
        assertThatThrownBy(() -> rig.run("ALTER TABLE e LOCATION ('none'); SELECT * FROM e"))
                .hasMessageContainingAll("ORA-29913", "KUP-04040");
        assertThatThrownBy(() -> rig.run("ALTER TABLE e LOCATION ('../a')")).hasMessageContaining("KUP-04076");
        assertThat(rig.run("DROP TABLE e; SELECT * FROM all_external_tables")).isEmpty();
    }

    @Test
    void aWhereKeepsExactlyItsRowsOfManyPlainLines() {
        String lines = IntStream.rangeClosed(1, 2000)
                .mapToObj(n -> n + ",name" + n + "\n")
                .collect(Collectors.joining());
        define("n NUMBER, s VARCHAR2(9)", "FIELDS TERMINATED BY ','", "", lines);
        assertThat(rig.run("SELECT n, s FROM e WHERE n IN (5, 6)")).containsExactly("5|name5", "6|name6");
        assertThat(rig.run("""
                CREATE TABLE t (n NUMBER, s VARCHAR2(9));
                INSERT INTO t SELECT n, s FROM e WHERE MOD(n, 2) = 0;
                SELECT COUNT(*), SUM(n) FROM t""")).containsExactly("1000|1001000");
    }

    @Test
    void rejectsGoToTheBadFileAndOnePastTheLimitKeepsNothing() {
        define(
                "n NUMBER, s VARCHAR2(2)",
                "BADFILE 'e.bad' FIELDS TERMINATED BY ','",
                "REJECT LIMIT 2",
                "1,a\nx,b\n3,long\n4\n");
        assertThatThrownBy(() -> rig.run("CREATE TABLE t AS SELECT * FROM e"))
                .hasMessageContainingAll("ORA-30653", "KUP-04023");
        assertThat(rig.run("ALTER TABLE e REJECT LIMIT 3; CREATE TABLE t AS SELECT * FROM e; SELECT * FROM t"))
                .containsExactly("1|a");
        assertThat(rig.home.resolve("e.bad")).hasContent("x,b\n3,long\n4\n");
    }

    @Test
    void fieldsMeetColumnsByNameWithConditionsMasksAndTransforms() {
        define("n NUMBER, d DATE, tag VARCHAR2(9)", """
                RECORDS DELIMITED BY NEWLINE LOAD WHEN (k = 'a' OR ((1:1) = 'b' AND n != '9')) DISCARDFILE 'e.dsc'
                FIELDS LRTRIM MISSING FIELD VALUES ARE NULL (k (1:1), n POSITION(2:+2) CHAR NULLIF k = 'b' DEFAULTIF k = 'b',
                  d (4:11) CHAR(8) DATE_FORMAT DATE MASK "DDMMYYYY")
                COLUMN TRANSFORMS (tag FROM CONCAT (k, CONSTANT '!'))""", "", "a 502012020\nb 7\nb 9\nc 1\n");
        assertThat(rig.run("SELECT * FROM e")).containsExactly("5|2020-01-02 00:00:00|a!", "0|null|b!");
        assertThat(rig.home.resolve("e.dsc")).hasContent("b 9\nc 1\n");
        assertThatThrownBy(() -> rig.run("ALTER TABLE e ACCESS PARAMETERS (FIELDS CSV (n, d))"))
                .hasMessageContaining("KUP-04043");
    }

    @Test
    void aRecordOfNullsIsARowUnlessSuchRowsAreRejected() {
        define(
                "a VARCHAR2(1), b VARCHAR2(1)",
                "FIELDS CSV MISSING FIELD VALUES ARE NULL",
                "REJECT LIMIT UNLIMITED",
                ",\n\n");
        assertThat(rig.run("SELECT * FROM e")).containsExactly("null|null");
        assertThat(
                        rig.run(
                                "ALTER TABLE e ACCESS PARAMETERS (FIELDS CSV MISSING FIELD VALUES ARE NULL REJECT ROWS WITH ALL NULL FIELDS); SELECT * FROM e"))
                .isEmpty();
    }

    @Test
    void expressionsFollowOraclesRulesInCopiesQueriesAndJoins() {
        define(
                "id NUMBER(3,1), fee VARCHAR2(9), note VARCHAR2(9), d DATE",
                "FIELDS CSV",
                "",
                "1.04,4.50,,2020-01-31\n2,50.0,hello,2020-02-01\n");
        assertThat(rig.run("""
                CREATE TABLE t (id NUMBER, text VARCHAR2(20));
                INSERT INTO t SELECT x.id, fee * 1.10 FROM e x WHERE fee < 10;
                INSERT INTO t SELECT e.id + 2, e.fee * 2 FROM e JOIN t ON t.id + 1 = e.id;
                SELECT * FROM t ORDER BY id;
                SELECT note || '.', SUBSTR(note, -2) tail, ADD_MONTHS(d, 1), d - DATE '2020-01-01' FROM e ORDER BY fee * -1;
                SELECT e.note || t.text, NVL(note, 'none'), SUBSTR(note, -2), DECODE(note, NULL, 'y', 'n')
                FROM e, t WHERE t.id = 1 AND e.fee > 4 ORDER BY e.id;
                SELECT SUM(fee) - 0.5 FROM e HAVING SUM(fee) = 54.5""").stream().map(row -> row.replaceAll("\\.0+(?=\\||$)", "")))
                .containsExactly(
                        "1|4.95",
                        "4|100",
                        "hello.|lo|2020-03-01 00:00:00|31",
                        ".|null|2020-02-29 00:00:00|30",
                        "4.95|none|null|y",
                        "hello4.95|hello|lo|n",
                        "54");
    }

    @Test
    void aFaultOfTheTargetFailsTheStatementAndRejectsNoRecord() {
        define("n NUMBER, s VARCHAR2(9)", "BADFILE 'e.bad' FIELDS CSV", "REJECT LIMIT UNLIMITED", "1,a\n1,bbb\n");
        rig.run("CREATE TABLE t (n NUMBER PRIMARY KEY, s VARCHAR2(9)); CREATE TABLE u (s VARCHAR2(2))");
        assertThatThrownBy(() -> rig.run("INSERT INTO t SELECT * FROM e")).hasMessageContaining("ORA-00001");
        assertThatThrownBy(() -> rig.run("INSERT INTO u SELECT s FROM e")).hasMessageContaining("ORA-12899");
        assertThat(rig.run("SELECT * FROM t; SELECT * FROM u")).isEmpty();
        assertThat(rig.home.resolve("e.bad")).doesNotExist();
    }

    @Test
    void readingOneCommitsNothing() {
        define("n NUMBER", "", "", "1\n");
        assertThat(rig.run("""
                CREATE TABLE t (n NUMBER); COMMIT;
                INSERT INTO t SELECT * FROM e; SELECT COUNT(*) FROM e, t; SELECT * FROM e; ROLLBACK;
                SELECT COUNT(*) FROM t; SELECT * FROM e""")).containsExactly("1", "1", "0", "1");
    }

    @Test
    void aPreprocessorRunsOnlyFromAnAllowedFolderAndItsFailureFailsTheQuery() throws IOException {
        Path program = rig.write("up.sh", "#!/bin/sh\ntouch \"$1.ran\"; tr a-z A-Z <\"$1\"\n");
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
        define("s VARCHAR2(9)", "PREPROCESSOR d:'up.sh'", "", "abc\n");
        assertThatThrownBy(() -> rig.run("SELECT * FROM e")).hasMessageContaining("preprocessors = [");
        assertThat(rig.home.resolve("a.dat.ran")).doesNotExist();
        rig.preprocessors.add(rig.home);
        assertThat(rig.run("SELECT * FROM e")).containsExactly("ABC");
        rig.write("up.sh", "#!/bin/sh\necho x; echo broken >&2; exit 2\n");
        assertThatThrownBy(() -> rig.run("SELECT * FROM e")).hasMessageContainingAll("KUP-04095", "broken");
    }

    @Test
    void aLengthAfterAStarCountsFromTheFieldsOwnStart() {
        define(
                "a VARCHAR2(9), b VARCHAR2(9), n NUMBER, z NUMBER, c VARCHAR2(9)",
                "FIELDS TERMINATED BY ',' (a (1:3), b (*:+4), n (*+1:+2), z (*:+3) ZONED, c (*:15))",
                "",
                "abcd,fg-12345xyz\n");
        assertThat(rig.run("SELECT * FROM e")).containsExactly("abc|d,fg|12|345|xy");
    }

    @Test
    void aFieldMayStartBeforeTheLastOneEndsButNotBeforeItsRecord() {
        define(
                "code VARCHAR2(9), head VARCHAR2(9), tail VARCHAR2(9)",
                "FIELDS (code (1:7), head (*-6: +2), tail (*+1: +3))",
                "REJECT LIMIT 1",
                "ab-cde\nxy\nfg-hij\n");
        assertThat(rig.run("SELECT * FROM e")).containsExactly("ab-cde|ab|cde", "fg-hij|fg|hij");
    }

    @Test
    void eachLobFileComesFromItsOwnColumnsDirectories() throws IOException {
        Files.createDirectory(rig.home.resolve("other"));
        rig.write("x.txt", "here\né");
        rig.write("other/x.txt", "there");
        rig.run("CREATE DIRECTORY o AS 'other'");
        define(
                "id NUMBER, near CLOB, far CLOB, fixed BLOB",
                "BADFILE 'e.bad' FIELDS CSV MISSING FIELD VALUES ARE NULL (id, name) COLUMN TRANSFORMS ("
                        + "near FROM LOBFILE (name), far FROM LOBFILE (name) FROM (o, d) CLOB,"
                        + " fixed FROM LOBFILE (CONSTANT 'x.txt') FROM (o) BLOB)",
                "REJECT LIMIT 2",
                "1,x.txt\n2,\n3,none.txt\n4,other/x.txt\n");

        assertThat(rig.run("SELECT * FROM e")).containsExactly("1|here\né|there|7468657265", "2|null|null|7468657265");
        assertThat(rig.home.resolve("e.bad")).hasContent("3,none.txt\n4,other/x.txt");
    }
}
