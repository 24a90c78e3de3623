package io.nifigraflo.store.arangodb;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One server or coordinator. */
record Host(boolean tls, String name, int port) {
    private static final int MAX_PORT = 65_535;
    // java.net.URI refuses names with an underscore, which container networks allow.
    private static final Pattern URL =
            Pattern.compile("(https?)://(?:\\[([0-9a-f:.]+)]|([\\w.-]+)):(\\d{1,5})/?", Pattern.CASE_INSENSITIVE);

    /** @throws IllegalArgumentException with a message that repeats nothing of the text, which may hold a password */
    static List<Host> parseAll(String urls) {
        if (urls.contains("@")) {
            throw new IllegalArgumentException("a host must not hold a user or password; set those as properties");
        }
        List<Host> hosts = new ArrayList<>();
        for (String url : urls.split(",", -1)) {
            Matcher parts = URL.matcher(url.strip());
            int port = parts.matches() ? Integer.parseInt(parts.group(4)) : 0;
            if (port < 1 || port > MAX_PORT) {
                throw new IllegalArgumentException("entry " + (hosts.size() + 1)
                        + " must be http://host:port or https://host:port, with no path; the usual port is 8529");
            }
            String name = Objects.requireNonNullElse(parts.group(2), parts.group(3));
            hosts.add(new Host(parts.group(1).equalsIgnoreCase("https"), name, port));
        }
        if (hosts.stream().map(Host::tls).distinct().count() > 1) {
            throw new IllegalArgumentException("http and https are mixed, so a fail-over could drop the encryption");
        }
        return List.copyOf(hosts);
    }

    @Override
    public String toString() {
        return (tls ? "https://" : "http://") + (name.contains(":") ? "[" + name + "]" : name) + ":" + port;
    }
}
