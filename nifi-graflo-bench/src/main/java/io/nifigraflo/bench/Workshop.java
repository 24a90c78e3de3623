package io.nifigraflo.bench;

import io.nifigraflo.cli.console.Home;
import io.nifigraflo.cli.engine.Engine;
import io.nifigraflo.cli.engine.Nars;
import io.nifigraflo.cli.engine.Scratch;
import io.nifigraflo.cli.engine.StatelessEngine;
import io.nifigraflo.templates.Canvas.Component;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.nifi.flowfile.FlowFile;

/** The files and engines of one comparison, which all end with it. */
final class Workshop implements AutoCloseable {
    private final Scratch scratch = Scratch.create();
    private final Path manifest = scratch.folder().resolve("manifest.yaml");
    private final List<Engine> engines = new ArrayList<>();

    Workshop() throws IOException {
        try (InputStream text = Objects.requireNonNull(Workshop.class.getResourceAsStream("manifest.yaml"))) {
            Files.copy(text, manifest);
        }
    }

    Path manifest() {
        return manifest;
    }

    Path newFolder() throws IOException {
        return Files.createTempDirectory(scratch.folder(), "part");
    }

    Input write(Table table) throws IOException {
        return table.writeTo(newFolder());
    }

    /** What a mapper gives for the table: its vertices, and then its edges. */
    List<Input> mapped(String mapperType, Table table) throws IOException, InterruptedException {
        List<String> ports = mapperType.equals("BuildDynamicEdge")
                ? List.of(BenchFlow.ENTITY, BenchFlow.RELATIONSHIP)
                : List.of(BenchFlow.ENTITY);
        BenchFlow flow = newFlow();
        Component mapper = flow.mapper(mapperType);
        Engine engine = start(flow.feed(BenchFlow.INPUT, mapper).expose(mapper, ports.toArray(String[]::new)));
        List<Input> records = new ArrayList<>();
        new FlowRun(engine, List.of(write(table)), outputs -> {
                    for (FlowFile flowFile : ports.stream()
                            .map(outputs::at)
                            .flatMap(List::stream)
                            .toList()) {
                        Path file = newFolder().resolve("records");
                        try (InputStream content = outputs.read(flowFile)) {
                            Files.copy(content, file);
                        }
                        records.add(new Input(file, flowFile.getAttributes()));
                    }
                })
                .run();
        return records;
    }

    BenchFlow newFlow() {
        return new BenchFlow(manifest);
    }

    /** Each engine loads the NARs anew, so what the compiler learns from one side does not slow the other. */
    Engine start(BenchFlow flow) throws IOException {
        Nars ours = Home.current().nars();
        List<Path> files = new ArrayList<>(ours.files());
        Path stock = Path.of(System.getProperty("bench.stock.nars"));
        try (Stream<Path> nars = Files.list(stock)) {
            nars.forEach(files::add);
        }
        Engine engine =
                StatelessEngine.start(flow.build(), new Nars(files, stock.resolveSibling("cache")), newFolder());
        engines.add(engine);
        return engine;
    }

    @Override
    public void close() {
        engines.forEach(Engine::close);
        scratch.close();
    }
}
