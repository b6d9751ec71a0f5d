package dev.dropldr.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dropldr.disk.Sha256;
import dev.dropldr.ledger.LedgerSchema;
import dev.dropldr.target.Session;
import dev.dropldr.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;

/** One run of an inbox under faults, with files that its seed picks, and the check of the promise at its end. */
final class Simulation {
    private static final String CONFIGURATION = """
            settle = 0s
            feeds.item { pattern = "item*.dat", control = item.ctl, options.errors = 1 }
            feeds.marked { pattern = "marked*.dat", control = item.ctl, marker = ".done" }
            feeds.snapshot { pattern = "snapshot*.dat", control = snapshot.ctl }
            """;
    private static final int ROUNDS_MAX = 200;

    enum Kind {
        REJECTS,
        RESEND,
        FAILS,
        SNAPSHOT,
        MARKED,
        CLEAN
    }

    final Steps steps = new Steps();
    private final Random random;
    private final Rig rig;
    private final SimulatedDisk disk;
    private final SimulatedSessions sessions;
    private final Deque<Kind> toSend;
    private final Map<String, List<String>> expected = new HashMap<>();
    private int sent;
    private String lastLoadable;

    static TestDatabase newDatabase() {
        TestDatabase database = Rig.inMemory();
        database.execute(Rig.TABLE, "CREATE TABLE snapshot (id NUMERIC(10))");
        try (Session session = database.database().open()) {
            LedgerSchema.ensure(session);
        }
        return database;
    }

    Simulation(Path home, TestDatabase database, Random random, List<Kind> files, List<String> otherVolume) {
        this.random = random;
        this.toSend = new ArrayDeque<>(files);
        database.execute(
                "DELETE FROM item; DELETE FROM snapshot; DELETE FROM dropldr_loads; DELETE FROM dropldr_controls");
        rig = new Rig(home, database);
        rig.write(
                "config/item.ctl",
                "LOAD DATA APPEND INTO TABLE item WHEN name != 'skip' FIELDS TERMINATED BY '|' (id, name)");
        rig.write("config/snapshot.ctl", "LOAD DATA REPLACE INTO TABLE snapshot FIELDS TERMINATED BY '|' (id)");
        rig.disk = disk = new SimulatedDisk(home, steps, otherVolume);
        rig.sessions = sessions = new SimulatedSessions(database.database(), steps);
    }

    /** @param label how to run this again */
    void run(String label) throws IOException {
        try {
            live();
            check();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(label + "\nfaults: " + steps.injected + "\nlog: " + rig.said + "\n" + e, e);
        } finally {
            sessions.landLateCommit();
            PathUtils.deleteDirectory(rig.home);
        }
    }

    private void live() throws IOException {
        rig.startWith(CONFIGURATION);
        for (int round = 0, quiet = 0; quiet < 2; round++) {
            assertThat(round).as("rounds until the backlog drains").isLessThan(ROUNDS_MAX);
            int faults = steps.injected.size();
            for (int burst = 1 + random.nextInt(4); burst > 0 && !toSend.isEmpty(); burst--) {
                send(toSend.remove());
            }
            try {
                rig.workAfter(10);
                boolean calm = faults == steps.injected.size()
                        && rig.inbox.health().troubles().isEmpty();
                quiet = calm && toSend.isEmpty() && rig.inbox.drained() ? quiet + 1 : 0;
            } catch (Steps.Crash crash) {
                disk.afterCrash(crash.powerCut, random);
                steps.restart();
                rig.startWith(CONFIGURATION);
                quiet = 0;
            }
        }
        // What has been filed must outlast a power cut too, and the claims that come back must not load again.
        steps.fate = step -> null;
        disk.afterCrash(true, random);
        rig.startWith(CONFIGURATION);
        rig.work();
    }

    private void send(Kind kind) {
        int id = ++sent * 10;
        String row = id + "|a\n";
        switch (kind == Kind.RESEND && lastLoadable == null ? Kind.CLEAN : kind) {
            case CLEAN -> loads("item", lastLoadable = row + (id + 1) + "|b\n", id, id + 1);
            case REJECTS -> {
                loads("item", lastLoadable = row + "x" + id + "|bad\n" + (id + 1) + "|skip\n", id);
                expect("BAD.bad", "x" + id + "|bad\n");
                expect("DISCARD.dis", (id + 1) + "|skip\n");
            }
            case FAILS -> {
                String rejects = "x" + id + "|bad\ny" + id + "|bad\n";
                expect("BAD.dat", drop("item", row + rejects));
                expect("BAD.bad", rejects);
            }
            case RESEND -> expect("DISCARD.dat", drop("item", lastLoadable));
            case MARKED -> {
                loads("marked" + id, row, id);
                disk.dropped(rig.drop("marked" + id + ".dat.done", ""));
            }
            case SNAPSHOT -> {
                expect("ARCHIVE.dat", drop("snapshot", id + "|\n"));
                expected.put("snapshot", List.of("" + id));
            }
        }
    }

    private void loads(String stem, String content, int... ids) {
        expect("ARCHIVE.dat", drop(stem, content));
        IntStream.of(ids).forEach(id -> expect("item", "" + id));
    }

    /** Under yesterday's name whenever that is free; otherwise under one that sorts before those sent earlier. */
    private String drop(String stem, String content) {
        boolean free = !Files.exists(rig.home.resolve("inbox/" + stem + ".dat"));
        disk.dropped(rig.drop(stem + (free ? "" : "-" + (100 - sent)) + ".dat", content));
        return content;
    }

    private void expect(String place, String content) {
        expected.computeIfAbsent(place, unused -> new ArrayList<>()).add(content);
    }

    private void check() {
        Map<String, List<String>> found = new HashMap<>();
        for (String folder : List.of("inbox", "ARCHIVE", "BAD", "DISCARD")) {
            for (String name : rig.files(folder)) {
                found.computeIfAbsent(folder + name.substring(name.lastIndexOf('.')), unused -> new ArrayList<>())
                        .add(rig.read(folder + "/" + name));
            }
        }
        found.put("item", rig.ids());
        found.put("snapshot", rig.database.column("SELECT id FROM snapshot"));
        assertThat(sorted(found))
                .as("each file, record and row in its one place")
                .isEqualTo(sorted(expected));
        assertThat(disk.overwritten).as("overwritten").isEmpty();
        assertThat(rig.claimed()).as("left in claims").isEmpty();
        assertThat(rig.said).noneMatch(line -> line.contains("a fault in dropldr"));
        assertThat(rig.files("TASKLOG")).hasSize(sent);
        assertThat(rig.ledger("records_read - records_loaded - records_rejected - records_discarded"))
                .isEqualTo(Collections.nCopies(sent, "0"));
        for (List<String> load : rig.database.rows("SELECT id, log_path, data_path, sha256 FROM dropldr_loads")) {
            assertThat(rig.read(load.get(1))).contains("Load " + load.get(0) + " of feed");
            assertThat(Sha256.of(rig.read(load.get(2)))).isEqualTo(load.get(3));
        }
    }

    private static Map<String, List<String>> sorted(Map<String, List<String>> places) {
        Map<String, List<String>> sorted = new TreeMap<>();
        places.forEach((place, contents) ->
                sorted.put(place, contents.stream().sorted().toList()));
        sorted.values().removeIf(List::isEmpty);
        return sorted;
    }
}
