package dev.dropldr.setup;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvFormat;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import dev.dropldr.fault.Failure;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the separator and the quote. Univocity proposes, and the count of fields in the first records decides. */
record CsvGuess(Csv csv, @Nullable String doubt) {
    private static final String SEPARATORS = ",;\t|~^\u0001\u001F";
    private static final Pattern DECIMAL_COMMA = Pattern.compile("-?[\\d.]+,\\d+");

    /** @param evenness the share of records that have the commonest count of fields, if that is two or more */
    private record Fit(Csv csv, List<Row> rows, double evenness) {}

    static CsvGuess of(SampleFile sample, @Nullable String given) throws IOException {
        // No text holds a NUL, so these are whole lines.
        List<String> lines = sample.head(new Csv("\0", null)).stream()
                .filter(row -> row.filled() > 0)
                .map(row -> row.cell(0))
                .toList();
        String text = String.join("\n", lines);
        CsvFormat proposed = detect(text);
        List<String> separators = given != null
                ? List.of(given)
                : SEPARATORS
                        .chars()
                        .mapToObj(Character::toString)
                        .filter(text::contains)
                        .toList();
        List<Fit> fits = new ArrayList<>();
        for (String separator : separators) {
            fits.add(fit(sample, separator, proposed.getQuote() == '\''));
        }
        fits.sort(Comparator.comparing((Fit fit) -> -fit.evenness())
                .thenComparing(fit -> !fit.csv().separator().equals(proposed.getDelimiterString())));
        if (given != null) {
            return new CsvGuess(fits.get(0).csv(), null);
        }
        boolean commasAreDecimal = fits.stream().anyMatch(CsvGuess::leavesCommasInNumbers) || areAmounts(lines);
        fits.removeIf(fit -> fit.evenness() == 0
                || (commasAreDecimal && fit.csv().separator().equals(",")));
        return fits.isEmpty() ? oneColumn(text) : best(fits);
    }

    private static CsvFormat detect(String text) {
        CsvParserSettings settings = new CsvParserSettings();
        settings.detectFormatAutomatically(SEPARATORS.toCharArray());
        settings.setReadInputOnSeparateThread(false);
        CsvParser parser = new CsvParser(settings);
        try {
            parser.beginParsing(new StringReader(text));
            return parser.getDetectedFormat();
        } catch (TextParsingException e) {
            return new CsvFormat();
        } finally {
            parser.stopParsing();
        }
    }

    private static Fit fit(SampleFile sample, String separator, boolean apostrophes) throws IOException {
        Csv plain = new Csv(separator, null);
        List<Row> rows = sample.head(plain);
        boolean anyDouble = rows.stream()
                .flatMap(row -> row.cells().stream())
                .anyMatch(cell -> cell.stripLeading().startsWith("\""));
        for (String quote : apostrophes && !anyDouble ? List.of("'", "\"") : List.of("\"")) {
            Csv quoted = new Csv(separator, quote);
            try {
                List<Row> cut = sample.head(quoted);
                if (cut.stream().noneMatch(Row::flawed)) {
                    return new Fit(quoted, cut, evenness(cut));
                }
            } catch (Failure openQuote) {
                // The census of the whole file reports it, if this separator is chosen.
            }
        }
        // Halved, since quotes that are out of place speak against the separator.
        return new Fit(new Csv(separator, "\""), rows, evenness(rows) / 2);
    }

    private static double evenness(List<Row> rows) {
        List<Integer> counts = rows.stream()
                .map(row -> row.cells().size())
                .filter(count -> count > 0)
                .toList();
        List<Integer> split = counts.stream().filter(count -> count > 1).toList();
        // Lines above the first that is split may be titles.
        if (split.isEmpty() || 2 * split.size() <= counts.size() - counts.indexOf(split.get(0))) {
            return 0;
        }
        int commonest = split.stream()
                .mapToInt(count -> Collections.frequency(split, count))
                .max()
                .orElse(0);
        return split.size() == 1 && counts.size() > 2 ? 0 : (double) commonest / counts.size();
    }

    /** {@code 1,5;2,5} has as even a count of commas as of semicolons. */
    private static boolean leavesCommasInNumbers(Fit fit) {
        return fit.evenness() == 1
                && !fit.csv().separator().equals(",")
                && fit.rows().stream()
                        .flatMap(row -> row.cells().stream())
                        .allMatch(cell -> !cell.contains(",")
                                || DECIMAL_COMMA.matcher(cell).matches());
    }

    /** One name above nothing but {@code 12,50}. */
    private static boolean areAmounts(List<String> lines) {
        return !lines.isEmpty()
                && !lines.get(0).contains(",")
                && lines.stream().skip(1).allMatch(line -> line.matches("-?[\\d.]+(,\\d+)?"));
    }

    private static CsvGuess oneColumn(String text) {
        int unused = SEPARATORS
                .chars()
                .filter(mark -> text.indexOf(mark) < 0)
                .findFirst()
                .orElse(',');
        return new CsvGuess(
                new Csv(Character.toString(unused), "\""),
                "no separator splits the records, so there is one column; name another with --separator, and for"
                        + " fixed widths write POSITION clauses");
    }

    private static CsvGuess best(List<Fit> fits) {
        Fit best = fits.get(0);
        String rivals = fits.stream()
                .skip(1)
                .filter(fit -> fit.evenness() == best.evenness())
                .map(fit -> Csv.spelt(fit.csv().separator()))
                .collect(Collectors.joining(" and "));
        return new CsvGuess(
                best.csv(), rivals.isEmpty() ? null : rivals + " would split the records as evenly; use --separator");
    }
}
