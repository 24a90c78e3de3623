package io.nifigraflo.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PortsTest {
    private static final int FIRST_THAT_LINUX_CHOOSES = 32_768;

    @Test
    void noPortIsGivenTwiceOrCouldBeChosenByTheSystem() {
        assertThat(Stream.generate(Ports::next).limit(1000))
                .doesNotHaveDuplicates()
                .allMatch(port -> port < FIRST_THAT_LINUX_CHOOSES);
    }

    @Test
    void aPortIsNotFreeWhileSomethingListensOnIt() throws IOException {
        int port = Ports.next();

        try (ServerSocket listener = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            assertThat(Ports.isFree(listener.getLocalPort())).isFalse();
        }

        assertThat(Ports.isFree(port)).isTrue();
    }
}
