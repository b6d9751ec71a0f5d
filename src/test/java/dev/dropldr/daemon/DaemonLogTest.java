package dev.dropldr.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.TimeBasedRollingPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

class DaemonLogTest {
    @TempDir
    Path tasklog;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void yesterdaysLinesAreKeptWhicheverDaemonRollsFirst(boolean anotherWasFirst) throws IOException {
        Path current = tasklog.resolve("dropldr.log");
        Path dated = tasklog.resolve("dropldr.log." + LocalDate.now(ZoneId.systemDefault()));
        try (DaemonLog log = new DaemonLog(tasklog)) {
            log.info("before midnight");
            if (anotherWasFirst) {
                Files.move(current, dated);
                Files.createFile(current);
            }
            RollingFileAppender<?> file = (RollingFileAppender<?>) ((LoggerContext) LoggerFactory.getILoggerFactory())
                    .getLogger("dev.dropldr")
                    .iteratorForAppenders()
                    .next();
            ((TimeBasedRollingPolicy<?>) file.getRollingPolicy())
                    .getTimeBasedFileNamingAndTriggeringPolicy()
                    .setCurrentTime(
                            System.currentTimeMillis() + Duration.ofHours(25).toMillis());
            log.info("after midnight");
        }
        assertThat(dated).content().contains("before").doesNotContain("after");
        assertThat(current).content().contains("after");
    }
}
