package io.nifigraflo.templates;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nifigraflo.cli.engine.Flow;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Builds a flow definition, in the JSON that NiFi uploads. Positions are those of components' centres. */
public final class Canvas {
    // The build sets these for the templates. The Stateless engine takes the one version of a NAR that it has.
    private static final String NIFI_VERSION = System.getProperty("nifi.version", "any");
    private static final String OUR_VERSION = System.getProperty("project.version", "any");

    /** The kinds of component, with their lists in the JSON and their sizes on NiFi's canvas. */
    private enum Kind {
        PROCESSOR("processors", 352, 128),
        INPUT_PORT("inputPorts", 240, 48),
        OUTPUT_PORT("outputPorts", 240, 48),
        FUNNEL("funnels", 48, 48),
        PROCESS_GROUP("processGroups", 384, 176);

        final String list;
        final int width;
        final int height;

        Kind(String list, int width, int height) {
            this.list = list;
            this.width = width;
            this.height = height;
        }
    }

    public record Point(int x, int y) {}

    /** A processor, port, funnel or controller service. */
    public record Component(ObjectNode json, Point centre) {
        public Component set(String property, String value) {
            json.withObjectProperty("properties").put(property, value);
            return this;
        }

        public Component set(String property, Component service) {
            describe(property).put("identifiesControllerService", true);
            return set(property, service.id());
        }

        Component setSecret(String property, String reference) {
            describe(property).put("sensitive", true);
            return set(property, reference);
        }

        public Component terminate(String relationship) {
            json.withArrayProperty("autoTerminatedRelationships").add(relationship);
            return this;
        }

        Component every(String period) {
            json.put("schedulingPeriod", period);
            return this;
        }

        Component onPrimaryNode() {
            json.put("executionNode", "PRIMARY");
            return this;
        }

        /** A FlowFile that would go to this relationship keeps its place in the queue, and is tried again. */
        Component retryInPlace(String relationship) {
            json.put("retryCount", Integer.MAX_VALUE)
                    .put("backoffMechanism", "YIELD_PROCESSOR")
                    .put("maxBackoffPeriod", "1 min")
                    .putArray("retriedRelationships")
                    .add(relationship);
            return this;
        }

        Component withoutWarnings() {
            json.put("bulletinLevel", "ERROR");
            return this;
        }

        private ObjectNode describe(String property) {
            return json.withObjectProperty("propertyDescriptors")
                    .putObject(property)
                    .put("name", property);
        }

        private String id() {
            return json.get("identifier").asText();
        }
    }

    private final String name;
    private final ObjectNode flow;
    private final ObjectNode group;
    private final ArrayNode parameters;

    public Canvas(String name, String comments) {
        this.name = name;
        flow = new ObjectMapper().createObjectNode();
        group = flow.putObject("flowContents")
                .put("identifier", id("group"))
                .put("componentType", "PROCESS_GROUP")
                .put("name", name)
                .put("comments", comments)
                .put("parameterContextName", name);
        place(group, 0, 0);
        parameters = flow.putObject("parameterContexts")
                .putObject(name)
                .put("name", name)
                .putArray("parameters");
    }

    private Canvas(Canvas parent, ObjectNode group) {
        this.group = group;
        name = parent.name + "/" + group.get("name").asText();
        flow = parent.flow;
        parameters = parent.parameters;
    }

    /** Adds a group that lets a FlowFile in only when all that came of the one before has left. */
    Canvas oneAtATime(String title, int x, int y) {
        Kind kind = Kind.PROCESS_GROUP;
        ObjectNode child = add(kind.list, kind.name(), title)
                .put("name", title)
                .put("parameterContextName", name)
                .put("flowFileConcurrency", "SINGLE_FLOWFILE_PER_NODE")
                .put("flowFileOutboundPolicy", "STREAM_WHEN_AVAILABLE");
        place(child, x - kind.width / 2, y - kind.height / 2);
        return new Canvas(this, child);
    }

    String name() {
        return name;
    }

    public ObjectNode json() {
        return flow;
    }

    /** Declares a parameter, and returns the reference to it. */
    String parameter(String parameter, @Nullable String value, String description) {
        declare(parameter, description, false).put("value", value);
        return "#{" + parameter + "}";
    }

    /** For a property that evaluates Expression Language, which the command {@code flow} must know. */
    String evaluatedParameter(String parameter, @Nullable String value, String description) {
        return parameter(parameter, value, description + " " + Flow.EVALUATED);
    }

    String secretParameter(String parameter, String description) {
        declare(parameter, description, true);
        return "#{" + parameter + "}";
    }

    private ObjectNode declare(String parameter, String description, boolean sensitive) {
        return parameters
                .addObject()
                .put("name", parameter)
                .put("description", description)
                .put("sensitive", sensitive);
    }

    public Component service(String title, String nar, String type) {
        return new Component(
                configurable(add("controllerServices", "CONTROLLER_SERVICE", title), nar, type)
                        .put("name", title),
                new Point(0, 0));
    }

    public Component processor(String title, String nar, String type, int x, int y) {
        Component processor = component(Kind.PROCESSOR, title, x, y);
        configurable(processor.json(), nar, type)
                .put("schedulingStrategy", "TIMER_DRIVEN")
                .put("schedulingPeriod", "0 sec")
                .put("executionNode", "ALL")
                .put("penaltyDuration", "10 sec")
                .put("yieldDuration", "5 sec")
                .put("runDurationMillis", 0)
                .putArray("autoTerminatedRelationships");
        return processor;
    }

    public Component inputPort(String title, int x, int y) {
        return port(Kind.INPUT_PORT, title, x, y);
    }

    public Component outputPort(String title, int x, int y) {
        return port(Kind.OUTPUT_PORT, title, x, y);
    }

    public Component funnel(int x, int y) {
        return component(Kind.FUNNEL, "Funnel at " + x + ", " + y, x, y);
    }

    private Component port(Kind kind, String title, int x, int y) {
        Component port = component(kind, title, x, y);
        port.json().put("type", kind.name());
        return port;
    }

    private Component component(Kind kind, String title, int x, int y) {
        ObjectNode json = add(kind.list, kind.name(), title);
        place(json, x - kind.width / 2, y - kind.height / 2);
        if (kind != Kind.FUNNEL) {
            json.put("name", title).put("concurrentlySchedulableTaskCount", 1).put("scheduledState", "ENABLED");
        }
        return new Component(json, new Point(x, y));
    }

    /** Adds a label as high as its lines need. Unlike a component, it is placed by its top left corner. */
    void label(int x, int y, int width, String text) {
        ObjectNode label = add("labels", "LABEL", "Label at " + x + ", " + y);
        place(label, x, y);
        label.put("label", text.strip())
                .put("width", width)
                .put("height", 20 * text.strip().lines().count() + 36)
                .put("zIndex", 0)
                .putObject("style")
                .put("font-size", "16px")
                .put("background-color", "#fff7d7");
    }

    public void connect(Component from, Component to, String... relationships) {
        connect(from, to, List.of(), relationships);
    }

    /** On a cluster, this brings every FlowFile to the same node, whichever is primary, and so keeps their order. */
    void connectOnOneNode(Component from, Component to, String... relationships) {
        connect(from, to, List.of(), relationships)
                .put("loadBalanceStrategy", "SINGLE_NODE")
                .put("loadBalanceCompression", "DO_NOT_COMPRESS");
    }

    /** Leads relationships back into their processor, by a loop whose label stands at the given offset. */
    void loop(Component processor, int right, int down, String... relationships) {
        Point at = new Point(processor.centre().x() + right, processor.centre().y() + down);
        Point beside = down == 0 ? new Point(at.x(), at.y() + 16) : new Point(at.x() + 50, at.y());
        connect(processor, processor, List.of(at, beside), relationships);
    }

    ObjectNode connect(Component from, Component to, List<Point> bends, String... relationships) {
        ObjectNode connection = add("connections", "CONNECTION", from.id() + to.id() + List.of(relationships));
        end(connection.putObject("source"), from);
        end(connection.putObject("destination"), to);
        (relationships.length == 0 ? List.of("") : List.of(relationships))
                .forEach(connection.putArray("selectedRelationships")::add);
        connection
                .put("backPressureObjectThreshold", 10_000)
                .put("backPressureDataSizeThreshold", "1 GB")
                .put("flowFileExpiration", "0 sec")
                .put("labelIndex", 0)
                .put("zIndex", 0)
                .putArray("prioritizers")
                // By the age of the source, since a FlowFile that is put back counts as newly queued.
                .add("org.apache.nifi.prioritizer.OldestFlowFileFirstPrioritizer")
                .add("org.apache.nifi.prioritizer.FirstInFirstOutPrioritizer");
        ArrayNode points = connection.putArray("bends");
        bends.forEach(bend -> points.addObject().put("x", bend.x()).put("y", bend.y()));
        return connection;
    }

    private static void end(ObjectNode end, Component component) {
        end.put("id", component.id())
                .put("type", component.json().get("componentType").asText())
                .put("groupId", component.json().get("groupIdentifier").asText());
    }

    private ObjectNode add(String list, String type, String key) {
        return group.withArrayProperty(list)
                .addObject()
                .put("identifier", id(key))
                .put("groupIdentifier", group.get("identifier").asText())
                .put("componentType", type);
    }

    private static ObjectNode configurable(ObjectNode component, String nar, String type) {
        boolean ours = type.startsWith("io.nifigraflo.");
        component
                .put("type", type)
                .put("bulletinLevel", "WARN")
                .putObject("bundle")
                .put("group", ours ? "io.nifigraflo" : "org.apache.nifi")
                .put("artifact", nar)
                .put("version", ours ? OUR_VERSION : NIFI_VERSION);
        component.putObject("properties");
        component.putObject("propertyDescriptors");
        return component;
    }

    private static void place(ObjectNode component, int x, int y) {
        component.putObject("position").put("x", x).put("y", y);
    }

    /** The same at each run, so that a regenerated template differs only where it has changed. */
    private String id(String key) {
        return UUID.nameUUIDFromBytes((name + "/" + key).getBytes(UTF_8)).toString();
    }
}
