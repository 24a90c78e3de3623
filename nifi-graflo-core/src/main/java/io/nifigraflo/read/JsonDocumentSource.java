package io.nifigraflo.read;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.nifigraflo.value.BadValueException;
import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads JSON: each item of a top-level array, and each top-level object, is a record. */
final class JsonDocumentSource implements RecordSource {
    private final Recorder text;
    private final JsonParser parser;
    private final JsonValues values;
    private boolean inArray;

    JsonDocumentSource(Reader text, JsonLimits limits) throws IOException {
        this.text = new Recorder(text, limits.chars());
        this.parser = JsonValues.FACTORY.createParser(this.text);
        this.values = new JsonValues(limits);
    }

    @Override
    public @Nullable SourceRecord next() throws IOException {
        try {
            JsonToken token = parser.nextToken();
            while (token == (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
                inArray = !inArray;
                token = parser.nextToken();
            }
            return token == null ? null : item();
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation() == null ? parser.currentLocation() : e.getLocation();
            throw new IOException(
                    "line " + at.getLineNr() + ", column " + at.getColumnNr() + ": " + JsonValues.describe(e), e);
        } catch (IOException e) {
            throw TextReader.atLine(parser.currentLocation().getLineNr(), e);
        }
    }

    private SourceRecord item() throws IOException {
        JsonLocation start = parser.currentTokenLocation();
        text.keepFrom(start.getCharOffset());
        try {
            return Faults.record(values.read(parser));
        } catch (BadValueException e) {
            while (parser.getParsingContext().getNestingDepth() > (inArray ? 1 : 0)) {
                parser.nextToken();
            }
            String item = text.keptUpTo(parser.currentLocation().getCharOffset());
            return Faults.unreadable(item.strip(), start.getLineNr(), e.getMessage());
        }
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }

    /** Keeps the text of the current record, in case it turns out faulty, and bounds its size. */
    private static final class Recorder extends Reader {
        private final Reader text;
        private final int limit;
        private char[] kept = new char[0];
        private int length;
        private long keptFrom;
        private long neededFrom;

        Recorder(Reader text, int limit) {
            this.text = text;
            this.limit = limit;
        }

        void keepFrom(long offset) {
            neededFrom = offset;
        }

        String keptUpTo(long offset) {
            int start = (int) (neededFrom - keptFrom);
            return new String(kept, start, Math.min(length, (int) (offset - keptFrom)) - start);
        }

        @Override
        public int read(char[] target, int offset, int most) throws IOException {
            int unneeded = (int) (neededFrom - keptFrom);
            if (unneeded > 0) {
                length -= unneeded;
                System.arraycopy(kept, unneeded, kept, 0, length);
                keptFrom = neededFrom;
            }
            if (length > limit) {
                throw new IOException(
                        Faults.tooLarge(limit) + "; only the items of a top-level array are read one by one");
            }
            int count = text.read(target, offset, most);
            if (count > 0) {
                if (length + count > kept.length) {
                    kept = Arrays.copyOf(kept, Math.min(length * 2, limit) + count);
                }
                System.arraycopy(target, offset, kept, length, count);
                length += count;
            }
            return count;
        }

        @Override
        public void close() throws IOException {
            text.close();
        }
    }
}
