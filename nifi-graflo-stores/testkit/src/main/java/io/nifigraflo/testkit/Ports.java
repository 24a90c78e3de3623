package io.nifigraflo.testkit;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Loopback ports for servers that are slow to start, or that stop and start again. A port that the system chose could
 * go to another test's socket in between, so these lie below the range that it chooses from.
 */
public final class Ports {
    private static final int FIRST = 20_000;
    private static final int COUNT = 12_000;

    /** Starts anywhere, so that two builds on one machine keep apart. */
    private static final AtomicInteger TRIED =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(COUNT));

    private Ports() {}

    /** A port on which nothing listens, and which is the caller's until all the others have been given out. */
    public static int next() {
        for (int tries = 0; tries < COUNT; tries++) {
            int port = FIRST + TRIED.getAndIncrement() % COUNT;
            if (isFree(port)) {
                return port;
            }
        }
        throw new IllegalStateException("No loopback port from " + FIRST + " on can be bound");
    }

    /** The probe never listens, or a process that another thread is starting could briefly keep the port. */
    static boolean isFree(int port) {
        try (Socket probe = new Socket()) {
            probe.setReuseAddress(true);
            probe.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            return true;
        } catch (IOException taken) {
            return false;
        }
    }
}
