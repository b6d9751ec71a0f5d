package dev.dropldr.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.dropldr.testing.Java;
import dev.dropldr.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own can show. */
@Timeout(60)
class LoadProcessTest {
    @TempDir
    Path folder;

    private final TestDatabase database = TestDatabase.postgres();
    private Process load;

    private void startALoadOfStandardInput(String log) throws IOException {
        database.execute("CREATE TABLE emp (id int)", "INSERT INTO emp VALUES (9)");
        Files.writeString(folder.resolve("emp.ctl"), "LOAD DATA REPLACE INTO TABLE emp FIELDS TERMINATED BY ',' (id)");
        ProcessBuilder builder = Java.running(
                Main.class.getName(),
                "load",
                "--home=.",
                "postgres/unused@" + database.url(),
                "emp.ctl",
                "data=-",
                "log=" + log);
        builder.command().add(1, "-Xlog:class+load:file=classes.txt");
        load = builder.directory(folder.toFile())
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        folder.resolve("screen.txt").toFile()))
                .start();
    }

    @Test
    void sigtermKeepsNothingAndSaysSo() throws Exception {
        startALoadOfStandardInput("emp.log");
        load.getOutputStream().write("1\n".repeat(200_000).getBytes(UTF_8));
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(
                        () -> assertThat(folder.resolve("screen.txt")).content().contains("Path used"));
        load.toHandle().destroy();
        assertThat(load.waitFor()).isEqualTo(143);
        assertThat(database.column("SELECT id FROM emp")).containsExactly("9");
        assertThat(folder.resolve("emp.log")).content().contains("interrupted, and nothing was kept");
    }

    @Test
    void aLogOnStandardOutputIsAddedToTheFileBehindIt() throws Exception {
        Path screen = Files.writeString(folder.resolve("screen.txt"), "earlier\n");
        startALoadOfStandardInput("/dev/fd/1");
        load.getOutputStream().close();
        assertThat(load.waitFor()).isZero();
        assertThat(screen).content().startsWith("earlier\n").contains("Total logical records read:");
    }

    @Test
    void aPlainLoadLeavesTheHeavyLibrariesAlone() throws Exception {
        startALoadOfStandardInput("emp.log");
        load.getOutputStream().write("1\n".getBytes(UTF_8));
        load.getOutputStream().close();
        assertThat(load.waitFor()).isZero();
        assertThat(database.column("SELECT id FROM emp")).containsExactly("1");
        assertThat(Files.readAllLines(folder.resolve("classes.txt")))
                .filteredOn(line -> line.matches(".* (picocli|ch|com.(typesafe|fasterxml|github)|me|oracle)\\..*")
                        || line.contains("commons.compress"))
                .isEmpty();
    }
}
