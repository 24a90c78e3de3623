package io.nifigraflo.cli.templates;

import static io.nifigraflo.cli.templates.Parts.COLUMN;
import static io.nifigraflo.cli.templates.Parts.MAPPER_FAULTS;
import static io.nifigraflo.cli.templates.Parts.RECORD_NAR;
import static io.nifigraflo.cli.templates.Parts.ROW;
import static io.nifigraflo.cli.templates.Parts.STANDARD;
import static io.nifigraflo.cli.templates.Parts.STANDARD_NAR;

import io.nifigraflo.cli.templates.Canvas.Component;
import io.nifigraflo.cli.templates.Canvas.Point;
import java.util.List;

/** The source of the files in {@code templates/}. */
final class Templates {
    private static final String DATA_FILES = "(?i).*\\.(csv|tsv|json|jsonl)(\\.gz)?";
    private static final int NOTE_WIDTH = 640;

    private static final String HOW_TO_RUN = """

            1. Right-click the canvas > Parameters, and fill them in.
            2. Right-click > Enable All Controller Services.
            3. Right-click > Start.
            """;
    private static final String FILES_NOTE = """
            Files are read, never moved. To have one read (again),
            make it the newest in its folder, as with touch.
            A file that could not be opened stays in the funnel's queue.
            """;
    private static final String REJECTS_NOTE = """
            What was not loaded is saved under Rejects Folder, each record with a _reason.
            Mend an unmatched or rejected file, and copy it into the input folder.
            For a file that failed whole, the bulletin and NiFi's log say why.
            """;

    private Templates() {}

    /** Also keeps a margin free, where NiFi's own panels cover the canvas. */
    private static void explainRetries(Canvas canvas, int y) {
        canvas.label(-580, y, 360, """
                While the database is unavailable,
                FlowFiles go round the retry loop.
                A bulletin says why.
                """);
    }

    static List<Canvas> all() {
        return List.of(
                objectsAndRelations(),
                flatRowDynamicEdge(),
                entitiesAndRelationships(),
                nestedJson(),
                films(),
                sqlToGraph(),
                load());
    }

    private static Parts begin(String name, String summary, int noteX, int noteY) {
        Parts parts = new Parts(name, summary.strip().replace('\n', ' '));
        parts.canvas.label(noteX, noteY, NOTE_WIDTH, summary + HOW_TO_RUN);
        return parts;
    }

    private static Canvas objectsAndRelations() {
        Parts parts = begin("objects-and-relations", """
                Two tables: one of objects, with a column that names each row's type,
                and one of relations between them. Either may arrive first.
                """, COLUMN - NOTE_WIDTH / 2, -64);
        Canvas canvas = parts.canvas;
        String folder = parts.inputFolder();
        String objectFiles = canvas.parameter("Object Files", "objects.*", "A regex for the object tables' names.");
        String relationFiles =
                canvas.parameter("Relation Files", "relations.*", "A regex for the relation tables' names.");
        Component unreadable = canvas.funnel(COLUMN, ROW);
        Component vertices = parts.routeVertexByType("Objects to vertices", 0, 2 * ROW);
        Component edges = parts.buildDynamicEdge("Relations to edges", 2 * COLUMN, 2 * ROW);
        Component put = parts.putGraph("Write the graph", COLUMN, 2 * ROW);
        Component rejects = parts.saveRejects(COLUMN, 3 * ROW);
        canvas.connect(parts.readFiles("objects", folder, objectFiles, 0, unreadable), vertices, "success");
        canvas.connect(parts.readFiles("relations", folder, relationFiles, 2 * COLUMN, unreadable), edges, "success");
        canvas.connect(vertices.terminate("original"), put, "entity");
        canvas.connect(edges.terminate("original"), put, "relationship", "entity");
        canvas.connect(vertices, rejects, List.of(new Point(0, 3 * ROW)), MAPPER_FAULTS);
        canvas.connect(edges, rejects, List.of(new Point(2 * COLUMN, 3 * ROW)), MAPPER_FAULTS);
        parts.finish(put, 0, -130, rejects);
        canvas.label(COLUMN - NOTE_WIDTH / 2, 110, NOTE_WIDTH, FILES_NOTE);
        canvas.label(COLUMN + 220, 3 * ROW + 70, NOTE_WIDTH, REJECTS_NOTE);
        explainRetries(canvas, 3 * ROW + 70);
        return canvas;
    }

    private static Canvas flatRowDynamicEdge() {
        Parts parts = beginColumn("flat-row-dynamic-edge", """
                One table, whose rows each name two objects, their types and a relation.
                It suits any manifest whose bindings give each file one resource.
                """);
        fromFolder(
                parts,
                DATA_FILES,
                mapAndWrite(parts, "Rows to vertices and edges").mapper());
        return parts.canvas;
    }

    private static Canvas nestedJson() {
        Parts parts = beginColumn("nested-json", """
                Nested JSON, read by NiFi's own JsonTreeReader.
                The manifest descends into each record for vertices and edges.
                """);
        Component reader = parts.canvas.service("JSON reader", RECORD_NAR, "org.apache.nifi.json.JsonTreeReader");
        Component mapper = mapAndWrite(parts, "Documents to vertices and edges").mapper();
        fromFolder(parts, "(?i).*\\.jsonl?", mapper.set("Record Reader", reader));
        return parts.canvas;
    }

    private static Canvas films() {
        Parts parts = beginColumn("films", """
                Two sources with different ids for the same films, joined by title.
                An edge whose film is not stored yet goes round the retry loop until it is.
                """);
        Tail tail = mapAndWrite(parts, "Clean, join and map");
        tail.putGraph()
                .set(
                        "Wait Time",
                        parts.canvas.parameter(
                                "Wait Time", "10 min", "How long an edge waits for its film before it is rejected."));
        fromFolder(parts, DATA_FILES, tail.mapper());
        return parts.canvas;
    }

    private static Canvas sqlToGraph() {
        Parts parts = begin("sql-to-graph", """
                The rows of a SQL query, such as a join, as a graph.
                Each run reads only the rows whose Increasing Column has grown.
                """, COLUMN - 120, -64);
        Canvas canvas = parts.canvas;
        Component pool = canvas.service(
                        "SQL database", "nifi-dbcp-service-nar", "org.apache.nifi.dbcp.DBCPConnectionPool")
                .set(
                        "Database Connection URL",
                        canvas.parameter("SQL URL", null, "Such as jdbc:postgresql://localhost:5432/shop."))
                .set(
                        "Database Driver Class Name",
                        canvas.parameter("SQL Driver Class", null, "Such as org.postgresql.Driver."))
                .set(
                        "database-driver-locations",
                        canvas.parameter("SQL Driver Jar", null, "The full path of the JDBC driver."))
                .set("Database User", canvas.parameter("SQL User", null, "A user who may run the query."))
                .setSecret("Password", canvas.secretParameter("SQL Password", "That user's password."));
        String rows = "(" + canvas.parameter("SQL Query", """
                SELECT o.change_no, o.quantity, o.id AS order_id, c.id AS customer_id, c.name AS customer_name,
                       p.code AS product_code, p.name AS product_name
                FROM orders o
                JOIN customers c ON c.id = o.customer_id
                JOIN products p ON p.code = o.product_code""", "A SELECT without ORDER BY or a closing semicolon.")
                + ") source_rows";
        String column = canvas.parameter(
                "Increasing Column", "change_no", "A column of the query that grows with each insert and update.");
        Component poll = canvas.processor("Look for new rows", STANDARD_NAR, STANDARD + "GenerateTableFetch", 0, 0)
                .set("Database Connection Pooling Service", pool)
                .set("Table Name", rows)
                .set("Maximum-value Columns", column)
                // One range for all new rows. A size of 0 would give one also when there are none.
                .set("gen-table-fetch-partition-size", String.valueOf(Integer.MAX_VALUE))
                .every(canvas.parameter("Poll Interval", "1 min", "How often to look for new rows."))
                .onPrimaryNode();
        Component query = canvas.processor("Read those rows", STANDARD_NAR, STANDARD + "ExecuteSQLRecord", 0, ROW)
                .set("Database Connection Pooling Service", pool)
                .set(
                        "SQL Query",
                        "SELECT * FROM " + rows + " WHERE ${generatetablefetch.whereClause} ORDER BY " + column)
                .set(
                        "esqlrecord-record-writer",
                        canvas.service("JSON writer", RECORD_NAR, "org.apache.nifi.json.JsonRecordSetWriter"))
                .set("esql-max-rows", "100000")
                .set("esql-fetch-size", "10000");
        canvas.connect(poll, query, "success");
        // Not a loop: with any incoming connection, this processor waits for a FlowFile instead of polling.
        canvas.connect(poll, canvas.funnel(COLUMN - 180, 0), "failure");
        canvas.loop(query, 330, 0, "failure");
        canvas.connect(query, mapAndWrite(parts, "Rows to vertices and edges").mapper(), "success");
        canvas.label(COLUMN - 120, 110, NOTE_WIDTH, """
                To read all rows again: stop "Look for new rows", then View State > Clear State.
                Rows that are deleted from the database stay in the graph.
                """);
        canvas.label(COLUMN - 120, ROW + 80, NOTE_WIDTH, """
                What was not loaded is saved under Rejects Folder, each record with a _reason.
                Mend such a row in the database.
                """);
        return canvas;
    }

    private static Parts beginColumn(String name, String summary) {
        return begin(name, summary, COLUMN - NOTE_WIDTH / 2, -64);
    }

    private record Tail(Component mapper, Component putGraph) {}

    /** The lower half of a template of one column: BuildDynamicEdge, PutGraph, and the rejects beside them. */
    private static Tail mapAndWrite(Parts parts, String mapperTitle) {
        Component mapper = parts.buildDynamicEdge(mapperTitle, 0, 2 * ROW).terminate("original");
        Component put = parts.putGraph("Write the graph", 0, 3 * ROW);
        Component rejects = parts.saveRejects(COLUMN, 3 * ROW);
        parts.canvas.connect(mapper, put, "relationship", "entity");
        parts.canvas.connect(mapper, rejects, List.of(new Point(COLUMN, 2 * ROW)), MAPPER_FAULTS);
        parts.finish(put, 0, 130, rejects);
        explainRetries(parts.canvas, 3 * ROW - 48);
        return new Tail(mapper, put);
    }

    private static void fromFolder(Parts parts, String files, Component mapper) {
        Canvas canvas = parts.canvas;
        String folder = parts.inputFolder();
        String filter = canvas.parameter("Input Files", files, "A regex for the names of the files to read.");
        canvas.connect(parts.readFiles("files", folder, filter, 0, canvas.funnel(COLUMN, ROW)), mapper, "success");
        canvas.label(COLUMN - NOTE_WIDTH / 2, 110, NOTE_WIDTH, FILES_NOTE);
        canvas.label(COLUMN - NOTE_WIDTH / 2, ROW + 80, NOTE_WIDTH, REJECTS_NOTE);
    }

    private static Canvas entitiesAndRelationships() {
        Parts parts = begin("entities-and-relationships", """
                One unsorted file of entities and relationships, with values such as Person:Ada.
                It is split into two channels, and the entities into a branch per type.
                """, COLUMN - NOTE_WIDTH / 2, -64);
        Canvas canvas = parts.canvas;
        int bottom = 4 * ROW - 80;
        int middle = ROW + bottom / 2;
        Component entities = parts.routeVertexByType("Entities, by type", 0, 2 * ROW)
                .set("Resource", canvas.parameter("Entity Resource", "entities", "The resource for entity rows."))
                .set("people", canvas.parameter("People Types", "person", "The types for the branch named people."))
                .set("places", canvas.parameter("Place Types", "place", "The types for the branch named places."));
        Component relationships = parts.buildDynamicEdge("Relationships", 2 * COLUMN, 2 * ROW)
                .set(
                        "Resource",
                        canvas.parameter(
                                "Relationship Resource", "relationships", "The resource for relationship rows."))
                .terminate("original");
        Component putEntities = parts.putGraph("Write entities", 0, bottom);
        Component putRelationships = parts.putGraph("Write relationships", 2 * COLUMN, bottom);
        Component rejects = parts.saveRejects(COLUMN, middle + 20);
        fromFolder(parts, DATA_FILES, entities);
        canvas.connect(entities, relationships, "original");
        canvas.connect(entities, putEntities, List.of(new Point(-540, middle)), "people");
        canvas.connect(entities, putEntities, List.of(new Point(-270, middle)), "places");
        canvas.connect(entities, putEntities, "entity");
        canvas.connect(relationships, putRelationships, "relationship", "entity");
        canvas.connect(entities, rejects, MAPPER_FAULTS);
        canvas.connect(relationships, rejects, MAPPER_FAULTS);
        parts.finish(putEntities, 0, 130, rejects);
        parts.finish(putRelationships, 0, 130, rejects);
        canvas.label(-680, bottom, 470, """
                Each added property of "Entities, by type" is a branch.
                Put a type's own processing on its branch.
                Types without a branch leave on entity.
                """);
        return canvas;
    }

    private static Canvas load() {
        Parts parts = new Parts("load", "The flow that the command nifi-graflo load runs on NiFi's Stateless engine.");
        Canvas canvas = parts.canvas;
        canvas.label(-1380, 680, NOTE_WIDTH, """
                The flow that "nifi-graflo load" runs on NiFi's Stateless engine.
                The command feeds the input ports and empties the output ports.
                A loop would stall that engine, so the command feeds retry in again itself.
                While the attribute load.more.files is true, look-ups and missing ends wait.
                """);
        Component original = canvas.outputPort("original", 0, 0);
        Component setAside = canvas.outputPort("unmatched or rejected", 0, 160);
        Component unreadable = canvas.outputPort("unreadable", 0, 320);
        Component put = parts.putGraph("Write the graph", 0, 560)
                .set(
                        "Missing Endpoint",
                        canvas.parameter("Missing Endpoint", "create", "One of create, wait and reject."))
                .set("Defer Look-Ups", "${load.more.files:equals('true')}")
                .set("Wait Time", "${load.more.files:equals('true'):ifElse('3650 days', '0 sec')}");
        Component vertices = parts.routeVertexByType("Rows to vertices", -COLUMN - 80, 160);
        Component edges = parts.buildDynamicEdge("Rows to vertices and edges", COLUMN + 80, 160);
        canvas.connect(canvas.inputPort("rows of vertices", -COLUMN - 80, -120), vertices);
        canvas.connect(canvas.inputPort("rows with edges", COLUMN + 80, -120), edges);
        canvas.connect(canvas.inputPort("graph records", -COLUMN - 80, 560), put);
        for (Component mapper : List.of(vertices, edges)) {
            canvas.connect(mapper, original, "original");
            canvas.connect(mapper, setAside, "unmatched", "rejected");
            canvas.connect(mapper, unreadable, "failure");
        }
        canvas.connect(vertices, put, "entity");
        canvas.connect(edges, put, "relationship", "entity");
        canvas.connect(put, canvas.outputPort("written", -840, 900), "success");
        canvas.connect(put, canvas.outputPort("retry", -280, 900), "retry");
        canvas.connect(put, canvas.outputPort("refused", 280, 900), "rejected");
        canvas.connect(put, canvas.outputPort("failure", 840, 900), "failure");
        return canvas;
    }
}
