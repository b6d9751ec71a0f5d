package dev.dropldr.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.dropldr.target.Session;
import dev.dropldr.target.SqlScript;
import dev.dropldr.testing.Java;
import dev.dropldr.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real processes on one inbox and one PostgreSQL, killed and paused. */
class SeveralDaemonsTest {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    @TempDir
    Path home;

    private final TestDatabase database = TestDatabase.postgres();
    private final List<Process> daemons = new ArrayList<>();

    @BeforeEach
    void makeHome() throws IOException {
        Files.createDirectories(home.resolve("config"));
        Files.createDirectories(home.resolve("inbox"));
        String fields = " FIELDS TERMINATED BY '|' (id)";
        Files.writeString(home.resolve("config/item.ctl"), "LOAD DATA APPEND INTO TABLE item" + fields);
        // It is slow, so that all three miss the table.
        Files.writeString(home.resolve("config/item.sql"), "SELECT pg_sleep(2); CREATE TABLE item (id INT)");
        Files.writeString(home.resolve("config/dropldr.conf"), """
                settle = 0s, workers = 1, takeover = 4s, http.port = off
                database { url = "%s", user = postgres }
                feeds.item { pattern = "item*.dat", control = item.ctl, create = item.sql }
                feeds.day { pattern = "day*.dat", control = item.ctl, create = item.sql, order = name }
                """.formatted(database.url()));
    }

    @AfterEach
    void endProcesses() throws InterruptedException {
        for (Process daemon : daemons) {
            daemon.destroyForcibly().waitFor();
        }
    }

    private void start(int count) throws IOException {
        for (int i = 0; i < count; i++) {
            daemons.add(Java.running("dev.dropldr.cli.Main", "run", "--home=" + home)
                    .redirectOutput(home.resolve("out" + daemons.size()).toFile())
                    .start());
        }
        await().atMost(PATIENCE)
                .ignoreExceptions()
                .until(() -> count("dropldr_daemons") == daemons.size() && count("item") >= 0);
    }

    private int count(String from) {
        return Integer.parseInt(database.column("SELECT COUNT(*) FROM " + from).get(0));
    }

    private void drop(String name, int id) throws IOException {
        Files.move(Files.writeString(home.resolve("upload"), id + "|\n" + -id + "|\n"), home.resolve("inbox/" + name));
    }

    private void awaitArchived(int files) {
        await().atMost(PATIENCE).until(() -> home.resolve("ARCHIVE").toFile().list().length == files);
    }

    private static void signal(String name, Process process) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    private String status(String... options) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("status", "--wait=30", "--home=" + home));
        arguments.addAll(List.of(options));
        Process status = Java.running("dev.dropldr.cli.Main", arguments.toArray(new String[0]))
                .start();
        return new String(status.getInputStream().readAllBytes(), UTF_8);
    }

    /** Makes every load wait inside its transaction, until the result is closed. */
    private Session holdLoads() {
        Session blocker = database.database().open();
        SqlScript.run(blocker, "blocker", "LOCK item IN SHARE MODE");
        return blocker;
    }

    private void awaitLoadHeld(Process daemon) {
        await().atMost(PATIENCE)
                .until(() -> count("pg_stat_activity WHERE wait_event_type = 'Lock' AND application_name LIKE 'dropldr "
                                + daemon.pid() + "-%'")
                        > 0);
    }

    @Test
    void threeStartAtOnceAndWithOneKilledLoadEachOf300FilesOnceAndInOrder() throws Exception {
        start(3);
        assertThat(status())
                .contains("3 daemons on this inbox", "process " + daemons.get(2).pid() + " on ");
        assertThat(Files.readString(home.resolve("TASKLOG/dropldr.log"))).doesNotContain("ERROR");

        try (Session unused = holdLoads()) {
            for (int i = 1; i <= 270; i++) {
                drop("item" + i + ".dat", i);
            }
            awaitLoadHeld(daemons.get(0));
            daemons.get(0).destroyForcibly().waitFor();
        }
        for (int i = 271; i <= 300; i++) {
            drop("day" + i + ".dat", i);
        }
        awaitArchived(300);

        assertThat(List.of(count("item"), count("(SELECT DISTINCT id FROM item) d"), count("dropldr_loads")))
                .containsExactly(600, 600, 300);
        assertThat(database.column("SELECT DISTINCT daemon FROM dropldr_loads")).hasSize(2);
        assertThat(database.column("SELECT file_name FROM dropldr_loads WHERE feed = 'day' ORDER BY id"))
                .hasSize(30)
                .isSorted();
        await().atMost(PATIENCE).until(() -> count("dropldr_daemons WHERE taken_by IS NOT NULL") == 1);
        assertThat(status()).contains("2 daemons on this inbox", "SILENT", "has taken over");
        assertThat(status("--json")).contains("\"pid\":" + daemons.get(0).pid(), "\"state\":\"silent\"");
    }

    @Test
    void aDaemonThatIsPausedInALoadLosesItAndJoinsAgainWhenItWakes() throws Exception {
        start(1);
        Process paused = daemons.get(0);
        try (Session unused = holdLoads()) {
            drop("day1.dat", 1);
            awaitLoadHeld(paused);
            signal("STOP", paused);
        }
        drop("day2.dat", 2);
        start(1);
        awaitArchived(2);
        String log = Files.readString(home.resolve("TASKLOG/day1.dat.log"));

        signal("CONT", paused);
        daemons.get(1).destroy();
        daemons.get(1).waitFor();
        drop("day3.dat", 3);
        awaitArchived(3);

        assertThat(database.column("SELECT id FROM item WHERE id > 0")).containsExactlyInAnyOrder("1", "2", "3");
        String taker = "" + daemons.get(1).pid();
        assertThat(database.column("SELECT file_name || split_part(daemon, '-', 1) FROM dropldr_loads ORDER BY id"))
                .containsExactly("day1.dat" + taker, "day2.dat" + taker, "day3.dat" + paused.pid());
        assertThat(home.resolve("TASKLOG/day1.dat.log")).hasContent(log);
        await().atMost(PATIENCE)
                .until(
                        () -> database.column("SELECT process_id FROM dropldr_daemons WHERE taken_by IS NULL"),
                        List.of("" + paused.pid())::equals);
    }

    @Test
    void statusKnowsAtOnceThatAllAreKilled() throws Exception {
        Path configuration = home.resolve("config/dropldr.conf");
        Files.writeString(configuration, Files.readString(configuration).replace("takeover = 4s", "takeover = 1h"));
        start(2);
        for (Process daemon : daemons) {
            daemon.destroyForcibly().waitFor();
        }
        assertThat(status()).contains("DEAD").doesNotContain("on this inbox");
    }
}
