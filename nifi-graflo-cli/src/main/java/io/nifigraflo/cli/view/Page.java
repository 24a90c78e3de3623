package io.nifigraflo.cli.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nifigraflo.cli.console.Output;
import io.nifigraflo.graph.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the data, the scripts and Cytoscape.js into one HTML file, whose policy lets nothing else run or load. */
final class Page {
    private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

    private Page() {}

    static String html(String json) throws IOException {
        Properties webJar = new Properties();
        webJar.load(new StringReader(resource("/META-INF/maven/org.webjars.npm/cytoscape/pom.properties")));
        String folder = "/META-INF/resources/webjars/cytoscape/" + webJar.getProperty("version");
        String script = String.join(
                "\n",
                "/* Cytoscape.js\n" + resource(folder + "/LICENSE") + "*/",
                resource(folder + "/dist/cytoscape.min.js") + ";",
                resource("layout.js"),
                resource("drawing.js"),
                resource("panels.js"));
        // A browser takes the digest after it has made all line ends the same.
        script = script.replace("\r\n", "\n");
        Map<String, String> slots = Map.of(
                "digest", Base64.getEncoder().encodeToString(Sha256.newDigest().digest(script.getBytes(UTF_8))),
                "style", resource("page.css"),
                "data", Output.printable(json).replace("<", "\\u003c"),
                "script", script);
        return SLOT.matcher(resource("page.html"))
                .replaceAll(slot -> Matcher.quoteReplacement(Objects.requireNonNull(slots.get(slot.group(1)))));
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
