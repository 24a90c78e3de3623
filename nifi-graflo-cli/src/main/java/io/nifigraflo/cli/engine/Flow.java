package io.nifigraflo.cli.engine;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.nifi.flow.VersionedControllerService;
import org.apache.nifi.flow.VersionedExternalFlow;
import org.apache.nifi.flow.VersionedExternalFlowMetadata;
import org.apache.nifi.stateless.config.ParameterContextDefinition;
import org.apache.nifi.stateless.config.ParameterDefinition;
import org.apache.nifi.stateless.flow.DataflowDefinition;
import org.apache.nifi.stateless.flow.StandardDataflowDefinition;

/** A flow definition, with the values of its parameters. Those stay in memory, so they may be secret. */
public final class Flow {
    private final VersionedExternalFlow definition;
    private final List<ParameterDefinition> parameters = new ArrayList<>();

    public Flow(VersionedExternalFlow definition) {
        this.definition = definition;
        VersionedExternalFlowMetadata metadata = new VersionedExternalFlowMetadata();
        metadata.setFlowName(definition.getFlowContents().getName());
        definition.setMetadata(metadata);
    }

    /** Reads the JSON that NiFi's canvas uploads and downloads. */
    public static Flow read(Path file) throws IOException {
        return new Flow(new ObjectMapper()
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .readValue(file.toFile(), VersionedExternalFlow.class));
    }

    /** The value that gives exactly this text in a property that evaluates Expression Language. */
    public static String literal(String text) {
        String encoded = Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
        return text.contains("$") || text.contains("#") ? "${literal('" + encoded + "'):base64Decode()}" : text;
    }

    public Flow set(String parameter, String value) {
        ParameterDefinition setting = new ParameterDefinition();
        setting.setName(parameter);
        setting.setValue(value);
        parameters.add(setting);
        return this;
    }

    /** Puts another implementation, from a NAR of the same group and version, in the place of a controller service. */
    public Flow replaceService(String name, String nar, String type, Map<String, String> properties) {
        VersionedControllerService service = definition.getFlowContents().getControllerServices().stream()
                .filter(candidate -> candidate.getName().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The flow has no controller service " + name));
        service.getBundle().setArtifact(nar);
        service.setType(type);
        service.setProperties(new HashMap<>(properties));
        service.setPropertyDescriptors(new HashMap<>());
        return this;
    }

    DataflowDefinition toDataflow() {
        ParameterContextDefinition context = new ParameterContextDefinition();
        context.setName(definition.getFlowContents().getParameterContextName());
        context.setParameters(parameters);
        return new StandardDataflowDefinition.Builder()
                .versionedExternalFlow(definition)
                .parameterContexts(List.of(context))
                .build();
    }
}
