package io.nifigraflo.server;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.UUID;
import org.hsqldb.Database;
import org.hsqldb.jdbc.JDBCDriver;
import org.hsqldb.server.Server;

/** The SQL database of the example {@code sql-to-graph}, served by HSQLDB on loopback. */
final class Shop implements AutoCloseable {
    private final Server server = new Server();

    Shop() throws IOException, SQLException {
        server.setAddress("127.0.0.1");
        server.setPort(0);
        server.setSilent(true);
        server.setDatabaseName(0, "shop");
        server.setDatabasePath(0, "mem:" + UUID.randomUUID() + ";user=shop;password=secret");
        server.start();
        execute(Files.readString(Distribution.example("sql-to-graph").resolve("shop.sql")));
    }

    void execute(String script) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url(), "shop", "secret");
                Statement statement = connection.createStatement()) {
            for (String command : script.strip().split(";")) {
                statement.execute(command);
            }
        }
    }

    /** What the template needs to read it. */
    Map<String, String> parameters() throws URISyntaxException {
        Path driver = Path.of(JDBCDriver.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        return Map.of(
                "SQL URL",
                url(),
                "SQL Driver Class",
                JDBCDriver.class.getName(),
                "SQL Driver Jar",
                driver.toString(),
                "SQL User",
                "shop",
                "SQL Password",
                "secret",
                "Poll Interval",
                "1 sec");
    }

    private String url() {
        return "jdbc:hsqldb:hsql://127.0.0.1:" + server.getLocalPort() + "/shop";
    }

    @Override
    public void close() {
        server.shutdownWithCatalogs(Database.CLOSEMODE_IMMEDIATELY);
    }
}
