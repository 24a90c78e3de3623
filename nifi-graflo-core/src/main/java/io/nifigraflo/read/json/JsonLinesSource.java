package io.nifigraflo.read.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.fault.Limits;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.json.JsonLimits;
import io.nifigraflo.json.JsonValues;
import io.nifigraflo.read.Ending;
import io.nifigraflo.read.Faults;
import io.nifigraflo.read.RecordSource;
import io.nifigraflo.read.SourceRecord;
import io.nifigraflo.read.TextFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Reads JSON Lines. Each line is parsed alone, so that a broken one costs no other. */
public final class JsonLinesSource implements RecordSource {
    private final TextFile text;
    private final JsonLimits limits;
    private final JsonValues values;
    /** The records of the current line. Files that were joined without a line break have two on one. */
    private final Deque<SourceRecord> pending = new ArrayDeque<>();

    private char[] buffer = new char[16_384];
    private int start;
    private int end;
    private long line;
    private boolean afterCarriageReturn;
    private boolean lineIsBroken;

    public JsonLinesSource(TextFile text, JsonLimits limits) {
        this.text = text;
        this.limits = limits;
        this.values = new JsonValues(limits);
    }

    @Override
    public @Nullable SourceRecord next() throws IOException {
        advance(false);
        return pending.poll();
    }

    @Override
    public void skip() throws IOException {
        advance(true);
        pending.poll();
    }

    /** Goes on to a line with a record, unless one is pending. With {@code skips}, a line that is one object is not parsed. */
    private void advance(boolean skips) throws IOException {
        boolean hasSkipped = false;
        while (pending.isEmpty() && !hasSkipped) {
            int length = measureLine();
            boolean terminated = start + length < end;
            if (length == 0 && !terminated) {
                return;
            }
            if (length > 0 || !afterCarriageReturn || buffer[start] != '\n') {
                line++;
            }
            hasSkipped = skips && isOneObject(length);
            if (length > 0 && !hasSkipped) {
                parse(length);
            }
            afterCarriageReturn = terminated && buffer[start + length] == '\r';
            start += terminated ? length + 1 : length;
        }
    }

    /** Another record on the line would begin after a closing brace, where ours have only a comma or a bracket. */
    private boolean isOneObject(int length) {
        int last = start + length - 1;
        for (int i = start; i < last; i++) {
            if (buffer[i] == '}' && buffer[i + 1] != ',' && buffer[i + 1] != ']' && buffer[i + 1] != '}') {
                return false;
            }
        }
        return length > 1 && buffer[start] == '{' && buffer[last] == '}';
    }

    @Override
    public Ending ending() {
        return Ending.ofLines(text.endsWithLineBreak(), lineIsBroken);
    }

    private void parse(int length) throws IOException {
        lineIsBroken = false;
        String fault;
        try {
            Fields compact = values.readCompact(buffer, start, length);
            if (compact != null) {
                pending.add(Faults.record(compact));
            } else {
                parseAnyJson(length);
            }
            return;
        } catch (JsonProcessingException e) {
            fault = JsonValues.describe(e);
            lineIsBroken = true;
        } catch (BadValueException e) {
            fault = e.getMessage();
        }
        pending.clear();
        pending.add(Faults.unreadable(new String(buffer, start, length), line, fault));
    }

    private void parseAnyJson(int length) throws IOException {
        try (JsonParser parser = JsonValues.FACTORY.createParser(buffer, start, length)) {
            while (parser.nextToken() != null) {
                pending.add(Faults.record(values.read(parser)));
                if (pending.size() > Limits.MAX_RECORD_VALUES) {
                    throw new BadValueException("more than " + Limits.MAX_RECORD_VALUES + " records on one line");
                }
            }
        }
    }

    /** Brings the whole line that begins at {@code start} into the buffer. Returns its length without the break. */
    private int measureLine() throws IOException {
        int length = 0;
        do {
            length = lineBreak(buffer, start + length, end) - start;
            if (length > limits.chars()) {
                throw new IOException("line " + (line + 1) + ": " + Faults.tooLarge(limits.chars()));
            }
        } while (start + length == end && fill());
        return length;
    }

    private static int lineBreak(char[] chars, int from, int to) {
        for (int i = from; i < to; i++) {
            char c = chars[i];
            if (c <= '\r' && (c == '\n' || c == '\r')) {
                return i;
            }
        }
        return to;
    }

    private boolean fill() throws IOException {
        if (start > 0) {
            System.arraycopy(buffer, start, buffer, 0, end - start);
            end -= start;
            start = 0;
        } else if (end == buffer.length) {
            buffer = Arrays.copyOf(buffer, Math.min(end * 2, limits.chars() + 1));
        }
        try {
            int count = text.read(buffer, end, buffer.length - end);
            end += Math.max(0, count);
            return count > 0;
        } catch (IOException e) {
            throw TextFile.atLine(line + 1, e);
        }
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
