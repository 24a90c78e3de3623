package io.nifigraflo.manifest.parse;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.manifest.Manifest;
import io.nifigraflo.manifest.ManifestException;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.yaml.Problem;
import io.nifigraflo.yaml.Problems;
import io.nifigraflo.yaml.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Manifests for tests: those in the project, and small ones built around the part under test. */
final class Samples {
    static final Path ROOT = Path.of(System.getProperty("project.root"));

    private static final String VERTICES = """
            {name: person, properties: [id, name, {name: age, type: INT}], identity: [id],
             secondary_identities: [{name: by_name, fields: [name]}]},
            {name: town, properties: [id, name], identity: [id]},
            {name: plot, identity: [row, column]}""";
    private static final String EDGES = """
            {source: person, target: town, relation: lives_in, properties: [{name: since, type: INT}]},
            {source: person, target: person, relation: knows}""";

    private Samples() {}

    /** The examples, and the mapping cases. */
    static List<Path> files() throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path folder :
                List.of(ROOT.resolve("examples"), ROOT.resolve("nifi-graflo-cli/src/test/resources/cases"))) {
            if (Files.isDirectory(folder)) {
                try (Stream<Path> tree = Files.walk(folder, 2)) {
                    tree.filter(file -> file.endsWith("manifest.yaml")).sorted().forEach(files::add);
                }
            }
        }
        return files;
    }

    static String schema(String vertices, String edges) {
        return schema(vertices, edges, "");
    }

    static String schema(String vertices, String edges, String profile) {
        return "schema: {metadata: {name: g}, graph: {vertex_config: {vertices: [" + vertices
                + "]}, edge_config: {edges: [" + edges + "]}}, db_profile: {" + profile + "}}\n";
    }

    static String withProfile(String profile) {
        return schema(VERTICES, EDGES, profile);
    }

    /** A manifest with the types person, town and plot, and these keys in {@code ingestion_model}. */
    static String withModel(String keys) {
        return schema(VERTICES, EDGES) + "ingestion_model: {" + keys + "}\n";
    }

    /** The same with one resource, named r, that has these keys. */
    static String withResource(String keys) {
        return withModel("resources: [{name: r, " + keys + "}]");
    }

    static String withSteps(String steps) {
        return withResource("pipeline: [" + steps + "]");
    }

    static String withBindings(String keys) {
        return withSteps("{vertex: person}") + "bindings: {" + keys + "}\n";
    }

    /** The YAML as plain maps, lists and scalars. */
    static Object tree(String yaml) {
        Problems problems = new Problems();
        return plain(YamlReader.read(yaml, new YamlReader.Kind("manifest", true), problems)
                .data());
    }

    private static Object plain(Object value) {
        if (value instanceof Fields fields) {
            Map<String, Object> map = new LinkedHashMap<>();
            fields.names().asList().forEach(name -> map.put(name, plain(fields.get(name))));
            return map;
        }
        return value instanceof List<?> list ? list.stream().map(Samples::plain).toList() : value;
    }

    /** Reads a valid manifest, which the JSON Schema must accept too. */
    static Manifest parse(String yaml) {
        try {
            Manifest manifest = Manifests.parse(yaml);
            assertThat(EditorSchema.complaints(yaml)).isEmpty();
            return manifest;
        } catch (ManifestException e) {
            throw new AssertionError(e.getMessage(), e);
        }
    }

    static List<Step> steps(String steps) {
        return parse(withSteps(steps)).resources().getFirst().pipeline();
    }

    static List<Problem> problems(String yaml) {
        try {
            Manifests.parse(yaml);
            return List.of();
        } catch (ManifestException e) {
            return e.problems();
        }
    }

    static Problem onlyProblem(String yaml) {
        List<Problem> problems = problems(yaml);
        assertThat(problems).hasSize(1);
        return problems.getFirst();
    }
}
