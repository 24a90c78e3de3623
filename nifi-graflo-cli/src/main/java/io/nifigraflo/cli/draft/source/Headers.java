package io.nifigraflo.cli.draft.source;

import io.nifigraflo.cli.write.FreeNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.read.ExpectedColumns;
import io.nifigraflo.read.SourceRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds a table's header from its first rows: below titles or comments, with a name twice, or missing. */
final class Headers {
    static final String NO_HEADER = "The first line looks like data, so the columns need your names.";

    private static final int ROWS_LOOKED_AT = 200;
    private static final int TOP_CHARACTERS = 4000;
    /** A lone line with commas is more likely the header. */
    private static final Pattern COMMENTS = Pattern.compile("#.*\\R#|# [^,;\\t|\\r\\n]*\\R");

    private static final Pattern SPACED_NUMBERS = Pattern.compile("(#.*\\R)*+\\d+( [-.\\d]+)++\\R");
    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

    private Headers() {}

    /** Takes the first line with enough names for the header, and keeps the one that the reader settles on. */
    static final class AnyNames implements ExpectedColumns {
        private final int fewest;
        private List<String> header = List.of();

        AnyNames(int fewest) {
            this.fewest = fewest;
        }

        @Override
        public int recognised(List<String> line) {
            long names = line.stream().filter(Headers::isName).count();
            return names < fewest || line.getFirst().endsWith(":") ? 0 : (int) names;
        }

        @Override
        public List<String> missing(List<String> line) {
            header = line;
            return List.of();
        }

        List<String> header() {
            return header;
        }
    }

    private static boolean isName(String cell) {
        return cell.chars().anyMatch(Character::isLetter) || YEAR.matcher(cell).matches();
    }

    static Origin settle(Origin given) throws IOException {
        Origin origin = given;
        if (given.isDelimited()) {
            String top = given.top(TOP_CHARACTERS);
            origin = given.withDialect(
                    SPACED_NUMBERS.matcher(top).lookingAt() ? ' ' : null,
                    COMMENTS.matcher(top).lookingAt() ? '#' : null);
        }
        List<String> header;
        try {
            header = origin.read(0, unused -> {});
        } catch (UncheckedIOException e) {
            // A first row with hardly a word must not pass for a title above the second.
            origin = origin.withFewestNames(1);
            header = origin.read(0, unused -> {});
        }
        List<String> numbered = IntStream.rangeClosed(1, header.size())
                .mapToObj(place -> "column_" + place)
                .toList();
        Origin headless = origin.withColumns(false, numbered, NO_HEADER);
        if (hasNumbers(header) || (header.size() > 1 && recursBelow(header, headless))) {
            return headless;
        }
        List<SourceRecord> first = new ArrayList<>();
        origin.read(ROWS_LOOKED_AT, first::add);
        int width = first.stream().mapToInt(Headers::filledCells).max().orElse(0);
        if (header.stream().filter(cell -> !cell.isBlank()).count() * 2 <= width) {
            // A line that is far narrower than the rows is a title.
            origin = origin.withFewestNames(Math.max(2, width / 2 + 1));
            header = origin.read(0, unused -> {});
        }
        List<String> named = header.stream().filter(cell -> !cell.isBlank()).toList();
        if (Set.copyOf(named).size() == named.size()) {
            return origin;
        }
        FreeNames names = new FreeNames(List.of());
        List<String> distinct = header.stream()
                .map(cell -> names.take(cell.isBlank() ? "unnamed" : cell))
                .toList();
        return origin.withColumns(true, distinct, "The header repeats a name, so the columns are named by position.");
    }

    private static int filledCells(SourceRecord record) {
        return record.fields().toMap().values().stream()
                .mapToInt(cell ->
                        Values.isAbsent(cell) ? 0 : Flattener.items(cell).size())
                .sum();
    }

    /** Whether rows have one of the names as their value in its column. */
    private static boolean recursBelow(List<String> header, Origin headless) {
        List<Fields> rows = new ArrayList<>();
        headless.read(ROWS_LOOKED_AT, record -> rows.add(record.fields()));
        return rows.stream()
                        .map(row -> IntStream.range(0, Math.min(header.size(), row.size()))
                                .filter(i -> !header.get(i).isBlank()
                                        && !NUMBER.matcher(header.get(i)).matches())
                                .mapToObj(i -> header.get(i).equals(row.get(i)))
                                .toList())
                        .filter(alike -> alike.contains(true) && alike.contains(false))
                        .count()
                > 1;
    }

    /** Years and a run such as 1, 2, 3 head columns, but other numbers do not. */
    private static boolean hasNumbers(List<String> header) {
        List<Double> numbers = header.stream()
                .filter(cell -> !isName(cell) && NUMBER.matcher(cell).matches())
                .map(Double::valueOf)
                .toList();
        boolean isRun = numbers.size() > 2
                && IntStream.range(1, numbers.size()).allMatch(i -> numbers.get(i) - numbers.get(i - 1) == 1);
        return !numbers.isEmpty() && !isRun;
    }
}
