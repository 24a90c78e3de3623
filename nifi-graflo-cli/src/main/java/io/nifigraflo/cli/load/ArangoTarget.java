package io.nifigraflo.cli.load;

import io.nifigraflo.cli.engine.Flow;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A database on an ArangoDB server. */
record ArangoTarget(String host, String database) implements Target {
    private static final Pattern URL =
            Pattern.compile("(?<scheme>(?i:https?))://(?<name>[\\w.-]+|\\[[\\p{XDigit}:.]+]):(?<port>\\d{1,5})"
                    + "/(?:_db/)?(?<database>(?:[^/?#%]|%\\p{XDigit}{2})+)/?");

    static ArangoTarget parse(String url) {
        if (url.contains("@")) {
            throw new IllegalArgumentException("must not hold credentials: set ARANGODB_USER and ARANGODB_PASSWORD");
        }
        Matcher parts = URL.matcher(url);
        if (!parts.matches() || Integer.parseInt(parts.group("port")) > 0xffff) {
            throw new IllegalArgumentException(
                    "takes a folder or http[s]://host:port/database, such as http://localhost:8529/mygraph");
        }
        return new ArangoTarget(
                parts.group("scheme").toLowerCase(Locale.ROOT) + "://" + parts.group("name") + ":"
                        + parts.group("port"),
                URLDecoder.decode(parts.group("database").replace("+", "%2B"), StandardCharsets.UTF_8));
    }

    @Override
    public void configure(Flow flow) {
        String user = Objects.requireNonNullElse(System.getenv("ARANGODB_USER"), "");
        String password = Objects.requireNonNullElse(System.getenv("ARANGODB_PASSWORD"), "");
        flow.set("ArangoDB Hosts", host).set("ArangoDB Database", database);
        if (!user.isEmpty()) {
            flow.set("ArangoDB User", user);
        }
        if (!password.isEmpty()) {
            flow.set("ArangoDB Password", password);
        }
    }

    @Override
    public boolean mayRecover() {
        return true;
    }

    @Override
    public Optional<Counts> totals() {
        return Optional.empty();
    }

    @Override
    public String toString() {
        return host + "/" + database;
    }
}
