package io.nifigraflo.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.fault.Limits;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.text.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Builds {@linkplain Values values} from JSON. An instance serves one file. */
public final class JsonValues {
    /** Sizes are limited per record, here and by the readers, so that the messages can say what to do. */
    public static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    /** Any number of this many characters has few enough digits for a double. */
    static final int SHORT_NUMBER = 16;

    private static final Pattern PARSER_DETAILS =
            Pattern.compile(" \\((?:for|start marker) .*|: enable `.*|\\R.*", Pattern.DOTALL);

    private final JsonLimits limits;
    private final JsonShapes shapes = new JsonShapes();
    private final CompactJson compact = new CompactJson(shapes);
    /** The values of the objects and lists that are open. */
    private @Nullable Object[] stack = new Object[32];

    private int top;
    private int valuesLeft;

    public JsonValues(JsonLimits limits) {
        this.limits = limits;
    }

    /**
     * The one value that this text holds.
     *
     * @throws BadValueException if it is not JSON, or is past a limit
     */
    public static @Nullable Object parse(String json) {
        return parse(json, JsonLimits.GRAPH);
    }

    /** The same for text that we wrote ourselves, to which no limit on input applies. */
    public static @Nullable Object parseOwn(String json) {
        return parse(json, new JsonLimits(Integer.MAX_VALUE, Integer.MAX_VALUE, 2 * Limits.MAX_DEPTH));
    }

    private static @Nullable Object parse(String json, JsonLimits limits) {
        try (JsonParser parser = FACTORY.createParser(json)) {
            if (parser.nextToken() == null) {
                throw new BadValueException("not valid JSON: it is empty");
            }
            Object value = new JsonValues(limits).read(parser);
            if (parser.nextToken() != null) {
                throw new BadValueException("not valid JSON: more text follows the value");
            }
            return value;
        } catch (JsonProcessingException e) {
            throw new BadValueException(describe(e));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What the parser found, without its advice to programmers. */
    public static String describe(JsonProcessingException e) {
        if (e instanceof StreamConstraintsException) {
            return tooDeep();
        }
        return "not valid JSON: "
                + PARSER_DETAILS.matcher(e.getOriginalMessage()).replaceFirst("");
    }

    private static String tooDeep() {
        return "nested more than " + Limits.MAX_DEPTH + " levels deep";
    }

    /**
     * The value that starts at the parser's current token.
     *
     * @throws BadValueException if the JSON is valid so far but cannot be a value; the parser then stands within it
     */
    @Nullable
    public Object read(JsonParser parser) throws IOException {
        top = 0;
        valuesLeft = limits.values();
        return value(parser, parser.currentToken(), shapes.start(), 1);
    }

    /** The record on a line that is not empty, or null if it takes a parser to read it. */
    public @Nullable Fields readCompact(char[] line, int start, int length) {
        return compact.read(line, start, length);
    }

    private @Nullable Object value(JsonParser parser, JsonToken token, JsonShapes.Shape owner, int depth)
            throws IOException {
        if (--valuesLeft < 0) {
            throw new BadValueException("more than " + limits.values() + " values in one record");
        }
        if (token == JsonToken.VALUE_STRING) {
            return wellFormed(parser.getText());
        }
        if (token.isStructStart() && depth > limits.depth()) {
            throw new BadValueException(tooDeep());
        }
        return switch (token) {
            case START_OBJECT -> object(parser, owner.inner(), depth);
            case START_ARRAY -> list(parser, owner, depth);
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser, token);
            case VALUE_TRUE -> true;
            case VALUE_FALSE -> false;
            default -> null;
        };
    }

    private Fields object(JsonParser parser, JsonShapes.Shape empty, int depth) throws IOException {
        int bottom = top;
        JsonShapes.Shape shape = empty;
        for (JsonShapes.Shape next = shape.next(parser); next != null; next = shape.next(parser)) {
            shape = next;
            push(value(parser, parser.nextToken(), shape, depth + 1));
        }
        return new Fields(shape.names(), popFrom(bottom));
    }

    private List<@Nullable Object> list(JsonParser parser, JsonShapes.Shape owner, int depth) throws IOException {
        int bottom = top;
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            push(value(parser, token, owner, depth + 1));
        }
        return Arrays.<@Nullable Object>asList(popFrom(bottom));
    }

    private void push(@Nullable Object value) {
        if (top == stack.length) {
            stack = Arrays.copyOf(stack, top * 2);
        }
        stack[top++] = value;
    }

    private @Nullable Object[] popFrom(int bottom) {
        @Nullable Object[] values = Arrays.copyOfRange(stack, bottom, top);
        Arrays.fill(stack, bottom, top, null);
        top = bottom;
        return values;
    }

    /** Python writes {@code NaN} for a missing value. */
    private static @Nullable Number number(JsonParser parser, JsonToken token) throws IOException {
        int length = parser.getTextLength();
        if (token == JsonToken.VALUE_NUMBER_INT && length <= SHORT_NUMBER) {
            return parser.getLongValue();
        }
        if (parser.isNaN()) {
            if (Double.isNaN(parser.getDoubleValue())) {
                return null;
            }
            throw new BadValueException(parser.getText() + " is not a number that JSON allows");
        }
        if (length <= SHORT_NUMBER) {
            double number = parser.getDoubleValue();
            if (Double.isFinite(number) && Math.abs(number) >= Double.MIN_NORMAL) {
                return number;
            }
        }
        try {
            if (length <= Values.MAX_DIGITS + 1) {
                return Values.number(new BigDecimal(parser.getText()));
            }
        } catch (NumberFormatException e) {
            throw tooLong(parser);
        }
        throw tooLong(parser);
    }

    /** What {@link #number} gives for digits without an exponent, unless they are a short whole number. */
    static Number plainDecimal(String text) {
        double number = text.length() <= SHORT_NUMBER ? Double.parseDouble(text) : 0;
        return number != 0 ? (Number) number : Values.number(new BigDecimal(text));
    }

    private static BadValueException tooLong(JsonParser parser) throws IOException {
        return new BadValueException(
                "the number " + Names.quoted(parser.getText()) + " has more than " + Values.MAX_DIGITS + " digits");
    }

    /** An escape can spell half a character, which no database would store as it is. */
    public static String wellFormed(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isSurrogate(c) && !(++i < text.length() && Character.isSurrogatePair(c, text.charAt(i)))) {
                throw new BadValueException(
                        "the escape \\u" + Integer.toHexString(c) + " is half a character (an unpaired surrogate)");
            }
        }
        return text;
    }
}
