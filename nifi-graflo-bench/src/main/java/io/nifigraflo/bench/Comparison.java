package io.nifigraflo.bench;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What the benchmark measures, in its order. */
enum Comparison {
    VERTICES,
    VERTICES_STOCK_IO,
    EDGES,
    ARANGO,
    ARANGO_LATENCY,
    ARANGO_REAL,
    LOAD,
    SMALL_FLOWFILES,
    SCALE,
    TWO_TASKS;

    static List<Comparison> available() {
        return Stream.of(values())
                .filter(comparison -> comparison != ARANGO_REAL || Arango.isServerGiven())
                .toList();
    }

    void run(Workshop workshop, int rows, Rounds rounds) throws Exception {
        Report report = new Report(this);
        MappingComparisons mapping = new MappingComparisons(workshop, rounds, report);
        ArangoComparisons arango = new ArangoComparisons(workshop, rounds, report);
        switch (this) {
            case VERTICES -> mapping.vertices(rows);
            case VERTICES_STOCK_IO -> mapping.verticesWithStockReaderAndWriter(rows);
            case EDGES -> mapping.edges(rows);
            case ARANGO -> arango.client(rows / 2);
            case ARANGO_LATENCY -> arango.latency(rows / 5);
            case ARANGO_REAL -> arango.realServer(rows / 5);
            case LOAD -> new LoadComparison(workshop, rows / 5).run(rounds, report);
            case SMALL_FLOWFILES -> arango.smallFlowFiles();
            case SCALE -> new ScaleComparison(workshop).run(rows, rounds, report);
            case TWO_TASKS -> mapping.twoTasks(rows);
        }
    }

    String heap() {
        return this == SCALE ? "256m" : "2g";
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
