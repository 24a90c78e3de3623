package io.nifigraflo.value;

import java.time.Month;
import java.time.Year;
import org.jspecify.annotations.Nullable;

/** Reads the spellings that most programs write, such as 2031-05-02 and 2031-05-02T17:48:39Z, without a regex. */
final class PlainDates {
    private static final int DATE = "2031-05-02".length();
    private static final int DATE_AND_TIME = "2031-05-02T17:48:39".length();

    private PlainDates() {}

    /** The text as it is stored. Null for any other spelling, and for a date that does not exist. */
    static @Nullable String read(String text) {
        int length = text.length();
        boolean hasTime = length == DATE_AND_TIME || (length == DATE_AND_TIME + 1 && text.endsWith("Z"));
        if (!(length == DATE || (hasTime && isTime(text))) || !isDate(text)) {
            return null;
        }
        return hasTime ? text.replace(' ', 'T') : text;
    }

    private static boolean isDate(String text) {
        int century = twoDigits(text, 0);
        int year = twoDigits(text, 2);
        int month = twoDigits(text, 5);
        int day = twoDigits(text, 8);
        return text.charAt(4) == '-'
                && text.charAt(7) == '-'
                && Math.max(century, year) <= 99
                && Math.min(month, day) >= 1
                && month <= 12
                && day <= Month.of(month).length(Year.isLeap(century * 100L + year));
    }

    private static boolean isTime(String text) {
        return (text.charAt(DATE) == 'T' || text.charAt(DATE) == ' ')
                && text.charAt(13) == ':'
                && text.charAt(16) == ':'
                && twoDigits(text, 11) <= 23
                && Math.max(twoDigits(text, 14), twoDigits(text, 17)) <= 59;
    }

    /** More than 99 if these are not two digits. */
    private static int twoDigits(String text, int position) {
        int tens = text.charAt(position) - '0';
        int ones = text.charAt(position + 1) - '0';
        return Math.min(tens, ones) < 0 || Math.max(tens, ones) > 9 ? Integer.MAX_VALUE : tens * 10 + ones;
    }
}
