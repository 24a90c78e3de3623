package io.nifigraflo.processors;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.json.JsonLines;
import io.nifigraflo.store.StoreException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.nifi.controller.ControllerService;

/** A new, empty database behind a real store service. */
abstract class Database implements AutoCloseable {
    private final List<Stage> writers = new ArrayList<>();

    enum Kind {
        EMBEDDED,
        STAND_IN;

        Database create() {
            return this == EMBEDDED ? new EmbeddedFolder() : new StandInDatabase();
        }
    }

    /** A PutGraph that writes here, with a service of its own. */
    abstract Stage put(String manifest);

    abstract void read(List<String> lines) throws IOException, StoreException;

    Stage put(String manifest, ControllerService store, Map<String, String> settings) {
        writers.add(Stage.put(manifest).use("Graph Store", store, settings));
        return writers.getLast();
    }

    /** Disables the services, and returns a sorted line for each vertex and edge. */
    List<String> graph() {
        disableServices();
        List<String> lines = new ArrayList<>();
        try {
            read(lines);
        } catch (IOException | StoreException e) {
            throw new IllegalStateException(e);
        }
        return lines.stream().sorted().toList();
    }

    /** The graph's edges alone. */
    List<String> edges() {
        return graph().stream().filter(line -> line.contains("-> ")).toList();
    }

    /** Such as {@code person {'id':'1'}}. */
    static String vertex(String type, Map<String, Object> properties) {
        return type + " " + JsonLines.text(Fields.of(new TreeMap<>(properties))).replace('"', '\'');
    }

    /** Such as {@code person/1 -owns-> vehicle/5 {'since':2021}}. */
    static String edge(String source, Object relation, String target, Map<String, Object> properties) {
        return vertex(source + " -" + relation + "-> " + target, properties);
    }

    private void disableServices() {
        writers.forEach(
                put -> put.runner().disableControllerService(put.runner().getControllerService("Graph Store")));
        writers.clear();
    }

    @Override
    public void close() {
        disableServices();
    }
}
