package io.nifigraflo.processors;

import io.nifigraflo.flowfile.Attributes;
import java.util.List;
import java.util.Set;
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
import org.apache.nifi.processor.Relationship;

@SideEffectFree
@SupportsBatching
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@Tags({"graph", "graflo", "edge", "relationship", "relation", "record", "csv", "json", "arangodb"})
@CapabilityDescription(
        "Turns records into edges, as a GraFlo manifest describes, and in the same pass into the vertices"
                + " that they describe. Each row may name its own relation and the types of its ends. Send both outputs to"
                + " PutGraph, in any order.")
@SeeAlso({RouteVertexByType.class, PutGraph.class})
@DynamicProperty(
        name = "The name of a new relationship",
        value = "Relations, separated by commas",
        description =
                "Sends the edges of these relations to that relationship instead of to the one named relationship.")
@DynamicRelationship(
        name = "The name of a user-defined property",
        description = "Edges of the relations that it lists.")
@WritesAttributes({
    @WritesAttribute(attribute = Attributes.KIND, description = "edge or vertex"),
    @WritesAttribute(attribute = Attributes.RELATION, description = "The edges' relation, if the manifest names it."),
    @WritesAttribute(
            attribute = Attributes.SOURCE_TYPE,
            description = "The type of the edges' sources, unless an end is looked up."),
    @WritesAttribute(
            attribute = Attributes.TARGET_TYPE,
            description = "The type of the edges' targets, unless an end is looked up."),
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
        description = "Load a table in which each row names its source, relation and target",
        keywords = {"csv", "edge list", "relations"},
        configuration = """
                Give the manifest a resource with two vertex_router steps, with the roles source and target, and an edge step
                with source_role, target_role and relation_field.
                Set "Manifest" to the manifest's path, and leave "Record Reader" and "Record Writer" unset.
                Connect "relationship" and "entity" to PutGraph, and "unmatched", "rejected" and "failure" to where someone
                will read them.
                """)
@UseCase(
        description = "Load nested JSON documents",
        keywords = {"json", "nested", "avro", "xml"},
        configuration = """
                Give the manifest a resource with a descend step for each nested object or list, and edge steps between them.
                Leave "Record Reader" unset for JSON; for Avro or XML, choose that format's reader.
                Connect "relationship" and "entity" to PutGraph.
                """)
public class BuildDynamicEdge extends MappingProcessor {
    static final Relationship RELATIONSHIP = new Relationship.Builder()
            .name("relationship")
            .description("Edges, in one FlowFile for each source type, relation and target type.")
            .build();

    public BuildDynamicEdge() {
        super(true, Set.of(RELATIONSHIP, ENTITY, UNMATCHED, REJECTED, FAILURE, ORIGINAL));
    }

    @Override
    ConfigVerificationResult verifyEdges(List<String> withEdges) {
        return ManifestProperty.step(
                "Check for edges",
                withEdges.isEmpty() ? Outcome.SKIPPED : Outcome.SUCCESSFUL,
                withEdges.isEmpty()
                        ? "Warning: no resource builds edges, so only vertices will be emitted."
                        : "Edges are built by: " + String.join(", ", withEdges));
    }
}
