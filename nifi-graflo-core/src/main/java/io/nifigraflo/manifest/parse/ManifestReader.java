package io.nifigraflo.manifest.parse;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.manifest.Manifest;
import io.nifigraflo.manifest.ManifestException;
import io.nifigraflo.manifest.OnAmbiguous;
import io.nifigraflo.manifest.Resource;
import io.nifigraflo.manifest.Schema;
import java.util.regex.Pattern;

/** Turns YAML text into the model, or into a list of all its mistakes. */
public final class ManifestReader {
    private static final Pattern FILE_PATH = Pattern.compile("(?i).*[/\\\\].*|.*\\.(ya?ml|json)");

    private ManifestReader() {}

    public static Manifest read(String text) throws ManifestException {
        Problems problems = new Problems();
        try {
            Yaml root = YamlLoader.load(text, problems);
            if (root instanceof Yaml.Scalar && FILE_PATH.matcher(text.strip()).matches()) {
                throw problems.fatal(
                        1, quoted(text.strip()) + " looks like the path of a file, but no such file can be read");
            }
            Manifest manifest = manifest(new Node(root, root.line(), "", problems).section(Shape.MANIFEST));
            if (problems.isEmpty()) {
                return manifest;
            }
        } catch (Problems.Abandoned e) {
            throw problems.toException();
        }
        throw problems.toException();
    }

    private static Manifest manifest(Section top) {
        Catalog catalog = new Catalog();
        Schema schema = SchemaReader.read(top.required("schema"), catalog);

        Section model = top.get("ingestion_model").section(Shape.INGESTION_MODEL);
        boolean keepsFirstEdge = "ignore".equals(model.get("edges_on_duplicate").word("ignore", "upsert"));
        OnAmbiguous onAmbiguous =
                model.get("endpoints_on_ambiguous").constant(OnAmbiguous.class).orElse(OnAmbiguous.ALL);
        PipelineReader pipelines = new PipelineReader(catalog, new CallReader(model), onAmbiguous);
        Declared<Resource> resources = new Declared<>("resource");
        resources.readAll(model.get("resources"), Shape.RESOURCE, new ResourceReader(catalog, pipelines)::read);
        if (!top.isIntact() || (top.has("ingestion_model") && !model.isIntact())) {
            resources.markIncomplete();
        }
        return new Manifest(
                schema, resources.all(), keepsFirstEdge, BindingsReader.read(top.get("bindings"), resources));
    }
}
