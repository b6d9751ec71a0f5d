package dev.dropldr.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dropldr.testing.TestDatabase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SenderTest {
    private static final String CONTROL = "LOAD DATA APPEND INTO TABLE t FIELDS CSV (id, s)";

    /** A record and its row take about 250 bytes. */
    private static final String[] LINES = IntStream.range(0, 28_000)
            .mapToObj(id -> id + "," + "x".repeat(100))
            .toArray(String[]::new);

    private final LoadRig rig = new LoadRig(TestDatabase.postgres());

    @BeforeEach
    void createTable() {
        rig.database.execute("CREATE TABLE t (id int PRIMARY KEY, s text)");
    }

    /** Each savepoint gives its rows an xmin of their own. */
    @Test
    void aLargeLoadSetsASavepointOnlyWhenItsWholeBufferIsFull() {
        rig.bufferBytes = 2 << 20;

        rig.load(CONTROL, LINES);

        assertThat(rig.rows("SELECT count(*), count(DISTINCT xmin::text) FROM t"))
                .containsExactly("28000|4");
    }

    @Test
    void onlyRowsTakeAShareOfTheBufferAndItIsGivenBack() {
        List<Long> free = new ArrayList<>();
        rig.onProgress = records -> free.add(freeBytes());

        rig.load(CONTROL, "\n".repeat(100_000));
        assertThat(free).containsOnly((long) rig.bufferBytes);

        rig.load(CONTROL, LINES);
        assertThat(free).contains(1L << 20);
        assertThat(freeBytes()).isEqualTo(rig.bufferBytes);
    }

    private long freeBytes() {
        try (BufferBudget.Share other = rig.running.buffers().newShare()) {
            other.renew();
            return other.bytes();
        }
    }

    @Test
    void progressIsHeardWhileOneSegmentFillsAndWhileItIsSentAgain() {
        rig.database.execute("INSERT INTO t VALUES (27999, 'taken')");
        List<Long> heard = new ArrayList<>();
        rig.onProgress = heard::add;

        rig.load(CONTROL, LINES);

        assertThat(heard.stream().distinct()).hasSizeGreaterThan(20).isSorted();
        assertThat(Collections.frequency(heard, 28_000L)).isGreaterThan(28_000 / 4096);
        assertThat(rig.rejections).containsOnlyKeys(28_000L);
    }
}
