package dev.dropldr.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dropldr.testing.TestDatabase;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SenderTest {
    /** A record and its row take about 250 bytes here, and each savepoint gives its rows an xmin of their own. */
    @Test
    void aLargeLoadSetsASavepointOnlyWhenItsWholeBufferIsFull() {
        LoadRig rig = new LoadRig(TestDatabase.postgres());
        rig.database.execute("CREATE TABLE t (id int PRIMARY KEY, s text)");
        rig.bufferBytes = 2 << 20;

        rig.load(
                "LOAD DATA INTO TABLE t FIELDS CSV (id, s)",
                IntStream.range(0, 28_000)
                        .mapToObj(id -> id + "," + "x".repeat(100))
                        .toArray(String[]::new));

        assertThat(rig.rows("SELECT count(*), count(DISTINCT xmin::text) FROM t"))
                .containsExactly("28000|4");
    }
}
