package io.nifigraflo.read;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a table's first row is, and how it is split. Title rows and the delimiter are found by the columns that the
 * resource needs.
 *
 * @param offset the characters above it
 * @param linesAbove the lines above it
 */
record TableStart(Dialect dialect, int offset, int linesAbove) {
    private static final String DELIMITERS = ",;\t|";
    private static final int USUAL_PREVIEW = 65_536;
    private static final Pattern LINE = Pattern.compile("([^\r\n]*+)(?:\r\n?|\n|$)");
    /** Excel's way to name the delimiter. */
    private static final Pattern SEP_LINE = Pattern.compile("sep=([^\\w\"\r\n])(?:\r\n?|\n)", Pattern.CASE_INSENSITIVE);

    static TableStart find(TextReader text, FileFormat format, char usualDelimiter, ExpectedColumns expected)
            throws IOException {
        String top = text.preview(USUAL_PREVIEW);
        if (top.length() == USUAL_PREVIEW && top.lines().count() <= Limits.MAX_HEADER_LINES) {
            top = text.preview(Limits.MAX_HEADER_CHARS);
        }
        if (top.startsWith("```")) {
            throw new IOException(
                    "line 1: the table is in a Markdown code fence; remove the lines that start with ```");
        }
        Matcher hint = SEP_LINE.matcher(top);
        boolean hinted = hint.lookingAt();
        Character declared = format.delimiter();
        String delimiters =
                declared != null ? declared.toString() : hinted ? hint.group(1) : usualDelimiter + DELIMITERS;
        Search search = new Search(top, format, usable(delimiters, format), expected);
        return search.from(hinted ? hint.end() : 0, hinted ? 1 : 0);
    }

    private static List<Character> usable(String delimiters, FileFormat format) throws IOException {
        List<Character> usable = new ArrayList<>(
                delimiters.chars().distinct().mapToObj(c -> (char) c).toList());
        usable.removeAll(Arrays.<@Nullable Character>asList(format.quote(), format.escape(), format.comment()));
        if (usable.isEmpty()) {
            throw new IOException("the delimiter must differ from the quote, escape and comment characters");
        }
        return usable;
    }

    /**
     * One way to read one line, and how well that suits the resource.
     *
     * @param recognised the names that the resource reads or, with {@code columns}, the first rows of the right width
     */
    private record Candidate(TableStart start, int recognised, int missing, int cells, int filled) {
        /** Of equals, the earlier delimiter stays. */
        static final Comparator<Candidate> FIT = Comparator.comparingInt(Candidate::recognised)
                .thenComparingInt(candidate -> -candidate.missing)
                .thenComparingInt(Candidate::cells);

        boolean isSurelyTheHeader() {
            return missing == 0 && recognised > 1;
        }

        /** A row of data may hold a column's name by chance, so a line that can be the header yields only to a wider. */
        boolean outranks(Candidate above) {
            boolean better =
                    recognised > above.recognised || (recognised == above.recognised && missing < above.missing);
            return better && (above.missing > 0 || filled > above.filled);
        }
    }

    private record Search(String top, FileFormat format, List<Character> delimiters, ExpectedColumns expected) {

        TableStart from(int offset, int linesAbove) {
            TableStart fallback = new TableStart(new Dialect(format, delimiters.getFirst(), false), offset, linesAbove);
            Candidate best = null;
            Matcher line = LINE.matcher(top).region(offset, top.length());
            for (int above = linesAbove, tried = 0; tried < Limits.MAX_HEADER_LINES && line.find(); above++) {
                if (isEmptyOrComment(line.group(1))) {
                    continue;
                }
                tried++;
                Candidate candidate = bestReading(line.group(1), line.start(), above);
                if (best == null || candidate.outranks(best)) {
                    best = candidate;
                }
                if (best.isSurelyTheHeader() || !format.columns().isEmpty()) {
                    break;
                }
            }
            return best == null ? fallback : best.start;
        }

        private boolean isEmptyOrComment(String line) {
            Character comment = format.comment();
            return (comment != null && line.indexOf(comment) == 0)
                    || line.chars().allMatch(c -> c == ' ' || delimiters.contains((char) c));
        }

        private Candidate bestReading(String line, int offset, int linesAbove) {
            return delimiters.stream()
                    .filter(delimiter -> delimiter.equals(delimiters.getFirst()) || mayHold(line, delimiter))
                    .map(delimiter -> reading(new TableStart(dialect(line, delimiter), offset, linesAbove)))
                    .reduce((first, later) -> Candidate.FIT.compare(later, first) > 0 ? later : first)
                    .orElseThrow();
        }

        /** After a quote, the row may go on in the next line. */
        private boolean mayHold(String line, char delimiter) {
            Character quote = format.quote();
            return line.indexOf(delimiter) >= 0 || (quote != null && line.indexOf(quote) >= 0);
        }

        private Dialect dialect(String line, char delimiter) {
            boolean padded = format.header() && line.contains(delimiter + " ");
            for (int i = line.indexOf(delimiter); padded && i >= 0; i = line.indexOf(delimiter, i + 1)) {
                padded = i + 1 == line.length() || line.charAt(i + 1) == ' ';
            }
            return new Dialect(format, delimiter, padded && delimiter != ' ');
        }

        private Candidate reading(TableStart start) {
            boolean byPosition = !format.columns().isEmpty();
            List<List<String>> rows = firstRows(start, byPosition ? Limits.MAX_HEADER_LINES : 1);
            List<String> cells = rows.isEmpty() ? List.of() : rows.getFirst();
            int filled = (int) cells.stream().filter(cell -> !cell.isBlank()).count();
            if (byPosition) {
                return new Candidate(
                        start, (int) rows.stream().filter(this::fitsColumns).count(), 0, cells.size(), filled);
            }
            return new Candidate(
                    start, expected.recognised(cells), expected.missing(cells).size(), cells.size(), filled);
        }

        private boolean fitsColumns(List<String> row) {
            int declared = Columns.declared(format).size();
            return Columns.isOpenEnded(format) ? row.size() >= declared : row.size() == declared;
        }

        /** As many as can be split this way. */
        private List<List<String>> firstRows(TableStart start, int most) {
            List<List<String>> found = new ArrayList<>();
            StringReader text = new StringReader(top.substring(start.offset));
            try (CsvReader<Rows> parser = start.dialect.parser(text, new Rows(start.dialect))) {
                parser.stream().limit(most).forEach(row -> found.add(row.from(0)));
                return found;
            } catch (CsvParseException | IOException e) {
                return found;
            }
        }
    }
}
