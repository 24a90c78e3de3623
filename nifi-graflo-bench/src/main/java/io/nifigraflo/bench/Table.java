package io.nifigraflo.bench;

import io.nifigraflo.flowfile.Attributes;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Made-up CSV data, the same at each run. No vertex of the objects and no edge occurs twice.
 *
 * @param resource the one in the manifest that maps it
 * @param row the text of a row, given its number from 0
 */
record Table(String resource, String header, int rows, IntFunction<String> row) {
    /** Each id of the links table is named in about so many rows. */
    static final int LINKS_PER_ID = 10;

    private static final List<String> TYPES = List.of("Author", "Book", "Press");
    private static final List<String> WORDS =
            List.of("Amber", "Bramble", "Cobalt", "Driftwood", "Evergreen", "Foxglove", "Granite");
    private static final int FIRST_ID = 10_000_000;
    private static final int DAYS = 20_000;
    private static final int LARGEST_NUMBER = 100_000;
    private static final int STAFF_PER_TEAM = 100;
    private static final long SOME_PRIME = 15_485_863;
    private static final long ANOTHER_PRIME = 32_452_843;

    /** A relation, with the positions of its ends' types. */
    private record Relation(int source, String name, int target) {}

    private static final List<Relation> RELATIONS = List.of(
            new Relation(0, "WROTE", 1),
            new Relation(0, "MENTORS", 0),
            new Relation(0, "SIGNED_WITH", 2),
            new Relation(2, "PRINTED", 1));

    /** Three types in turn, each filling five of the nine columns. */
    static Table objects(int rows) {
        return new Table("objects", "id,type,name,born,email,isbn,genre,city,founded", rows, Table::object);
    }

    private static String object(int number) {
        String word = WORDS.get(number % WORDS.size());
        int id = FIRST_ID + number;
        int year = 1900 + number % 97;
        return id + "," + TYPES.get(number % TYPES.size()) + ","
                + switch (number % TYPES.size()) {
                    case 0 -> name(number) + "," + day(number) + ",author" + id + "@example.org,,,,";
                    case 1 -> "The " + word + " Almanac " + number + ",,,000-0-" + id + "-0,Natural history,,";
                    default -> word + " Lantern Editions " + number + ",,,,,Upper " + word + " Harbour," + year;
                };
    }

    /** Edges between the rows of {@link #objects}, which name their ends by id alone. */
    static Table relations(int rows, int objects) {
        int perType = objects / TYPES.size();
        return new Table("relations", "source_type,source_id,relation,target_type,target_id", rows, number -> {
            Relation relation = RELATIONS.get(number % RELATIONS.size());
            int nth = number / RELATIONS.size();
            return end(relation.source(), nth % perType) + "," + relation.name() + ","
                    + end(relation.target(), scatter(nth, perType));
        });
    }

    private static String end(int type, int nth) {
        return TYPES.get(type) + "," + (FIRST_ID + nth * TYPES.size() + type);
    }

    /** Each row describes an edge and both of its ends. */
    static Table links(int rows) {
        int ids = rows / LINKS_PER_ID;
        String header = "source_type,source_id,source_note,target_type,target_id,target_note,relation,since,messages";
        return new Table("links", header, rows, number -> {
            int source = number % ids;
            int target = scatter(number, ids);
            return "service,s" + source + ",Billing worker " + source + ",queue,q" + target + ",Order events " + target
                    + (number % 3 == 0 ? ",writes," : ",reads,") + day(number) + "," + scatter(number, LARGEST_NUMBER);
        });
    }

    static Table members(int rows) {
        return new Table(
                "members",
                "id,name,email,joined,points",
                rows,
                number -> member(number) + "," + name(number) + "," + email(number) + "," + day(number) + ","
                        + scatter(number, LARGEST_NUMBER));
    }

    /** Edges between {@link #members} that are drawn at random, and named by id or by email. */
    static Table follows(int rows, int members, boolean byEmail) {
        long[] pairs = new Random(1)
                .longs(0, (long) members * members)
                .filter(pair -> pair / members != pair % members)
                .distinct()
                .limit(rows)
                .toArray();
        IntFunction<String> end = byEmail ? Table::email : Table::member;
        return new Table(
                byEmail ? "follows_by_email" : "follows",
                "follower,followed",
                rows,
                number ->
                        end.apply((int) (pairs[number] / members)) + "," + end.apply((int) (pairs[number] % members)));
    }

    private static String member(int number) {
        return "m" + (FIRST_ID + number);
    }

    private static String email(int number) {
        return member(number) + "@example.org";
    }

    /** Each row gives an employee, and an edge to a team. Those who are {@code promoted} earn more in another team. */
    static Table staff(int rows, IntPredicate promoted) {
        int teams = teams(rows);
        return new Table("staff", "id,name,hired,salary,team", rows, number -> {
            int step = promoted.test(number) ? 1 : 0;
            return (FIRST_ID + number) + "," + name(number) + "," + day(number) + ","
                    + (scatter(number, LARGEST_NUMBER) + step) + ",t" + (scatter(number, teams) + step) % teams;
        });
    }

    static int teams(int staff) {
        return Math.max(2, staff / STAFF_PER_TEAM);
    }

    private static String name(int number) {
        return WORDS.get(number % WORDS.size()) + " Quillfeather " + number;
    }

    private static LocalDate day(int number) {
        return LocalDate.ofEpochDay(scatter(number, DAYS));
    }

    /** Sets each counter again and again, to the row's number. */
    static Table counters(int rows, int counters) {
        return new Table("counters", "id,value", rows, number -> number % counters + "," + number);
    }

    /** A far-off position, and another one each time that the number comes round to the same remainder. */
    private static int scatter(int number, int size) {
        return (int) (((number % size) * SOME_PRIME + (number / size + 1) * ANOTHER_PRIME) % size);
    }

    /** The same rows, in so many tables. */
    List<Table> inParts(int count) {
        return IntStream.range(0, count)
                .mapToObj(part -> {
                    int first = (int) ((long) rows * part / count);
                    int end = (int) ((long) rows * (part + 1) / count);
                    return new Table(resource, header, end - first, number -> row.apply(first + number));
                })
                .toList();
    }

    Input writeTo(Path folder) throws IOException {
        Path file = folder.resolve(resource + "-" + rows + ".csv");
        try (Writer out = Files.newBufferedWriter(file)) {
            out.append(header).append('\n');
            for (int number = 0; number < rows; number++) {
                out.append(row.apply(number)).append('\n');
            }
        }
        return new Input(file, Map.of(Attributes.FILENAME, resource + ".csv", Attributes.RESOURCE, resource));
    }
}
