package io.nifigraflo.processors;

import io.nifigraflo.flowfile.Attributes;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.nifi.annotation.behavior.DynamicProperty;
import org.apache.nifi.annotation.behavior.DynamicRelationship;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.SideEffectFree;
import org.apache.nifi.annotation.behavior.SupportsBatching;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.ConfigVerificationResult.Outcome;
import org.apache.nifi.components.PropertyDescriptor;

@SideEffectFree
@SupportsBatching
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@Tags({"graph", "graflo", "vertex", "entity", "route", "record", "csv", "json", "arangodb"})
@CapabilityDescription("Turns records into vertices, as a GraFlo manifest describes, and emits one FlowFile for each"
        + " vertex type. Each row may name its own type. Send the output to PutGraph. For records that also give"
        + " edges, use BuildDynamicEdge.")
@SeeAlso({BuildDynamicEdge.class, PutGraph.class})
@DynamicProperty(
        name = "The name of a new relationship",
        value = "Vertex types, separated by commas",
        description = "Sends the vertices of these types to that relationship instead of to entity.")
@DynamicRelationship(name = "The name of a user-defined property", description = "Vertices of the types that it lists.")
@WritesAttributes({
    @WritesAttribute(attribute = Attributes.KIND, description = "vertex"),
    @WritesAttribute(attribute = Attributes.TYPE, description = "The type of the FlowFile's vertices."),
    @WritesAttribute(attribute = Attributes.RECORD_COUNT, description = "The number of records in an output."),
    @WritesAttribute(attribute = Attributes.MIME_TYPE, description = "An output's format."),
    @WritesAttribute(attribute = Attributes.RESOURCE, description = "The resource that mapped the records."),
    @WritesAttribute(attribute = Attributes.SOURCE, description = "The Source Identity of the records."),
    @WritesAttribute(attribute = Attributes.FORMAT, description = "On unmatched and rejected: jsonl."),
    @WritesAttribute(attribute = Attributes.REASON, description = "On unmatched, rejected and failure: why."),
    @WritesAttribute(
            attribute = Attributes.RECORDS,
            description =
                    "On original: the number of records, which is the sum of graflo.mapped, graflo.filtered, graflo.unmatched and graflo.rejected.")
})
@UseCase(
        description = "Load a table whose rows are of different types",
        keywords = {"csv", "type column", "objects"},
        configuration = """
                Give the manifest a resource with a vertex_router step, whose type_field is the column that names the type.
                Set "Manifest" to the manifest's path, and leave "Record Reader" and "Record Writer" unset.
                Connect "entity" to PutGraph, and "unmatched", "rejected" and "failure" to where someone will read them.
                """)
@UseCase(
        description = "Give some types a path of their own",
        keywords = {"branch", "conditional"},
        configuration = """
                Add a property named "assets" with the value "vehicle, building".
                Vertices of those two types now leave on the new relationship "assets", and all others on "entity".
                """)
public class RouteVertexByType extends MappingProcessor {

    static final PropertyDescriptor EDGES_BUILT_ELSEWHERE = new PropertyDescriptor.Builder()
            .name("Edges Built Elsewhere")
            .description("This processor emits no edges, and warns when records give some and original is not"
                    + " connected. Set this to true if another processor builds them, or if they are not wanted.")
            .required(true)
            .allowableValues("true", "false")
            .defaultValue("false")
            .build();

    public RouteVertexByType() {
        super(false, Set.of(ENTITY, UNMATCHED, REJECTED, FAILURE, ORIGINAL));
    }

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return Stream.concat(super.getSupportedPropertyDescriptors().stream(), Stream.of(EDGES_BUILT_ELSEWHERE))
                .toList();
    }

    @Override
    ConfigVerificationResult verifyEdges(List<String> withEdges) {
        // NiFi has no outcome for a warning; SKIPPED is the one that it shows with a warning sign.
        return ManifestProperty.step(
                "Check for edges",
                withEdges.isEmpty() ? Outcome.SUCCESSFUL : Outcome.SKIPPED,
                withEdges.isEmpty()
                        ? "No edges are left out: the records give only vertices."
                        : "Warning: " + String.join(", ", withEdges) + " also builds edges, which this processor does"
                                + " not emit. Use BuildDynamicEdge instead, or connect original to one.");
    }
}
