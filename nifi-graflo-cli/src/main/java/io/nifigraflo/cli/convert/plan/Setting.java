package io.nifigraflo.cli.convert.plan;

import io.nifigraflo.cli.console.CommandException;
import io.nifigraflo.yaml.Node;
import io.nifigraflo.yaml.Problems;
import io.nifigraflo.yaml.YamlReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** A place in another tool's YAML file. Unlike the {@link Node} that it wraps, it throws at the first fault. */
public final class Setting {
    private static final YamlReader.Kind CONFIGURATION = new YamlReader.Kind("configuration", false);

    private final Path file;
    private final Node node;

    private Setting(Path file, Node node) {
        this.file = file;
        this.node = node;
    }

    /** What the other tool may well accept, such as a repeated key, is only warned of. */
    public static Setting read(Path file, Findings findings) throws IOException {
        StringWriter text = new StringWriter();
        Problems problems = new Problems();
        try (InputStream in = Files.newInputStream(file)) {
            new UnicodeReader(new ByteArrayInputStream(in.readNBytes(YamlReader.MAX_BYTES + 1))).transferTo(text);
            Node root = YamlReader.read(text.toString(), CONFIGURATION, problems);
            problems.all().forEach(problem -> findings.warn(file + ", " + problem));
            return new Setting(file, root);
        } catch (CharacterCodingException e) {
            throw new CommandException(file + " cannot be read as YAML: the text is not valid UTF-8", e);
        } catch (Problems.Abandoned e) {
            throw new CommandException(problems.all().stream()
                    .map(problem -> file + ", " + problem)
                    .collect(Collectors.joining("\n")));
        }
    }

    /** Whether it has a value other than null. */
    public boolean isPresent() {
        return node.isPresent() && !node.isNull();
    }

    /** Whether the key is written, even without a value. */
    public boolean has(String key) {
        return entries().containsKey(key);
    }

    public Setting get(String key) {
        return new Setting(file, entries().getOrDefault(key, node.absent(key)));
    }

    public List<String> keys() {
        return List.copyOf(entries().keySet());
    }

    private Map<String, Node> entries() {
        return holds(node.isMap(), "a map of keys and values") ? node.entries() : Map.of();
    }

    public List<Setting> items() {
        return holds(node.isList(), "a list")
                ? node.items().stream().map(item -> new Setting(file, item)).toList()
                : List.of();
    }

    /** Whether it has a value, which must then be of the right form. */
    private boolean holds(boolean rightForm, String form) {
        if (isPresent() && !rightForm) {
            throw fault("must be " + form);
        }
        return isPresent();
    }

    public List<Setting> someItems() {
        List<Setting> items = items();
        if (items.isEmpty()) {
            throw fault("needs at least one entry");
        }
        return items;
    }

    public String text() {
        if (!holds(node.isScalar(), "text")) {
            throw fault("is missing");
        }
        return literal();
    }

    /** A scalar as it is written, even if that is the word null. */
    public String literal() {
        return node.isScalar() ? Objects.requireNonNull(node.literal()) : text();
    }

    public String text(String otherwise) {
        return isPresent() ? text() : otherwise;
    }

    public String name() {
        if (text().isBlank()) {
            throw fault("must not be empty");
        }
        return text();
    }

    public boolean flag(boolean otherwise) {
        return isPresent() ? node.asFlag().orElseThrow(() -> fault("must be true or false")) : otherwise;
    }

    /** Whether it is a number without quotes. */
    public boolean isInteger() {
        return node.isPlain() && Resolver.INT.matcher(literal()).matches();
    }

    /** A column's index. */
    public int index(int otherwise) {
        String digits = text(String.valueOf(otherwise));
        if (!digits.matches("\\d{1,4}")) {
            throw fault("must be a column's index, from 0 to 9999");
        }
        return Integer.parseInt(digits);
    }

    /** One character, or {@code \t} for a tab. */
    public char character(char otherwise) {
        String text = text("").replace("\\t", "\t");
        if (text.length() > 1) {
            throw fault("must be one character");
        }
        return text.isEmpty() ? otherwise : text.charAt(0);
    }

    String describe(String message) {
        return file + ", " + node.problem(message);
    }

    public CommandException fault(String message) {
        return new CommandException(describe(message));
    }
}
