package dev.dropldr.cli;

import dev.dropldr.config.Home;
import dev.dropldr.engine.Counts;
import dev.dropldr.engine.Rejection;
import dev.dropldr.fault.Culprit;
import dev.dropldr.fault.Failure;
import dev.dropldr.fault.Printable;
import dev.dropldr.inbox.Candidate;
import dev.dropldr.target.Database;
import dev.dropldr.target.h2.EmbeddedDatabase;
import dev.dropldr.target.postgres.PostgresDatabase;
import dev.dropldr.trial.Findings;
import dev.dropldr.trial.Trial;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code dropldr try}: shows what loading a file would do. */
@Command(name = "try", description = "Shows what loading a file would do, and changes nothing.")
final class TryCommand implements Callable<Integer> {
    private static final int SHOWN_MAX = 10_000;
    private static final int CELL_CHARACTERS_MAX = 80;

    @Mixin
    private final HomeOption homeOption = new HomeOption();

    @Parameters(paramLabel = "FILE", description = "A data file, in any folder. Its name picks the feed.")
    private Path file = Path.of("");

    @Option(names = "--feed", paramLabel = "NAME", description = "The feed, whatever the file's name.")
    private @Nullable String feed;

    @Option(names = "--rows", paramLabel = "N", description = "How many rows and rejects to show. Default: 10.")
    private int shown = 10;

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Override
    public Integer call() {
        if (shown < 0 || shown > SHOWN_MAX) {
            throw new Failure(Culprit.SETUP, "--rows takes a number from 0 to " + SHOWN_MAX);
        }
        Home home = Home.read(homeOption.folder());
        Candidate candidate = new Candidate(home, file, feed, System.getenv("NLS_LANG"));
        Findings findings;
        try (Database database = Databases.withoutMaking(home.database());
                Database scratch = EmbeddedDatabase.scratch(!(database instanceof PostgresDatabase))) {
            findings = Trial.of(candidate, database, scratch, shown);
        }
        PrintWriter out = command.commandLine().getOut();
        lines(findings).forEach(line -> out.println(Printable.visible(line)));
        return findings.exitStatus();
    }

    private List<String> lines(Findings findings) {
        List<String> lines = new ArrayList<>(List.of(file + " is for the feed " + findings.feed() + "."));
        lines.addAll(findings.notices());
        for (Findings.Preview preview : findings.previews()) {
            if (!preview.rows().isEmpty()) {
                lines.addAll(List.of("", "First rows for " + preview.table() + ":"));
                lines.addAll(aligned(preview));
            }
        }
        Counts counts = findings.result().counts();
        if (!findings.rejects().isEmpty()) {
            boolean all = findings.rejects().size() == counts.rejected();
            lines.addAll(List.of("", all ? "Rejects:" : "First rejects (--rows shows more):"));
            findings.rejects().forEach(reject -> describe(reject, lines));
        }
        lines.add("");
        lines.add(Trial.figure(counts.read()) + " read, " + Trial.figure(counts.loaded()) + " loaded, "
                + Trial.figure(counts.rejected()) + " rejected, " + Trial.figure(counts.discarded()) + " discarded"
                + (counts.skipped() > 0 ? ", after " + Trial.figure(counts.skipped()) + " skipped" : ""));
        lines.add(file.getFileName() + " " + findings.outcome()
                + (findings.outcome().endsWith(".") ? "" : "."));
        lines.add("Nothing was changed. Not checked:");
        findings.leftOut().forEach(check -> lines.add("  - " + check));
        return lines;
    }

    private static void describe(Findings.Reject reject, List<String> lines) {
        Rejection why = reject.rejection();
        lines.add("line " + reject.line() + " (record " + reject.record() + "), " + why.table()
                + (why.column() == null ? "" : "." + why.column()) + ": " + why.reason());
        if (why.value() != null) {
            lines.add("  value:    \"" + why.value() + "\"");
        }
        if (why.detail() != null) {
            lines.add("  detail:   " + why.detail());
        }
        if (why.expected() != null) {
            lines.add("  expected: " + why.expected());
        }
    }

    private static List<String> aligned(Findings.Preview preview) {
        List<List<String>> rows = new ArrayList<>(List.of(preview.columns()));
        preview.rows()
                .forEach(row -> rows.add(row.stream().map(TryCommand::cell).toList()));
        List<String> lines = new ArrayList<>(rows.stream().map(row -> "").toList());
        for (int column = 0; column < preview.columns().size(); column++) {
            int start = column == 0
                    ? 0
                    : lines.stream().mapToInt(String::length).max().orElse(0) + 2;
            for (int row = 0; row < rows.size(); row++) {
                String line = lines.get(row);
                lines.set(
                        row,
                        line + " ".repeat(start - line.length()) + rows.get(row).get(column));
            }
        }
        return lines;
    }

    private static String cell(@Nullable String value) {
        if (value == null) {
            return "NULL";
        }
        return Printable.visible(
                value.length() > CELL_CHARACTERS_MAX ? value.substring(0, CELL_CHARACTERS_MAX) + "..." : value);
    }
}
