package io.nifigraflo.cli.templates;

import io.nifigraflo.cli.templates.Canvas.Component;

/** The components that the templates share, each set up in one way. */
final class Parts {
    static final String STANDARD_NAR = "nifi-standard-nar";
    static final String RECORD_NAR = "nifi-record-serialization-services-nar";
    static final String STANDARD = "org.apache.nifi.processors.standard.";
    static final String[] MAPPER_FAULTS = {"unmatched", "rejected", "failure"};

    /** From one row of processors to the next, and from one column to the next: room for a connection's label. */
    static final int ROW = 240;

    static final int COLUMN = 680;

    private static final String OUR_NAR = "nifi-graflo-nar";

    final Canvas canvas;
    private final String manifest;
    private final Component store;

    Parts(String name, String comments) {
        canvas = new Canvas(name, comments);
        manifest = canvas.parameter("Manifest", null, "The full path of the manifest, or its YAML text.");
        store = canvas.service("Graph store", OUR_NAR, "io.nifigraflo.store.arangodb.ArangoGraphStore")
                .set(
                        "Hosts",
                        canvas.parameter(
                                "ArangoDB Hosts",
                                "http://localhost:8529",
                                "The server, or several coordinators separated by commas."))
                .set(
                        "Database",
                        canvas.parameter(
                                "ArangoDB Database", name.replace('-', '_'), "It is created if it does not exist."))
                .set("User", canvas.parameter("ArangoDB User", "root", "The user who writes the graph."))
                .setSecret(
                        "Password",
                        canvas.secretParameter("ArangoDB Password", "Leave it unset for an empty password."));
    }

    String inputFolder() {
        return canvas.parameter(
                "Input Folder", null, "The full path of the folder with the data files. They are only read.");
    }

    /** ListFile, and FetchFile one row below it, which is returned. */
    Component readFiles(String what, String folder, String fileFilter, int x, Component unreadable) {
        Component list = canvas.processor("List " + what, STANDARD_NAR, STANDARD + "ListFile", x, 0)
                .set("Input Directory", folder)
                .set("File Filter", fileFilter)
                .set("Recurse Subdirectories", "false")
                .set("Minimum File Age", "2 sec")
                .every("2 sec");
        Component fetch = canvas.processor("Fetch " + what, STANDARD_NAR, STANDARD + "FetchFile", x, ROW)
                .set("Completion Strategy", "None");
        canvas.connect(list, fetch, "success");
        canvas.connect(fetch, unreadable, "failure", "not.found", "permission.denied");
        return fetch;
    }

    Component routeVertexByType(String title, int x, int y) {
        return ours(title, "RouteVertexByType", x, y);
    }

    Component buildDynamicEdge(String title, int x, int y) {
        return ours(title, "BuildDynamicEdge", x, y);
    }

    Component putGraph(String title, int x, int y) {
        return ours(title, "PutGraph", x, y).set("Graph Store", store);
    }

    private Component ours(String title, String type, int x, int y) {
        return canvas.processor(title, OUR_NAR, "io.nifigraflo.processors." + type, x, y)
                .set("Manifest", manifest);
    }

    /** Ends a flow at a PutGraph, whose retries loop at the given offset. */
    void finish(Component putGraph, int right, int down, Component rejects) {
        canvas.loop(putGraph.terminate("success"), right, down, "retry");
        canvas.connect(putGraph, rejects, "rejected", "failure");
    }

    /** PutFile, with a folder for each FlowFile: names may repeat, and must stay as they are to be fed back. */
    Component saveRejects(int x, int y) {
        String folder = canvas.parameter(
                "Rejects Folder",
                "rejects/" + canvas.name(),
                "Where records that were not loaded go. A relative path starts at NiFi's own folder.");
        Component save = canvas.processor("Save what was not loaded", STANDARD_NAR, STANDARD + "PutFile", x, y)
                .set("Directory", folder + "/${now():format('yyyy-MM-dd_HHmmss')}_${uuid}")
                .set("Conflict Resolution Strategy", "fail")
                .terminate("success");
        canvas.loop(save, 0, 130, "failure");
        return save;
    }
}
