package io.nifigraflo.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.testkit.ArangoStandIn;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Makes {@code docs/canvas.png}. Only {@code bin/screenshot} runs it, as its name is not that of a test. */
class CanvasScreenshot {
    private static final String TEMPLATE = "flat-row-dynamic-edge";

    @Test
    void photographARunningTemplate(@TempDir Path folder) throws Exception {
        Path example = Distribution.example(TEMPLATE);
        Path picture = folder.resolve("canvas.png");
        try (NifiServer nifi = new NifiServer(folder.resolve("nifi"));
                ArangoStandIn standIn = ArangoStandIn.start()) {
            Group group = Group.upload(nifi.api(), TEMPLATE, Distribution.template(TEMPLATE))
                    .set(Map.of(
                            "Manifest", example.resolve("manifest.yaml").toString(),
                            "Input Folder", example.resolve("data").toString(),
                            "ArangoDB Hosts", standIn.url()))
                    .enable()
                    .start();
            Await.until(() -> assertThat(group.edgesWritten()).isPositive());
            Await.until(() -> assertThat(group.queued()).isZero());

            List<String> chromium = new ArrayList<>(List.of(
                    System.getenv().getOrDefault("CHROMIUM", "chromium"),
                    "--headless",
                    "--disable-gpu",
                    "--disable-background-networking",
                    "--disable-component-update",
                    "--disable-sync",
                    "--no-first-run",
                    "--user-data-dir=" + folder.resolve("profile"),
                    "--window-size=2200,1300",
                    "--virtual-time-budget=15000",
                    "--screenshot=" + picture,
                    nifi.url() + "/nifi/#/process-groups/" + group.id()));
            if (System.getProperty("user.name").equals("root")) {
                chromium.add(1, "--no-sandbox"); // Chromium does not start as root otherwise
            }
            Process browser =
                    new ProcessBuilder(chromium).redirectErrorStream(true).start();
            String output = new String(browser.getInputStream().readAllBytes());
            assertThat(browser.waitFor()).as(output).isZero();
        }
        Files.write(Path.of(System.getProperty("project.root"), "docs/canvas.png"), Files.readAllBytes(picture));
    }
}
