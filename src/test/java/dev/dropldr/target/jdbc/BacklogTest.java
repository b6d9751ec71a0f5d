package dev.dropldr.target.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BacklogTest {
    @Test
    void stepsRunInOrderUpToTheFirstThatFailsAndAgainAfterADrop() {
        Backlog backlog = new Backlog();
        List<Integer> run = new ArrayList<>();
        RuntimeException refused = new IllegalStateException();
        assertThatThrownBy(() -> {
                    backlog.add(() -> run.add(1), 1);
                    backlog.add(() -> run.add(2), 8 << 20);
                    backlog.add(
                            () -> {
                                throw refused;
                            },
                            1);
                    backlog.add(() -> run.add(3), 1);
                    backlog.drain();
                })
                .isSameAs(refused);
        backlog.drop();
        backlog.add(() -> run.add(4), 1);
        backlog.add(() -> run.add(5), 1);
        backlog.drain();
        backlog.close();
        assertThat(run).containsExactly(1, 2, 4, 5);
    }
}
