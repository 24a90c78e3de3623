package io.nifigraflo.graph;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Vertex keys of storage format 1. A change here would double every stored graph. */
public final class VertexKeys {
    /** The identity field whose value is the key itself. */
    public static final String KEY_FIELD = "_key";

    private static final int MAX_LENGTH = 254;
    private static final String LETTERS_AND_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    private static final boolean[] UNESCAPED = asciiSet(LETTERS_AND_DIGITS + "_-.@");
    private static final boolean[] LEGAL = asciiSet(LETTERS_AND_DIGITS + "_-.@()+,=;$!*'%:");
    private static final Pattern UNSHORTENED = Pattern.compile("([\\w.@,-]|=[0-9A-F]{2})+");
    private static final HexFormat ESCAPE_DIGITS = HexFormat.of().withUpperCase();

    private VertexKeys() {}

    /** The key of an identity with one scalar value. */
    public static String of(Object value) {
        return shortened(escaped(Values.text(value)));
    }

    /** The key of an identity, given its scalar values in the declared order. An absent one is an empty part. */
    public static String ofAll(List<? extends @Nullable Object> values) {
        StringBuilder key = new StringBuilder();
        for (int i = 0; i < values.size(); i++) {
            Object value = values.get(i);
            key.append(i == 0 ? "" : ",").append(value == null ? "" : escaped(Values.text(value)));
        }
        return shortened(key.toString());
    }

    /** The texts that a key was made of. Empty if it was shortened, or is none of ours. */
    public static List<String> parts(String key) {
        if (!isLegal(key) || !UNSHORTENED.matcher(key).matches()) {
            return List.of();
        }
        return Stream.of(key.split(",", -1))
                .map(part -> URLDecoder.decode(part.replace('=', '%'), StandardCharsets.UTF_8))
                .toList();
    }

    /** Whether this text may be a key, in any store. */
    public static boolean isLegal(String key) {
        return !key.isEmpty() && key.length() <= MAX_LENGTH && consistsOf(key, LEGAL);
    }

    private static String escaped(String text) {
        if (consistsOf(text, UNESCAPED)) {
            return text;
        }
        StringBuilder escaped = new StringBuilder(text.length() + 16);
        for (byte unit : text.getBytes(StandardCharsets.UTF_8)) {
            if (unit >= 0 && UNESCAPED[unit]) {
                escaped.append((char) unit);
            } else {
                ESCAPE_DIGITS.toHexDigits(escaped.append('='), unit);
            }
        }
        return escaped.toString();
    }

    private static String shortened(String key) {
        return key.length() <= MAX_LENGTH ? key : "!" + Sha256.hex(key.getBytes(StandardCharsets.US_ASCII));
    }

    private static boolean consistsOf(String text, boolean[] allowed) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= allowed.length || !allowed[c]) {
                return false;
            }
        }
        return true;
    }

    private static boolean[] asciiSet(String members) {
        boolean[] set = new boolean[128];
        members.chars().forEach(member -> set[member] = true);
        return set;
    }
}
