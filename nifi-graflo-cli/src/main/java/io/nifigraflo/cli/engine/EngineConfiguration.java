package io.nifigraflo.cli.engine;

import java.io.File;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.nifi.stateless.config.ExtensionClientDefinition;
import org.apache.nifi.stateless.config.SslContextDefinition;
import org.apache.nifi.stateless.engine.StatelessEngineConfiguration;
import org.jspecify.annotations.Nullable;

/** An engine that keeps FlowFile content in files under one folder, and downloads nothing. */
record EngineConfiguration(Path folder) implements StatelessEngineConfiguration {

    /** Where the engine looks for unpacked NARs. */
    Path unpackedNars() {
        return folder.resolve("nar/extensions");
    }

    @Override
    public File getWorkingDirectory() {
        return folder.toFile();
    }

    @Override
    public File getNarDirectory() {
        return folder.toFile();
    }

    @Override
    public @Nullable File getExtensionsDirectory() {
        return null;
    }

    @Override
    public Collection<File> getReadOnlyExtensionsDirectories() {
        return List.of();
    }

    @Override
    public @Nullable File getKrb5File() {
        return null;
    }

    @Override
    public Optional<File> getContentRepositoryDirectory() {
        return Optional.of(folder.resolve("content").toFile());
    }

    @Override
    public @Nullable SslContextDefinition getSslContext() {
        return null;
    }

    @Override
    public String getSensitivePropsKey() {
        return UUID.randomUUID().toString();
    }

    @Override
    public List<ExtensionClientDefinition> getExtensionClients() {
        return List.of();
    }

    @Override
    public boolean isLogExtensionDiscovery() {
        return false;
    }

    @Override
    public @Nullable String getStatusTaskInterval() {
        return null;
    }

    @Override
    public String getProcessorStartTimeout() {
        return getComponentEnableTimeout();
    }

    @Override
    public String getComponentEnableTimeout() {
        return "1 min";
    }
}
