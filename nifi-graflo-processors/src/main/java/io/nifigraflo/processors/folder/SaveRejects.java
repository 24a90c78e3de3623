package io.nifigraflo.processors.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import io.nifigraflo.fault.FaultFile;
import io.nifigraflo.flowfile.Attributes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.ReadsAttribute;
import org.apache.nifi.annotation.behavior.ReadsAttributes;
import org.apache.nifi.annotation.behavior.Restricted;
import org.apache.nifi.annotation.behavior.Restriction;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.RequiredPermission;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.flowfile.attributes.CoreAttributes;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.util.StandardValidators;

@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@Tags({"graflo", "file", "folder", "put", "rejected", "failure"})
@CapabilityDescription("Saves what the graph processors send to unmatched, rejected and failure: each FlowFile in a"
        + " subfolder of its own, with its reason, and under a name by which it can be fed back.")
@SeeAlso(ReadFolder.class)
@Restricted(
        restrictions =
                @Restriction(
                        requiredPermission = RequiredPermission.WRITE_FILESYSTEM,
                        explanation = "It can write wherever NiFi can."))
@ReadsAttributes({
    @ReadsAttribute(attribute = Attributes.FILENAME, description = "The name to save it under."),
    @ReadsAttribute(attribute = Attributes.REASON, description = "Saved beside a FlowFile that failed whole.")
})
public class SaveRejects extends AbstractProcessor {
    static final String REASON_ENDING = ".reason.txt";

    static final PropertyDescriptor FOLDER = new PropertyDescriptor.Builder()
            .name("Folder")
            .description("It is created if it does not exist. A relative path starts at NiFi's own folder.")
            .required(true)
            .addValidator(StandardValidators.NON_BLANK_VALIDATOR)
            .build();

    static final Relationship SUCCESS = new Relationship.Builder()
            .name("success")
            .description("FlowFiles that are on disk.")
            .autoTerminateDefault(true)
            .build();

    static final Relationship FAILURE = new Relationship.Builder()
            .name("failure")
            .description("FlowFiles that could not be saved. Connect it back to this processor.")
            .build();

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd_HHmmss", Locale.ROOT);

    static boolean isRejectFile(String name) {
        return FaultFile.parse(name, List.of()) != null;
    }

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(FOLDER);
    }

    @Override
    public Set<Relationship> getRelationships() {
        return Set.of(SUCCESS, FAILURE);
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        FlowFile flowFile = session.get();
        if (flowFile == null) {
            return;
        }
        String folder = context.getProperty(FOLDER).getValue();
        try {
            Path file = save(session, flowFile, Path.of(folder).toAbsolutePath());
            session.getProvenanceReporter().send(flowFile, file.toUri().toString());
            session.transfer(flowFile, SUCCESS);
        } catch (IOException | InvalidPathException e) {
            getLogger().error("{} cannot be saved in {}: {}", filename(flowFile), folder, e.toString());
            session.transfer(session.penalize(flowFile), FAILURE);
        }
    }

    private static Path save(ProcessSession session, FlowFile flowFile, Path folder) throws IOException {
        String id = flowFile.getAttribute(CoreAttributes.UUID.key());
        String time = TIME.format(Instant.ofEpochMilli(flowFile.getEntryDate()).atZone(ZoneId.systemDefault()));
        Path own = Files.createDirectories(folder.resolve(time + "_" + id));
        String name = nameToFeedBack(flowFile, id);
        String reason = flowFile.getAttribute(Attributes.REASON);
        boolean recordsHaveReasons =
                flowFile.getAttribute(Attributes.FORMAT) != null && isRejectFile(filename(flowFile));
        if (reason != null && !recordsHaveReasons) {
            write(new ByteArrayInputStream((reason + "\n").getBytes(UTF_8)), own.resolve(name + REASON_ENDING));
        }
        Path file = own.resolve(name);
        try (InputStream content = session.read(flowFile)) {
            write(content, file);
        }
        return file;
    }

    /**
     * One source file can give many FlowFiles of vertices and edges. Each gets a name of its own, so that they replace
     * neither each other nor their source when they are copied into the input folder.
     */
    private static String nameToFeedBack(FlowFile flowFile, String id) {
        String name = filename(flowFile).replaceAll("[/\\\\]", "_");
        FaultFile faults = FaultFile.parse(name, List.of());
        boolean graphRecords = faults != null
                ? faults.kind() == FaultFile.Kind.REFUSED
                : flowFile.getAttribute(Attributes.KIND) != null
                        && String.valueOf(flowFile.getAttribute(Attributes.MIME_TYPE))
                                .contains("json");
        if (graphRecords) {
            String source = faults == null ? name : faults.source();
            return new FaultFile(source + "." + id.substring(0, 8), null, FaultFile.Kind.REFUSED).filename();
        }
        return name.matches("\\.{0,2}") ? id : name;
    }

    private static String filename(FlowFile flowFile) {
        return Objects.requireNonNullElse(flowFile.getAttribute(Attributes.FILENAME), "");
    }

    /** The file appears whole or not at all, and is on disk before NiFi lets go of its FlowFile. */
    private static void write(InputStream content, Path file) throws IOException {
        Path partial = file.resolveSibling(".partial");
        try (FileChannel channel = FileChannel.open(partial, CREATE, TRUNCATE_EXISTING, WRITE)) {
            content.transferTo(Channels.newOutputStream(channel));
            channel.force(true);
        }
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
