package io.nifigraflo.value;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The offset that a zone's name stands for. Java takes a name for a region, so that EST in July would be New York's
 * summer time, and IST whichever of India, Ireland and Israel it finds first.
 */
final class ZoneNames {
    private static final Pattern WORD = Pattern.compile("(?<![A-Za-z])(?:[A-Z]{1,4}|[a-z]{3,4})(?![A-Za-z])");

    /** CST, IST and AST are left out, as each is in common use for several offsets. */
    private static final Map<String, ZoneOffset> ABBREVIATIONS = table("""
            -10:00 HST
            -09:00 AKST HDT
            -08:00 PST AKDT
            -07:00 MST PDT
            -06:00 MDT
            -05:00 EST CDT
            -04:00 EDT
            -03:30 NST
            -03:00 ADT BRT ART
            -02:30 NDT
            +00:00 UTC GMT UT WET
            +01:00 CET BST WEST WAT
            +02:00 CEST EET CAT SAST
            +03:00 EEST EAT MSK IDT
            +05:00 PKT
            +07:00 WIB ICT
            +08:00 AWST HKT SGT WITA
            +09:00 JST KST WIT
            +09:30 ACST
            +10:00 AEST
            +10:30 ACDT
            +11:00 AEDT
            +12:00 NZST
            +13:00 NZDT
            """);

    /** As in Eastern Daylight Time, and Eastern Time. */
    private static final List<DateTimeFormatter> FULL_NAMES =
            List.of(DateTimeFormatter.ofPattern("zzzz", Locale.US), DateTimeFormatter.ofPattern("vvvv", Locale.US));

    private static final List<String> REGIONS = List.of("ET", "CT", "MT", "PT");

    private ZoneNames() {}

    private static Map<String, ZoneOffset> table(String lines) {
        Map<String, ZoneOffset> offsets = new HashMap<>();
        lines.lines()
                .map(line -> List.of(line.split(" ")))
                .forEach(words ->
                        words.stream().skip(1).forEach(name -> offsets.put(name, ZoneOffset.of(words.getFirst()))));
        return Map.copyOf(offsets);
    }

    /** The offset of this time, in whose text Java found this zone; null if the text does not settle it. */
    static @Nullable ZoneOffset offset(String text, LocalDateTime time, ZoneId zone) {
        List<String> words = WORD.matcher(text)
                .results()
                .map(MatchResult::group)
                .map(word -> word.toUpperCase(Locale.ROOT))
                .toList();
        boolean hasId = zone.getId().contains("/") && contains(text, zone.getId());
        boolean isRegion = hasId || words.stream().anyMatch(REGIONS::contains);
        List<ZoneOffset> named = zone.getRules().getValidOffsets(time).stream()
                .filter(offset -> isRegion || hasFullName(text, ZonedDateTime.ofStrict(time, offset, zone)))
                .toList();
        if (isRegion || !named.isEmpty()) {
            return named.size() == 1 ? named.getFirst() : null;
        }
        if (zone.normalized() instanceof ZoneOffset fixed && contains(text, zone.getId())) {
            return fixed;
        }
        return words.stream()
                .filter(ABBREVIATIONS::containsKey)
                .findFirst()
                .map(ABBREVIATIONS::get)
                .orElse(null);
    }

    private static boolean hasFullName(String text, ZonedDateTime time) {
        return FULL_NAMES.stream().anyMatch(name -> contains(text, name.format(time)));
    }

    private static boolean contains(String text, String name) {
        return text.toUpperCase(Locale.ROOT).contains(name.toUpperCase(Locale.ROOT));
    }
}
