package io.nifigraflo.read;

import java.util.List;

/** What a resource wants of a table, by which the reader finds the header row and the delimiter. */
public interface ExpectedColumns {

    /** Wants nothing in particular. */
    ExpectedColumns ANY = new ExpectedColumns() {
        @Override
        public int recognised(List<String> header) {
            return 0;
        }

        @Override
        public List<String> missing(List<String> header) {
            return List.of();
        }
    };

    /** How many of these names the resource reads. */
    int recognised(List<String> header);

    default boolean reads(String column) {
        return recognised(List.of(column)) > 0;
    }

    /** The id, type and relation columns without which no row can be mapped, and which this header lacks. */
    List<String> missing(List<String> header);
}
