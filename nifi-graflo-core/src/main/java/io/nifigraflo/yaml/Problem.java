package io.nifigraflo.yaml;

/**
 * One mistake in a YAML document.
 *
 * @param line counted from 1
 * @param path the keys and list positions that lead to it; empty if it concerns the whole text
 */
public record Problem(int line, String path, String message) {

    @Override
    public String toString() {
        return "line " + line + ": " + (path.isEmpty() ? "" : path + ": ") + message;
    }
}
