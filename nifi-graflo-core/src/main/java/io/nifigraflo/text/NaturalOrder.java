package io.nifigraflo.text;

import java.util.regex.Pattern;

/** The order of file names in which {@code part9} comes before {@code part10}. */
public final class NaturalOrder {
    private static final Pattern NUMBER = Pattern.compile("[0-9]+");
    private static final int LONGEST_NAME = 255;

    private NaturalOrder() {}

    /** Sorts as text in that order. */
    public static String key(String name) {
        return NUMBER.matcher(name)
                .replaceAll(number ->
                        "0".repeat(Math.max(0, LONGEST_NAME - number.group().length())) + number.group());
    }

    /** The same for all names that differ only in their numbers. */
    public static String series(String name) {
        return NUMBER.matcher(name).replaceAll("0");
    }
}
