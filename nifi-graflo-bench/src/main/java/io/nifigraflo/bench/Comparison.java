package io.nifigraflo.bench;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What the benchmark measures, in its order. */
enum Comparison {
    WHOLE_PATH,
    VERTICES,
    VERTICES_STOCK_IO,
    EDGES,
    ARANGO,
    ARANGO_LATENCY,
    ARANGO_REAL,
    NEO4J,
    CANVAS,
    LOAD,
    SMALL_HEAP,
    SMALL_HEAP_LOOK_UPS,
    MIRROR,
    MIRROR_NEO4J,
    MIRROR_SCALE,
    SMALL_FLOWFILES,
    SCALE,
    TWO_TASKS;

    static List<Comparison> available() {
        return Stream.of(values())
                .filter(comparison -> comparison != ARANGO_REAL || Arango.isServerGiven())
                .toList();
    }

    void run(Workshop workshop, int rows, Rounds rounds) throws Exception {
        Report report = new Report(toString());
        MappingComparisons mapping = new MappingComparisons(workshop, rounds, report);
        ArangoComparisons arango = new ArangoComparisons(workshop, rounds, report);

        switch (this) {
            case WHOLE_PATH -> new WholePathComparison(workshop).run(rows, rounds, report);
            case VERTICES -> mapping.vertices(rows);
            case VERTICES_STOCK_IO -> mapping.verticesWithStockReaderAndWriter(rows);
            case EDGES -> mapping.edges(rows);
            case ARANGO -> arango.client(rows / 2);
            case ARANGO_LATENCY -> arango.latency(rows / 5);
            case ARANGO_REAL -> arango.realServer(rows / 5);
            case NEO4J -> new Neo4jComparison(workshop).run(rows / 20, rounds, report);
            case CANVAS -> new CanvasComparison(workshop, rounds, toString()).run(rows / 5);
            case LOAD -> new LoadComparisons(workshop, rounds, report).besideArcadeLoop(rows / 5);
            case SMALL_HEAP -> new LoadComparisons(workshop, rounds, report).smallHeap(rows / 5, false);
            case SMALL_HEAP_LOOK_UPS -> new LoadComparisons(workshop, rounds, report).smallHeap(rows / 5, true);
            case MIRROR -> new MirrorComparisons(workshop, rounds, toString()).embedded(rows / 2);
            case MIRROR_NEO4J -> new MirrorComparisons(workshop, rounds, toString()).onNeo4j(rows / 2);
            case MIRROR_SCALE -> new MirrorComparisons(workshop, rounds, toString()).scale(rows / 2);
            case SMALL_FLOWFILES -> arango.smallFlowFiles();
            case SCALE -> new ScaleComparison(workshop).run(rows, rounds, report);
            case TWO_TASKS -> mapping.twoTasks(rows);
        }
    }

    String heap() {
        return this == SCALE ? Jvms.SMALL_HEAP : Jvms.USUAL_HEAP;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
