package io.nifigraflo.processors;

import io.nifigraflo.manifest.ManifestException;
import io.nifigraflo.manifest.parse.Manifests;
import io.nifigraflo.mapping.Mapping;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.ConfigVerificationResult.Outcome;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.components.resource.ResourceCardinality;
import org.apache.nifi.components.resource.ResourceReference;
import org.apache.nifi.components.resource.ResourceType;
import org.apache.nifi.context.PropertyContext;
import org.jspecify.annotations.Nullable;

/** The Manifest property of all three processors: how it is read, validated and verified. */
final class ManifestProperty {
    static final PropertyDescriptor MANIFEST = new PropertyDescriptor.Builder()
            .name("Manifest")
            .description("The GraFlo manifest that describes the graph and how records map to it: the path of a YAML"
                    + " file, or the YAML itself. A file is read again whenever it changes.")
            .required(true)
            .identifiesExternalResource(ResourceCardinality.SINGLE, ResourceType.FILE, ResourceType.TEXT)
            .build();

    private ManifestProperty() {}

    static Mapping compile(PropertyContext context) throws IOException, ManifestException {
        ResourceReference manifest = context.getProperty(MANIFEST).asResource();
        if (manifest == null) {
            throw new IOException("no manifest is set");
        }
        try (InputStream in = manifest.read()) {
            return Mapping.compile(Manifests.read(in));
        }
    }

    /** Null if the property holds the manifest's text. */
    static @Nullable Path file(PropertyContext context) {
        ResourceReference manifest = context.getProperty(MANIFEST).asResource();
        return manifest != null && manifest.getResourceType() == ResourceType.FILE
                ? manifest.asFile().toPath()
                : null;
    }

    /** Every fault of the manifest or, if it has none, what the further checks find. */
    static List<ValidationResult> validate(PropertyContext context, Function<Mapping, List<ValidationResult>> further) {
        try {
            return further.apply(compile(context));
        } catch (ManifestException e) {
            return e.problems().stream()
                    .map(problem -> invalid(MANIFEST.getName(), problem.toString()))
                    .toList();
        } catch (IOException e) {
            return List.of(invalid(MANIFEST.getName(), "it cannot be read: " + e.getMessage()));
        }
    }

    /** The step that reads the manifest and, if that passes, the further steps. */
    static List<ConfigVerificationResult> verify(
            PropertyContext context, Function<Mapping, List<ConfigVerificationResult>> further) {
        String name = "Read the manifest";
        try {
            Mapping mapping = compile(context);
            List<ConfigVerificationResult> steps = new ArrayList<>();
            steps.add(step(
                    name,
                    Outcome.SUCCESSFUL,
                    "Vertex types: " + mapping.catalog().vertices().size() + ". Edge types: "
                            + mapping.catalog().edges().size() + "."));
            steps.addAll(further.apply(mapping));
            return steps;
        } catch (ManifestException | IOException e) {
            return List.of(step(name, Outcome.FAILED, String.valueOf(e.getMessage())));
        }
    }

    static ValidationResult invalid(String subject, String explanation) {
        return new ValidationResult.Builder()
                .subject(subject)
                .valid(false)
                .explanation(explanation)
                .build();
    }

    static ConfigVerificationResult step(String name, Outcome outcome, String explanation) {
        return new ConfigVerificationResult.Builder()
                .verificationStepName(name)
                .outcome(outcome)
                .explanation(explanation)
                .build();
    }
}
