package io.nifigraflo.processors.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nifigraflo.graph.Sha256;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The files that have been read, in the form of a processor's state. Each takes 33 or 44 characters, so that the most
 * there may be stay below the megabyte that ZooKeeper holds: short digests of its path, of its size and times, of a
 * snapshot's content, and of its content and modification time.
 */
final class FilesRead {
    static final int LIMIT = 20_000;

    private static final String LAST_SNAPSHOT = "last snapshot of ";

    private final Map<String, String> entries = new HashMap<>();
    private final Map<String, String> lastSnapshots = new HashMap<>();

    enum Finding {
        NEW,

        /** It has only a new owner or the like. To read it again would put its values over those of newer files. */
        SAME,

        /** It has only a new date, and another snapshot has followed it. To read it again would remove the newer rows. */
        OUTDATED_SNAPSHOT
    }

    /** Forgets the files that are no longer present. */
    FilesRead(Map<String, String> state, List<FileVersion> present) {
        state.forEach((key, entry) -> {
            if (key.startsWith(LAST_SNAPSHOT)) {
                lastSnapshots.put(key, entry);
            }
        });
        for (FileVersion file : present) {
            String key = key(file);
            String entry = state.get(key);
            if (entry != null) {
                entries.put(key, entry);
            }
        }
    }

    boolean has(FileVersion file) {
        return entries.getOrDefault(key(file), "").startsWith(stamp(file));
    }

    boolean hasRoomFor(FileVersion file) {
        return entries.size() < LIMIT || entries.containsKey(key(file));
    }

    /** @param mirrors those of which the file is a snapshot */
    Finding add(FileVersion file, byte[] contentDigest, List<String> mirrors) {
        String content = HexFormat.of().formatHex(contentDigest);
        String substance = digest(file.modified() + content);
        String rows = mirrors.isEmpty() ? "" : digest(content);
        String before = Objects.toString(entries.put(key(file), stamp(file) + rows + substance), "");
        if (before.endsWith(substance)) {
            return Finding.SAME;
        }
        if (!mirrors.isEmpty()) {
            String series = LAST_SNAPSHOT + String.join(", ", mirrors);
            if (before.contains(rows) && !key(file).equals(lastSnapshots.getOrDefault(series, key(file)))) {
                return Finding.OUTDATED_SNAPSHOT;
            }
            lastSnapshots.put(series, key(file));
        }
        return Finding.NEW;
    }

    Map<String, String> state() {
        Map<String, String> state = new HashMap<>(entries);
        state.putAll(lastSnapshots);
        return state;
    }

    private static String key(FileVersion file) {
        String path = file.path().toString();
        // Names that the JVM's locale cannot decode may look alike. A URI tells them apart, but costs a system call.
        return digest(path.contains("\uFFFD") ? file.path().toUri().toString() : path);
    }

    private static String stamp(FileVersion file) {
        return digest(file.size() + " " + file.modified() + " " + file.changed());
    }

    private static String digest(String text) {
        byte[] full = Sha256.newDigest().digest(text.getBytes(UTF_8));
        return Base64.getEncoder().withoutPadding().encodeToString(Arrays.copyOf(full, 8));
    }
}
