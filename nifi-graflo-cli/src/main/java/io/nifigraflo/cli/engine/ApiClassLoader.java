package io.nifigraflo.cli.engine;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.apache.nifi.bundle.Bundle;
import org.apache.nifi.processor.Processor;
import org.apache.nifi.stateless.flow.StatelessDataflow;
import org.slf4j.Logger;

/**
 * Shows NARs only what a NiFi server would: the JDK, NiFi's APIs and SLF4J. NARs ask their parent first, so they would
 * otherwise run on the command's copies of their libraries.
 */
final class ApiClassLoader extends ClassLoader {
    private static final List<Class<?>> ONE_CLASS_PER_JAR =
            List.of(Processor.class, Bundle.class, StatelessDataflow.class, Logger.class);

    private final Set<String> sharedEntries = new HashSet<>();

    ApiClassLoader() throws IOException {
        super("nifi-api", getPlatformClassLoader());
        for (Class<?> member : ONE_CLASS_PER_JAR) {
            try (JarFile jar = new JarFile(jarOf(member).toFile())) {
                jar.stream().map(JarEntry::getName).forEach(sharedEntries::add);
            }
        }
    }

    private static Path jarOf(Class<?> member) throws IOException {
        try {
            return Path.of(
                    member.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException malformed) {
            throw new IOException(malformed);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!sharedEntries.contains(name.replace('.', '/') + ".class")) {
            throw new ClassNotFoundException(name);
        }
        return ApiClassLoader.class.getClassLoader().loadClass(name);
    }
}
