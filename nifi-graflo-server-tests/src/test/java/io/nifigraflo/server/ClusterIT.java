package io.nifigraflo.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@link Failover} in a network namespace: a cluster's protocol port binds every interface, without a login. */
@Tag("slow")
class ClusterIT {
    @Test
    @Timeout(value = 12, unit = TimeUnit.MINUTES)
    void twoNodesThatLoseTheirPrimaryGiveTheGraphOfOne(@TempDir Path folder) throws Exception {
        assumeTrue(canMakeNamespace(), "skipped: unshare and ip cannot make a network namespace here");
        Path log = folder.resolve("failover.log");
        Process failover = inNamespace(
                        NifiServer.JDK_TOOLS.resolve("java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dnifi.graflo.home=" + Distribution.HOME,
                        "-Dproject.root=" + System.getProperty("project.root"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Failover.class.getName(),
                        folder.toString())
                .redirectOutput(log.toFile())
                .start();
        try {
            int status = failover.waitFor();
            assertThat(status).as(Files.readString(log)).isZero();
        } finally {
            failover.descendants().forEach(ProcessHandle::destroyForcibly);
            failover.destroyForcibly();
            System.out.println(Files.readString(log));
        }
    }

    private static boolean canMakeNamespace() throws InterruptedException {
        try {
            return inNamespace("true").start().waitFor() == 0;
        } catch (IOException noUnshare) {
            return false;
        }
    }

    private static ProcessBuilder inNamespace(String... command) {
        ProcessBuilder builder = new ProcessBuilder(
                "unshare", "--map-root-user", "--net", "sh", "-c", "ip link set lo up && exec \"$@\"", "sh");
        builder.command().addAll(List.of(command));
        return builder.redirectErrorStream(true);
    }
}
