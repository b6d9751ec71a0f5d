package dev.dropldr.target.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ValueBatchTest {
    private static final int WIDTH = 7;

    private final Random random = new Random(1);
    private final ValueBatch batch = new ValueBatch(WIDTH, true);

    @Test
    void itGivesBackWhatAListOfObjectsWouldThroughGrowthAndTruncation() {
        List<Object> expected = new ArrayList<>();
        for (int step = 0; step < 3000; step++) {
            batch.beginRow();
            for (int i = 0; i < WIDTH; i++) {
                expected.add(putAny());
            }
            if (random.nextInt(20) > 0) {
                batch.endRow();
            } else {
                batch.truncate(Math.max(0, batch.rows() - random.nextInt(4)));
                expected.subList(batch.rows() * WIDTH, expected.size()).clear();
            }
        }
        assertThat(expected).hasSize(batch.rows() * WIDTH).hasSizeGreaterThan(2000 * WIDTH);
        for (int i = 0; i < expected.size(); i++) {
            assertThat(batch.value(i / WIDTH, i % WIDTH)).isEqualTo(expected.get(i));
        }
    }

    private Object putAny() {
        switch (random.nextInt(5)) {
            case 0 -> {
                String text = "x".repeat(random.nextInt(random.nextInt(50) == 0 ? 9000 : 30))
                        + (random.nextBoolean() ? "é" : "e");
                int after = random.nextInt(20);
                byte[] utf8 = ("<" + text + ">".repeat(after)).getBytes(UTF_8);
                batch.putText(utf8, 1, utf8.length - after);
                return text;
            }
            case 1 -> {
                BigDecimal number = BigDecimal.valueOf(random.nextLong() >> random.nextInt(16), random.nextInt(19));
                batch.putNumber(number.unscaledValue().longValue(), number.scale());
                return number;
            }
            case 2 -> {
                long second = random.nextLong(-211_000_000_000L, 253_402_300_800L);
                int nano = 1000 * random.nextInt(1_000_000) + random.nextInt(2);
                batch.putDateTime(second, nano);
                return LocalDateTime.ofEpochSecond(second, nano, ZoneOffset.UTC);
            }
            case 3 -> {
                double number = random.nextDouble();
                batch.putDouble(number);
                return number;
            }
            default -> {
                batch.putNull();
                return null;
            }
        }
    }

    @Test
    void lentRowsOutliveTheirBeingOverwritten() {
        ValueBatch single = new ValueBatch(1, true);
        single.beginRow();
        single.putNumber(1, 0);
        single.endRow();
        ValueBatch lent = single.lend();
        single.truncate(0);
        single.beginRow();
        single.putNumber(2, 0);
        single.endRow();
        assertThat(lent.value(0, 0)).isEqualTo(BigDecimal.ONE);
    }
}
