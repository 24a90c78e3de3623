package io.nifigraflo.manifest.parse.language;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.text.Spelling;
import io.nifigraflo.yaml.Node;
import io.nifigraflo.yaml.Section;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Things that the manifest declares by name, in its order. */
public final class Declared<T> {
    private final String kind;
    private final Map<String, T> byName = new LinkedHashMap<>();
    private final Set<String> unsound = new HashSet<>();
    private boolean complete = true;

    public Declared(String kind) {
        this.kind = kind;
    }

    /** Reads a list of declarations, each with the key {@code name}. */
    public void readAll(Node list, Shape shape, BiFunction<String, Section, T> reader) {
        if (list.isPresent() && !list.isList()) {
            markIncomplete();
        }
        for (Node item : list.items()) {
            int before = item.problems().reports();
            Section section = item.section(shape);
            Node nameNode = section.required("name");
            String name = nameNode.text();
            if (name == null) {
                markIncomplete();
                continue;
            }
            add(name, nameNode, reader.apply(name, section));
            if (item.problems().reports() > before) {
                unsound.add(name);
            }
        }
    }

    public void add(String name, Node place, T thing) {
        if (byName.putIfAbsent(name, thing) != null) {
            place.report("the " + kind + " " + quoted(name) + " is declared twice");
            markIncomplete();
        }
    }

    /** Notes that a declaration could not be read. An unknown name may be its, so none is reported. */
    public void markIncomplete() {
        complete = false;
    }

    /** Whether every declaration was read without a mistake. */
    public boolean isSound() {
        return complete && unsound.isEmpty();
    }

    /** Whether this one was, so that checks may build on it. */
    public boolean isSound(String name) {
        return !unsound.contains(name);
    }

    /** What the node's text names. */
    @Nullable
    public T find(Node reference) {
        String name = reference.text();
        return name == null ? null : find(name, reference);
    }

    @Nullable
    public T find(String name, Node place) {
        T found = byName.get(name);
        if (found == null && complete) {
            place.report(Spelling.unknown(kind, name, byName.keySet()));
        }
        return found;
    }

    /** The node's text, if that is a declared name. */
    @Nullable
    public String name(Node reference) {
        return find(reference) == null ? null : reference.text();
    }

    public T get(String name) {
        return Objects.requireNonNull(byName.get(name));
    }

    public List<T> all() {
        return List.copyOf(byName.values());
    }
}
