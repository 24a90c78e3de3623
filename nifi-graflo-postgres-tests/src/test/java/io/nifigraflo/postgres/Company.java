package io.nifigraflo.postgres;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Makes random changes to the tables of {@code tables.sql}. Ids are few, so that deleted ones come back. */
final class Company {
    private static final List<String> WORDS = List.of("Ada", "O'Neil", "Işık", "浙江", "a \"b\"", "x\\y", "1,5\n2", "😀");

    private final Connection connection;
    private final Random random;
    private int marks;

    private enum Table {
        DEPARTMENT(60),
        EMPLOYEE(3000),
        PROJECT(300);

        private final int ids;

        Table(int ids) {
            this.ids = ids;
        }
    }

    Company(Connection connection, long seed) throws SQLException {
        this.connection = connection;
        random = new Random(seed);
        connection.setAutoCommit(false);
    }

    /** Runs this many statements that each change at least one row, in transactions of random length. */
    void change(int count) throws SQLException {
        int made = 0;
        while (made < count) {
            int choice = random.nextInt(100);
            int rows;
            if (choice < 60) {
                rows = changeEmployee();
            } else if (choice < 90) {
                rows = changeAssignment();
            } else {
                rows = choice < 98 ? changeProject() : changeDepartment();
            }
            made += Math.min(rows, 1);
            if (random.nextInt(10) == 0) {
                connection.commit();
            }
        }
        connection.commit();
    }

    private int changeEmployee() throws SQLException {
        Table table = Table.EMPLOYEE;
        return switch (random.nextInt(12)) {
            case 0, 1, 2, 3 ->
                update(
                        "INSERT INTO employee VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                        anyId(table),
                        text(),
                        orNull(text()),
                        orNull(salary()),
                        orNull(date()),
                        orNull(time()),
                        longText(),
                        orNull(storedId(Table.DEPARTMENT)),
                        orNull(storedId(table)));
            case 4 -> set(table, "phone", orNull(text()));
            case 5 -> set(table, "salary", orNull(salary()));
            case 6 ->
                random.nextBoolean() ? set(table, "hired_on", orNull(date())) : set(table, "seen_at", orNull(time()));
            case 7 -> set(table, "bio", longText());
            case 8 -> set(table, "dept_id", orNull(storedId(Table.DEPARTMENT)));
            case 9 -> set(table, "manager_id", orNull(storedId(table)));
            // Under the default replica identity, an untouched bio would be in no event of the new key.
            case 10 -> changeKey(table, ", bio = bio || '.'");
            default -> delete(table);
        };
    }

    private int changeAssignment() throws SQLException {
        Integer employee = storedId(Table.EMPLOYEE);
        Integer project = storedId(Table.PROJECT);
        if (employee == null || project == null) {
            return 0;
        }
        return switch (random.nextInt(6)) {
            case 0 -> update("DELETE FROM assignment WHERE employee_id = ?", employee);
            case 1 -> update("UPDATE assignment SET task = ? WHERE employee_id = ?", orNull(text()), employee);
            default ->
                update(
                        "INSERT INTO assignment VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                        employee,
                        project,
                        orNull(text()));
        };
    }

    private int changeProject() throws SQLException {
        Table table = Table.PROJECT;
        BigDecimal budget = new BigDecimal(new BigInteger(random.nextInt(1, 90), random), random.nextInt(8));
        return switch (random.nextInt(8)) {
            case 0, 1, 2 ->
                update("INSERT INTO project VALUES (?, ?, ?) ON CONFLICT DO NOTHING", anyId(table), budget, longText());
            case 3, 4 -> set(table, "budget", orNull(budget));
            case 5 -> set(table, "brief", longText());
            case 6 -> changeKey(table, "");
            default -> delete(table);
        };
    }

    private int changeDepartment() throws SQLException {
        Table table = Table.DEPARTMENT;
        return switch (random.nextInt(8)) {
            case 0, 1, 2, 3 ->
                update("INSERT INTO department VALUES (?, ?) ON CONFLICT DO NOTHING", anyId(table), text());
            case 4, 5 -> set(table, "name", text());
            case 6 -> changeKey(table, "");
            default -> delete(table);
        };
    }

    private int set(Table table, String column, @Nullable Object value) throws SQLException {
        return update("UPDATE " + table + " SET " + column + " = ? WHERE id = ?", value, storedId(table));
    }

    private int changeKey(Table table, String alsoSet) throws SQLException {
        int id = anyId(table);
        return update(
                "UPDATE %1$s SET id = ?%2$s WHERE id = ? AND NOT EXISTS (SELECT FROM %1$s WHERE id = ?)"
                        .formatted(table, alsoSet),
                id,
                storedId(table),
                id);
    }

    private int delete(Table table) throws SQLException {
        return update("DELETE FROM " + table + " WHERE id = ?", storedId(table));
    }

    private int update(String sql, @Nullable Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            return statement.executeUpdate();
        }
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
        connection.commit();
    }

    /** Puts a message into the log, and returns a text that only its event contains. */
    String mark() throws SQLException {
        String prefix = "mark-" + marks++ + "-";
        execute("SELECT pg_logical_emit_message(true, '" + prefix + "', '')");
        return prefix;
    }

    private int anyId(Table table) {
        return random.nextInt(table.ids);
    }

    /** Null if the table has no id as high as a random one. */
    private @Nullable Integer storedId(Table table) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("SELECT min(id) FROM " + table + " WHERE id >= ?")) {
            query.setInt(1, anyId(table));
            try (ResultSet row = query.executeQuery()) {
                row.next();
                return row.getObject(1, Integer.class);
            }
        }
    }

    private @Nullable Object orNull(@Nullable Object value) {
        return random.nextInt(5) == 0 ? null : value;
    }

    private String text() {
        return WORDS.get(random.nextInt(WORDS.size())) + " " + random.nextInt(1000);
    }

    /** Long enough to be TOASTed in one case of three. */
    private @Nullable Object longText() {
        return random.nextInt(3) == 0 ? text().repeat(500) : orNull(text());
    }

    private BigDecimal salary() {
        return BigDecimal.valueOf(random.nextInt(-100_000, 100_000_000), 2);
    }

    private LocalDate date() {
        return LocalDate.ofEpochDay(random.nextInt(-20_000, 30_000));
    }

    private LocalDateTime time() {
        return LocalDateTime.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000) * 1000, ZoneOffset.UTC);
    }
}
