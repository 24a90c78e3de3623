package io.nifigraflo.processors;

import io.nifigraflo.manifest.ManifestException;
import io.nifigraflo.manifest.parse.Manifests;
import io.nifigraflo.mapping.Mapping;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.logging.ComponentLog;
import org.jspecify.annotations.Nullable;

/**
 * What a processor has made of its manifest, made again whenever the manifest's file changes. Safe for concurrent use.
 *
 * @param <T> what the processor works with
 */
public final class CurrentManifest<T> {
    /** A changed file is read once it has stayed the same for this long, so as not to take half of it for the whole. */
    private static final Duration SETTLING = Duration.ofMillis(250);

    private final ComponentLog log;
    private final Preparation<T> preparation;
    private final @Nullable Path file;
    private @Nullable Version version;
    private @Nullable T prepared;
    private String fault = "";

    @FunctionalInterface
    public interface Preparation<T> {
        /** @throws IOException if the processor's other properties do not fit this manifest */
        T prepare(Mapping mapping) throws IOException;
    }

    private record Version(
            FileTime modified, long size, @Nullable Object fileKey) {}

    public CurrentManifest(PropertyContext context, ComponentLog log, Preparation<T> preparation)
            throws IOException, ManifestException {

        this.log = log;
        this.preparation = preparation;
        file = ManifestProperty.file(context);
        version = version();
        prepared = preparation.prepare(ManifestProperty.compile(context));
    }

    /** Null while the changed file cannot be used, which a bulletin then says. The caller holds its data. */
    public synchronized @Nullable T get() {
        Version found = version();
        if (!Objects.equals(found, version)) {
            LockSupport.parkNanos(SETTLING.toNanos());
            if (!Objects.equals(found, version())) {
                return null;
            }
            version = found;
            takeUp();
        }
        if (prepared == null) {
            log.error(
                    "The manifest {} has changed, and FlowFiles stay in their queue until it is mended: {}",
                    file,
                    fault);
        }
        return prepared;
    }

    private void takeUp() {
        prepared = null;
        if (version == null) {
            fault = "there is no such file";
            return;
        }
        try (InputStream in = Files.newInputStream(Objects.requireNonNull(file))) {
            prepared = preparation.prepare(Mapping.compile(Manifests.read(in)));
            log.info("The manifest {} has changed, and is used from now on", file);
        } catch (ManifestException e) {
            fault = String.valueOf(e.getMessage());
        } catch (IOException e) {
            fault = Failures.describe(e);
            // Mending a permission changes nothing that a version shows.
            version = null;
        }
    }

    /** Null for a manifest that is pasted text, or whose file is gone. */
    private @Nullable Version version() {
        if (file == null) {
            return null;
        }
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return new Version(attributes.lastModifiedTime(), attributes.size(), attributes.fileKey());
        } catch (IOException gone) {
            return null;
        }
    }
}
