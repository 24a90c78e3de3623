package io.nifigraflo.yaml;

import static io.nifigraflo.text.Names.quoted;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads one YAML document with the library's composer, so that each value keeps its line and its text. */
public final class YamlReader {
    /** The most characters that a document may have, also once its aliases are written out. */
    public static final int MAX_CHARACTERS = 1_000_000;

    /** The most bytes that so many characters take. */
    public static final int MAX_BYTES = 4 * MAX_CHARACTERS;

    /** How deep its lists and maps may nest. */
    public static final int MAX_DEPTH = 100;

    private static final String KEY_IS_NO_TEXT = "a key must be text; put text that starts with { or [ in quotes";
    private static final Tag UNDECIDED = new Tag("?");

    private final Kind kind;
    private final Problems problems;
    private final Set<org.yaml.snakeyaml.nodes.Node> settled = new HashSet<>();

    /**
     * A kind of document.
     *
     * @param noun what messages call it
     * @param strict whether an unknown tag, or a key that is not text, ends the reading
     */
    public record Kind(String noun, boolean strict) {

        public String tooLong() {
            return "the " + noun + " is longer than the limit of " + MAX_CHARACTERS + " characters";
        }
    }

    /** Gives no scalar a type by its looks, so that {@code NO} and {@code 007} survive. */
    private static final class TextResolver extends Resolver {
        @Override
        public Tag resolve(NodeId form, String text, boolean plain) {
            return UNDECIDED;
        }
    }

    private YamlReader(Kind kind, Problems problems) {
        this.kind = kind;
        this.problems = problems;
    }

    /** @throws Problems.Abandoned after a problem that leaves nothing to read */
    public static Node read(String text, Kind kind, Problems problems) {
        if (text.length() > MAX_CHARACTERS) {
            throw problems.fatal(1, kind.tooLong());
        }
        try {
            return new YamlReader(kind, problems).document(text);
        } catch (MarkedYAMLException e) {
            // The exception's own message quotes the line, which may hold a password.
            throw problems.fatal(line(e.getProblemMark()), "not valid YAML: " + explain(e));
        } catch (ReaderException e) {
            int offset = Math.max(0, text.indexOf(e.getCodePoint()));
            throw problems.fatal(
                    (int) (text.substring(0, offset) + ".").lines().count(),
                    String.format(
                            Locale.ROOT, "not valid YAML: the character U+%04X is not allowed", e.getCodePoint()));
        } catch (YAMLException | NumberFormatException e) {
            throw problems.fatal(1, "not valid YAML: " + e.getMessage());
        }
    }

    private static String explain(MarkedYAMLException e) {
        String problem = e.getProblem().strip().replaceAll("\\s+", " ");
        if (problem.contains("(TAB)")) {
            return "a tab is used for indentation; use spaces";
        }
        if (problem.contains("unknown escape character")) {
            return problem + "; put text with backslashes in single quotes";
        }
        Mark start = e.getContextMark();
        return e.getContext() == null || start == null
                ? problem
                : problem + " (" + e.getContext() + " from line " + line(start) + ")";
    }

    static int line(Mark mark) {
        return mark.getLine() + 1;
    }

    private Node document(String text) {
        LoaderOptions options = new LoaderOptions();
        // The parser holds the limits and checks the tags. No object is ever made from a tag.
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        options.setNestingDepthLimit(Integer.MAX_VALUE);
        options.setTagInspector(tag -> true);
        Composer composer = new Composer(new GuardedParser(text, kind, problems), new TextResolver(), options) {
            @Override
            protected org.yaml.snakeyaml.nodes.Node composeKeyNode(MappingNode map) {
                org.yaml.snakeyaml.nodes.Node key = super.composeKeyNode(map);
                // At once, since such a key tends to cause a syntax error many lines on.
                if (kind.strict() && !(key instanceof ScalarNode)) {
                    throw problems.fatal(line(key.getStartMark()), KEY_IS_NO_TEXT);
                }
                return key;
            }
        };
        Node content = null;
        while (composer.checkNode()) {
            org.yaml.snakeyaml.nodes.Node root = composer.getNode();
            settle(root, "");
            Node document = new Node(root, line(root.getStartMark()), "", problems);
            if (!document.isNull()) {
                if (content != null) {
                    throw problems.fatal(
                            document.line(), "a second YAML document starts here; a " + kind.noun() + " is one");
                }
                content = document;
            }
        }
        if (content == null) {
            throw problems.fatal(1, "the " + kind.noun() + " is empty");
        }
        return content;
    }

    /** Leaves each map at or below this value with distinct keys of text, and without {@code <<}. */
    private void settle(org.yaml.snakeyaml.nodes.Node value, String path) {
        if (value instanceof SequenceNode list && settled.add(list)) {
            for (int i = 0; i < list.getValue().size(); i++) {
                settle(list.getValue().get(i), path + "[" + i + "]");
            }
        } else if (value instanceof MappingNode map && settled.add(map)) {
            map.setValue(entries(map, path));
        }
    }

    private List<NodeTuple> entries(MappingNode map, String path) {
        Map<String, NodeTuple> entries = new LinkedHashMap<>();
        Map<String, Integer> written = new HashMap<>();
        for (NodeTuple entry : map.getValue()) {
            int line = line(entry.getKeyNode().getStartMark());
            if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                problems.add(new Problem(line, path, KEY_IS_NO_TEXT));
                continue;
            }
            String name = key.getValue();
            settle(entry.getValueNode(), path.isEmpty() ? name : path + "." + name);
            if (Node.isPlain(key) && name.equals("<<")) {
                merge(entry, entries, path);
                continue;
            }
            Integer first = written.putIfAbsent(name, line);
            if (first == null) {
                entries.put(name, entry);
            } else {
                problems.add(new Problem(
                        line, path, "the key " + quoted(name) + " is repeated; it is first on line " + first));
            }
        }
        return new ArrayList<>(entries.values());
    }

    private void merge(NodeTuple merge, Map<String, NodeTuple> entries, String path) {
        for (org.yaml.snakeyaml.nodes.Node source : merge.getValueNode() instanceof SequenceNode several
                ? several.getValue()
                : List.of(merge.getValueNode())) {
            if (source instanceof MappingNode map) {
                map.getValue().forEach(entry -> entries.putIfAbsent(keyOf(entry), entry));
            } else {
                problems.add(
                        new Problem(line(merge.getKeyNode().getStartMark()), path, "<< takes a map or a list of maps"));
            }
        }
    }

    static String keyOf(NodeTuple settledEntry) {
        return ((ScalarNode) settledEntry.getKeyNode()).getValue();
    }
}
