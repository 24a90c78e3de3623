package io.nifigraflo.cli.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.Writer;
import java.util.regex.Pattern;

/** The one dialect of all exports: RFC 4180 with line feeds. No value is an empty cell without quotes. */
final class Csv {
    private static final Pattern BARE = Pattern.compile("[\\w.:-]+");

    /** Some readers trim a cell without quotes, or split it at a semicolon. */
    private static final QuoteStrategy ALL_BUT_WORDS = new QuoteStrategy() {
        @Override
        public boolean quoteEmpty(int line, int field) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int field, String value) {
            return !BARE.matcher(value).matches();
        }
    };

    private Csv() {}

    static CsvWriter writer(Writer out) {
        return CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(ALL_BUT_WORDS)
                .build(out);
    }
}
