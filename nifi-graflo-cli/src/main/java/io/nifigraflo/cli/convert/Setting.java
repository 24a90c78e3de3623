package io.nifigraflo.cli.convert;

import io.nifigraflo.cli.CommandException;
import io.nifigraflo.text.Names;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** A place in another tool's YAML file, with or without a value. Its faults name the file, line and path. */
final class Setting {
    private static final int MAX_ALIASES = 10_000;

    private final String file;
    private final String path;
    private final int line;
    private final @Nullable Node node;

    private Setting(String file, String path, int line, @Nullable Node node) {
        this.file = file;
        this.path = path;
        this.line = line;
        this.node = node;
    }

    static Setting read(Path file) throws IOException {
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        options.setMaxAliasesForCollections(MAX_ALIASES);
        try (Reader reader = new UnicodeReader(Files.newInputStream(file))) {
            return new Setting(file.toString(), "", 1, new Yaml(options).compose(reader));
        } catch (MarkedYAMLException e) {
            // The exception's own message quotes the line, which may hold a password.
            throw new CommandException(
                    file + ", line " + (e.getProblemMark().getLine() + 1) + ": not valid YAML: " + e.getProblem());
        } catch (YAMLException e) {
            throw new CommandException(file + " cannot be read as YAML: " + e.getMessage());
        }
    }

    /** Whether it has a value other than null. */
    boolean isPresent() {
        return node != null && !node.getTag().equals(Tag.NULL);
    }

    /** Whether the key is written, even without a value. */
    boolean has(String key) {
        return get(key).node != null;
    }

    Setting get(String key) {
        String below = path.isEmpty() ? key : path + "." + key;
        for (NodeTuple entry : entries()) {
            if (entry.getKeyNode() instanceof ScalarNode name && name.getValue().equals(key)) {
                return new Setting(file, below, lineOf(name), entry.getValueNode());
            }
        }
        return new Setting(file, below, line, null);
    }

    List<String> keys() {
        return entries().stream()
                .map(entry -> entry.getKeyNode() instanceof ScalarNode name ? name.getValue() : "?")
                .toList();
    }

    private List<NodeTuple> entries() {
        if (node instanceof MappingNode mapping) {
            return mapping.getValue();
        }
        if (isPresent()) {
            throw fault("must be a map of keys and values");
        }
        return List.of();
    }

    List<Setting> items() {
        List<Setting> items = new ArrayList<>();
        if (node instanceof SequenceNode sequence) {
            for (Node item : sequence.getValue()) {
                items.add(new Setting(file, path + "[" + items.size() + "]", lineOf(item), item));
            }
        } else if (isPresent()) {
            throw fault("must be a list");
        }
        return items;
    }

    List<Setting> someItems() {
        List<Setting> items = items();
        if (items.isEmpty()) {
            throw fault("needs at least one entry");
        }
        return items;
    }

    String text() {
        if (isPresent() && node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw fault(isPresent() ? "must be text" : "is missing");
    }

    /** A scalar as it is written, even if that is the word null. */
    String literal() {
        return node instanceof ScalarNode scalar ? scalar.getValue() : text();
    }

    String text(String otherwise) {
        return isPresent() ? text() : otherwise;
    }

    String name() {
        if (text().isBlank()) {
            throw fault("must not be empty");
        }
        return text();
    }

    boolean flag(boolean otherwise) {
        return switch (Names.loose(text(String.valueOf(otherwise)))) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw fault("must be true or false");
        };
    }

    /** Whether it is a number without quotes. */
    boolean isInteger() {
        return node != null && node.getTag().equals(Tag.INT);
    }

    /** A column's index. */
    int index(int otherwise) {
        String digits = text(String.valueOf(otherwise));
        if (!digits.matches("\\d{1,4}")) {
            throw fault("must be a column's index, from 0 to 9999");
        }
        return Integer.parseInt(digits);
    }

    /** One character, or {@code \t} for a tab. */
    char character(char otherwise) {
        String text = text("").replace("\\t", "\t");
        if (text.length() > 1) {
            throw fault("must be one character");
        }
        return text.isEmpty() ? otherwise : text.charAt(0);
    }

    String describe(String message) {
        return file + ", line " + line + ": " + (path.isEmpty() ? "" : path + ": ") + message;
    }

    CommandException fault(String message) {
        return new CommandException(describe(message));
    }

    private static int lineOf(Node node) {
        return node.getStartMark().getLine() + 1;
    }
}
